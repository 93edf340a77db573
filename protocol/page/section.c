#include "protocol/page/section.h"

#include "protocol/page/find.h"
#include "protocol/page/words.h"

#define LONGEST_HEAD 160
#define HEAD_MARGINS 48
#define COUNTED_TITLE "^[^\\t\\n]+[\\t ][(（]?\\d+[)）]?([\\t ][^\\pL\\pN\\n]+)?$"

static int heading_level(const Node *node) {
    return node->tag[0] == 'h' && g_ascii_isdigit(node->tag[1]) ? node->tag[1] - '0' : 7;
}

gboolean node_is_true_heading(const Node *node) {
    return node_has_role(node, "heading") && node_has_text(node);
}

/* Whether a sibling that follows `top`, the heading or what wraps it, begins the next section. */
static gboolean begins_section(const Node *node, const Node *heading, const Node *top,
                               gboolean top_is_marked) {
    const Node *own =
        node_is_true_heading(node) ? node : node_find_below(node, node_is_true_heading);
    if (own && own->text_start == node->text_start &&
        heading_level(own) <= heading_level(heading) && (heading_level(heading) < 7 || own == node))
        return own == node || own->text_end == node->text_end || !top_is_marked;
    return node_has_tag(node, "footer") ||
           (node_is_heading(node) && !node_is_true_heading(heading) &&
            g_str_equal(node->tag, top->tag));
}

static gboolean is_title_bar(const Node *node) {
    const Node *outer = node->parent;
    gboolean fills_outer = outer && node_adds_no_text(outer, node);
    return node_has_tag(node, "header hgroup") ||
           node_is_styled_as(node, "header heading head title bar toolbar") ||
           (fills_outer && is_title_bar(outer));
}

static gboolean is_content(const Node *node) {
    return node_has_role(node, "list table grid form");
}

static gboolean is_box(const Node *node) {
    return node_has_tag(node, "section article") || node_is_styled_as(node, "card panel") ||
           words_match("\\b(border|shadow)(\\s|$|-[sml])", node_attribute(node, "class"));
}

static gboolean holds_rival(const Node *box, const Node *heading) {
    for (guint i = box->index; i < box->end; i++) {
        const Node *other = snapshot_node(box->snapshot, i);
        if (other != heading && node_is_true_heading(other) &&
            heading_level(other) <= heading_level(heading))
            return TRUE;
    }
    return FALSE;
}

static gboolean holds_nothing_under(const Node *node, const Node *heading) {
    for (guint i = heading->end; i < node->end; i++) {
        const Node *other = snapshot_node(node->snapshot, i);
        if (node_has_text(other) && other->box.x + 1 < heading->box.x + heading->box.width)
            return FALSE;
    }
    return TRUE;
}

/* Unmarked, a head is the heading with a count or link beside it, or with a subtitle at the top of
 * a box that has no other title. */
static gboolean is_unmarked_head(const Node *node, const Node *heading) {
    const Node *body = node_next_with_text(node), *outer = node->parent;
    if (!body || !node_is_true_heading(heading) || !node_has_tag(node, "div") || is_box(node) ||
        node->text_start != heading->text_start ||
        node->text_end - node->text_start > LONGEST_HEAD ||
        body->box.y + 2 < node->box.y + node->box.height || node_find_below(node, is_content) ||
        holds_rival(node, heading))
        return FALSE;
    g_autofree char *lines = node_lines(node);
    if (node->box.height < heading->box.height + HEAD_MARGINS && holds_nothing_under(node, heading))
        return TRUE;
    return strchr(lines, '\n') == strrchr(lines, '\n') && is_box(outer) &&
           outer->text_start == node->text_start && !holds_rival(outer, heading);
}

/* A board's column may be titled by plain words and a count. */
static gboolean is_counted_title(const Node *node) {
    const Node *body = node_next_with_text(node);
    g_autofree char *lines =
        body && node->text_end - node->text_start < LONGEST_HEAD ? node_lines(node) : NULL;
    g_autofree char *more = lines ? node_lines(body) : NULL;
    return words_match(COUNTED_TITLE, lines) && !words_match(COUNTED_TITLE, more) &&
           node_has_tag(node, "div") && node->parent->text_start == node->text_start &&
           body->box.y + 2 >= node->box.y + node->box.height;
}

