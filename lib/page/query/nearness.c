#include "lib/page/query/nearness.h"

#include "lib/page/model/collection.h"
#include "lib/page/model/section.h"
#include "lib/page/snapshot/words.h"

#include <math.h>

#define ON_ANOTHER_LINE 10000

gboolean node_add_texts_with(const Node *node, const char *wanted, GPtrArray *found) {
    g_autofree char *text = node_text(node);
    if (!words_contain(text, wanted))
        return FALSE;
    gboolean below = FALSE;
    NODE_FOR_EACH_CHILD (child, node)
        below |= node_has_text(child) && node_add_texts_with(child, wanted, found);
    if (!below)
        g_ptr_array_add(found, (gpointer)node);
    return TRUE;
}

static double distance_between(const Node *one, const Node *other) {
    Box a = one->box, b = other->box;
    double across = MAX(0, MAX(a.x, b.x) - MIN(a.x + a.width, b.x + b.width));
    double down = MAX(0, MAX(a.y, b.y) - MIN(a.y + a.height, b.y + b.height));
    /* What is on the same line is nearer than what is just above, however wide the row. */
    return (nodes_share_line(one, other) ? 0 : ON_ANOTHER_LINE) + hypot(across, down);
}

static const Node *nearest_rendered(const Node *node) {
    while (node->parent && !(node->flags & NODE_RENDERED))
        node = node->parent;
    return node;
}

/* Words of the mark's own make, on the match's line or as the heading over it, have the better
 * claim. */
static gboolean belongs_to_twin(const Node *mark, const Node *match) {
    const Node *model = node_is_text(mark) ? mark->parent : mark;
    const Node *holder = nodes_common_holder(mark, match), *heading = NULL;
    if (nodes_share_line(mark, match) || node_contains(model, match))
        return FALSE;
    for (guint i = holder->index + 1; i < holder->end; i++) {
        const Node *twin = snapshot_node(holder->snapshot, i);
        if (!node_has_text(twin) || !nodes_are_alike(model, twin) || node_adds_no_text(twin, match))
            continue;
        if (twin != model && nodes_share_line(twin, match) && !node_contains(twin, model) &&
            twin->box.x == model->box.x &&
            twin->box.height < 2 * MAX(match->box.height, model->box.height))
            return TRUE;
        heading = node_is_heading(twin) && i < match->index ? twin : heading;
    }
    return heading && heading != model;
}

/* On a line that begins with words like the mark, controls follow their words. */
static gboolean precedes_in_series(const Node *mark, const Node *match) {
    const Node *holder = nodes_common_holder(mark, match), *first = holder->first_child;
    first = first && !node_has_text(first) ? node_next_with_text(first) : first;
    return match->index < mark->index && first && first->end <= match->index &&
           nodes_share_line(mark, match) && nodes_share_line(first, mark) &&
           nodes_are_alike(first, mark) && !node_is_control(first) &&
           !node_find_below(holder, node_is_tickable);
}

GPtrArray *nodes_next_to(const Node *mark, const GPtrArray *matches) {
    const Node *row = node_find_row(mark);
    GPtrArray *near = g_ptr_array_new();
    double least = G_MAXDOUBLE;
    for (guint i = 0; i < matches->len; i++) {
        const Node *match = matches->pdata[i], *other = node_find_row(match);
        gboolean is_in_row = row && place_contains(node_get_record(mark)->parts, match);
        /* If its own row lacks the control, another row's is not meant. */
        if (row && ((other && !is_in_row && other->parent == row->parent) ||
                    node_is_in_other_row(match, row)))
            continue;
        double distance =
            distance_between(nearest_rendered(match), mark) - 2 * ON_ANOTHER_LINE * is_in_row;
        gboolean is_anothers =
            distance < least + 1 && belongs_to_twin(mark, nearest_rendered(match));
        /* In the mark's own row it will do, if nothing fits better. */
        distance += (is_anothers || precedes_in_series(mark, match)) * ON_ANOTHER_LINE / 2.0;
        if (distance >= least + 1 || (is_anothers && !is_in_row))
            continue;
        if (distance < least - 1)
            g_ptr_array_set_size(near, 0);
        g_ptr_array_add(near, (gpointer)match);
        least = MIN(least, distance);
    }
    return near;
}

static const Node *branch_to(const Node *holder, const Node *node) {
    while (node != holder && node->parent != holder)
        node = node->parent;
    return node;
}

static gboolean reads_leftward(const Node *node) {
    return word_is_among(node_attribute(node, "dir"), "rtl");
}

Placing nodes_find_placing(const Node *earlier, const Node *later) {
    const Node *holder = nodes_common_holder(earlier, later);
    Box a = branch_to(holder, earlier)->box, b = branch_to(holder, later)->box;
    if (a.height == 0 || b.height == 0)
        return PLACED_IN_ORDER;
    if (b.y + b.height <= a.y + 1 && b.x < a.x + a.width && a.x < b.x + b.width)
        return PLACED_ABOVE;
    gboolean is_leftward = b.x + b.width <= a.x + 1 && nodes_share_line(earlier, later);
    return is_leftward && !node_closest(holder, reads_leftward) ? PLACED_LEFT : PLACED_IN_ORDER;
}
