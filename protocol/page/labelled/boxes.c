/* Labels that only their place among other boxes ties to a value. */
#include "protocol/page/labelled/search.h"

#include "protocol/base/text.h"
#include "protocol/page/collection.h"
#include "protocol/page/words.h"

#define HINT_STYLES "hint help description subtitle muted secondary"
#define SENTENCE "^\\S+ \\S+ \\S|\\p{Han}{5}"

static gboolean are_initials_of_next(const Node *node) {
    g_autofree char *own = node_text(node), *name = node_text(node_next_with_text(node));
    const char *last = strrchr(name, ' ');
    return strlen(own) == 2 && last && own[0] == name[0] && own[1] == last[1] &&
           g_ascii_isupper(own[1]);
}

static gboolean is_decoration(const Node *node) {
    g_autofree char *text = node_text(node);
    if ((node_next_with_text(node) && (node_is_avatar(node) || are_initials_of_next(node))) ||
        (node_is_control(node) && words_match("^[-−–+＋－]$", text)))
        return TRUE;
    return node_has_text(node) ? words_match("^[:：*·•|=]$", text) : TRUE;
}

/* In a bare grid of three columns or more, a label in the top row may head a column. Returns
 * whether it must, as the row cannot be pairs of labels and values. */
static gboolean from_grid(Search *search, const Node *label) {
    guint columns = 0;
    NODE_FOR_EACH_CHILD (cell, label->parent) {
        if (!node_has_text(cell) || cell->box.y > label->box.y + 2)
            continue;
        if (cell->box.y < label->box.y - 2 || span_is_figure(search->snapshot, span_of(cell)) ||
            node_ends_with_colon(cell))
            return FALSE;
        columns++;
    }
    gboolean heads = FALSE;
    NODE_FOR_EACH_CHILD (cell, label->parent) {
        if (columns > 2 && node_has_text(cell) && cell->box.y > label->box.y + 2 &&
            cell->box.x == label->box.x && cell->box.width == label->box.width) {
            search_add_node(search, TIE_LOOSE, label, cell);
            heads = TRUE;
        }
    }
    return heads && columns % 2 == 1;
}

static gboolean is_styled_as_label(const Node *node) {
    return node_is_styled_as(node, "label key term caption");
}

/* With another label beside it, the value is the box under it. */
static gboolean from_box_below(Search *search, const Node *label, const Node *beside) {
    const Node *later = node_next_with_text(label->index > beside->index ? label : beside);
    gboolean both_are_bold = node_has_tag(label, "b strong") && node_has_tag(beside, "b strong") &&
                             later && !node_has_tag(later, "b strong") &&
                             later->box.y > label->box.y + 2 && label->flags & NODE_BLOCK &&
                             !span_is_figure(search->snapshot, span_of(beside));
    if ((!is_styled_as_label(label) && !both_are_bold) || ABS(beside->box.y - label->box.y) > 2 ||
        g_strcmp0(node_attribute(label, "class"), node_attribute(beside, "class")) != 0)
        return FALSE;
    const Node *next_row = node_next_with_text(label->parent);
    for (guint i = label->end; i < (next_row ? next_row : label->parent)->end; i++) {
        const Node *node = snapshot_node(search->snapshot, i);
        if (!node_is_text(node) && node->box.y > label->box.y + 2 && node->box.x == label->box.x &&
            node->box.width == label->box.width) {
            search_add_node(search, TIE_LOOSE, label, node);
            break;
        }
    }
    return TRUE;
}

/* With only a trend beside the label, the figure is under both. */
static gboolean from_card(Search *search, const Node *label, const Node *next) {
    g_autofree char *text = node_text(next);
    const Node *figure = node_next_with_text(label->parent);
    gboolean is_trend = words_match("^" TREND, text);
    /* A badge there may be the value too. */
    gboolean is_badge = node_is_styled_as(next, "badge tag chip pill") &&
                        !span_is_figure(search->snapshot, span_of(next));
    if (!(is_trend || is_badge) || !figure || !span_is_figure(search->snapshot, span_of(figure)))
        return FALSE;
    search_add_node(search, TIE_SURE, label, figure);
    return is_trend;
}

static gboolean is_worded_like_hint(const Node *node) {
    g_autofree char *text = node_text(node);
    return !span_is_figure(node->snapshot, span_of(node)) && node_has_text(node) &&
           (words_match(SENTENCE, text) || node_has_tag(node, "small") ||
            node_is_styled_as(node, HINT_STYLES));
}

