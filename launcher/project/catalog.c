#include "launcher/project/catalog.h"

#include "lib/base/error.h"
#include "lib/base/text.h"

#include <stdlib.h>

#define DEEPEST_GROUP 8

static void scenario_free(Scenario *scenario) {
    g_free(scenario->name);
    g_free(scenario->folder);
    g_free(scenario);
}

gboolean scenario_name_check(const char *name, GError **error) {
    return (g_utf8_validate(name, -1, NULL) &&
            g_regex_match_simple("^\\w[\\w.-]*(/(?!fixtures(/|$))\\w[\\w.-]*){0,6}\\z", name, 0,
                                 0)) ||
           rb_fail(error, RB_ERROR_INPUT,
                   "a scenario's name is letters, digits and dashes, as in add-note or shop/buy");
}

char *scenario_path(const Scenario *scenario, const char *file) {
    return g_build_filename(scenario->folder, file, NULL);
}

gboolean scenario_has(const Scenario *scenario, const char *file) {
    g_autofree char *path = scenario_path(scenario, file);
    return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

char *path_for_display(const char *path) {
    g_autofree char *current = realpath(".", NULL);
    gsize length = current ? strlen(current) : 0;
    return g_strdup(length && g_str_has_prefix(path, current) && path[length] == '/'
                        ? path + length + 1
                        : path);
}

static void add_scenarios(GPtrArray *catalog, const char *folder, const char *name, int depth) {
    Scenario own = {(char *)name, (char *)folder};
    if (name && (scenario_has(&own, "intent.md") || scenario_has(&own, "expect.yaml") ||
                 scenario_has(&own, "playbook.md"))) {
        own = (Scenario){g_utf8_make_valid(name, -1), path_for_display(folder)};
        g_ptr_array_add(catalog, g_memdup2(&own, sizeof own));
    }
    g_autoptr(GDir) entries = depth < DEEPEST_GROUP ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        g_autofree char *inner = g_build_filename(folder, entry, NULL);
        g_autofree char *full = name ? g_strconcat(name, "/", entry, NULL) : g_strdup(entry);
        if (*entry != '.' && !(name && g_str_equal(entry, "fixtures")) &&
            g_file_test(inner, G_FILE_TEST_IS_DIR))
            add_scenarios(catalog, inner, full, depth + 1);
    }
}

static int compare_names(gconstpointer a, gconstpointer b) {
    return strcmp((*(const Scenario *const *)a)->name, (*(const Scenario *const *)b)->name);
}

GPtrArray *catalog_load(const char *root) {
    GPtrArray *catalog = g_ptr_array_new_with_free_func((GDestroyNotify)scenario_free);
    g_autofree char *folder = g_build_filename(root, "scenarios", NULL);
    add_scenarios(catalog, folder, NULL, 0);
    g_ptr_array_sort(catalog, compare_names);
    return catalog;
}

static const char *last_part(const Scenario *scenario) {
    return strrchr(scenario->name, '/') ? strrchr(scenario->name, '/') + 1 : scenario->name;
}

static gboolean lies_at(const Scenario *scenario, const char *path, gboolean or_below) {
    g_autofree char *own = path ? realpath(scenario->folder, NULL) : NULL;
    return own && g_str_has_prefix(own, path) &&
           (!own[strlen(path)] || (or_below && own[strlen(path)] == '/'));
}

static char *folder_named(const char *name) {
    g_autofree char *holder = g_path_get_dirname(name);
    return realpath(g_file_test(name, G_FILE_TEST_IS_REGULAR) ? holder : name, NULL);
}

static void fail_unknown(const GPtrArray *catalog, const char *name, GError **error) {
    g_autofree const char **names = g_new0(const char *, catalog->len + 1);
    for (guint i = 0; i < catalog->len; i++)
        names[i] = strchr(name, '/') ? ((Scenario *)catalog->pdata[i])->name
                                     : last_part(catalog->pdata[i]);
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    const char *meant = text_suggest(valid, names);
    if (meant)
        rb_fail(error, RB_ERROR_INPUT, "there is no scenario \"%s\"; did you mean \"%s\"?", valid,
                meant);
    else
        rb_fail(
            error, RB_ERROR_INPUT,
            "there is no scenario \"%s\" under scenarios/; `roadbook list` shows those that are",
            valid);
}

const Scenario *catalog_find(const GPtrArray *catalog, const char *name, GError **error) {
    const Scenario *found = NULL, *rival = NULL;
    for (guint i = 0; i < catalog->len; i++) {
        const Scenario *scenario = catalog->pdata[i];
        if (g_str_equal(scenario->name, name))
            return scenario;
        if (g_str_equal(last_part(scenario), name))
            *(found ? &rival : &found) = scenario;
    }
    g_autofree char *path = found || !strchr(name, '/') ? NULL : folder_named(name);
    for (guint i = 0; path && i < catalog->len; i++)
        if (lies_at(catalog->pdata[i], path, FALSE))
            return catalog->pdata[i];
    if (rival)
        rb_fail(error, RB_ERROR_AMBIGUOUS, "\"%s\" may be %s or %s; give its full name", name,
                found->name, rival->name);
    else if (!found)
        fail_unknown(catalog, name, error);
    return rival ? NULL : found;
}

gboolean catalog_select(const GPtrArray *catalog, const char *pattern, GPtrArray *chosen,
                        gboolean *exactly, GError **error) {
    const Scenario *one = catalog_find(catalog, pattern, NULL);
    *exactly = one != NULL;
    if (one) {
        g_ptr_array_add(chosen, (gpointer)one);
        return TRUE;
    }
    g_autofree char *group =
        g_strconcat(pattern, g_str_has_suffix(pattern, "/") ? "*" : "/*", NULL);
    g_autofree char *path =
        strchr(pattern, '/') || g_str_equal(pattern, "scenarios") ? folder_named(pattern) : NULL;
    guint before = chosen->len;
    for (guint i = 0; i < catalog->len; i++) {
        const Scenario *scenario = catalog->pdata[i];
        if (g_pattern_match_simple(pattern, scenario->name) ||
            g_pattern_match_simple(group, scenario->name) ||
            (strpbrk(pattern, "*?") && g_pattern_match_simple(pattern, last_part(scenario))) ||
            lies_at(scenario, path, TRUE))
            g_ptr_array_add(chosen, (gpointer)scenario);
    }
    return chosen->len > before || catalog_find(catalog, pattern, error);
}
