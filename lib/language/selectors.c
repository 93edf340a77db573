#include "lib/language/selectors.h"

#include "lib/base/text.h"

#define WELL_FORMED                                                                                \
    "(?(DEFINE)(?<string>\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])*+')"                        \
    "(?<name>(?:\\\\.|[-\\w]|[^\\x00-\\x7f])++)"                                                   \
    "(?<arguments>\\((?:(?&string)|(?&arguments)|[^()\"'])*+\\))"                                  \
    "(?<part>\\*|[.#]?(?!\\d)(?&name)|::?(?&name)(?&arguments)?|\\[(?:(?&string)|[^]\"'])++]))"    \
    "^\\s*(?&part)++(?:(?:\\s*[>+~,]\\s*|\\s+)(?&part)++)*+\\s*$"

G_LOCK_DEFINE_STATIC(selectors);
static GHashTable *selectors, *names_by_name;

gboolean selector_is_well_formed(const char *css) {
    return g_regex_match_simple(WELL_FORMED, css, 0, 0);
}

void selectors_add(const char *css) {
    G_LOCK(selectors);
    selectors =
        selectors ? selectors : g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(selectors, g_strdup(css));
    G_UNLOCK(selectors);
}

cJSON *selectors_export(void) {
    G_LOCK(selectors);
    g_autofree gpointer *all = selectors ? g_hash_table_get_keys_as_array(selectors, NULL) : NULL;
    cJSON *array = all ? json_from_strv((const char *const *)all) : cJSON_CreateArray();
    G_UNLOCK(selectors);
    return array;
}

void names_import(const cJSON *names) {
    names_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, names) {
        Named named = {g_strdup(json_text(entry, "css")), g_strdup(json_string(entry, "items"))};
        g_hash_table_insert(names_by_name, text_fold(entry->string),
                            g_memdup2(&named, sizeof named));
        selectors_add(named.css);
        if (named.items)
            selectors_add(named.items);
    }
}

const Named *names_find(const char *name) {
    g_autofree char *folded =
        name && names_by_name && g_hash_table_size(names_by_name) ? text_fold(name) : NULL;
    return folded ? g_hash_table_lookup(names_by_name, folded) : NULL;
}

GList *names_list(void) {
    return names_by_name ? g_hash_table_get_values(names_by_name) : NULL;
}