/* The box at the right of a label and its hint, if that is all the row holds. */
static const Node *find_side(const Node *stack) {
    const Node *side = stack->next_sibling;
    while (side && (node_is_text(side) || !node_is_visible(side)))
        side = side->next_sibling;
    if (!side || stack->parent->text_start != stack->text_start || node_next_with_text(side) ||
        side->box.x < stack->box.x + stack->box.width - 1 || !nodes_share_line(stack, side))
        return NULL;
    g_autofree char *lines = node_lines(side);
    gboolean is_field = node_is_field(side) || node_find_below(side, node_is_field);
    g_autofree char *words = span_cut(side->snapshot, span_of(side));
    span_blank_out(side, span_of(side), TRUE, words);
    const Node *control = node_is_control(side) ? side : node_find_below(side, node_is_control);
    gboolean is_plain =
        *g_strstrip(words) && !strpbrk(words, "\t\n") &&
        (!control || node_has_role(control, "button") || node_offers_editing(control));
    return is_plain || node_is_field(side) || (is_field && !*lines) ? side : NULL;
}

/* Under a label may stand its hint, with the value beside or under both. Returns whether `next` is
 * surely no value. */
static gboolean from_past_hint(Search *search, Tie tie, const Node *label, const Node *next,
                               const Node *last) {
    if (next->box.y <= label->box.y + 2 || span_is_figure(search->snapshot, span_of(next)))
        return FALSE;
    if (last != next) {
        gboolean stands_out = span_is_figure(search->snapshot, span_of(last)) &&
                              node_has_text(next) &&
                              (node_is_heading(last) || last->box.height > 1.3 * next->box.height);
        if (stands_out)
            search_add_node(search, tie, label, last);
        return stands_out;
    }
    const Node *side = is_worded_like_hint(next) ? find_side(label->parent) : NULL;
    if (side)
        search_add_node(search, tie, label, side);
    return side && (!node_has_text(side) || node_is_field(side) || node_has_tag(next, "small"));
}

/* A stack of labels beside a stack of their figures. */
static gboolean from_stack_beside(Search *search, const Node *label) {
    const Node *figures = node_next_with_text(label->parent), *own = NULL;
    guint count = 0;
    if (!figures || figures->box.x <= label->box.x ||
        ABS(figures->box.y - label->parent->box.y) > 2)
        return FALSE;
    NODE_FOR_EACH_CHILD (other, label->parent)
        if (span_is_figure(search->snapshot, span_of(other)))
            return FALSE;
    NODE_FOR_EACH_CHILD (figure, figures) {
        if (node_has_text(figure) && !span_is_figure(search->snapshot, span_of(figure)))
            return FALSE;
        count += node_has_text(figure);
        own = node_has_text(figure) && nodes_share_line(label, figure) ? figure : own;
    }
    if (own && count > 1)
        search_add_node(search, TIE_SURE, label, own);
    return own && count > 1;
}

/* A sign such as $ before a field is no value. */
static const Node *skip_prefix(const Node *next) {
    const Node *after = next ? next->next_sibling : NULL;
    while (after && node_is_text(after) && !node_has_text(after))
        after = after->next_sibling;
    return after && node_is_field(after) && node_is_affix(next) ? after : next;
}

/* The next line is another label's, or the label's own cell of a grid is blank. */
static gboolean is_left_blank(const Node *label, const Node *slot, const Node *next) {
    g_autofree char *text = node_text(next);
    if (nodes_share_line(label, next) || next->box.x != label->box.x ||
        !nodes_are_alike(label, next))
        return FALSE;
    return (node_ends_with_colon(label) && words_match("^\\pL[\\pL ]{0,24}(: |：)", text)) ||
           (slot && slot->box.x >= label->box.x + label->box.width && slot->box.width > 0 &&
            ABS(slot->box.y - label->box.y) <= label->box.height / 2 + 2);
}

/* With only a way to edit it beside the label, the value is under both. */
static void from_under_action(Search *search, const Node *label) {
    const Node *line = label->parent, *value = node_next_with_text(line);
    if (value && !node_next_with_text(value) && line->parent->text_start == line->text_start)
        search_add_node(search, TIE_LOOSE, label, value);
}

static gboolean is_just_a_link(const Node *node) {
    const Node *link = node_has_role(node, "link") ? node : node_find_below(node, node_is_control);
    return node_has_role(link, "link") && node_adds_no_text(node, link) &&
           !node_offers_editing(link);
}

