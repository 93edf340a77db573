/* The runner's half of a trial. Whatever the runner asks for is checked again here. */
#include "launcher/trial/trial.h"

#include "launcher/trial/mocked.h"
#include "launcher/trial/one_time_codes.h"
#include "launcher/trial/sign_ins.h"
#include "launcher/trial/timeline.h"
#include "lib/base/secrets.h"
#include "report/result.h"

#include <stdlib.h>

#define MOST_CONTEXTS 64

typedef struct {
    const char *folder;
    GPtrArray *open_steps; /* cJSON, innermost last */
    guint contexts, uploads;
    cJSON *hand_over;
} Drive;

static cJSON *refuse(GError *taken) {
    g_autoptr(GError) error = taken;
    return json_object_new("s", "error", error->message);
}

static cJSON *on_context(Trial *trial, const cJSON *message, Drive *drive) {
    if (++drive->contexts > MOST_CONTEXTS)
        return json_object_new("s", "error", "a run may open 64 contexts at most");
    GError *error = NULL;
    g_autoptr(cJSON) context =
        contexts_open(trial->contexts, json_text(message, "persona"), &error);
    gboolean ready = context && (drive->contexts > 1 || sign_in_restore(trial, &error));
    return ready ? g_steal_pointer(&context) : refuse(error);
}

static cJSON *on_signed_in(Trial *trial, const cJSON *message, G_GNUC_UNUSED Drive *drive) {
    sign_in_record(trial, json_get(message, "landing"));
    return cJSON_CreateObject();
}

static cJSON *on_login_storage(Trial *trial, const cJSON *message, G_GNUC_UNUSED Drive *drive) {
    contexts_keep_login_storage(trial->contexts, json_text(message, "persona"),
                                json_text(message, "tab"));
    return cJSON_CreateObject();
}

static cJSON *on_one_time_code(Trial *trial, const cJSON *message, G_GNUC_UNUSED Drive *drive) {
    GError *error = NULL;
    cJSON *issued = one_time_code_issue(trial, json_text(message, "name"), &error);
    return issued ? issued : refuse(error);
}

/* An upload or a mocked answer ends up where the page, and so the runner, can read it. */
static char *find_upload(Trial *trial, const cJSON *message, GError **error) {
    const Scenario *scenario =
        catalog_find(trial->launch->catalog, json_text(message, "flow"), error);
    if (!scenario)
        return NULL;
    if (scenario == trial->launch->foreign) {
        rb_fail(error, RB_ERROR_REFUSED, "a case that came over the network may upload no file");
        return NULL;
    }
    const char *file = json_text(message, "file");
    g_autofree char *own = scenario_path(scenario, file);
    g_autofree char *shared = g_build_filename(trial->launch->settings->root, file, NULL);
    g_autofree char *real = realpath(g_path_is_absolute(file)               ? file
                                     : g_file_test(own, G_FILE_TEST_EXISTS) ? own
                                                                            : shared,
                                     NULL);
    g_autofree char *root = g_strconcat(trial->launch->settings->root, "/", NULL);
    if (!real)
        rb_fail(error, RB_ERROR_MISSING, "there is no file %s", own);
    else if (!g_str_has_prefix(real, root) ||
             g_regex_match_simple("(^|/)(expect|judgment|roadbook)\\.yaml$|^runs/|(^|/)\\.",
                                  real + strlen(root), 0, 0))
        rb_fail(error, RB_ERROR_REFUSED,
                "%s may not be %s; put the file in the scenario's fixtures/", file,
                g_str_equal(json_text(message, "type"), "upload") ? "uploaded" : "an answer");
    else
        return g_steal_pointer(&real);
    return NULL;
}

static cJSON *on_upload(Trial *trial, const cJSON *message, Drive *drive) {
    GError *error = NULL;
    g_autofree char *from = find_upload(trial, message, &error);
    g_autofree char *name = g_path_get_basename(json_text(message, "file"));
    g_autofree char *to = g_strdup_printf(
        "%s/%u/%s", chromium_get_upload_folder(trial->launch->chromium), ++drive->uploads, name);
    return from && file_copy(from, to, &error) ? json_object_new("s", "path", to) : refuse(error);
}

