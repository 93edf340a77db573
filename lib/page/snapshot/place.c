#include "lib/page/snapshot/place.h"

Place *place_new(const Node *node) {
    Place *place = g_ptr_array_new();
    if (node)
        g_ptr_array_add(place, (gpointer)node);
    return place;
}

gboolean place_contains(const Place *place, const Node *node) {
    for (guint i = 0; i < place->len; i++)
        if (node_contains(place->pdata[i], node))
            return TRUE;
    return FALSE;
}

char *place_lines(const Place *place) {
    GString *lines = g_string_new(NULL);
    for (guint i = 0; i < place->len; i++) {
        g_autofree char *own = node_lines(place->pdata[i]);
        g_string_append_printf(lines, "%s%s", lines->len && *own ? "\n" : "", own);
    }
    return g_string_free(lines, FALSE);
}

GPtrArray *place_find_outermost(const Place *place, NodeTest test, const char *words) {
    GPtrArray *found = g_ptr_array_new();
    for (guint p = 0; p < place->len; p++) {
        const Node *root = place->pdata[p];
        for (guint i = root->index; i < root->end; i++) {
            const Node *node = snapshot_node(root->snapshot, i);
            if (!node_is_text(node) && node_is_visible(node) && test(node, words)) {
                g_ptr_array_add(found, (gpointer)node);
                i = node->end - 1;
            }
        }
    }
    return found;
}

GPtrArray *place_find_all(const Place *place, NodeTest test, const char *words) {
    GPtrArray *found = g_ptr_array_new();
    for (guint p = 0; p < place->len; p++) {
        const Node *root = place->pdata[p];
        for (guint i = root->index; i < root->end; i++)
            if (test(snapshot_node(root->snapshot, i), words))
                g_ptr_array_add(found, (gpointer)snapshot_node(root->snapshot, i));
    }
    return found;
}

gboolean place_holds(const Place *outer, const Place *inner) {
    for (guint i = 0; i < inner->len; i++)
        if (!place_contains(outer, inner->pdata[i]))
            return FALSE;
    return TRUE;
}
