#include "protocol/page/paging.h"

#include "protocol/base/text.h"
#include "protocol/page/collection.h"
#include "protocol/page/decimal.h"
#include "protocol/page/words.h"

#define MORE_CONTROL                                                                               \
    "^\\W*((load|show|view|see) more( \\w+)?|(go to )?next( page)?|older|"                         \
    "下一页|加载更多|查看更多|显示更多)\\W*$"
#define SHOWN_OF_ALL                                                                               \
    "(?:\\d ?(?:-|–|to) ?|showing |page |第 ?)([\\d,]+) ?页? ?(?:of|out of|/|[,，] ?共) "    \
    "?([\\d,]+)"
#define COUNT_OF_ALL "(?:共 ?(?=\\d+ ?[条项个])|^total (?=\\d+ (?:item|record|result|row)s$))(\\d+)"
#define PAGER_LEVELS 4
#define LONGEST_PAGER_TEXT 120

gboolean node_is_pager(const Node *node) {
    return node_is_styled_as(node, "pagination paginator pager paginate paging") ||
           (node_has_role(node, "navigation") && words_match("\\bpag|分页", node->name));
}

gboolean words_lead_on(const char *text) {
    return words_match(MORE_CONTROL, text);
}

gboolean words_count_rest(const char *text) {
    return words_match("^(\\+ ?|(… ?)?and )\\d+ (more|others?)\\W*$", text);
}

static gint64 number_in(const char *text) {
    Decimal number = {0};
    return text && decimal_read(text, "en", &number, NULL) ? number.digits : 0;
}

static gboolean text_tells_more(const char *text, guint shown) {
    g_autoptr(GMatchInfo) range = NULL, total = NULL;
    if (g_regex_match(words_get_regex(SHOWN_OF_ALL), text, 0, &range)) {
        g_autofree char *reached = g_match_info_fetch(range, 1);
        g_autofree char *all = g_match_info_fetch(range, 2);
        gboolean counts_pages = words_match("page |页", text);
        return counts_pages ? number_in(all) > 1
                            : number_in(reached) <= number_in(all) && number_in(all) > shown;
    }
    g_autofree char *all = g_regex_match(words_get_regex(COUNT_OF_ALL), text, 0, &total)
                               ? g_match_info_fetch(total, 1)
                               : NULL;
    return number_in(all) > shown;
}

static gboolean is_dead(const Node *node) {
    return node->flags & NODE_DISABLED || node_is_marked_as(node, "disabled");
}

static gboolean is_live_arrow(const Node *node) {
    return node_is_styled_as(node, "next") && node_closest(node, node_is_pager) &&
           (node->flags & NODE_CLICKABLE || node_find_below(node, node_is_control)) &&
           !node_closest(node, is_dead) && !node_find_below(node, is_dead);
}

static char *find_more_in(const Node *node, guint shown) {
    if (!node_is_visible(node) || node_is_text(node) ||
        node->text_end - node->text_start > LONGEST_PAGER_TEXT)
        return NULL;
    g_autofree char *text = node_text(node);
    gboolean leads_on = words_lead_on(text) || words_lead_on(node->name) ||
                        word_is_among(node_attribute(node, "rel"), "next");
    if (g_str_equal(text, "2") && node_closest(node, node_is_pager) &&
        !node_has_tag(node, "span b strong em"))
        return g_strdup("page 2");
    if (node_is_control(node) && leads_on && !node_closest(node, is_dead))
        return g_strdup(*text ? text : node->name);
    if (is_live_arrow(node))
        return g_strdup("next page");
    return text_tells_more(text, shown) ? g_steal_pointer(&text) : NULL;
}

