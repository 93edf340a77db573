#include "lib/page/query/sighting.h"

static const Node *branch_to(const Node *holder, const Node *node) {
    while (node != holder && node->parent != holder)
        node = node->parent;
    return node;
}

/* "Ada" over "Lovelace" is a name, but the 3 of one tile and the "Open" of the next are not "3
 * open".
 */
static gboolean is_one_phrase(const Hit *hit) {
    const char *text = hit->first->snapshot->text->str;
    const Node *holder = nodes_common_holder(hit->first, hit->last);
    if (hit->first->text_end + strcspn(text + hit->first->text_end, "\t\n") >= hit->last->text_end)
        return TRUE;
    const Node *first = branch_to(holder, hit->first), *last = branch_to(holder, hit->last);
    const Record *record = node_get_record(hit->first), *other = node_get_record(hit->last);
    gboolean begins_part =
        hit->first->text_start <= first->text_start + strcspn(text + first->text_start, "\t\n");
    gboolean ends_part =
        hit->last->text_end + strcspn(text + hit->last->text_end, "\t\n") >= last->text_end;
    gboolean is_one_line = nodes_share_line(hit->first, hit->last);
    if (record && record == other && record->collection->truth == TRUTH_YES &&
        (is_one_line || begins_part))
        return TRUE;
    if (record != other && record && other && record->collection == other->collection &&
        !record->collection->is_plain)
        return FALSE;
    return begins_part &&
           (is_one_line || (ends_part && (!first->previous_part || node_is_text(first) ||
                                          node_is_true_heading(first->previous_part))));
}

const char *hit_find_doubt(const Hit *hit) {
    return hit->match == MATCH_DOUBTFUL ? "stands only after a negation or within a longer code"
           : (hit->first->flags | hit->last->flags) & NODE_COVERED ? "is covered by another box"
           : is_one_phrase(hit)                                    ? NULL
                                : "only runs over boxes that may not belong together";
}

static gboolean is_beside_lists(const Node *node) {
    return (node_is_marked_chrome(node) && !node_has_role(node, "complementary")) ||
           node_has_role(node, "alert status") || node_has_tag(node, "h1");
}

static gboolean is_whole_run(const Hit *hit, const char *text) {
    g_autofree char *name = name_normalize(text);
    return hit->first == hit->last && name_is(hit->first->text, name);
}

/* A whole text that is not surely something else may be an item of a list that was not recognised.
 */
static gboolean may_be_item(const Meaning *meaning, const Hit *hit, const char *text) {
    const Record *record = node_get_record(hit->first);
    const Node *heading = node_find_heading(hit->first);
    if (node_closest(hit->first, is_beside_lists) ||
        (meaning->least && place_contains(meaning->least, hit->first)))
        return FALSE;
    if (!meaning->least)
        return meaning->truth != TRUTH_NO;
    gboolean is_elsewhere = record && record->collection->truth == TRUTH_YES &&
                            !record->collection->is_plain &&
                            heading != node_find_heading(meaning->least->pdata[0]);
    return meaning->doubt ||
           (is_whole_run(hit, text) && !is_elsewhere &&
            !(record && record->collection->is_table != meaning->collection->is_table &&
              record->collection->origin == FOUND_MARKED));
}

char *meaning_find_stray_text(const Meaning *meaning, const char *text) {
    if (!meaning->least && meaning->most)
        return g_strdup(meaning->doubt);
    g_autoptr(GArray) hits =
        meaning->collection || !meaning->least ? place_find_hits(meaning->scope, text) : NULL;
    for (guint i = 0; hits && i < hits->len; i++)
        if (may_be_item(meaning, &g_array_index(hits, Hit, i), text))
            return g_strdup_printf(
                "the page shows \"%s\", and it cannot be told whether that is in the list%s%s",
                text, meaning->doubt ? ": " : "", meaning->doubt ? meaning->doubt : "");
    return NULL;
}
