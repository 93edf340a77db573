#include "lib/page/model/section.h"

#include "lib/page/model/hints.h"
#include "lib/page/model/shape.h"
#include "lib/page/snapshot/words.h"

#define LONGEST_HEAD 200

static int heading_level(const Node *node) {
    return node->tag[0] == 'h' && g_ascii_isdigit(node->tag[1]) ? node->tag[1] - '0' : 7;
}

gboolean node_is_true_heading(const Node *node) {
    return node_has_role(node, "heading") && node_has_text(node);
}

static gboolean is_content(const Node *node) {
    return node_has_role(node, "list table grid row form");
}

gboolean node_is_heading(const Node *node) {
    return node_has_text(node) &&
           (node_has_role(node, "heading") ||
            node_has_tag(node, "legend caption summary figcaption") ||
            (hint_in_class("title", node) && !node_has_tag(node, "header td th tr li a input") &&
             node_text_length(node) < LONGEST_HEAD && !node_find_below(node, is_content)));
}

static gboolean is_rival(const Node *other, const Node *title) {
    if (other == title || node_contains(other, title))
        return FALSE;
    if (node_is_true_heading(other))
        return node_is_true_heading(title) ? heading_level(other) <= heading_level(title)
                                           : node_type(other).size >= node_type(title).size;
    return !node_is_true_heading(title) && !nodes_contrast(other, title) &&
           g_str_equal(other->tag, title->tag) &&
           node_count_runs(other) <= node_count_runs(title) &&
           (node_is_heading(title) || node_type(title).weight >= BOLD_WEIGHT);
}

/* The rival title that the node begins with, or NULL. */
static const Node *find_leading_rival(const Node *node, const Node *title) {
    for (const Node *own = node_lead(node); own && own != node->parent; own = own->parent)
        if (!node_is_text(own) && is_rival(own, title))
            return own;
    return NULL;
}

static gboolean is_box(const Node *node) {
    return node_has_tag(node, "body main section article fieldset details aside li td dialog");
}

static gboolean holds_rival(const Node *box, const Node *title) {
    for (guint i = box->index; i < box->end; i++) {
        const Node *other = snapshot_node(box->snapshot, i);
        if (node_is_true_heading(other) && is_rival(other, title))
            return TRUE;
    }
    return FALSE;
}

/* A head holds a title and what goes with it, and has the body under it:
 *   <div><h2>Invoices</h2><a>View all</a></div> <table>…
 * A line under the title may be a subtitle, or may itself be the body. */
static Support weigh_as_head(const Node *node, const Node *title) {
    const Node *body = node_shell(node)->next_part;
    if (is_box(node) || node_text_length(node) > LONGEST_HEAD || holds_rival(node, title) ||
        (!node_has_tag(node, "header hgroup") &&
         (!body || nodes_share_band(node, body) || node_find_below(node, is_content) ||
          node->flags & NODE_BORDERED)))
        return (Support){0, BASIS_MARKUP};
    guint under = 0;
    gboolean is_subtitle = TRUE;
    for (guint i = title->end; i < node->end; i++) {
        const Node *text = snapshot_node(node->snapshot, i);
        if (!node_is_text(text) || !node_has_text(text) ||
            text->box.x + 1 >= node_lead(title)->box.x + node_lead(title)->box.width)
            continue;
        under++;
        is_subtitle &= node_has_tag(text->parent, "p small") || text->type.contrast < 70;
    }
    const Node *outer = node_shell(node)->parent;
    gboolean heads_its_box = outer && !node_shell(node)->previous_part &&
                             !node_has_tag(outer, "body main") && !holds_rival(outer, title);
    return (Support){basis_if(node_has_tag(node, "header hgroup"), BASIS_MARKUP) |
                         basis_if(under == 0, BASIS_SHAPE | BASIS_LAYOUT) |
                         basis_if(under == 1 && is_subtitle, BASIS_LAYOUT) |
                         basis_if(under == 1 && heads_its_box, BASIS_SHAPE) |
                         basis_if(hint_in_class("head", node), BASIS_CLASS),
                     basis_if(under > 2, BASIS_SHAPE | BASIS_LAYOUT)};
}

static gboolean has_earlier_heading(const Node *top) {
    for (const Node *earlier = top->previous_part; earlier; earlier = earlier->previous_part)
        if (node_is_heading(earlier) || node_find_below(earlier, node_is_heading))
            return TRUE;
    return FALSE;
}

