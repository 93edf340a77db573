#include "report/junit.h"

#include "report/markup.h"

static void add_checks(GString *out, const cJSON *scenario, gboolean passed) {
    const cJSON *step = NULL, *check = NULL;
    cJSON_ArrayForEach (step, json_get(scenario, "judged")) {
        cJSON_ArrayForEach (check, json_get(step, "checks")) {
            g_autofree char *explained = result_explain_check(check);
            if ((result_of_check(check) == OUTCOME_PASS) == passed)
                markup_add(out, "%s:%.0f: %s: %s\n", json_text(scenario, "expect"),
                           json_number(check, "line"), json_text(check, "result"), explained);
        }
    }
}

static void add_lines(GString *out, const char *label, const cJSON *lines) {
    const cJSON *line = NULL;
    cJSON_ArrayForEach (line, lines)
        if (cJSON_IsString(line))
            markup_add(out, "%s: %s\n", label, line->valuestring);
}

static void add_case(GString *out, const cJSON *scenario) {
    const char *name = json_text(scenario, "name"), *reason = json_text(scenario, "reason");
    g_autofree char *group = strchr(name, '/') ? g_path_get_dirname(name) : g_strdup("scenarios");
    markup_add(out, "    <testcase name=\"%s\" classname=\"%s\" time=\"%.3f\"", name,
               g_strdelimit(group, "/", '.'), json_number(scenario, "ms") / 1000);
    if (json_string(scenario, "expect"))
        markup_add(out, " file=\"%s\"", json_string(scenario, "expect"));
    g_string_append(out, ">\n");
    Outcome verdict = result_get_verdict(scenario);
    if (verdict != OUTCOME_PASS) {
        const char *element = verdict == OUTCOME_FAIL ? "failure" : "error";
        g_autofree char *first_line = g_strndup(reason, strcspn(reason, "\n"));
        markup_add(out, "      <%s type=\"%s\" message=\"%s\">%s\n", element, outcome_name(verdict),
                   first_line, reason);
        const cJSON *stop = result_find_stop(scenario);
        g_autofree char *stopped = stop ? result_explain_stop(stop) : NULL;
        if (stopped)
            markup_add(out, "%s\n", stopped);
        add_checks(out, scenario, FALSE);
        markup_add(out, "</%s>\n", element);
    }
    g_string_append(out, "      <system-out>");
    add_checks(out, scenario, TRUE);
    add_lines(out, "retried after", json_get(scenario, "retried"));
    add_lines(out, result_label_heals(scenario), json_get(scenario, "heals"));
    add_lines(out, "missed", json_get(scenario, "missed_signs"));
    add_lines(out, "mocked", json_get(scenario, "mocks"));
    add_lines(out, "note", json_get(scenario, "notes"));
    markup_add(out, "%s</system-out>\n    </testcase>\n", json_text(scenario, "diff"));
}

gboolean junit_write(const cJSON *run, const char *path, GError **error) {
    const cJSON *counts = json_get(run, "counts"), *item = NULL;
    int problems = cJSON_GetArraySize(json_get(run, "problems"));
    g_autofree char *totals = g_strdup_printf(
        "name=\"roadbook\" tests=\"%d\" failures=\"%.0f\" errors=\"%.0f\" time=\"%.3f\"",
        cJSON_GetArraySize(json_get(run, "scenarios")) + problems, json_number(counts, "fail"),
        json_number(counts, "block") + problems, json_number(run, "ms") / 1000);
    g_autoptr(GString) out = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    g_string_append_printf(out, "<testsuites %s>\n  <testsuite %s", totals, totals);
    markup_add(out, " skipped=\"0\" timestamp=\"%.19s\">\n", json_text(run, "started"));
    cJSON_ArrayForEach (item, json_get(run, "scenarios"))
        add_case(out, item);
    /* A reader of this file alone must not take an incomplete run for a green one. */
    cJSON_ArrayForEach (item, json_get(run, "problems")) {
        g_autoptr(cJSON) whole = result_new("the run as a whole");
        result_set_verdict(whole, OUTCOME_BLOCK, item->valuestring);
        add_case(out, whole);
    }
    g_string_append(out, "  </testsuite>\n</testsuites>\n");
    return markup_save(out, path, error);
}
