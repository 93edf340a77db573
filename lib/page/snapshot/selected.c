#include "lib/page/snapshot/selected.h"

#include "lib/base/error.h"

/* The page script adds these attributes. No page can, as their names hold a space. */
static gboolean has_mark(const Node *node, const char *mark, const char *css) {
    gsize length = strlen(mark);
    for (const char **name = node->attributes; *name; name += 2)
        if (strncmp(*name, mark, length) == 0 && g_str_equal(*name + length, css))
            return TRUE;
    return FALSE;
}

static gpointer table_new(G_GNUC_UNUSED const Snapshot *snapshot) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                 (GDestroyNotify)g_ptr_array_unref);
}

static GHashTable *get_added(const Snapshot *snapshot) {
    return snapshot_derive(snapshot, "selectors", table_new, (GDestroyNotify)g_hash_table_unref);
}

void snapshot_add_selector(const Snapshot *snapshot, const char *css, GPtrArray *matches) {
    g_hash_table_replace(get_added(snapshot), g_strdup(css), g_ptr_array_ref(matches));
}

gboolean node_matches(const Node *node, const char *css) {
    GPtrArray *added = g_hash_table_lookup(get_added(node->snapshot), css);
    return added ? g_ptr_array_find(added, node, NULL) : has_mark(node, "matches ", css);
}

gboolean snapshot_check_selector(const Snapshot *snapshot, const char *css, GError **error) {
    return has_mark(snapshot_node(snapshot, 0), "tried ", css) ||
           g_hash_table_contains(get_added(snapshot), css) ||
           rb_fail(error, RB_ERROR_INPUT, "\"%s\" is no valid CSS selector", css);
}
