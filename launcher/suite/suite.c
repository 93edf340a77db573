#include "launcher/suite/suite.h"

#include "launcher/trial/trial.h"
#include "lib/base/secrets.h"
#include "report/result.h"

#include <glib/gstdio.h>

#define TRIAL_FILES                                                                                \
    "^((context|judgment)\\.yaml|playbook\\.diff|timeline\\.json|"                                 \
    "(page|step|heal)-\\d+\\.(txt|png)|action-\\d+\\.(svg|jpg))$"

/* What an earlier attempt, or an earlier run with the same --out, left is not this one's. */
static void clear_folder(const char *folder) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_regex_match_simple(TRIAL_FILES, name, G_REGEX_RAW, 0))
            g_unlink(path);
    }
}

/* A runner that died in mid-flow never said whether it wrote. */
static gboolean may_have_written(const cJSON *result) {
    return json_get(result, "writes") ? json_number(result, "writes") > 0
                                      : cJSON_GetArraySize(json_get(result, "steps")) > 0;
}

static gboolean may_retry(const Entry *entry, cJSON *result) {
    if (result_get_verdict(result) != OUTCOME_BLOCK || !interrupt_check(NULL))
        return FALSE;
    if (entry->retry_writes || !may_have_written(result))
        return TRUE;
    cJSON_AddItemToArray(json_get(result, "notes"),
                         cJSON_CreateString("not retried, as the flow may have written; "
                                            "`retry_writes: true` in intent.md allows it"));
    return FALSE;
}

static cJSON *label(cJSON *result, const Entry *entry) {
    json_set(result, "source", cJSON_CreateString(entry->scenario->folder));
    if (entry->row)
        json_set(result, "row", json_from_table(entry->row));
    secrets_mask_json(json_get(result, "row"));
    return result;
}

cJSON *suite_block_entry(const Entry *entry, const char *reason) {
    cJSON *result = result_new(entry->name);
    result_set_verdict(result, OUTCOME_BLOCK, reason);
    result_mask(result);
    return label(result, entry);
}

cJSON *suite_run_entry(const Suite *suite, guint index) {
    const Entry *entry = suite->entries->pdata[index];
    suite->launch->more_follow = index + MAX(suite->jobs, 1) < suite->entries->len;
    if (entry->problem)
        return suite_block_entry(entry, entry->problem);
    const char *inner = suite->flat ? "" : entry->folder;
    g_autofree char *folder = g_build_filename(suite->launch->run_folder, inner, NULL);
    g_autoptr(cJSON) earlier = cJSON_CreateArray();
    for (guint attempt = 0;; attempt++) {
        clear_folder(folder);
        suite->launch->is_retrying = attempt > 0;
        g_autoptr(cJSON) result =
            trial_run(suite->launch, entry->scenario, entry->name, folder, entry->row);
        if (attempt < suite->retries && may_retry(entry, result)) {
            cJSON_AddItemToArray(earlier, cJSON_CreateString(json_text(result, "reason")));
            continue;
        }
        if (attempt > 0)
            json_set(result, "retried", g_steal_pointer(&earlier));
        json_set(result, "files", cJSON_CreateString(inner));
        return label(g_steal_pointer(&result), entry);
    }
}

static void run_in_turn(const Suite *suite, cJSON **results) {
    for (guint i = 0; i < suite->entries->len && interrupt_check(NULL); i++) {
        if (suite->on_progress)
            suite->on_progress(suite->data, suite->entries->pdata[i], NULL);
        results[i] = suite_run_entry(suite, i);
        if (suite->on_progress)
            suite->on_progress(suite->data, suite->entries->pdata[i], results[i]);
    }
}

cJSON *suite_run(const Suite *suite) {
    guint count = suite->entries->len;
    g_autofree cJSON **results = g_new0(cJSON *, count);
    g_autoptr(GError) error = NULL;
    if (count > 1 && !suite->launch->sign_ins)
        suite->launch->sign_ins = cJSON_CreateObject();
    /* Jobs share the app, and an app that will not start is waited for only once. */
    if (count <= 1 || launch_start_app(suite->launch, &error))
        (count > 1 && suite->jobs > 1 ? suite_run_in_jobs : run_in_turn)(suite, results);
    cJSON *all = cJSON_CreateArray();
    for (guint i = 0; i < count; i++) {
        const Entry *entry = suite->entries->pdata[i];
        if (!results[i]) {
            results[i] =
                suite_block_entry(entry, error ? error->message : "the run was interrupted");
            if (suite->on_progress)
                suite->on_progress(suite->data, entry, results[i]);
        }
        cJSON_AddItemToArray(all, results[i]);
    }
    return all;
}
