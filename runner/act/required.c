#include "runner/act/required.h"

#include "lib/page/snapshot/node.h"
#include "lib/page/snapshot/words.h"
#include "runner/act/controls.h"

static gboolean is_same_text(G_GNUC_UNUSED gpointer pattern, gpointer text, gpointer value) {
    return g_str_equal(text, value);
}

/* A form that went through is gone or empty again. The browser focuses the field that it refuses.
 */
static const Node *find_filled_field(const Snapshot *snapshot, GHashTable *typed,
                                     gboolean was_refused) {
    for (guint i = 0; i < snapshot->nodes->len; i++) {
        const Node *node = snapshot_node(snapshot, i);
        if (was_refused ? node->flags & NODE_FOCUSED
                        : node->flags & NODE_EDITABLE &&
                              g_hash_table_find(typed, is_same_text, (gpointer)node->value))
            return node;
    }
    return NULL;
}

static gboolean is_wanting(const Node *node) {
    gboolean is_required = node_attribute(node, "required") ||
                           words_match("^true$", node_attribute(node, "aria-required")) ||
                           words_match("^true$", node_attribute(node, "aria-invalid"));
    if (!is_required || !(node->flags & (NODE_VISIBLE | NODE_FRONTED)) ||
        node->flags & NODE_DISABLED)
        return FALSE;
    if (node->flags & NODE_EDITABLE)
        return !*node->value;
    /* A select shows its prompt as its value, and another radio of the group may be the chosen one.
     */
    return node->flags & NODE_FOCUSED ||
           words_match("^true$", node_attribute(node, "aria-invalid")) ||
           (node_has_role(node, "checkbox") && !(node->flags & NODE_CHECKED));
}

char *required_find_empty(const Snapshot *snapshot, GHashTable *typed, gboolean was_refused) {
    const Node *filled = find_filled_field(snapshot, typed, was_refused);
    const Node *form = filled ? control_find_form(filled) : NULL;
    for (guint i = 0; filled && i < snapshot->nodes->len; i++) {
        const Node *node = snapshot_node(snapshot, i);
        if (is_wanting(node) && control_find_form(node) == form)
            return node_describe(snapshot, node);
    }
    return NULL;
}
