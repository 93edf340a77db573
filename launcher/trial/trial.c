#include "launcher/trial/trial.h"

#include "launcher/host/process.h"
#include "launcher/host/shell.h"
#include "launcher/project/parameters.h"
#include "launcher/trial/sign_ins.h"
#include "launcher/trial/timeline.h"
#include "launcher/trial/unchecked.h"
#include "lib/base/secrets.h"
#include "report/result.h"

#define SHELL_MS (10L * 60 * 1000)
/* A child bounds each of its own waits; past this it is taken for hung. */
#define SILENCE_MS 45000
#define SILENT_TIMEOUTS 8
#define DOWNLOAD_WATCH_MS 100

static void scratch_free(char *folder) {
    folder_remove(folder);
    g_free(folder);
}

Trial *trial_new(Launch *launch, const Scenario *scenario, const char *name, const char *folder) {
    Trial *trial = g_new0(Trial, 1);
    *trial = (Trial){
        .launch = launch,
        .scenario = scenario,
        .folder = g_strdup(folder),
        .context = context_new(),
        .lingering = g_ptr_array_new_with_free_func((GDestroyNotify)process_free),
        .scratch = g_ptr_array_new_with_free_func((GDestroyNotify)scratch_free),
        .actions = g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete),
        .happenings = g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete),
        .result = result_new(name),
        .started_us = g_get_monotonic_time(),
    };
    return trial;
}

Trial *trial_new_alone(Launch *launch, const char *name, GError **error) {
    const Scenario *scenario = catalog_find(launch->catalog, name, error);
    const char *folder = scenario ? launch_get_run_folder(launch, error) : NULL;
    return folder ? trial_new(launch, scenario, scenario->name, folder) : NULL;
}

static cJSON *observe(Trial *trial, const cJSON *message) {
    if (!trial->launch->observer)
        return NULL;
    g_autoptr(cJSON) masked = cJSON_Duplicate(message, TRUE);
    result_mask(masked);
    return trial->launch->observer(trial->launch->observer_data, masked);
}

void trial_note(Trial *trial, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    cJSON_AddItemToArray(json_get(trial->result, "notes"), cJSON_CreateString(text));
}

gboolean trial_renew_contexts(Trial *trial, GError **error) {
    g_clear_pointer(&trial->contexts, contexts_free);
    Cdp *cdp = launch_get_cdp(trial->launch, error);
    if (!cdp)
        return FALSE;
    g_autofree char *folder = chromium_name_download_folder(trial->launch->chromium);
    trial->contexts =
        contexts_new(cdp, g_steal_pointer(&trial->launch->next_context),
                     trial->cast->checks_download ? downloads_new(cdp, folder) : NULL);
    return TRUE;
}

const char *trial_make_folder(Trial *trial, const char *prefix, GError **error) {
    char *folder = workspace_make_folder(trial->launch->workspace, prefix, error);
    if (folder)
        g_ptr_array_add(trial->scratch, folder);
    return folder;
}

/* Cells and --set values may use {unique} and dates; other braces are plain text. */
static void add_given(GHashTable *given, GHashTable *more, GHashTable *builtins) {
    g_autoptr(GList) names = more ? g_hash_table_get_keys(more) : NULL;
    for (const GList *name = names; name; name = name->next) {
        g_autoptr(Value) value = value_new(g_hash_table_lookup(more, name->data));
        char *text = value_resolve_or_empty(value, builtins, NULL);
        g_hash_table_replace(given, g_strdup(name->data), text ? text : g_strdup(value->pattern));
    }
}

static gboolean declares(const Part *part, const char *name) {
    for (guint i = 0; part && i < part->intent->parameters->len; i++)
        if (g_str_equal(((IntentItem *)part->intent->parameters->pdata[i])->name, name))
            return TRUE;
    return FALSE;
}

static gboolean is_leads(gpointer name, G_GNUC_UNUSED gpointer value, gpointer lead) {
    return declares(lead, name);
}

static gboolean is_secret(gpointer name, G_GNUC_UNUSED gpointer value,
                          G_GNUC_UNUSED gpointer data) {
    return g_str_has_prefix(name, "env.") || g_str_has_prefix(name, TOTP_PREFIX);
}

