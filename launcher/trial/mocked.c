#include "launcher/trial/mocked.h"

#include "report/result.h"

#include <sys/stat.h>

#define LARGEST_FILE_MB 8

static const char *find_content_type(const char *path) {
    static const char *const types[][2] = {
        {".json", "application/json"},
        {".html", "text/html; charset=utf-8"},
        {".txt", "text/plain; charset=utf-8"},
        {".csv", "text/csv; charset=utf-8"},
        {".xml", "application/xml"},
        {".js", "text/javascript"},
        {".css", "text/css"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".jpg", "image/jpeg"},
    };
    const char *ending = strrchr(path, '.');
    for (gsize i = 0; ending && i < G_N_ELEMENTS(types); i++)
        if (g_ascii_strcasecmp(ending, types[i][0]) == 0)
            return types[i][1];
    return "application/octet-stream";
}

cJSON *mocked_read_file(const char *path, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size > LARGEST_FILE_MB * 1024L * 1024) {
        rb_fail(error, RB_ERROR_INPUT, "a mock answers with a file of at most %d MB",
                LARGEST_FILE_MB);
        return NULL;
    }
    g_autofree char *bytes = NULL;
    gsize length = 0;
    if (!g_file_get_contents(path, &bytes, &length, error))
        return NULL;
    g_autofree char *encoded = g_base64_encode((const guchar *)bytes, length);
    return json_object_new("ss", "content_type", find_content_type(path), "base64", encoded);
}

void mocked_take_report(Trial *trial, const cJSON *described) {
    if (!described)
        return;
    g_auto(GStrv) lines = json_to_strv(json_get(described, "lines"));
    json_set(trial->result, "mocks", json_from_strv((const char *const *)lines));
    g_strfreev(trial->mocked_personas);
    trial->mocked_personas = json_to_strv(json_get(described, "personas"));
}

void mocked_quarantine(Trial *trial) {
    g_auto(GStrv) personas = g_steal_pointer(&trial->mocked_personas);
    gboolean withholds_storage = json_flag(trial->flow_effects, "stored") &&
                                 trial->launch->settings->judge_inherits != INHERITS_COOKIES;
    for (char **persona = personas; persona && *persona; persona++)
        trial->withholds_state |=
            contexts_quarantine(trial->contexts, *persona) || withholds_storage;
}

static gboolean fails_as_left(const cJSON *result) {
    const cJSON *step = NULL, *check = NULL;
    cJSON_ArrayForEach (step, json_get(result, "judged"))
        cJSON_ArrayForEach (check, json_get(step, "checks"))
            if (cJSON_IsFalse(json_get(step, "reloaded")) && result_of_check(check) == OUTCOME_FAIL)
                return TRUE;
    return FALSE;
}

void mocked_weigh_verdict(Trial *trial) {
    if (!trial->withholds_state)
        return;
    trial_note(trial, "the pages that the judge loaded had the storage and the scripts' cookies "
                      "from before the first mocked answer");
    if (result_get_verdict(trial->result) != OUTCOME_FAIL || fails_as_left(trial->result))
        return;
    g_autofree char *reason = g_strconcat(
        json_text(trial->result, "reason"),
        "; but what the flow kept in the browser after a mocked answer was withheld from the "
        "judge, and may be what is missing",
        NULL);
    result_set_verdict(trial->result, OUTCOME_BLOCK, reason);
}
