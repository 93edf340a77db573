/* Labels that only their place among other boxes ties to a value. The candidates are the box after
 * the label, the one before it, the one under it, and those beside and under its group. */
#include "lib/page/model/caption.h"
#include "lib/page/model/pair_search.h"
#include "lib/page/model/section.h"
#include "lib/page/snapshot/words.h"

#define SURE ((Support){BASIS_SHAPE | BASIS_LAYOUT})

/* A label among the boxes of its group, without signs, initials and a title. */
typedef struct {
    const Node *label, *first, *previous, *next, *last;
    guint before, after;
} Group;

static Support maybe(const char *doubt) {
    return (Support){BASIS_LAYOUT, 0, doubt};
}

static gboolean reads_as(const char *pattern, const Node *node) {
    g_autofree char *text = node_text_length(node) < 200 ? node_text(node) : NULL;
    return words_match(pattern, text);
}

static gboolean is_decoration(const Node *node) {
    /* A radio button goes with the words after it. */
    return (node_has_role(node, "radio") && node->next_part &&
            node_find_caption(node) == node->next_part) ||
           node_is_avatar(node) || reads_as("^[:：*·•|=]$", node) ||
           (node_is_mere_control(node) && reads_as("^[-−–+＋－]$", node)) ||
           (node->next_part && node_is_field(node_core(node->next_part)) && node_is_affix(node));
}

static Group find_group(const Node *label) {
    Group group = {label};
    NODE_FOR_EACH_PART (part, label->parent) {
        gboolean follows = part->index > label->index;
        gboolean is_title = !follows && !node_is_figure(part) &&
                            part->next_part != label->next_part && node_is_true_heading(part) &&
                            nodes_contrast(part, label);
        if (is_title)
            group = (Group){label};
        if (part == label || is_title || is_decoration(part))
            continue;
        group.first = group.first ? group.first : part;
        group.previous = follows ? group.previous : part;
        group.next = follows && !group.next ? part : group.next;
        group.last = part;
        *(follows ? &group.after : &group.before) += 1;
    }
    return group;
}

static gboolean is_blank(const Node *node) {
    const Node *inner = node->first_child;
    Box box = node->box;
    return node->flags & NODE_RENDERED && !(node->flags & NODE_FRAMED) &&
           node_has_tag(node, "div span p b strong output") &&
           (!inner || (!inner->next_sibling && is_blank(inner))) &&
           (box.height == 0 || box.width == 0 || box.width > 2.5 * box.height);
}

const Node *node_find_slot(const Node *node) {
    for (const Node *slot = node->next_sibling; slot != node->next_part;
         slot = slot->next_sibling) {
        if (!node_is_text(slot) && (is_blank(slot) || node_find_gauge(slot)))
            return slot;
    }
    return NULL;
}

static gboolean is_larger(const Node *node, const Node *other) {
    return node_type(node).size > node_type(other).size;
}

static gboolean leads_with_figure(const Node *node) {
    return node_is_figure(node) || node_is_figure(node_lead(node));
}

static const Node *find_below(const Node *label, const Node *holder) {
    for (const Node *part = holder ? holder->first_part : NULL; part; part = part->next_part)
        if (node_box(part).y > node_box(label).y + 2 &&
            ABS(node_box(part).x - node_box(label).x) <= 2)
            return part;
    return NULL;
}

/* With labels beside it, the value is under it:
 *   <b>Issued</b> <b>Due</b>
 *   Mar 1         Mar 31 */
static gboolean from_box_below(Search *search, const Group *group) {
    const Node *label = group->label, *line = node_shell(label->parent);
    const Node *below = find_below(label, label->parent);
    gboolean is_grid = below != NULL;
    below = below ? below : find_below(label, line->next_part ? node_core(line->next_part) : NULL);
    guint columns = 1;
    NODE_FOR_EACH_PART (other, label->parent) {
        if (other == label || !nodes_share_band(label, other))
            continue;
        if (nodes_contrast(label, other) || node_is_figure(other) || node_ends_with_colon(other))
            return FALSE;
        columns++;
    }
    if (!below || columns == 1 || node_ends_with_colon(label))
        return FALSE;
    Basis contrast = nodes_contrast(label, below);
    gboolean is_top = group->before < columns && (is_grid || !line->previous_part);
    gboolean cannot_pair = is_top && columns % 2 == 1 && (is_grid || node_is_figure(below));
    if ((contrast && (is_grid || is_top)) || cannot_pair) {
        search_add_node(
            search,
            (Support){contrast | BASIS_LAYOUT | basis_if(contrast != BASIS_CLASS, BASIS_SHAPE)},
            label, below);
        return TRUE;
    }
    if (is_grid && is_top && (columns > 2 || group->before + group->after < 4))
        search_add_node(search, maybe("the value may stand beside the label or under it"), label,
                        below);
    return FALSE;
}