/* Tags in a row, or links under each other, are one value. */
static guint end_of_series(const Node *label, const Node *first) {
    const Node *last = first;
    gboolean is_tag = !text_is_empty(node_attribute(first, "class"));
    if (nodes_are_alike(label, first))
        return first->text_end;
    for (const Node *more = node_next_with_text(last);
         more && nodes_are_alike(first, more) &&
         (more->box.x != first->box.x ? is_tag : is_just_a_link(first) && is_just_a_link(more));
         more = node_next_with_text(more))
        last = more;
    return last->text_end;
}

void search_from_neighbours(Search *search, const Node *label) {
    const Node *first = NULL, *previous = NULL, *next = NULL, *last = NULL, *slot = NULL;
    guint before = 0, after = 0;
    NODE_FOR_EACH_CHILD (sibling, label->parent) {
        gboolean follows = sibling->index > label->index;
        if (follows && !next && node_is_empty_slot(sibling))
            slot = sibling;
        gboolean counts =
            !is_decoration(sibling) ||
            (follows && node_is_field(sibling) && node_is_visible(sibling)) ||
            (follows && !next && node_find_gauge(sibling) && !node_next_with_text(sibling));
        if (sibling == label || !counts)
            continue;
        first = first ? first : sibling;
        previous = follows ? previous : sibling;
        next = follows && !next ? sibling : next;
        last = sibling;
        *(follows ? &after : &before) += 1;
    }
    next = skip_prefix(next);
    const Node *beside = next && ABS(next->box.y - label->box.y) <= 2 ? next : previous;
    if ((beside && from_box_below(search, label, beside)) || from_grid(search, label) ||
        from_stack_beside(search, label) || (next && !previous && from_card(search, label, next)))
        return;
    const Snapshot *snapshot = search->snapshot;
    gboolean has_colon = node_ends_with_colon(label);
    gboolean figure_before = previous && !has_colon && span_is_figure(snapshot, span_of(previous));
    gboolean figure_after = next && span_is_figure(snapshot, span_of(next));
    if (figure_before && (!next || (before % 2 == 1 && span_is_figure(snapshot, span_of(first))))) {
        search_add_node(search, TIE_SURE, label, previous);
        return;
    }
    if (node_closest(label, node_is_control) && !figure_after)
        return;
    if (next && is_left_blank(label, slot, next)) {
        search_add(search, TIE_LOOSE, g_strdup(""), node_lines(label));
        return;
    }
    if (next && after == 1 && node_offers_editing(next)) {
        from_under_action(search, label);
        return;
    }
    if (slot && (!next || node_ends_with_colon(next)))
        search_add(search, TIE_LOOSE, g_strdup(""), node_lines(label));
    if (!next || node_ends_with_colon(next) ||
        (node_is_heading(next) && !figure_after && after > 1))
        return;
    if (node_is_control(next) && node_closest(label, node_is_furniture) && !has_colon &&
        !figure_after)
        return;
    Tie tie = has_colon || figure_after || before + after == 1 ? TIE_SURE : TIE_LOOSE;
    gboolean pairs_follow = before % 2 == 0 ? !span_is_figure(snapshot, span_of(first))
                                            : span_is_figure(snapshot, span_of(last)) && after % 2;
    if (figure_before && !pairs_follow)
        search_add_node(search, tie, label, previous);
    /* In a column of labels and values, an empty box may be the value, and the next box a label. */
    if (slot && after > 1 && !figure_after && slot->box.x == label->box.x &&
        nodes_are_alike(label, next))
        search_add(search, tie, g_strdup(""), node_lines(label));
    if (search_add_choice(search, tie, label, next) ||
        (before == 0 && after <= 2 && !has_colon && from_past_hint(search, tie, label, next, last)))
        return;
    /* In `Total | 3 items | $45`, either may be meant. */
    g_autofree char *wording = node_text(next);
    if (before == 0 && after == 2 && !has_colon && !figure_after && words_match("^\\d", wording) &&
        nodes_share_line(label, last) && span_is_figure(snapshot, span_of(last)))
        search_add_node(search, tie, label, last);
    /* A price and its struck-out forerunner, or a sign and its digits, may each have a box. */
    Span span = span_of(next);
    g_autofree char *value = span_read_value(label->parent, span);
    if (node_has_text(next) &&
        (words_match("^\\p{Sc}?$", value) || (before == 0 && has_colon && after == 2)))
        for (const Node *more = next->next_sibling; more && span.end == next->text_end;
             more = more->next_sibling)
            span.end =
                node_has_text(more) && !node_ends_with_colon(more) ? more->text_end : span.end;
    span.end = MAX(span.end, end_of_series(label, next));
    if (span.end == next->text_end)
        search_add_node(search, tie, label, next);
    else
        search_add(search, tie, span_read_value(label->parent, span),
                   span_quote_both(snapshot, span_of(label), span));
}