static cJSON *on_mock_file(Trial *trial, const cJSON *message, G_GNUC_UNUSED Drive *drive) {
    GError *error = NULL;
    g_autofree char *path = find_upload(trial, message, &error);
    cJSON *answer = path ? mocked_read_file(path, &error) : NULL;
    return answer ? answer : refuse(error);
}

static cJSON *on_clean_state(Trial *trial, const cJSON *message, G_GNUC_UNUSED Drive *drive) {
    contexts_keep_clean_state(trial->contexts, json_text(message, "persona"),
                              json_text(message, "tab"));
    return cJSON_CreateObject();
}

static cJSON *on_step(Trial *trial, const cJSON *message, Drive *drive) {
    cJSON *step = json_object_new(
        "sdissd", "flow", json_text(message, "flow"), "number", json_number(message, "number"),
        "depth", drive->open_steps->len, "purpose", json_string(message, "purpose"), "action",
        json_string(message, "action"), "at_ms", (double)elapsed_ms(trial->started_us));
    cJSON_AddArrayToObject(step, "notes");
    cJSON_AddItemToArray(json_get(trial->result, "steps"), step);
    g_ptr_array_add(drive->open_steps, step);
    return NULL;
}

static cJSON *on_step_end(Trial *trial, const cJSON *message, Drive *drive) {
    if (drive->open_steps->len == 0)
        return NULL;
    cJSON *step = g_ptr_array_steal_index(drive->open_steps, drive->open_steps->len - 1);
    const char *screenshot = json_string(message, "screenshot");
    cJSON_AddBoolToObject(step, "done", json_flag(message, "done"));
    cJSON_AddNumberToObject(step, "ms",
                            (double)elapsed_ms(trial->started_us) - json_number(step, "at_ms"));
    if (trial_keep_picture(trial, drive->folder, screenshot, "step-"))
        cJSON_AddStringToObject(step, "screenshot", screenshot);
    return NULL;
}

static cJSON *get_open_step(const Drive *drive) {
    const GPtrArray *open = drive->open_steps;
    return open->len ? open->pdata[open->len - 1] : NULL;
}

static cJSON *on_step_healed(G_GNUC_UNUSED Trial *trial, const cJSON *message, Drive *drive) {
    if (get_open_step(drive))
        json_set(get_open_step(drive), "healed_action",
                 cJSON_CreateString(json_text(message, "action")));
    return NULL;
}

/* With an answer it goes to no observer, for which all of it would have to be masked. */
static cJSON *on_timeline(Trial *trial, const cJSON *message, Drive *drive) {
    const cJSON *open = get_open_step(drive);
    int index = open ? 0 : -1;
    for (const cJSON *step = json_get(trial->result, "steps")->child; open && step != open;
         step = step->next)
        index++;
    timeline_take(trial, message, index, drive->folder);
    return cJSON_CreateObject();
}

static cJSON *on_stop(Trial *trial, const cJSON *message, Drive *drive) {
    cJSON *step = get_open_step(drive);
    const Scenario *scenario =
        step ? catalog_find(trial->launch->catalog, json_text(step, "flow"), NULL) : NULL;
    g_auto(GStrv) cures = json_to_strv(json_get(message, "cures"));
    g_autofree char *file = scenario ? scenario_path(scenario, "playbook.md") : NULL;
    g_autoptr(cJSON) stop =
        json_object_new("ssdo", "stopped_at", json_text(message, "text"), "file", file, "line",
                        json_number(message, "line"), "cures",
                        cures && *cures ? json_from_strv((const char *const *)cures) : NULL);
    if (step)
        json_merge(step, stop);
    return NULL;
}

static cJSON *on_note(Trial *trial, const cJSON *message, Drive *drive) {
    cJSON *step = get_open_step(drive);
    cJSON_AddItemToArray(json_get(step ? step : trial->result, "notes"),
                         cJSON_CreateString(json_text(message, "text")));
    return NULL;
}