static char *find_pager(const Node *collection, const GPtrArray *items) {
    const Node *scope = collection;
    guint from = scope->index;
    for (int level = 0; level < PAGER_LEVELS && scope->parent; scope = scope->parent) {
        g_autoptr(GPtrArray) neighbours = collections_find(scope->parent, FALSE);
        /* A pager after the next list is that list's. */
        if (scope != collection && neighbours->len > 0 &&
            ((const Node *)neighbours->pdata[neighbours->len - 1])->index >= collection->end)
            break;
        from = neighbours->len > 1 ? collection->index : scope->parent->index;
        /* Widgets wrap a table many times over. */
        level += !node_adds_no_text(scope->parent, scope);
    }
    for (guint i = from; i < scope->end; i++) {
        const Node *node = snapshot_node(scope->snapshot, i);
        char *more = NULL;
        if (items->len > 0 && node == items->pdata[0])
            i = ((const Node *)items->pdata[items->len - 1])->end - 1;
        else if (!node_contains(node, collection) && (more = find_more_in(node, items->len)))
            return more;
    }
    return NULL;
}

/* A virtual list draws the items in view, and keeps room to scroll through for the others. */
static gboolean keeps_room(const Node *collection, const Node *last) {
    double end_of_items = last->box.y + 3 * last->box.height;
    for (const Node *window = last->parent; window && !node_has_tag(window, "body");
         window = window->parent) {
        if (!node_contains(collection, window) && !node_adds_no_text(window, collection))
            break;
        NODE_FOR_EACH_CHILD (child, window)
            if (!node_is_text(child) && child->box.height > window->box.height + 2 &&
                window->box.height > last->box.height &&
                child->text_end <= last->parent->text_end + 1 &&
                (child->text_end <= last->text_end + 1 || node_contains(child, last)) &&
                child->box.y + child->box.height > end_of_items)
                return TRUE;
    }
    return FALSE;
}

gboolean collection_has_undrawn_items(const Node *collection) {
    g_autoptr(GPtrArray) items = collection_items_as_shown(collection);
    return items->len > 0 && keeps_room(collection, items->pdata[items->len - 1]);
}

gboolean table_has_undrawn_columns(const Node *table) {
    gint64 declared = number_in(node_attribute(table, "aria-colcount"));
    g_autoptr(GPtrArray) headers = declared > 0 ? table_headers(table) : g_ptr_array_new();
    return headers->len > 0 && declared > headers->len + 1;
}

/* Some grids keep only their header in the table, and draw the rows in plain boxes under it. */
static char *find_rows_outside(const Node *table) {
    const Node *words = NULL;
    for (guint i = table->end; !words && i < table->snapshot->nodes->len; i++) {
        const Node *node = snapshot_node(table->snapshot, i);
        words = node_is_text(node) && node_has_text(node) ? node : NULL;
    }
    if (!words || !node_has_text(table) || node_closest(words, node_is_beside_lists) ||
        node_closest(words, node_is_control) || node_is_placeholder(words) ||
        words->box.y > table->box.y + 2 * table->box.height)
        return NULL;
    const char *text = table->snapshot->text->str + words->text_start;
    g_autofree char *line = g_strndup(text, strcspn(text, "\n"));
    return strchr(line, '\t') ? text_squeeze(line) : NULL;
}

char *collection_find_more(const Node *collection) {
    g_autoptr(GPtrArray) items = collection_items(collection);
    const Node *first = items->len ? items->pdata[0] : collection;
    gint64 declared = MAX(number_in(node_attribute(first, "aria-setsize")),
                          number_in(node_attribute(collection, "aria-rowcount")) - 2);
    if (declared > items->len || g_strcmp0(node_attribute(collection, "aria-rowcount"), "-1") == 0)
        return g_strdup("its declared size");
    const Node *tail = items->len ? node_next_with_text(items->pdata[items->len - 1]) : NULL;
    g_autofree char *rest = tail ? node_text(tail) : NULL;
    if (words_count_rest(rest))
        return g_steal_pointer(&rest);
    if (collection_has_undrawn_items(collection))
        return g_strdup("room for items that are not drawn");
    char *outside =
        items->len == 0 && node_is_table(collection) ? find_rows_outside(collection) : NULL;
    return outside ? outside : find_pager(collection, items);
}
