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

gboolean node_matches(const Node *node, const char *css) {
    return has_mark(node, "matches ", css);
}

gboolean snapshot_check_selector(const Snapshot *snapshot, const char *css, GError **error) {
    return has_mark(snapshot_node(snapshot, 0), "tried ", css) ||
           rb_fail(error, RB_ERROR_INPUT, "\"%s\" is no valid CSS selector", css);
}