static cJSON *on_heal(Trial *trial, const cJSON *message, Drive *drive) {
    const cJSON *told = json_get(message, "comparison");
    cJSON *comparison = json_object_new(
        "ssss", "was", json_string(told, "was"), "now", json_string(told, "now"), "was_tag",
        json_string(told, "was_tag"), "now_tag", json_string(told, "now_tag"));
    for (const char *const *key = (const char *[]){"was_picture", "now_picture", NULL}; *key; key++)
        if (trial_keep_picture(trial, drive->folder, json_string(told, *key), "heal-"))
            cJSON_AddStringToObject(comparison, *key, json_string(told, *key));
    if (!json_get(trial->result, "comparisons"))
        cJSON_AddArrayToObject(trial->result, "comparisons");
    cJSON_AddItemToArray(json_get(trial->result, "comparisons"), comparison);
    cJSON_AddItemToArray(json_get(trial->result, "heals"),
                         cJSON_CreateString(json_text(message, "text")));
    return NULL;
}

static cJSON *on_hand_over(G_GNUC_UNUSED Trial *trial, const cJSON *message, Drive *drive) {
    cJSON_Delete(drive->hand_over);
    drive->hand_over = cJSON_Duplicate(message, TRUE);
    return NULL;
}

static cJSON *on_trace(Trial *trial, const cJSON *message, G_GNUC_UNUSED Drive *drive) {
    cJSON_Delete(trial->trace);
    trial->trace = cJSON_Duplicate(message, TRUE);
    return cJSON_CreateObject();
}

static cJSON *on_left_page(Trial *trial, const cJSON *message, G_GNUC_UNUSED Drive *drive) {
    cJSON_Delete(trial->left_page);
    trial->left_page = trial->cast->stays ? cJSON_Duplicate(message, TRUE) : NULL;
    return cJSON_CreateObject();
}

static const struct {
    const char *type;
    cJSON *(*handle)(Trial *trial, const cJSON *message, Drive *drive);
} handlers[] = {
    {"context", on_context},
    {"upload", on_upload},
    {"step", on_step},
    {"step_end", on_step_end},
    {"step_healed", on_step_healed},
    {"timeline", on_timeline},
    {"stop", on_stop},
    {"note", on_note},
    {"heal", on_heal},
    {"hand_over", on_hand_over},
    {"signed_in", on_signed_in},
    {"login_storage", on_login_storage},
    {"one_time_code", on_one_time_code},
    {"left_page", on_left_page},
    {"trace", on_trace},
    {"mock_file", on_mock_file},
    {"clean_state", on_clean_state},
};

static cJSON *on_message(Trial *trial, const cJSON *message, gpointer drive) {
    for (gsize i = 0; i < G_N_ELEMENTS(handlers); i++)
        if (g_str_equal(json_text(message, "type"), handlers[i].type))
            return handlers[i].handle(trial, message, drive);
    return NULL;
}

/* The runner gets the very bytes that the launcher read. */
static cJSON *stage_flows(Trial *trial, const char *folder, GError **error) {
    g_autoptr(cJSON) flows = cJSON_CreateArray();
    g_clear_pointer(&trial->landing, landing_free);
    trial->landing = landing_new(trial->launch->settings->root, folder, error);
    for (guint i = 0; trial->landing && i < trial->cast->parts->len; i++) {
        const Part *part = trial->cast->parts->pdata[i];
        g_autofree char *inner = g_build_filename("scenarios", part->scenario->name, NULL);
        g_autofree char *staged = g_build_filename(folder, inner, NULL);
        g_mkdir_with_parents(staged, 0700);
        if (!file_write(staged, "intent.md", part->intent->source->bytes, error) ||
            (part->playbook &&
             !file_write(staged, "playbook.md", part->playbook->source->bytes, error)))
            return NULL;
        landing_watch(trial->landing, part->scenario->folder, staged);
        cJSON_AddItemToArray(flows,
                             json_object_new("sso", "name", part->scenario->name, "folder", inner,
                                             "parameters", json_from_table(part->parameters)));
    }
    return trial->landing ? g_steal_pointer(&flows) : NULL;
}

