#include "report/result.h"

#include "lib/base/error.h"
#include "lib/base/secrets.h"
#include "lib/base/text.h"

#define LONGEST_QUOTE 500

cJSON *result_new(const char *name) {
    cJSON *result =
        json_object_new("sss", "name", name, "verdict", "BLOCK", "reason", "it was not judged");
    for (const char *const *key = (const char *[]){"steps", "heals", "judged", "notes", NULL}; *key;
         key++)
        cJSON_AddArrayToObject(result, *key);
    return result;
}

Outcome result_get_verdict(const cJSON *result) {
    const char *verdict = json_text(result, "verdict");
    return g_str_equal(verdict, "PASS")   ? OUTCOME_PASS
           : g_str_equal(verdict, "FAIL") ? OUTCOME_FAIL
                                          : OUTCOME_BLOCK;
}

void result_set_verdict(cJSON *result, Outcome verdict, const char *reason) {
    json_set(result, "verdict", cJSON_CreateString(outcome_name(verdict)));
    json_set(result, "reason", cJSON_CreateString(reason));
}

/* A member that is not listed is taken for outside text, so a new one cannot leak. */
void result_mask(cJSON *result) {
    static const char *const ours[] = {
        "type",     "name",     "verdict",    "result",      "source",      "files",
        "expect",   "flow",     "screenshot", "isolation",   "page",        "by",
        "scenario", "timeline", "sketch",     "was_picture", "now_picture", NULL};
    static const char *const messages[] = {"reason",  "notes",  "note",    "heals", "text",
                                           "diff",    "how",    "go",      "fact",  "description",
                                           "purpose", "action", "read_as", "mocks", "healed_action",
                                           "was",     "now",    NULL};
    static const char *const lists[] = {"steps", "judged", "checks", "comparisons", NULL};
    cJSON *member = NULL, *item = NULL;
    cJSON_ArrayForEach (member, result) {
        if (g_strv_contains(lists, member->string) && cJSON_IsObject(member->child)) {
            cJSON_ArrayForEach (item, member)
                result_mask(item);
        } else if (g_strv_contains(messages, member->string)) {
            secrets_mask_messages(member);
        } else if (!g_strv_contains(ours, member->string) || !cJSON_IsString(member)) {
            secrets_mask_json(member);
        }
    }
}

gboolean result_is_healed(const cJSON *result) {
    return result_get_verdict(result) == OUTCOME_PASS &&
           cJSON_GetArraySize(json_get(result, "heals")) > 0;
}

const char *result_name_change(const cJSON *result) {
    if (result_is_healed(result))
        return "healed";
    if (!json_string(result, "diff"))
        return NULL;
    return result_get_verdict(result) == OUTCOME_PASS ? "explored" : "unconfirmed steps";
}

const char *result_label_heals(const cJSON *result) {
    return result_is_healed(result) ? "healed" : "heal not kept";
}

gboolean result_has_changes(const cJSON *result) {
    return result_name_change(result) != NULL;
}

char *result_find_files(const cJSON *result, const char *run_folder) {
    const char *inner = json_string(result, "files");
    return inner && !g_regex_match_simple("(^|/)\\.\\.(/|$)", inner, 0, 0)
               ? g_build_filename(run_folder, inner, NULL)
               : NULL;
}

static void add_cures(GString *text, const cJSON *item) {
    gboolean has_cure = cJSON_GetArraySize(json_get(item, "cures")) > 0;
    const cJSON *sentences = json_get(item, has_cure ? "cures" : "forms"), *sentence = NULL;
    cJSON_ArrayForEach (sentence, sentences)
        if (cJSON_IsString(sentence))
            g_string_append_printf(text, "\n  %s: %s", has_cure ? "cure" : "form",
                                   sentence->valuestring);
    if (!has_cure && cJSON_GetArraySize(sentences) > 0)
        g_string_append(text, "\n  all forms: " RESULT_MANUAL);
}

const cJSON *result_find_stop(const cJSON *result) {
    const cJSON *step = NULL, *stop = NULL;
    cJSON_ArrayForEach (step, json_get(result, "steps"))
        if (!json_flag(step, "done") && (json_string(step, "file") || json_get(step, "cures")))
            stop = step;
    return stop;
}