gboolean trial_load(Trial *trial, gboolean judged, GHashTable *row, GError **error) {
    if (!child_check_programs(error))
        return FALSE;
    Launch *launch = trial->launch;
    Cast *cast = trial->cast =
        cast_load(launch->catalog, launch->settings, trial->scenario, judged, error);
    trial->builtins = cast ? builtins_new(cast, row, launch->settings->timezone, error) : NULL;
    if (!trial->builtins)
        return FALSE;
    if (cast->lead)
        json_set(trial->result, "description",
                 cJSON_CreateString(cast->lead->intent->description
                                        ? cast->lead->intent->description
                                        : cast->lead->intent->goal));
    if (cast->expect)
        json_set(trial->result, "expect", cJSON_CreateString(cast->expect->source->path));
    for (guint i = 0; i < cast->parts->len; i++) {
        Part *part = cast->parts->pdata[i];
        for (guint j = 0; j < part->intent->doubts->len; j++)
            trial_note(trial, "%s", (const char *)part->intent->doubts->pdata[j]);
        g_autoptr(GHashTable) given = string_table_new();
        add_given(given, row, trial->builtins);
        add_given(given, launch->sets, trial->builtins);
        /* A new user's "password" is not the one that the login types. */
        if (part != cast->lead)
            g_hash_table_foreach_remove(given, is_leads, cast->lead);
        if (!parameters_fill(part, trial->builtins, given, part->intent->setup->len == 0, error))
            return FALSE;
        if (part->scenario == launch->foreign)
            g_hash_table_foreach_remove(part->parameters, is_secret, NULL);
    }
    return TRUE;
}

static gboolean run_block(Trial *trial, Part *part, const char *script, GHashTable *output,
                          GError **error) {
    g_autoptr(GHashTable) values = string_table_new();
    g_hash_table_insert(values, g_strdup("base_url"),
                        g_strdup(app_get_base_url(trial->launch->app)));
    g_hash_table_insert(values, g_strdup("scenario_folder"),
                        g_canonicalize_filename(part->scenario->folder, NULL));
    table_add_all(values, trial->context->remembered);
    table_add_all(values, part->parameters);
    return shell_run(script, trial->launch->settings->root, values, output,
                     trial->launch->workspace, trial->lingering, deadline_in_ms(SHELL_MS), error);
}

gboolean trial_set_up(Trial *trial, gboolean runs_setup, GError **error) {
    if (!launch_start_browser(trial->launch, error) || !launch_start_app(trial->launch, error))
        return FALSE;
    for (guint i = 0; i < trial->cast->parts->len; i++) {
        Part *part = trial->cast->parts->pdata[i];
        if (!runs_setup && part == trial->cast->lead)
            continue;
        part->set_up = TRUE;
        for (guint j = 0; j < part->intent->setup->len; j++) {
            if (!run_block(trial, part, part->intent->setup->pdata[j], part->parameters, error)) {
                g_prefix_error(error, "the Setup of %s: ", part->intent->source->path);
                return FALSE;
            }
        }
        if (!parameters_fill(part, NULL, NULL, TRUE, error))
            return FALSE;
    }
    if (trial->cast->lead)
        table_add_all(trial->context->parameters, trial->cast->lead->parameters);
    return TRUE;
}

static void clean_up(Trial *trial) {
    for (guint i = trial->cast ? trial->cast->parts->len : 0; i-- > 0;) {
        Part *part = trial->cast->parts->pdata[i];
        for (guint j = 0; part->set_up && j < part->intent->cleanup->len; j++) {
            g_autoptr(GError) error = NULL;
            if (!run_block(trial, part, part->intent->cleanup->pdata[j], NULL, &error))
                trial_note(trial, "the Cleanup of %s failed: %s", part->intent->source->path,
                           error->message);
        }
    }
}

static cJSON *describe_browser(Trial *trial) {
    const Settings *settings = trial->launch->settings;
    const Intent *own = trial->cast->lead ? trial->cast->lead->intent : NULL;
    gboolean sized = own && own->viewport_width > 0;
    cJSON *origins = json_from_strv((const char *const *)settings->origins);
    cJSON_AddItemToArray(origins, cJSON_CreateString(app_get_base_url(trial->launch->app)));
    return json_object_new(
        "soooiissssbb", "url", chromium_await_url(trial->launch->chromium, deadline_in_ms(0), NULL),
        "origins", origins, "background_requests",
        json_from_strv((const char *const *)settings->background_requests), "background_timers",
        json_from_strv((const char *const *)settings->background_timers), "width",
        sized ? own->viewport_width : settings->viewport_width, "height",
        sized ? own->viewport_height : settings->viewport_height, "locale",
        own && own->locale ? own->locale : settings->locale, "timezone", settings->timezone, "user",
        settings->http_user, "password", settings->http_password, "ignore_https_errors",
        settings->ignore_https_errors, "service_workers", settings->judge_service_workers);
}

