#include "lib/page/model/pager.h"

#include "lib/page/model/hints.h"
#include "lib/page/model/paging.h"
#include "lib/page/snapshot/words.h"

#define LONGEST_TEXT 120

/* Where "›" and "»" both stand, the second leads to the last page. */
typedef enum { RANK_NONE, RANK_DOUBLE_ARROW, RANK_ARROW, RANK_WORDS, RANK_NUMBER } Rank;

static guint read_number(const Node *node) {
    g_autofree char *text = node && node_text_length(node) < LONGEST_TEXT ? node_text(node) : NULL;
    guint64 number = 0;
    return text && g_ascii_string_to_unsigned(text, 10, 1, G_MAXINT, &number, NULL) ? (guint)number
                                                                                    : 0;
}

static gboolean is_called(const Node *node, const char *text, const char *hint) {
    return hint_in_text(hint, text) || hint_in_text(hint, node->name);
}

static Rank rank_as_next(const Node *node, const char *text, guint page) {
    if (read_number(node) == page + 1 && read_number(node->previous_part) == page)
        return RANK_NUMBER;
    if (!node_is_control(node))
        return hint_in_class("next", node) ? RANK_ARROW : RANK_NONE;
    if (word_is_among(node_attribute(node, "rel"), "next"))
        return RANK_WORDS;
    if (!is_called(node, text, "more"))
        return hint_in_class("next", node) ? RANK_ARROW : RANK_NONE;
    if (words_match("\\pL", node->name))
        return hint_in_text("more", node->name) ? RANK_WORDS : RANK_NONE;
    return words_match("»|[>›→] ?[>›→|]", text) ? RANK_DOUBLE_ARROW : RANK_ARROW;
}

/* A number after an ellipsis: `1 2 … 20`. */
static gboolean is_later_page(const Node *node, guint page) {
    g_autofree char *before =
        read_number(node) > page && node->previous_part ? node_text(node->previous_part) : NULL;
    return words_match("^(\\d+|…|\\.\\.\\.|•+)$", before);
}

static const Node *find_clickable(const Node *node) {
    const Node *inner = node_is_control(node) ? NULL : node_find_below(node, node_is_control);
    return inner ? inner : node;
}

Pager collection_find_pager(const Collection *collection, guint page) {
    Pager pager = {.total = collection_find_total(collection)};
    g_autoptr(GPtrArray) nodes = collection_list_surroundings(collection);
    Rank best = RANK_NONE;
    for (guint i = 0; i < nodes->len; i++) {
        const Node *node = nodes->pdata[i];
        if (node_is_text(node) || !node_is_visible(node) || node_text_length(node) > LONGEST_TEXT ||
            !node_is_live(node))
            continue;
        g_autofree char *text = node_text(node);
        Rank rank = rank_as_next(node, text, page);
        pager.next = rank > best ? find_clickable(node) : pager.next;
        best = MAX(best, rank);
        pager.has_later |= is_later_page(node, page);
        pager.has_previous |=
            node_is_control(node) && (is_called(node, text, "previous") ||
                                      word_is_among(node_attribute(node, "rel"), "prev"));
    }
    return pager;
}

gboolean collection_is_pager(const Collection *collection) {
    const Node *holder = place_node(collection->extent, 0);
    if (collection->origin != FOUND_ALONE || node_text_length(holder) > LONGEST_TEXT ||
        !node_find_below(holder, node_is_control))
        return FALSE;
    g_autofree char *lines = place_lines(collection->extent);
    g_auto(GStrv) runs = g_strsplit_set(lines, "\t\n", -1);
    guint numbers = 0, ways = 0;
    for (char **run = runs; *run; run++) {
        gboolean is_way = hint_in_text("more", *run) || hint_in_text("previous", *run);
        gboolean is_number = words_match("^\\d+$", *run);
        if (!is_way && !is_number && !hint_in_text("far-page", *run))
            return FALSE;
        numbers += is_number;
        ways += is_way;
    }
    return numbers > 1 && ways > 0;
}