/* Takes `flows`. */
static cJSON *make_order(Trial *trial, cJSON *flows, const cJSON *wishes) {
    const Cast *cast = trial->cast;
    cJSON *order = trial_make_order(trial, (const char *[]){"expect.yaml", NULL});
    g_autoptr(cJSON) own =
        json_object_new("oosso", "flows", flows, "names", json_from_table(cast->names), "scenario",
                        cast->lead ? cast->lead->scenario->name : NULL, "login",
                        cast->login ? cast->login->scenario->name : NULL, "personas",
                        json_from_lines(cast->personas));
    cJSON_AddBoolToObject(own, "leaves_page", cast->stays);
    cJSON_AddBoolToObject(own, "timeline", trial->folder && json_flag(wishes, "plays"));
    cJSON_AddBoolToObject(own, "frozen", trial->launch->options->frozen);
    cJSON_AddBoolToObject(own, "keeps_login_storage",
                          trial->launch->settings->judge_inherits == INHERITS_AUTO);
    cJSON_AddBoolToObject(own, "strict",
                          trial->launch->options->strict || trial->launch->settings->strict);
    cJSON *sign_in = sign_in_begin(trial);
    if (sign_in)
        json_set(own, "sign_in", sign_in);
    json_merge(order, own);
    json_merge(order, trial->launch->extra_order);
    json_merge(order, wishes);
    return order;
}

static void take_hand_over(Trial *trial, const cJSON *hand_over) {
    cJSON_Delete(trial->front_tabs);
    trial->front_tabs = cJSON_Duplicate(json_get(hand_over, "tabs"), TRUE);
    cJSON_Delete(trial->flow_effects);
    trial->flow_effects = cJSON_Duplicate(json_get(hand_over, "effects"), TRUE);
    cJSON_Delete(trial->sent);
    trial->sent = cJSON_Duplicate(json_get(hand_over, "sent"), TRUE);
    mocked_take_report(trial, json_get(hand_over, "mocks"));
    const cJSON *value = NULL;
    cJSON_ArrayForEach (value, json_get(hand_over, "remembered"))
        if (cJSON_IsString(value) && value->string)
            g_hash_table_replace(trial->context->remembered, g_strdup(value->string),
                                 g_strdup(value->valuestring));
    for (const char *const *key =
             (const char *[]){"writes", "stored", "console_errors", "failed_requests",
                              "missed_signs", "unproven_route", NULL};
         *key; key++)
        if (json_get(hand_over, *key))
            json_set(trial->result, *key, cJSON_Duplicate(json_get(hand_over, *key), TRUE));
}

static gboolean save_context(Trial *trial, const GError *failure, GError **error) {
    trial->context->finished = !failure;
    g_free(trial->context->reason);
    trial->context->reason = failure ? g_strdup(failure->message) : NULL;
    g_autofree char *path =
        trial->folder ? g_build_filename(trial->folder, "context.yaml", NULL) : NULL;
    if (path)
        g_mkdir_with_parents(trial->folder, 0777);
    return !path || context_save(trial->context, path, error);
}

gboolean trial_drive(Trial *trial, cJSON *order, GError **error) {
    g_autoptr(cJSON) wishes = order;
    g_autoptr(GPtrArray) open_steps = g_ptr_array_new();
    Drive drive = {trial_make_folder(trial, "runner", error), open_steps};
    g_autoptr(cJSON) flows = drive.folder ? stage_flows(trial, drive.folder, error) : NULL;
    g_autoptr(Child) runner =
        flows ? child_start("roadbook-runner", NULL, drive.folder, &trial->launch->isolation, error)
              : NULL;
    if (!runner || !trial_renew_contexts(trial, error))
        return FALSE;
    g_autoptr(GError) failure = NULL;
    trial_converse(trial, runner, make_order(trial, g_steal_pointer(&flows), wishes), on_message,
                   &drive, &failure);
    g_autoptr(cJSON) hand_over = drive.hand_over;
    /* Never a runner and a judge in the browser at once. */
    g_clear_pointer(&runner, child_free);
    take_hand_over(trial, hand_over);
    if (!failure && !trial->left_page)
        contexts_close_tabs(trial->contexts, trial->front_tabs, &failure);
    if (!save_context(trial, failure, failure ? NULL : error) && !failure)
        return FALSE;
    if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    return trial->context->finished;
}