cJSON *trial_make_order(Trial *trial, const char *const *forbidden) {
    Launch *launch = trial->launch;
    const Intent *own = trial->cast->lead ? trial->cast->lead->intent : NULL;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (launch->isolation.enabled)
        g_ptr_array_add(paths,
                        g_build_filename(workspace_get_path(launch->workspace), "forbidden", NULL));
    for (; launch->isolation.enabled && trial->scenario && *forbidden; forbidden++) {
        g_autofree char *path = scenario_path(trial->scenario, *forbidden);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            g_ptr_array_add(paths, g_canonicalize_filename(path, NULL));
    }
    /* First, as it adds the keys to the secrets. */
    cJSON *models = model_settings_export(&launch->settings->models,
                                          (gint64)json_number(trial->result, "tokens"));
    double timeout_ms =
        (double)(own && own->timeout_ms >= 0 ? own->timeout_ms : launch->settings->timeout_ms);
    cJSON *browser = describe_browser(trial);
    cJSON_AddNumberToObject(browser, "timeout_ms", timeout_ms);
    return json_object_new(
        "boooosddo", "screenshots_always", launch->settings->screenshots_always, "selectors",
        cJSON_Duplicate(launch->settings->names, TRUE), "models", models, "secrets",
        secrets_export(), "forbidden", json_from_lines(paths), "base_url",
        app_get_base_url(launch->app), "timeout_ms", timeout_ms, "linger_ms",
        (double)(own && own->linger_ms >= 0 ? own->linger_ms : launch->settings->linger_ms),
        "browser", browser);
}

static gboolean fail_for_child(Child *child, GError *silence, GError **error) {
    g_autoptr(GError) failure = silence;
    if (failure->code == RB_ERROR_UNAVAILABLE) {
        int code = child_wait(child, deadline_in_ms(1000), error);
        return code >= 0 && rb_fail(error, RB_ERROR_UNAVAILABLE,
                                    "a child process crashed, with exit code %d", code);
    }
    g_propagate_prefixed_error(error, g_steal_pointer(&failure), "%s",
                               silence->code == RB_ERROR_TIMEOUT ? "a child process hung: " : "");
    return FALSE;
}

/* A download is held to its limits also while the child is silent. */
static cJSON *receive(Trial *trial, Channel *channel, Deadline deadline, GError **error) {
    Downloads *downloads = contexts_get_downloads(trial->contexts);
    while (downloads && deadline_left_ms(deadline) > DOWNLOAD_WATCH_MS) {
        cJSON *message = channel_receive(channel, deadline_in_ms(DOWNLOAD_WATCH_MS), error);
        if (!g_error_matches(*error, RB_ERROR, RB_ERROR_TIMEOUT))
            return message;
        g_clear_error(error);
        downloads_watch(downloads);
    }
    return channel_receive(channel, deadline, error);
}

gboolean trial_converse(Trial *trial, Child *child, cJSON *order, Listener listener, gpointer data,
                        GError **error) {
    Channel *channel = child_get_channel(child);
    double silence_ms = SILENCE_MS + SILENT_TIMEOUTS * json_number(order, "timeout_ms") +
                        json_number(order, "linger_ms");
    channel_send(channel, order, NULL);
    for (double patience_ms = 0;;) {
        GError *silence = NULL;
        g_autoptr(cJSON) message =
            receive(trial, channel, deadline_in_ms((gint64)(silence_ms + patience_ms)), &silence);
        if (!message)
            return fail_for_child(child, silence, error);
        if (g_str_equal(json_text(message, "type"), "end"))
            return !json_string(message, "error") ||
                   rb_fail(error, RB_ERROR_FAILED, "%s", json_string(message, "error"));
        if (g_str_equal(json_text(message, "type"), "tokens"))
            json_set(trial->result, "tokens",
                     cJSON_CreateNumber(json_number(trial->result, "tokens") +
                                        json_number(message, "count")));
        patience_ms = CLAMP(json_number(message, "patience_ms"), 0, 24 * 3600e3);
        g_autoptr(cJSON) answer = listener ? listener(trial, message, data) : NULL;
        if (!answer)
            answer = observe(trial, message);
        if (json_flag(message, "asks"))
            channel_send(channel,
                         answer ? g_steal_pointer(&answer)
                                : json_object_new("s", "error", "nobody is there to ask"),
                         NULL);
    }
}

gboolean trial_keep(Trial *trial, const char *folder, const char *name, GError **error) {
    if (!trial->folder)
        return TRUE;
    g_autofree char *file = g_path_get_basename(name);
    g_autofree char *from = g_build_filename(folder, file, NULL);
    g_autofree char *to = g_build_filename(trial->folder, file, NULL);
    return file_copy(from, to, error);
}

