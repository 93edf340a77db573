#include "lib/page/model/paging.h"

#include "lib/base/text.h"
#include "lib/page/model/hints.h"
#include "lib/page/model/section.h"
#include "lib/page/snapshot/decimal.h"
#include "lib/page/snapshot/words.h"

#define PAGER_LEVELS 4
#define LONGEST_PAGER_TEXT 120

static const Node *last_node(const Place *place) {
    return place_node(place, place->len - 1);
}

static gboolean is_pager(const Node *node) {
    return hint_in_class("pager", node) ||
           (node_has_role(node, "navigation") && words_match("\\bpag|分页", node->name));
}

static gint64 number_in(const char *text) {
    Decimal number = {0};
    return text && decimal_read(text, "en", &number, NULL) ? number.digits : 0;
}

static gboolean text_tells_more(const char *text, guint shown) {
    g_autoptr(GMatchInfo) range = NULL, total = NULL;
    g_regex_match(hint_regex("shown-of-all"), text, 0, &range);
    if (g_match_info_matches(range)) {
        g_autofree char *words = g_match_info_fetch(range, 0),
                        *reached = g_match_info_fetch(range, 1),
                        *all = g_match_info_fetch(range, 2);
        gboolean counts_pages =
            words_match("page |页", words) || words_match("\\d ?(pages|页)", text);
        return counts_pages ? number_in(all) > 1
                            : number_in(reached) <= number_in(all) && number_in(all) > shown;
    }
    g_autofree char *all = g_regex_match(hint_regex("count-of-all"), text, 0, &total)
                               ? g_match_info_fetch(total, 1)
                               : NULL;
    return number_in(all) > shown || hint_in_text("rest", text);
}

static gboolean is_dead(const Node *node) {
    return node->flags & (NODE_DISABLED | NODE_INERT) || hint_in_state("disabled", node);
}

gboolean node_is_live(const Node *node) {
    return (node_wrapped_flags(node) & NODE_CLICKABLE || node_find_below(node, node_is_control)) &&
           !node_closest(node, is_dead) && !node_find_below(node, is_dead);
}

/* `1 2 3`, with the first or second of them a link. */
static gboolean is_second_page(const Node *node, const char *text) {
    const Node *before = node->previous_part;
    g_autofree char *first = before && g_str_equal(text, "2") ? node_text(before) : NULL;
    return g_strcmp0(first, "1") == 0 &&
           (node_is_live(node) || node_is_live(before) || node_closest(node, is_pager));
}

static char *find_more_in(const Node *node, guint shown) {
    if (!node_is_visible(node) || node_text_length(node) > LONGEST_PAGER_TEXT ||
        (node_is_text(node) && !node_has_text(node)))
        return NULL;
    g_autofree char *text = node_text(node);
    if (is_second_page(node, text))
        return g_strdup("page 2");
    if (node_is_control(node) && node_is_live(node) &&
        (hint_in_text("more", text) || hint_in_text("more", node->name) ||
         word_is_among(node_attribute(node, "rel"), "next")))
        return g_strdup(*text ? text : node->name);
    if (hint_in_class("next", node) && node_closest(node, is_pager) && node_is_live(node))
        return g_strdup("next page");
    return strpbrk(text, G_CSET_DIGITS) && text_tells_more(text, shown) ? g_steal_pointer(&text)
                                                                        : NULL;
}

/* Another table or marked list, after which a pager is no longer this one's. */
static gboolean is_next_list(const Node *node, const Collection *own) {
    const Record *record = node_get_record(node);
    const Collection *other = record ? record->collection : NULL;
    return other && other != own && other->truth == TRUTH_YES && !other->is_plain &&
           record != own->parent && !place_contains(record->parts, own->extent->pdata[0]) &&
           record->truth == TRUTH_YES && node_count_runs(node) > 1 && !node_is_mere_control(node) &&
           other->origin != FOUND_ALONE && (other->is_table || !node_is_band(node->parent));
}

