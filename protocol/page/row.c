/* The row, item or card that a node lies in. */
#include "protocol/base/text.h"
#include "protocol/page/collection.h"
#include "protocol/page/find.h"
#include "protocol/page/section.h"
#include "protocol/page/words.h"

static gboolean is_item(const Node *node) {
    if (node_is_text(node) || !node->parent)
        return FALSE;
    if (node_has_role(node, "row listitem article treeitem"))
        return TRUE;
    return node_has_text(node) && node->flags & NODE_BLOCK && !node_is_cell(node) &&
           (node_is_styled_as(node, "item card entry row") ||
            node_is_declared_list(node->parent)) &&
           !node_has_tag(node, "tbody thead tfoot caption");
}

static gboolean has_twin(const Node *node) {
    if (node_is_text(node) || !node->parent || !node_has_text(node) ||
        !(node->flags & NODE_BLOCK) || node_is_control(node))
        return FALSE;
    g_autofree char *lines = node_lines(node);
    gboolean is_boxed = node_attribute(node, "class") && node->first_child &&
                        !node_is_text(node->first_child) && node->first_child->flags & NODE_BLOCK;
    if (!strpbrk(lines, "\t\n") && !is_boxed && !node_find_below(node, node_is_control))
        return FALSE;
    NODE_FOR_EACH_CHILD (sibling, node->parent)
        if (sibling != node && node_is_shown_element(sibling) && nodes_are_alike(node, sibling))
            return TRUE;
    return FALSE;
}

static gboolean is_declared_item(const Node *node) {
    return node_has_role(node, "row listitem") ||
           (is_item(node) && node_is_declared_list(node->parent));
}

/* A lone reply has no twin beside it, but is styled just as the comment that it lies in. */
static const Node *narrow_to_nested(const Node *row, const Node *node) {
    const char *classes = row ? node_attribute(row, "class") : NULL;
    if (text_is_empty(classes) || words_match("flex|grid|\\brow\\b", classes))
        return row;
    while (g_strcmp0(node_attribute(node, "class"), classes) != 0)
        node = node->parent;
    return node;
}

static gboolean stands_in_a_fellow(const Node *card, const Node *line) {
    g_autofree char *first = node_lines(line);
    first[strcspn(first, "\t\n")] = '\0';
    NODE_FOR_EACH_CHILD (fellow, card->parent) {
        g_autofree char *lines =
            fellow != card && nodes_are_alike(fellow, card) ? node_lines(fellow) : NULL;
        if (lines && strstr(lines, first))
            return TRUE;
    }
    return FALSE;
}

/* A card of a heading and like lines is a list, unless those are labels that its fellows have too.
 */
static gboolean is_line_of_titled_list(const Node *card, const Node *line) {
    const Node *heading = node_find_below(card, node_is_true_heading), *list = line->parent;
    if (!heading || heading->text_start != card->text_start || node_contains(line, heading) ||
        list->text_end != card->text_end)
        return FALSE;
    NODE_FOR_EACH_CHILD (other, list)
        if (node_has_text(other) && !node_contains(other, heading) && !nodes_are_alike(other, line))
            return FALSE;
    return !stands_in_a_fellow(card, line);
}

const Node *node_find_row(G_GNUC_UNUSED const Snapshot *snapshot, const Node *node) {
    const Node *row = node_closest(node, is_declared_item);
    if (row)
        return row;
    row = node_closest(node, is_item);
    const Node *twin = node_closest(node, has_twin);
    /* A layout's row may hold all the cards. */
    return twin && (!row || (node_contains(row, twin) &&
                             (!node_is_styled_as_item(row) ||
                              (twin != row && is_line_of_titled_list(row, twin)))))
               ? narrow_to_nested(twin, node)
               : row;
}

static gboolean is_own_text(const Node *node) {
    return node_is_text(node) && node_has_text(node) && !node_closest(node, node_is_control);
}

gboolean node_is_in_fellow_row(const Node *node, const Node *row) {
    const Node *other = node_find_row(node->snapshot, node);
    if (!other || other == row)
        return FALSE;
    /* A row's buttons may be a list themselves, of items with no words of their own. */
    while (other && other != row && !node_find_below(other, is_own_text))
        other = other->parent ? node_find_row(node->snapshot, other->parent) : NULL;
    return other && other != row && nodes_are_alike(other, row);
}

static gboolean is_nested_fellow(const Node *node, const Node *row) {
    return node != row && node_has_text(node) && !node_is_text(node) &&
           nodes_are_alike(node, row) && node_find_row(node->snapshot, node) == node &&
           node_find_below(node, node_is_control) && node_find_below(node, is_own_text);
}

/* Returns whether it left anything out. */
static gboolean add_own_parts(const Node *node, const Node *row, GPtrArray *parts) {
    if (is_nested_fellow(node, row))
        return TRUE;
    guint before = parts->len;
    gboolean left_out = FALSE;
    NODE_FOR_EACH_CHILD (child, node)
        left_out |= add_own_parts(child, row, parts);
    if (!left_out) {
        g_ptr_array_set_size(parts, (int)before);
        g_ptr_array_add(parts, (gpointer)node);
    }
    return left_out;
}

GPtrArray *row_own_parts(const Node *row) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    return add_own_parts(row, row, parts) && parts->len ? g_steal_pointer(&parts) : NULL;
}

static gboolean is_card(const Node *node) {
    return node_has_role(node, "article") || node_is_styled_as(node, "card") ||
           words_match("\\b(border|shadow)(\\s|$|-[sml])", node_attribute(node, "class"));
}

const Node *row_find_card(const Node *row) {
    const Node *card = node_closest(row, is_card);
    return card && card != row && has_twin(card) ? card : NULL;
}
