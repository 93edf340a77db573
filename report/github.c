#include "report/github.h"

#include "lib/base/text.h"
#include "report/markup.h"

/* GitHub drops a summary of more than 1 MiB whole. */
#define LONGEST_SUMMARY (768L * 1024)
#define LONGEST_BLOCK_CHARACTERS 20000
#define PLACE "^([^\\n:]+):(\\d+):(\\d+): "

static char *escape_command(const char *text, gboolean is_property) {
    g_autofree char *printable = text_for_terminal(text);
    GString *escaped = g_string_new(NULL);
    for (const char *at = printable; *at; at++)
        if (strchr(is_property ? "%\n:," : "%\n", *at))
            g_string_append_printf(escaped, "%%%02X", *at);
        else
            g_string_append_c(escaped, *at);
    g_string_replace(escaped, "##[", "## [", 0);
    return g_string_free(escaped, FALSE);
}

/* Annotations name files from the top of the repository. */
static char *find_in_workspace(const char *path) {
    const char *workspace = g_getenv("GITHUB_WORKSPACE");
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    gsize length = workspace ? strlen(workspace) : 0;
    gboolean inside = length && g_str_has_prefix(absolute, workspace) && absolute[length] == '/';
    return escape_command(inside ? absolute + length + 1 : path, TRUE);
}

static void annotate(FILE *stream, const char *level, const cJSON *result, const char *path,
                     double line, const char *message) {
    g_autofree char *heading =
        g_strdup_printf("%s %s", json_text(result, "verdict"), json_text(result, "name"));
    g_autofree char *title = escape_command(g_strchomp(heading), TRUE);
    g_autofree char *text = escape_command(message, FALSE);
    g_autofree char *file = path ? find_in_workspace(path) : NULL;
    (void)fprintf(stream, "::%s ", level);
    if (file)
        (void)fprintf(stream, "file=%s,line=%.0f,", file, MAX(line, 1));
    (void)fprintf(stream, "title=%s::%s\n", title, text);
}

static void annotate_reason(FILE *stream, const cJSON *scenario) {
    const char *reason = json_text(scenario, "reason");
    g_auto(GStrv) place = g_regex_split_simple(PLACE, reason, 0, 0);
    const cJSON *stop = result_find_stop(scenario);
    g_autofree char *stopped = stop ? result_explain_stop(stop) : NULL;
    g_autofree char *both = g_strjoin("\n", reason, stopped, NULL);
    if (json_string(stop, "file"))
        annotate(stream, "error", scenario, json_text(stop, "file"), json_number(stop, "line"),
                 both);
    else if (g_strv_length(place) >= 4)
        annotate(stream, "error", scenario, place[1], g_ascii_strtod(place[2], NULL), reason);
    else
        annotate(stream, "error", scenario, json_string(scenario, "expect"), 1, both);
}

static gboolean has_stayed(const cJSON *scenario) {
    return cJSON_IsFalse(json_get(cJSON_GetArrayItem(json_get(scenario, "judged"), 0), "reloaded"));
}

static void annotate_scenario(FILE *stream, const cJSON *scenario) {
    gboolean explained = result_get_verdict(scenario) == OUTCOME_PASS;
    const cJSON *step = NULL, *item = NULL;
    cJSON_ArrayForEach (step, json_get(scenario, "judged")) {
        cJSON_ArrayForEach (item, json_get(step, "checks")) {
            if (result_of_check(item) == OUTCOME_PASS)
                continue;
            g_autofree char *text = result_explain_check(item);
            annotate(stream, "error", scenario, json_string(scenario, "expect"),
                     json_number(item, "line"), text);
            explained = TRUE;
        }
    }
    if (has_stayed(scenario))
        annotate(stream, "notice", scenario, json_string(scenario, "expect"), 1,
                 RESULT_NOT_RELOADED);
    if (!explained)
        annotate_reason(stream, scenario);
    g_autofree char *playbook =
        g_build_filename(json_text(scenario, "source"), "playbook.md", NULL);
    cJSON_ArrayForEach (item, json_get(scenario, "heals"))
        if (cJSON_IsString(item) && result_is_healed(scenario))
            annotate(stream, "notice", scenario, playbook, 1, item->valuestring);
    cJSON_ArrayForEach (item, json_get(scenario, "missed_signs"))
        if (cJSON_IsString(item))
            annotate(stream, "warning", scenario, playbook, 1, item->valuestring);
}