GPtrArray *collection_list_surroundings(const Collection *collection) {
    const Node *first = place_node(collection->extent, 0), *last = last_node(collection->extent);
    const Node *scope = nodes_common_holder(first, last), *heading = node_find_heading(first);
    g_autoptr(GPtrArray) section = heading ? section_under(heading) : NULL;
    /* Widgets wrap a table many times over. */
    for (int level = 0; level < PAGER_LEVELS && scope->parent; level++)
        scope = node_shell(scope)->parent ? node_shell(scope)->parent : node_shell(scope);
    GPtrArray *nodes = g_ptr_array_new();
    for (guint i = scope->index; i < scope->end; i++) {
        const Node *node = snapshot_node(scope->snapshot, i);
        const Record *record = node_get_record(node);
        gboolean is_after = i >= last->end;
        gboolean ends_section =
            section && node_is_true_heading(node) &&
            (node == heading ? node_has_tag(node, "h1") == 0 : !place_contains(section, node));
        if (ends_section ||
            (!place_contains(collection->extent, node) && is_next_list(node, collection))) {
            if (is_after)
                break;
            g_ptr_array_set_size(nodes, 0);
            i = node->end - 1;
        } else if (record && record->collection == collection && record->truth == TRUTH_YES) {
            i = node->end - 1;
        } else if (!node_contains(node, first)) {
            g_ptr_array_add(nodes, (gpointer)node);
        }
    }
    return nodes;
}

static char *find_pager(const Collection *collection) {
    g_autoptr(GPtrArray) nodes = collection_list_surroundings(collection);
    char *found = NULL;
    for (guint i = 0; i < nodes->len && !found; i++)
        found = find_more_in(nodes->pdata[i], collection->records->len);
    return found;
}

/* "1–10 of 57" and "共 57 条", but not "page 1 of 6". */
static gint64 read_total(const Node *node) {
    g_autofree char *text = node_is_visible(node) && node_text_length(node) <= LONGEST_PAGER_TEXT
                                ? node_text(node)
                                : g_strdup("");
    g_autoptr(GMatchInfo) range = NULL, total = NULL;
    gboolean has_range = g_regex_match(hint_regex("shown-of-all"), text, 0, &range);
    g_autofree char *all =
        g_regex_match(hint_regex("count-of-all"), text, 0, &total) ? g_match_info_fetch(total, 1)
        : has_range && !words_match("page|页", text)               ? g_match_info_fetch(range, 2)
                                                                   : NULL;
    return number_in(all);
}

guint collection_find_total(const Collection *collection) {
    const Node *first =
        collection->records->len ? place_node(collection_record(collection, 0)->parts, 0) : NULL;
    gint64 total = first ? number_in(node_attribute(first, "aria-setsize")) : 0;
    g_autoptr(GPtrArray) nodes = total > 0 ? NULL : collection_list_surroundings(collection);
    /* The innermost come last, and a wrapper may run the numbers of its parts together. */
    for (guint i = nodes ? nodes->len : 0; total <= 0 && i-- > 0;)
        total = read_total(nodes->pdata[i]);
    gint64 declared = number_in(node_attribute(last_node(collection->extent), "aria-rowcount"));
    if (total <= 0)
        total = declared - (collection->headers->len > 0);
    return (guint)CLAMP(total, 0, G_MAXINT);
}

/* A virtual list draws the records in view, and keeps room to scroll through for the others. */
gboolean collection_has_undrawn_records(const Collection *collection) {
    if (collection->records->len == 0 || collection->origin == FOUND_ALONE)
        return FALSE;
    const Node *last =
        place_node(collection_record(collection, collection->records->len - 1)->parts, 0);
    const Node *holder =
        nodes_common_holder(place_node(collection->extent, 0), last_node(collection->extent));
    double end_of_records = last->box.y + 3 * last->box.height;
    for (const Node *window = last->parent; window && !node_has_tag(window, "body");
         window = window->parent) {
        if (!node_contains(holder, window) && !node_adds_no_text(window, holder))
            break;
        NODE_FOR_EACH_CHILD (child, window)
            if (!node_is_text(child) && child->box.height > window->box.height + 2 &&
                window->box.height > last->box.height &&
                child->text_end <= last->parent->text_end + 1 &&
                (child->text_end <= last->text_end + 1 || node_contains(child, last)) &&
                child->box.y + child->box.height > end_of_records)
                return TRUE;
    }
    return FALSE;
}

gboolean collection_has_undrawn_columns(const Collection *collection) {
    gint64 declared = number_in(node_attribute(last_node(collection->extent), "aria-colcount"));
    return collection->headers->len > 0 && declared > collection->headers->len + 1;
}

char *collection_find_more(const Collection *collection) {
    guint shown = collection->records->len;
    const Node *holder = last_node(collection->extent);
    const Node *first = shown ? place_node(collection_record(collection, 0)->parts, 0) : holder;
    /* The declared number of rows counts the header and the footer too. */
    gint64 rows = number_in(node_attribute(holder, "aria-rowcount"));
    if (number_in(node_attribute(first, "aria-setsize")) > shown || rows < 0 ||
        rows > MAX(collection->candidates->len, shown + 1))
        return g_strdup("its declared size");
    if (collection_has_undrawn_records(collection))
        return g_strdup("room for items that are not drawn");
    return find_pager(collection);
}