/* A stack of labels beside a stack of their figures. */
static gboolean from_stack_beside(Search *search, const Node *label) {
    const Node *stack = node_shell(label->parent), *own = NULL;
    if (!stack->next_part || !nodes_share_band(stack, stack->next_part))
        return FALSE;
    NODE_FOR_EACH_PART (other, label->parent)
        if (node_is_figure(other))
            return FALSE;
    NODE_FOR_EACH_PART (figure, node_core(stack->next_part)) {
        if (!node_is_figure(figure))
            return FALSE;
        own = nodes_share_line(label, figure) ? figure : own;
    }
    if (own)
        search_add_node(search, SURE, label, own);
    return own != NULL;
}

/* A tile's value is its one figure in large type, whatever stands between. */
static gboolean from_tile(Search *search, const Group *group) {
    const Node *label = group->label, *other = group->first, *figure = group->last;
    if (group->before + group->after > 2 || !figure || node_ends_with_colon(label))
        return FALSE;
    if (is_larger(other, figure)) {
        other = group->last;
        figure = group->first;
    }
    gboolean stands_out = is_larger(figure, label) && (figure == other || is_larger(figure, other));
    if (stands_out && leads_with_figure(figure))
        search_add_node(search, SURE, label, figure);
    return stands_out && leads_with_figure(figure);
}

/* `12 Open 5 Closed`: a series that begins with a figure has each before its label. */
static gboolean from_box_before(Search *search, const Group *group) {
    const Node *label = group->label, *previous = group->previous;
    if (!previous || node_ends_with_colon(label) || !node_is_figure(previous))
        return FALSE;
    if (group->before % 2 == 1 && node_is_figure(group->first)) {
        search_add_node(search, SURE, label, previous);
        return TRUE;
    }
    gboolean is_anothers = group->before % 2 == 0 ? !node_is_figure(group->first)
                                                  : group->after % 2 && node_is_figure(group->last);
    if (!is_anothers)
        search_add_node(search,
                        group->next ? maybe("the figure before it may be another label's") : SURE,
                        label, previous);
    return FALSE;
}

/* Beside the label stands only a trend, a badge or a way to edit, and the value is under both.
 * Returns whether the box beside it is surely no value. */
static gboolean from_under_group(Search *search, const Group *group, Support *beside) {
    const Node *label = group->label, *next = group->next, *line = node_shell(label->parent);
    const Node *under = line->next_part;
    if (group->before > 0 || group->after > 1 || !nodes_share_line(label, next))
        return FALSE;
    gboolean is_action = node_offers_editing(next) || node_offers_editing(node_core(next)->parent);
    if (!under || line->previous_part || nodes_share_band(line, under) ||
        (node_is_band(under) && !leads_with_figure(under)))
        return is_action;
    gboolean is_figure = leads_with_figure(under);
    gboolean is_aside = is_action ? !under->next_part : is_figure && reads_as("^" TREND, next);
    if (is_aside) {
        search_add_node(search, SURE, label, under);
    } else if (is_figure && (is_larger(under, next) || !node_is_figure(next))) {
        *beside = maybe("the value may stand beside the label or under it");
        search_add_node(search, *beside, label, under);
    }
    return is_aside || is_action;
}

/* Under the label stands its hint, and the value is beside both. Returns whether the box under it
 * is surely no value. */
static gboolean from_beside_group(Search *search, const Group *group, Support *under) {
    const Node *label = group->label, *next = group->next, *stack = node_shell(label->parent);
    const Node *side = stack->next_part;
    if (group->before > 0 || group->after > 1 || nodes_share_line(label, next) || !side ||
        stack->previous_part || side->next_part || !nodes_share_band(stack, side) ||
        node_is_figure(next) || !node_has_text(next) ||
        node_is_mere_control(side) > node_is_field(node_core(side)))
        return FALSE;
    gboolean is_control = node_is_field(node_core(side)) || !node_has_text(side);
    gboolean is_faint = type_is_fainter(node_type(next), node_type(label)) ||
                        node_type(next).size < node_type(label).size;
    gboolean is_wordy = reads_as("^\\S+ \\S+ \\S|\\p{Han}{5}", next);
    if ((!is_faint && !is_wordy) ||
        (!is_control && node_count_runs(side) > 1 && !node_is_band(side)))
        return FALSE;
    gboolean is_hint = is_control || (is_faint && is_wordy);
    *under = maybe("the line under the label may be its value or a hint");
    search_add_node(search, is_hint ? SURE : *under, label, side);
    return is_hint;
}

static gboolean is_mere_link(const Node *node) {
    return node_is_mere_control(node) &&
           node_has_role(node_closest(node_lead(node), node_is_control), "link");
}

