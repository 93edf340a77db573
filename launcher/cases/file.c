/* Test cases on disk: the exported file, and the scenario folders made from it. */
#include "launcher/cases/case.h"

#include "lib/base/source.h"
#include "report/terminal.h"

#include <errno.h>

gboolean case_save(const Case *test_case, const char *folder, GError **error) {
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return rb_fail(error, RB_ERROR_FAILED, "cannot make %s: %s", folder, g_strerror(errno));
    return file_write(folder, "intent.md", test_case->intent, error) &&
           file_write(folder, "playbook.md", test_case->playbook, error) &&
           file_write(folder, "expect.yaml", test_case->expect, error);
}

/* As a double, an account number would lose digits, and a price of 1.50 its zero. */
static char *quote_exact_numbers(const char *json) {
    g_autoptr(GRegex) numbers = g_regex_new(
        "\"(?:[^\"\\\\]++|\\\\.)*+\"(*SKIP)(*FAIL)|(?<![\\w.+-])-?(\\d+\\.\\d+|\\d{15,})(?![\\w.])",
        0, 0, NULL);
    return g_regex_replace(numbers, json, -1, 0, "\"\\0\"", 0, NULL);
}

static cJSON *parse_file(const Source *source, GError **error) {
    g_autofree char *exact = quote_exact_numbers(source->text);
    cJSON *json = exact ? json_parse(exact, strlen(exact), NULL) : NULL;
    if (json)
        return json;
    const char *end = source->text;
    cJSON_Delete(cJSON_ParseWithOpts(source->text, &end, TRUE));
    source_fail(source, mark_in_text(source->text, end), error,
                "JSON takes no comment, no Markdown fence and no comma before a closing bracket",
                "invalid JSON");
    return NULL;
}

GPtrArray *cases_load(const char *path, GError **error) {
    g_autoptr(Source) source = source_load(path, error);
    g_autoptr(cJSON) json = source ? parse_file(source, error) : NULL;
    if (!json)
        return NULL;
    const cJSON *list = json_get(json, "testCases") ? json_get(json, "testCases") : json;
    gboolean several = cJSON_IsArray(list);
    g_autoptr(GPtrArray) cases = g_ptr_array_new_with_free_func((GDestroyNotify)case_free);
    if (several && !list->child)
        rb_fail(error, RB_ERROR_INPUT, "it holds no test case");
    for (const cJSON *item = several ? list->child : json; item; item = item->next) {
        Case *made = case_from_json(item, FALSE, error);
        if (!made && several)
            g_prefix_error(error, "case %u: ", cases->len + 1);
        if (!made)
            break;
        g_ptr_array_add(cases, made);
        if (!item->next)
            return g_steal_pointer(&cases);
    }
    g_prefix_error(error, "%s: ", source->path);
    return NULL;
}

const Scenario *case_enlist(const Case *test_case, const char *name, Launch *launch,
                            GError **error) {
    const char *run_folder = launch_get_run_folder(launch, error);
    g_autofree char *folder = run_folder ? g_build_filename(run_folder, "cases", name, NULL) : NULL;
    if (!folder || !case_save(test_case, folder, error))
        return NULL;
    Scenario *scenario = g_new0(Scenario, 1);
    *scenario = (Scenario){.name = g_strdup(name), .folder = g_steal_pointer(&folder)};
    g_ptr_array_add(launch->catalog, scenario);
    return scenario;
}

/* The file's own name, which ends in .json and so hides none of the project's scenarios. */
static char *name_file(const char *path, const GPtrArray *catalog) {
    g_autofree char *base = g_filename_display_basename(path);
    char *name = g_strdup(g_strdelimit(base, "*?", '_'));
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    gboolean exactly = FALSE;
    for (guint twin = 2; catalog_select(catalog, name, chosen, &exactly, NULL); twin++) {
        g_free(name);
        name = g_strdup_printf("%u-%s", twin, base);
    }
    return name;
}

gboolean cases_enlist_files(char **arguments, Launch *launch, GError **error) {
    for (char **argument = arguments; *argument; argument++) {
        g_autofree char *lower = g_ascii_strdown(*argument, -1);
        if (!g_str_has_suffix(lower, ".json") || g_file_test(*argument, G_FILE_TEST_IS_DIR))
            continue;
        g_autoptr(GPtrArray) cases = cases_load(*argument, error);
        if (!cases)
            return FALSE;
        g_autofree char *path = *argument;
        *argument = name_file(path, launch->catalog);
        for (guint i = 0; i < cases->len; i++) {
            const Case *made = cases->pdata[i];
            g_autofree char *name = cases->len == 1
                                        ? g_strdup(*argument)
                                        : g_strdup_printf("%s/%u-%s", *argument, i + 1, made->slug);
            if (!case_enlist(made, name, launch, error))
                return FALSE;
            for (guint j = 0; j < made->notes->len; j++)
                terminal_print(stderr, INK_FAINT, "%s: %s\n", name, (char *)made->notes->pdata[j]);
        }
    }
    return TRUE;
}