gboolean trial_keep_picture(Trial *trial, const char *folder, const char *name,
                            const char *prefix) {
    return name && g_str_has_prefix(name, prefix) &&
           g_regex_match_simple("\\A[a-z]+-\\d+\\.(png|jpg)\\z", name, 0, 0) &&
           trial_keep(trial, folder, name, NULL);
}

static void land(Trial *trial) {
    gboolean passed = result_get_verdict(trial->result) == OUTCOME_PASS;
    g_autoptr(Landed) landed =
        landing_finish(trial->landing, passed, trial->launch->options->frozen, trial->folder);
    for (guint i = 0; i < landed->notes->len; i++)
        trial_note(trial, "%s", (const char *)landed->notes->pdata[i]);
    if (!landed->diff)
        return;
    json_set(trial->result, "diff", cJSON_CreateString(landed->diff));
    json_set(trial->result, "diff_applied", cJSON_CreateBool(landed->is_applied));
}

static char *describe_isolation(const Launch *launch) {
    const char *unconfined =
        launch->chromium ? chromium_get_unconfined_reason(launch->chromium) : NULL;
    if (!launch->isolation.enabled)
        return g_strdup("none (--no-isolation)");
    return unconfined ? g_strdup_printf("runner and judge; not the browser, as %s", unconfined)
                      : g_strdup(RESULT_FULL_ISOLATION);
}

/* What the runner noticed on its way bears on the judge's verdict. */
static void weigh_route(cJSON *result) {
    Outcome verdict = result_get_verdict(result);
    g_autoptr(GString) reason = g_string_new(json_text(result, "reason"));
    const char *doubt = json_string(result, "unproven_route");
    if (doubt && verdict == OUTCOME_FAIL) {
        g_string_append_printf(reason,
                               "; but the route was only just explored and %s, so it may not be "
                               "the goal's. Check it, or write the playbook",
                               doubt);
        verdict = OUTCOME_BLOCK;
    }
    cJSON_DeleteItemFromObjectCaseSensitive(result, "unproven_route");
    const cJSON *sign = NULL;
    cJSON_ArrayForEach (sign, json_get(result, "missed_signs"))
        if (cJSON_IsString(sign) && !strstr(reason->str, sign->valuestring))
            g_string_append_printf(reason, "; %s", sign->valuestring);
    result_set_verdict(result, verdict, reason->str);
}

cJSON *trial_finish(Trial *trial, const GError *error) {
    cJSON *result = trial->result;
    if (error)
        result_set_verdict(result, OUTCOME_BLOCK, error->message);
    weigh_route(result);
    g_clear_pointer(&trial->judge, child_free);
    sign_in_end(trial);
    g_clear_pointer(&trial->contexts, contexts_free);
    if (trial->landing && trial->folder)
        land(trial);
    timeline_keep(trial);
    clean_up(trial);
    g_autofree char *isolation = describe_isolation(trial->launch);
    json_set(result, "isolation", cJSON_CreateString(isolation));
    json_set(result, "ms", cJSON_CreateNumber((double)elapsed_ms(trial->started_us)));
    result_mask(result);

    g_ptr_array_unref(trial->lingering);
    g_ptr_array_unref(trial->scratch);
    g_ptr_array_unref(trial->actions);
    g_ptr_array_unref(trial->happenings);
    g_clear_pointer(&trial->landing, landing_free);
    g_clear_pointer(&trial->cast, cast_free);
    g_clear_pointer(&trial->builtins, g_hash_table_unref);
    context_free(trial->context);
    cJSON_Delete(trial->flow_effects);
    cJSON_Delete(trial->sent);
    cJSON_Delete(trial->trace);
    cJSON_Delete(trial->left_page);
    cJSON_Delete(trial->front_tabs);
    g_strfreev(trial->mocked_personas);
    g_free(trial->judge_folder);
    g_free(trial->folder);
    g_free(trial);
    return result;
}

cJSON *trial_run(Launch *launch, const Scenario *scenario, const char *name, const char *folder,
                 GHashTable *row) {
    Trial *trial = trial_new(launch, scenario, name, folder);
    g_autoptr(GError) error = NULL;
    if (trial_load(trial, TRUE, row, &error) && trial_set_up(trial, TRUE, &error) &&
        trial_start_judge(trial, &error) &&
        trial_drive(trial, json_object_new("b", "plays", TRUE), &error) &&
        trial_judge(trial, FALSE, &error))
        unchecked_note(trial);
    return trial_finish(trial, error);
}