char *result_explain_stop(const cJSON *step) {
    GString *text = g_string_new(NULL);
    if (json_string(step, "file"))
        g_string_printf(text, "%s:%.0f: ", json_text(step, "file"), json_number(step, "line"));
    g_string_append_printf(
        text, "stopped: %s",
        json_text(step, json_string(step, "stopped_at") ? "stopped_at" : "action"));
    add_cures(text, step);
    return g_string_free(text, FALSE);
}

char *result_explain_check(const cJSON *check) {
    static const char *const parts[][2] = {
        {"expected", "expected"}, {"found", "found"}, {"note", "why"}, {"evidence", "quote"}};
    GString *text = g_string_new(json_text(check, "fact"));
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *line = text_squeeze(json_text(check, parts[i][0]));
        g_autofree char *brief = text_shorten(line, LONGEST_QUOTE);
        if (*brief)
            g_string_append_printf(text, "\n  %s: %s", parts[i][1], brief);
    }
    add_cures(text, check);
    return g_string_free(text, FALSE);
}

Outcome result_of_check(const cJSON *check) {
    const char *result = json_text(check, "result");
    return g_str_equal(result, "pass")   ? OUTCOME_PASS
           : g_str_equal(result, "fail") ? OUTCOME_FAIL
                                         : OUTCOME_BLOCK;
}

cJSON *run_result_new(const char *folder) {
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *started = g_date_time_format(now, "%FT%TZ");
    return json_object_new("issssso", "version", RESULT_VERSION, "roadbook", ROADBOOK_VERSION,
                           "verdict", "BLOCK", "reason", "", "started", started, "folder", folder,
                           "scenarios", cJSON_CreateArray());
}

void run_result_add_problem(cJSON *run, const char *problem) {
    if (!json_get(run, "problems"))
        cJSON_AddArrayToObject(run, "problems");
    cJSON_AddItemToArray(json_get(run, "problems"), cJSON_CreateString(problem));
}

void run_result_conclude(cJSON *run, gint64 milliseconds) {
    int counts[3] = {0};
    Outcome verdict = OUTCOME_PASS;
    const cJSON *scenario = NULL;
    cJSON_ArrayForEach (scenario, json_get(run, "scenarios")) {
        counts[result_get_verdict(scenario)]++;
        verdict = outcome_join(verdict, result_get_verdict(scenario));
    }
    g_autoptr(GString) reason = g_string_new(NULL);
    const cJSON *problem = NULL;
    cJSON_ArrayForEach (problem, json_get(run, "problems")) {
        g_string_append_printf(reason, "%s; ", problem->valuestring);
        verdict = OUTCOME_BLOCK;
    }
    g_string_append_printf(reason, "%d passed, %d failed, %d blocked", counts[0], counts[1],
                           counts[2]);
    result_set_verdict(run, verdict, reason->str);
    json_set(run, "counts",
             json_object_new("iii", "pass", counts[0], "fail", counts[1], "block", counts[2]));
    json_set(run, "exit_code", cJSON_CreateNumber(verdict));
    json_set(run, "ms", cJSON_CreateNumber((double)milliseconds));
}

gboolean run_result_save(const cJSON *run, const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, "result.json", NULL);
    g_autofree char *text = json_print(run);
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, error);
}

cJSON *run_result_load(const char *path, GError **error) {
    g_autofree char *file = g_file_test(path, G_FILE_TEST_IS_DIR)
                                ? g_build_filename(path, "result.json", NULL)
                                : g_strdup(path);
    g_autofree char *text = NULL;
    gsize length = 0;
    if (!g_file_get_contents(file, &text, &length, error))
        return NULL;
    g_autoptr(cJSON) run = json_parse(text, length, NULL);
    if (json_number(run, "version") == RESULT_VERSION && cJSON_IsArray(json_get(run, "scenarios")))
        return g_steal_pointer(&run);
    rb_fail(error, RB_ERROR_INPUT, "%s is not the result of a run, or is that of a newer roadbook",
            file);
    return NULL;
}
