#include "protocol/page/series.h"

#include "protocol/page/collection.h"
#include "protocol/page/words.h"

#define REMOVAL "^\\W*(delete|remove|删除|移除|×|✕|🗑)\\W*$"

static const Node *first_with_text(const Node *node) {
    const Node *child = node->first_child;
    return child && !node_has_text(child) ? node_next_with_text(child) : child;
}

static gboolean begin_alike(const Node *a, const Node *b) {
    const Node *one = first_with_text(a), *other = first_with_text(b);
    return one && other && nodes_are_alike(one, other);
}

static gboolean is_action(const Node *node) {
    return node_has_role(node, "button link checkbox");
}

static gboolean is_form(const Node *node) {
    return node_has_tag(node, "form");
}

static gboolean is_record(const Node *node) {
    if (node_is_text(node) || !(node->flags & NODE_BLOCK) || node_find_below(node, is_form))
        return FALSE;
    if (node_has_role(node, "article"))
        return TRUE;
    const Node *action = node_attribute(node, "class") ? node_find_below(node, is_action) : NULL;
    return action && !node_adds_no_text(node, action) &&
           !node_find_below(node, node_is_declared_list) && !node_has_tag(node, "label section p");
}

gboolean node_is_series(const Node *node) {
    const Node *first = NULL;
    guint count = 0;
    NODE_FOR_EACH_CHILD (child, node) {
        if (!node_has_text(child) || (!first && node_has_role(child, "heading")))
            continue;
        first = first ? first : child;
        if (!nodes_are_alike(first, child) || !begin_alike(first, child) || !is_record(child))
            return FALSE;
        count++;
    }
    return count > 1 && !node_closest(node, is_form);
}

static gboolean is_page_heading(const Node *node) {
    return node_has_tag(node, "h1");
}

static gboolean holds_like_boxes(const Node *node) {
    const Node *first = first_with_text(node), *second = first ? node_next_with_text(first) : NULL;
    g_autofree char *lines =
        second && node_attribute(first, "class") && nodes_are_alike(first, second)
            ? node_lines(first)
            : NULL;
    return lines && strpbrk(lines, "\t\n");
}

gboolean node_is_line_of_cells(const Node *node) {
    const Node *first = first_with_text(node);
    gboolean has_action = FALSE;
    guint cells = 0;
    NODE_FOR_EACH_CHILD (cell, node) {
        if (node_has_text(cell) && !nodes_share_line(first, cell))
            return FALSE;
        has_action |=
            (node_is_tickable(cell) && node_is_visible(cell)) || node_offers_removal(cell);
        cells += node_has_text(cell) && !node_is_control(cell) && cell->flags & NODE_BLOCK;
    }
    return has_action && cells > 1;
}

gboolean node_offers_removal(const Node *node) {
    return node_is_control(node) && words_match(REMOVAL, node->name);
}

static gboolean holds_lone_record(const Node *node) {
    const Node *only = first_with_text(node);
    return only && !node_next_with_text(only) && node_is_line_of_cells(only) &&
           !node_closest(node, is_form);
}

gboolean node_lays_out_parts(const Node *node) {
    const Node *first = first_with_text(node);
    gboolean differ = FALSE, holds_more = FALSE;
    for (const Node *part = first; part; part = node_next_with_text(part)) {
        if (!node_has_tag(part, "div"))
            continue;
        differ |= !begin_alike(first, part);
        holds_more |=
            node_find_below(part, is_page_heading) ||
            (!node_attribute(part, "class") && (holds_like_boxes(part) || node_is_series(part) ||
                                                node_find_below(part, node_is_series)));
    }
    return differ && holds_more && node_has_tag(first, "div");
}

static void add_series(const Node *node, const GPtrArray *lists, GPtrArray *found) {
    if (!node_has_text(node) || node_is_text(node) || node_is_furniture(node) ||
        g_ptr_array_find((GPtrArray *)lists, node, NULL))
        return;
    if (node_is_series(node) || holds_lone_record(node)) {
        g_ptr_array_add(found, (gpointer)node);
        return;
    }
    NODE_FOR_EACH_CHILD (child, node)
        add_series(child, lists, found);
}

GPtrArray *series_find_beside(const Node *scope, const GPtrArray *lists) {
    GPtrArray *found = g_ptr_array_new();
    add_series(scope, lists, found);
    return found;
}