/* In a fence that is longer than any run of backticks within, nothing is markup. */
static void add_fenced(GString *out, const char *language, const char *text) {
    g_autofree char *brief = text_shorten(text, LONGEST_BLOCK_CHARACTERS);
    g_autoptr(GString) fence = g_string_new("```");
    while (strstr(brief, fence->str))
        g_string_append_c(fence, '`');
    g_string_append_printf(out, "%s%s\n%s\n%s\n\n", fence->str, language, g_strchomp(brief),
                           fence->str);
}

static void add_heading(GString *out, const char *level, const cJSON *result, const char *text) {
    g_autofree char *line = text_squeeze(text);
    /* Markdown is not read within a block of HTML. */
    markup_add(out, "<%s>%s %s %s</%s>\n\n", level,
               (const char *[]){"✅", "❌", "⚠️"}[result_get_verdict(result)],
               json_text(result, "verdict"), line, level);
}

static void summarize_scenario(GString *out, const cJSON *scenario) {
    g_autoptr(GString) text = g_string_new(json_text(scenario, "reason"));
    if (has_stayed(scenario))
        g_string_append(text, "\nnote: " RESULT_NOT_RELOADED);
    const cJSON *stop = result_find_stop(scenario), *step = NULL, *item = NULL;
    g_autofree char *stopped = stop ? result_explain_stop(stop) : NULL;
    if (stopped)
        g_string_append_printf(text, "\n%s", stopped);
    cJSON_ArrayForEach (step, json_get(scenario, "judged")) {
        cJSON_ArrayForEach (item, json_get(step, "checks")) {
            g_autofree char *explained = result_explain_check(item);
            if (result_of_check(item) != OUTCOME_PASS)
                g_string_append_printf(text, "\n%s: %s", json_text(item, "result"), explained);
        }
    }
    cJSON_ArrayForEach (item, json_get(scenario, "heals"))
        if (cJSON_IsString(item))
            g_string_append_printf(text, "\n%s: %s", result_label_heals(scenario),
                                   item->valuestring);
    cJSON_ArrayForEach (item, json_get(scenario, "mocks"))
        if (cJSON_IsString(item))
            g_string_append_printf(text, "\nmocked: %s", item->valuestring);
    g_autofree char *title =
        g_strjoin(" · ", json_text(scenario, "name"), result_name_change(scenario), NULL);
    add_heading(out, "h3", scenario, title);
    add_fenced(out, "text", text->str);
    if (json_string(scenario, "diff"))
        add_fenced(out, "diff", json_string(scenario, "diff"));
}

static void summarize(const cJSON *run, const char *path) {
    g_autoptr(GString) out = g_string_new(NULL);
    g_autofree char *title = g_strconcat("roadbook: ", json_text(run, "reason"), NULL);
    add_heading(out, "h2", run, title);
    const cJSON *scenario = NULL;
    cJSON_ArrayForEach (scenario, json_get(run, "scenarios")) {
        if (out->len > LONGEST_SUMMARY) {
            g_string_append(out, "The rest is in report.html.\n");
            break;
        }
        if (result_get_verdict(scenario) != OUTCOME_PASS || result_has_changes(scenario) ||
            json_get(scenario, "mocks") || has_stayed(scenario) ||
            cJSON_GetArraySize(json_get(scenario, "missed_signs")) > 0)
            summarize_scenario(out, scenario);
    }
    FILE *file = fopen(path, "ae");
    if (file) {
        (void)fputs(out->str, file);
        (void)fclose(file);
    }
}

void github_publish(const cJSON *run, FILE *stream) {
    if (g_strcmp0(g_getenv("GITHUB_ACTIONS"), "true") != 0)
        return;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, json_get(run, "problems"))
        annotate(stream, "error", run, NULL, 0, item->valuestring);
    cJSON_ArrayForEach (item, json_get(run, "scenarios"))
        annotate_scenario(stream, item);
    if (!text_is_empty(g_getenv("GITHUB_STEP_SUMMARY")))
        summarize(run, g_getenv("GITHUB_STEP_SUMMARY"));
}