static Place *extend_title(const Node *title, gboolean takes_doubt) {
    const Node *top = title;
    gboolean is_barred = FALSE;
    for (const Node *outer = top->parent; outer && !is_box(outer); outer = outer->parent) {
        Support head =
            outer->part_count > 1 ? weigh_as_head(outer, title) : (Support){BASIS_MARKUP};
        Truth truth = support_truth(head);
        gboolean has_empty_body =
            outer->part_count == 1 && top->end < outer->end &&
            (node_find_below(outer, is_content) || outer->flags & NODE_BORDERED);
        if (truth == TRUTH_NO || (truth == TRUTH_UNKNOWN && !(takes_doubt && head.pro)) ||
            has_empty_body)
            break;
        top = outer;
        is_barred |= node_has_tag(outer, "header") || hint_in_class("head", outer);
    }
    Place *place = place_new(top);
    for (const Node *next = top->next_sibling; next; next = next->next_sibling) {
        const Node *rival = find_leading_rival(next, title);
        /* Under a title bar, the body's cards may have headings of the same rank. */
        gboolean is_card = is_barred && rival && !node_adds_no_text(next, rival) &&
                           !(nodes_compare(next, top) & BASIS_SHAPE);
        gboolean is_sure_end =
            rival && (node_is_true_heading(title) || node_is_true_heading(rival) ||
                      node_adds_no_text(next, rival));
        if ((is_sure_end && !is_card) || node_has_tag(next, "footer"))
            return place;
        g_ptr_array_add(place, (gpointer)next);
    }
    /* Alone in its box, the title names all of it, like the figure above a card's label. */
    if (top->parent && !node_has_tag(top->parent, "body main") && !has_earlier_heading(top)) {
        g_ptr_array_set_size(place, 0);
        g_ptr_array_add(place, top->parent);
    }
    return place;
}

Place *section_under(const Node *heading) {
    return extend_title(heading, FALSE);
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

static gboolean is_titled(const Node *node, const char *name) {
    return node_is_heading(node)
               ? heading_is_called(node, name)
               : node->first_child && !node_is_control(node) && name_is(node->name, name);
}

/* A board's column may be titled by plain words and a count, and a card by words and a link. */
static gboolean is_text_called(const Node *node, const char *name) {
    const Node *link = node->part_count == 2 ? node->first_part->next_part : NULL;
    if (link && node_is_text(node->first_part) && node_is_mere_control(link))
        return node->first_part->type.size > node_type(link).size &&
               name_is(node->first_part->text, name);
    if (!node_stands_alone(node) || node_text_length(node) > LONGEST_HEAD ||
        node_closest(node, node_is_control) || node_find_below(node, node_is_control))
        return FALSE;
    g_autofree char *lines = node_lines(node);
    const Node *words = node_core(node)->first_part;
    g_autofree char *title = words && node_core(node)->part_count == 2 &&
                                     node_is_figure(words->next_part) && node_count_runs(node) == 1
                                 ? node_text(words)
                                 : NULL;
    return name_is(lines, name) || name_is(title, name);
}

static void section_free(Section *section) {
    g_ptr_array_unref(section->least);
    g_ptr_array_unref(section->most);
    g_free(section);
}

/* A heading and the named block under it or around it are one section with two extents. */
static void add_section(GPtrArray *sections, Section found) {
    Section *last = sections->len ? sections->pdata[sections->len - 1] : NULL;
    if (last && place_holds(last->most, found.least)) {
        g_ptr_array_unref(last->least);
        g_ptr_array_unref(found.most);
        last->least = found.least;
    } else {
        g_ptr_array_add(sections, g_memdup2(&found, sizeof found));
    }
}

GPtrArray *sections_find(const Place *scope, const char *name) {
    GPtrArray *sections = g_ptr_array_new_with_free_func((GDestroyNotify)section_free);
    g_autoptr(GPtrArray) titles = place_find_outermost(scope, is_titled, name);
    gboolean is_marked = titles->len > 0;
    if (!is_marked)
        g_ptr_array_extend_and_steal(titles, place_find_outermost(scope, is_text_called, name));
    for (guint i = 0; i < titles->len; i++) {
        const Node *title = titles->pdata[i];
        gboolean is_block = is_marked && !node_is_heading(title);
        Basis basis = !is_marked ? BASIS_WORDS
                      : is_block || !hint_in_class("title", title) || node_is_true_heading(title)
                          ? BASIS_MARKUP
                          : BASIS_CLASS | BASIS_WORDS;
        add_section(sections,
                    (Section){title, is_block ? place_new(title) : extend_title(title, FALSE),
                              is_block ? place_new(title) : extend_title(title, TRUE), basis});
    }
    return sections;
}

const Node *node_find_heading(const Node *node) {
    for (guint i = node->index; i-- > 0;) {
        const Node *heading = snapshot_node(node->snapshot, i);
        if (!node_is_heading(heading) || node_contains(heading, node))
            continue;
        g_autoptr(GPtrArray) section = extend_title(heading, TRUE);
        if (place_contains(section, node))
            return heading;
    }
    return NULL;
}

char *block_title(const Node *block) {
    if (*block->name)
        return g_strdup(block->name);
    const Node *inner = node_find_below(block, node_is_true_heading);
    gboolean is_own = inner && inner->text_start == block->text_start &&
                      !holds_rival(block, inner) && !node_has_role(block, "list feed article");
    const Node *heading = is_own ? inner : node_find_heading(block);
    return heading ? node_lines(heading) : g_strdup("");
}