/* Tags in a row, links under each other, or a price and its struck-out forerunner are one value. */
static const Node *find_end_of_value(const Group *group) {
    const Node *label = group->label, *first = group->next, *last = first;
    gboolean is_incomplete = node_has_text(first) && (node_lead(first)->flags & NODE_STRUCK ||
                                                      reads_as("^\\p{Sc}$", first));
    if (is_incomplete || (group->before == 0 && group->after == 2 && node_ends_with_colon(label)))
        last = first->next_part && node_has_text(first->next_part) &&
                       !node_ends_with_colon(first->next_part)
                   ? first->next_part
                   : first;
    for (const Node *more = last->next_part;
         more && node_has_text(more) && nodes_contrast(label, more) &&
         !nodes_contrast(first, more) &&
         (nodes_share_band(last, more) || (is_mere_link(first) && is_mere_link(more)));
         more = more->next_part)
        last = more;
    return last;
}

/* The next line is another label's. */
static gboolean is_left_blank(const Group *group, const Node *slot) {
    const Node *label = group->label, *next = group->next;
    if (!next || node_ends_with_colon(next))
        return slot != NULL;
    if (nodes_share_line(label, next) || node_box(next).x != node_box(label).x ||
        nodes_contrast(label, next))
        return FALSE;
    return (node_ends_with_colon(label) && reads_as("^\\pL[\\pL ]{0,24}(: |：)", next)) ||
           (slot && slot->box.width > 0 && slot->box.x >= label->box.x + label->box.width);
}

static void from_box_after(Search *search, const Group *group, const Node *slot) {
    const Node *label = group->label, *next = group->next;
    gboolean has_colon = node_ends_with_colon(label), is_figure = node_is_figure(next);
    Basis contrast = nodes_contrast(label, next);
    gboolean begins_line = group->previous && !nodes_share_band(group->previous, label) &&
                           nodes_share_band(label, next);
    Support support = {
        BASIS_LAYOUT | basis_if(has_colon || is_figure, BASIS_WORDS) | (contrast & BASIS_CLASS) |
        basis_if(group->before % 2 == 0 || begins_line || contrast & ~BASIS_CLASS, BASIS_SHAPE)};
    if (from_under_group(search, group, &support) ||
        (!has_colon && from_beside_group(search, group, &support)))
        return;
    /* In a column of labels and values, an empty box may be the value, and the next box a label. */
    if (slot && !contrast && !is_figure && group->after > 1 && !nodes_share_line(label, next))
        search_add_node(search, maybe("the value may be an empty box"), label, slot);
    /* A label with only an icon has the next label and value under it. */
    support_object(&support,
                   basis_if(!contrast && node_is_band(next) && !nodes_share_band(label, next) &&
                                !leads_with_figure(next),
                            BASIS_SHAPE),
                   "the line under it may be another label's");
    /* In `Total | 3 items | $45`, either may be meant. */
    if (group->before == 0 && group->after == 2 && !has_colon && !is_figure &&
        reads_as("^\\d", next) && nodes_share_line(label, group->last) &&
        node_is_figure(group->last))
        search_add_node(search, maybe("the value may be the last figure on the line"), label,
                        group->last);
    const Node *last = find_end_of_value(group);
    gboolean is_title = !is_figure && !has_colon &&
                        (node_has_tag(node_lead(label)->parent, "h1") ||
                         (node_closest(node_lead(label), node_is_heading) &&
                          (group->before + group->after > 1 || node_count_runs(next) > 3)));
    Search *into = is_title ? search->titled : search;
    if (last == next)
        search_add_node(into, support, label, next);
    else if (!search_add_choice(into, support, label, next))
        search_add_nodes(into, support, label, next, last);
}

void search_from_neighbours(Search *search, const Node *label) {
    Group group = find_group(label);
    const Node *slot = node_find_slot(label), *next = group.next;
    const Node *control = node_closest(node_lead(label), node_is_control);
    if (from_box_below(search, &group) || from_stack_beside(search, label) ||
        from_tile(search, &group) || from_box_before(search, &group))
        return;
    /* The name of a tab or a menu's link has no value but its count. */
    if (control && next && !node_ends_with_colon(label) && !node_is_figure(next) &&
        (!node_has_role(control, "link") || node_contains(control, next) ||
         node_is_mere_control(next)))
        return;
    if (is_left_blank(&group, slot) && slot)
        search_add_node(search, SURE, label, slot);
    else if (is_left_blank(&group, slot))
        search_take_pair(search, SURE, g_strdup(""), node_lines(label));
    else if (next && !node_ends_with_colon(next) &&
             !(node_is_heading(next) && !node_is_figure(next) && group.after > 1))
        from_box_after(search, &group, slot);
}
