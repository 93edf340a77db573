/* The runner's matcher, for bench/redesigns. Reads one site from standard input as JSON, and prints
 * a line for each pair: its match, and its match once the right candidates are gone. */
#include "runner/memory/matcher.h"

#include <stdio.h>

static gboolean is_right(const cJSON *pair, guint index) {
    const cJSON *right = NULL;
    cJSON_ArrayForEach (right, json_get(pair, "right"))
        if (right->valueint == (int)index)
            return TRUE;
    return FALSE;
}

static cJSON *match_to_json(const GPtrArray *variants, const GPtrArray *candidates) {
    ElementMatch match = match_element(variants, candidates);
    return json_object_new("iddb", "best", match.best, "score", match.score, "lead",
                           match.score - match.runner_up_score, "sure", match_is_sure(match));
}

static void print_pair(const cJSON *pair, const GPtrArray *candidates) {
    g_autoptr(GPtrArray) variants = g_ptr_array_new_with_free_func((GDestroyNotify)element_free);
    g_ptr_array_add(variants, element_from_json(json_get(pair, "old")));
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (guint i = 0; i < candidates->len; i++)
        if (!is_right(pair, i))
            g_ptr_array_add(others, candidates->pdata[i]);
    g_autoptr(cJSON) result = json_object_new("oo", "present", match_to_json(variants, candidates),
                                              "removed", match_to_json(variants, others));
    g_autofree char *line = json_print(result);
    puts(line);
}

int main(void) {
    g_autoptr(GError) error = NULL;
    g_autofree char *text = NULL;
    gsize length = 0;
    g_autoptr(cJSON) site = g_file_get_contents("/dev/stdin", &text, &length, &error)
                                ? json_parse(text, length, &error)
                                : NULL;
    if (!site) {
        g_printerr("%s\n", error->message);
        return 2;
    }
    g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func((GDestroyNotify)element_free);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, json_get(site, "candidates"))
        g_ptr_array_add(candidates, element_from_json(item));
    cJSON_ArrayForEach (item, json_get(site, "pairs"))
        print_pair(item, candidates);
    return 0;
}
