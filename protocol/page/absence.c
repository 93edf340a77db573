#include "protocol/page/absence.h"

#include "protocol/page/collection.h"
#include "protocol/page/find.h"
#include "protocol/page/series.h"
#include "protocol/page/words.h"

static gboolean is_item_action(const Node *node) {
    return node_offers_removal(node) &&
           node->parent->text_end - node->parent->text_start > node->text_end - node->text_start &&
           !node_closest(node, node_is_furniture);
}

static gboolean is_card(const Node *node) {
    return words_match("\\b(border|shadow)\\b", node_attribute(node, "class"));
}

/* Like `<div id="notes">` on a page that speaks of notes. */
static gboolean is_named_for_several(const Node *node) {
    const char *id = node_attribute(node, "id");
    return words_match("^[a-z]{3,}[^su]s$", id) && !node_has_role(node, "status alert") &&
           words_contain(node->snapshot->text->str, id);
}

static gboolean is_stack(const Node *node) {
    const char *classes = node_attribute(node, "class");
    return words_match("\\b(space-y|divide-y|stack)", classes) || is_named_for_several(node) ||
           (words_match("\\bgap-", classes) && node_find_below(node, is_card));
}

/* A stack that holds one box, whose words do not say that there is nothing. */
static gboolean is_stack_of_one(const Node *node) {
    if (!is_stack(node) || !node_has_text(node) || node_find_below(node, node_is_field) ||
        node_find_below(node, node_is_heading) || node_closest(node, node_is_furniture))
        return FALSE;
    g_autoptr(GPtrArray) items = collection_items(node);
    return items->len == 1;
}

/* Cells laid out by a CSS grid, with no element for a row. */
static gboolean is_grid_of_cells(const Node *node) {
    guint cells = 0, columns = 0;
    const Node *first = NULL;
    NODE_FOR_EACH_CHILD (cell, node) {
        if (!node_has_text(cell) || !(cell->flags & NODE_BLOCK))
            continue;
        first = first ? first : cell;
        cells++;
        columns += nodes_share_line(first, cell);
    }
    return columns > 2 && cells >= 2 * columns && cells % columns == 0 && !node_is_control(first) &&
           !node_closest(node, node_is_furniture);
}

gboolean place_has_stray_item(const Place *place) {
    for (guint i = 0; i < place->len; i++)
        if (node_find_below(place->pdata[i], is_item_action) ||
            node_find_below(place->pdata[i], is_stack_of_one) ||
            node_find_below(place->pdata[i], is_grid_of_cells) ||
            node_find_below(place->pdata[i], node_is_line_of_cells))
            return TRUE;
    return FALSE;
}

const char *doubt_unmarked_items(const Node *list, const GPtrArray *items) {
    const Node *first = items->pdata[0];
    if (node_is_declared_list(list) || node_is_styled_as_item(first))
        return NULL;
    if (node_is_placeholder(first))
        return "the list says that it is empty, and has more lines";
    g_autofree char *lines = node_lines(first);
    return is_grid_of_cells(list) && !strpbrk(lines, "\t\n") && !node_attribute(first, "class")
               ? "the boxes of this grid may be items, or the cells of rows"
               : NULL;
}

static gboolean is_closed_panel(const Node *node, const char *name) {
    g_autofree char *lines = node_is_of_kind(node, KIND_TAB) ||
                                     node_attribute(node, "aria-expanded") ||
                                     node_has_tag(node, "summary")
                                 ? node_lines(node)
                                 : NULL;
    return lines && title_is(lines, name) && !(node->flags & (NODE_SELECTED | NODE_EXPANDED));
}

static gboolean is_subheading(const Node *node) {
    return node_is_heading(node) && !node_has_tag(node, "h1");
}

static gboolean has_own_title(const Node *block, const char *name) {
    for (guint i = block->index; !*block->name && i-- > 0;) {
        const Node *node = snapshot_node(block->snapshot, i);
        if (!is_subheading(node) || node_contains(node, block))
            continue;
        g_autoptr(GPtrArray) section = section_under(node);
        if (heading_is_called(node, name) || place_contains(section, block))
            return !heading_is_called(node, name);
    }
    return *block->name != '\0';
}

static gboolean says_nothing_is_there(const Node *node) {
    return node_is_text(node) ? words_tell_of_nothing(node->text)
                              : node_is_styled_as(node, "empty placeholder nodata");
}

/* A lone line under a title may be any remark. An item has parts, or is styled as one. */
static gboolean looks_like_item(const Node *node) {
    g_autofree char *lines = node_lines(node);
    return !node_is_text(node) && *lines && !node_is_beside_lists(node) && !node_is_control(node) &&
           !node_has_tag(node, "form p") && !node_find_below(node, node_is_field) &&
           (node_is_styled_as_item(node) || strpbrk(lines, "\t\n"));
}

static gboolean holds_items(const Place *section, const char *name) {
    gboolean found = FALSE;
    for (guint i = 0; i < section->len; i++) {
        const Node *part = section->pdata[i];
        if (says_nothing_is_there(part) || node_find_below(part, says_nothing_is_there))
            return FALSE;
        found |= i > 0 && looks_like_item(part);
        NODE_FOR_EACH_CHILD (child, part) {
            g_autofree char *text = node_text(child);
            found |= section->len == 1 && looks_like_item(child) &&
                     !(child->text_start == part->text_start && words_contain(text, name));
        }
    }
    return found;
}

char *place_doubt_absent_list(const Place *place, const char *text) {
    g_autofree char *name = name_normalize(text);
    g_autoptr(GPtrArray) closed = place_find_outermost(place, is_closed_panel, name);
    if (closed->len > 0)
        return g_strdup_printf("\"%s\" is a tab or panel that is not open", text);
    g_autoptr(GPtrArray) titles = place_find_outermost(place, heading_is_called, name);
    guint from = titles->len ? ((const Node *)titles->pdata[0])->index : 0;
    g_autoptr(GPtrArray) blocks = place_find_collections(place, FALSE);
    for (guint i = 0; i < blocks->len; i++) {
        const Node *block = blocks->pdata[i];
        g_autoptr(GPtrArray) items = collection_items(block);
        if (items->len > 0 && block->index >= from && !has_own_title(block, name))
            return g_strdup_printf("no list or table is called \"%s\", but one without a title may "
                                   "be meant; leave the name out",
                                   text);
    }
    g_autoptr(GPtrArray) sections = sections_find(place, name);
    for (guint i = 0; i < sections->len; i++)
        if (holds_items(sections->pdata[i], name))
            return g_strdup_printf(
                "what stands under \"%s\" is not marked as a list; say what the section shows",
                text);
    return NULL;
}
