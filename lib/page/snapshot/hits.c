#include "lib/page/snapshot/hits.h"

#include "lib/base/text.h"

/* A text node, and where its words start in the page's text and in the folded one. */
typedef struct {
    const Node *node;
    guint starts[2];
} Entry;

enum { AS_SHOWN, FOLDED };

typedef struct {
    GString *folded;
    GArray *entries;
} Index;

static gpointer index_new(const Snapshot *snapshot) {
    Index *index = g_new(Index, 1);
    *index = (Index){g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(Entry))};
    guint reached = 0;
    for (guint i = 0; i < snapshot->nodes->len; i++) {
        const Node *node = snapshot_node(snapshot, i);
        if (!node_is_text(node) || !node_has_text(node))
            continue;
        if (node->text_start > reached)
            g_string_append_c(index->folded, ' ');
        Entry entry = {node, {node->text_start, (guint)index->folded->len}};
        g_array_append_val(index->entries, entry);
        g_autofree char *folded = text_fold(node->text);
        g_string_append(index->folded, folded);
        reached = node->text_end;
    }
    return index;
}

static void index_free(Index *index) {
    g_string_free(index->folded, TRUE);
    g_array_unref(index->entries);
    g_free(index);
}

/* The last entry that starts at the offset or before it. */
static const Entry *find_entry(const Index *index, int form, gsize offset) {
    guint low = 0, high = index->entries->len;
    while (high - low > 1) {
        guint middle = (low + high) / 2;
        *(g_array_index(index->entries, Entry, middle).starts[form] <= offset ? &low : &high) =
            middle;
    }
    return &g_array_index(index->entries, Entry, low);
}

static void add_hits(const Place *place, guint from, guint to, const char *wanted, GArray *hits) {
    const Node *first = place_node(place, from), *last = place_node(place, to);
    const Index *index =
        snapshot_derive(first->snapshot, "hits", index_new, (GDestroyNotify)index_free);
    const Entry *closing = find_entry(index, AS_SHOWN, last->text_end - 1);
    guint base = find_entry(index, AS_SHOWN, first->text_start)->starts[FOLDED];
    gboolean ends_page = closing == &g_array_index(index->entries, Entry, index->entries->len - 1);
    gsize limit = ends_page ? index->folded->len : closing[1].starts[FOLDED];
    g_autofree char *text = g_strndup(index->folded->str + base, limit - base);
    gsize start = 0, end = 0;
    for (Match match; (match = words_find_next(text, wanted, &start, &end));) {
        Hit hit = {find_entry(index, FOLDED, base + start)->node,
                   find_entry(index, FOLDED, base + end - 1)->node, NULL, match};
        while (from < to && place_node(place, from)->end <= hit.first->index)
            from++;
        hit.root = place_node(place, from);
        g_array_append_val(hits, hit);
    }
}

GArray *place_find_hits(const Place *place, const char *text) {
    g_autofree char *wanted = text_fold(text);
    GArray *hits = g_array_new(FALSE, FALSE, sizeof(Hit));
    for (guint from = 0, to = 0; from < place->len; from = ++to) {
        if (!node_has_text(place_node(place, from)))
            continue;
        while (to + 1 < place->len && node_has_text(place_node(place, to + 1)) &&
               place_node(place, to + 1)->text_start - place_node(place, to)->text_end <= 1)
            to++;
        add_hits(place, from, to, wanted, hits);
    }
    return hits;
}

char *hit_quote(const Hit *hit) {
    const char *text = hit->root->snapshot->text->str;
    guint start = hit->first->text_start, end = hit->last->text_end;
    while (start > hit->root->text_start && text[start - 1] != '\n')
        start--;
    while (end < hit->root->text_end && text[end] != '\n')
        end++;
    return g_strndup(text + start, end - start);
}