Place *section_under(const Node *heading) {
    const Node *top = heading;
    while (top->parent && !node_has_tag(top->parent, "body section article fieldset details") &&
           (is_title_bar(top->parent) || (node_adds_no_text(top->parent, heading) &&
                                          !node_find_below(top->parent, node_is_field))))
        top = top->parent;
    if (top->parent && !node_is_true_heading(heading) &&
        top->parent->text_start == top->text_start && is_counted_title(top->parent))
        top = top->parent;
    gboolean is_marked = top != heading;
    for (const Node *head = top->parent; head && head->parent && is_unmarked_head(head, heading);
         head = head->parent) {
        top = head;
        is_marked = FALSE;
    }
    Place *place = place_new(top);
    for (const Node *next = top->next_sibling; next; next = next->next_sibling) {
        if (begins_section(next, heading, top, is_marked))
            return place;
        g_ptr_array_add(place, (gpointer)next);
    }
    /* Alone in its box, the heading names all of it, like the figure above a card's label. */
    gboolean alone = top->parent && !node_has_tag(top->parent, "body main");
    NODE_FOR_EACH_CHILD (earlier, alone ? top->parent : top)
        alone &= earlier->index >= top->index ||
                 !(node_is_heading(earlier) || node_find_below(earlier, node_is_heading));
    if (alone) {
        g_ptr_array_set_size(place, 0);
        g_ptr_array_add(place, top->parent);
    }
    return place;
}

gboolean title_is(const char *title, const char *name) {
    g_autofree char *uncounted = g_regex_replace_literal(
        words_get_regex("\\s*[(（]\\d+[)）]$|\\t\\d+$"), title, -1, 0, "", 0, NULL);
    return name_is(title, name) || name_is(uncounted, name);
}

gboolean heading_is_called(const Node *node, const char *name) {
    g_autofree char *lines = node_is_heading(node) ? node_lines(node) : NULL;
    return lines && title_is(lines, name);
}

static gboolean is_block_called(const Node *node, const char *name) {
    return !node_is_control(node) && !node_is_heading(node) && node->first_child &&
           name_is(node->name, name);
}

static gboolean is_text_called(const Node *node, const char *name) {
    if (!node_stands_alone(node) || node->text_end - node->text_start > 200 ||
        node_closest(node, node_is_control) || node_find_below(node, node_is_control))
        return FALSE;
    g_autofree char *lines = node_lines(node);
    const Node *count = node->first_child && node_has_text(node->first_child)
                            ? node_next_with_text(node->first_child)
                            : NULL;
    g_autofree char *figure = count && count->text_end == node->text_end ? node_text(count) : NULL;
    g_autofree char *title =
        words_match("^[(（]?\\d+[)）]?$", figure) ? node_text(node->first_child) : NULL;
    return name_is(lines, name) || (name_is(title, name) && is_counted_title(node));
}

GPtrArray *sections_find(const Place *scope, const char *name) {
    static const NodeTest ways[] = {is_block_called, heading_is_called, is_text_called};
    GPtrArray *places = places_new();
    for (gsize way = 0; way < G_N_ELEMENTS(ways) && places->len == 0; way++) {
        g_autoptr(GPtrArray) found = place_find_outermost(scope, ways[way], name);
        for (guint i = 0; i < found->len; i++)
            g_ptr_array_add(places,
                            way ? section_under(found->pdata[i]) : place_new(found->pdata[i]));
    }
    return places;
}

char *block_title(const Node *block) {
    if (*block->name)
        return g_strdup(block->name);
    const Node *inner = node_find_below(block, node_is_true_heading);
    if (inner && inner->text_start == block->text_start && !node_has_role(block, "list feed") &&
        !node_find_row(block->snapshot, inner))
        return node_lines(inner);
    for (guint i = block->index; i-- > 0;) {
        const Node *node = snapshot_node(block->snapshot, i);
        if (!node_is_heading(node) || node_contains(node, block))
            continue;
        g_autoptr(GPtrArray) section = section_under(node);
        if (place_contains(section, block))
            return node_lines(node);
    }
    return g_strdup("");
}
