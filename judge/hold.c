#include "judge/hold.h"

#include "lib/base/text.h"
#include "lib/browser/guard.h"
#include "lib/page/model/paging.h"
#include "lib/page/snapshot/words.h"

#define LONGEST_ROW 60

struct Hold {
    Judge *judge;
    GHashTable *rows; /* the text of each that has been seen */
    char *typed;      /* folded; may be NULL */

    /* Before the present input: */
    GHashTable *elements; /* name_element's */
    GPtrArray *drawn;     /* the text of each row */
    gboolean had_more;    /* a list held more than it showed */
    guint requests, documents, local_changes;
};

Hold *hold_new(Judge *judge) {
    Hold *hold = g_new(Hold, 1);
    *hold = (Hold){judge, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                   .elements = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                   .drawn = g_ptr_array_new_with_free_func(g_free)};
    return hold;
}

void hold_free(Hold *hold) {
    g_hash_table_unref(hold->rows);
    g_hash_table_unref(hold->elements);
    g_ptr_array_unref(hold->drawn);
    g_free(hold->typed);
    g_free(hold);
}

void hold_stop_writes(Tab *tab) {
    tab_forbid_writes(tab, TRUE);
    tab_use_sockets(tab, SOCKETS_KEEP_BACK);
}

static char *name_element(const Node *node) {
    return g_strdup_printf("%s %d", node->frame, node->ref);
}

static gboolean was_there(const Hold *hold, const Node *node) {
    g_autofree char *name = node ? name_element(node) : NULL;
    return name && g_hash_table_contains(hold->elements, name);
}

/* Lent Records. */
static GPtrArray *list_records(const Snapshot *snapshot) {
    const GPtrArray *lists = snapshot_get_collections(snapshot);
    GPtrArray *records = g_ptr_array_new();
    for (guint i = 0; i < lists->len; i++) {
        const Collection *list = lists->pdata[i];
        if (list->truth != TRUTH_NO)
            g_ptr_array_extend(records, list->records, NULL, NULL);
    }
    return records;
}

void hold_begin_input(Hold *hold, Tab *tab, const Snapshot *snapshot) {
    hold_stop_writes(tab);
    hold->requests = tab_count_requests(tab);
    hold->documents = tab_count_documents(tab);
    hold->local_changes = browser_get_log(hold->judge->browser)->local_changes;
    g_hash_table_remove_all(hold->elements);
    for (guint i = 0; i < snapshot->nodes->len; i++)
        if (!node_is_text(snapshot_node(snapshot, i)))
            g_hash_table_add(hold->elements, name_element(snapshot_node(snapshot, i)));
    g_ptr_array_set_size(hold->drawn, 0);
    g_autoptr(GPtrArray) records = list_records(snapshot);
    for (guint i = 0; i < records->len; i++) {
        const Record *record = records->pdata[i];
        g_hash_table_add(hold->rows, place_lines(record->parts));
        g_ptr_array_add(hold->drawn, place_lines(record->parts));
        g_autofree char *more = record == collection_record(record->collection, 0)
                                    ? collection_find_more(record->collection)
                                    : NULL;
        hold->had_more |= more != NULL;
    }
}

void hold_note_typed(Hold *hold, const char *text) {
    g_free(hold->typed);
    hold->typed = text_fold(text);
}

/* A row that nothing brought: it holds what was typed, or was added to a list that lost none. */
static char *find_made_row(const Hold *hold, const Snapshot *snapshot) {
    g_autoptr(GPtrArray) records = list_records(snapshot);
    g_autoptr(GHashTable) drawn = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < records->len; i++)
        g_hash_table_add(drawn, place_lines(((const Record *)records->pdata[i])->parts));
    gboolean lost_none = TRUE;
    for (guint i = 0; i < hold->drawn->len; i++)
        lost_none &= g_hash_table_contains(drawn, hold->drawn->pdata[i]);
    for (guint i = 0; i < records->len; i++) {
        const Record *record = records->pdata[i];
        const Node *element = place_node(record->parts, 0);
        g_autofree char *text = place_lines(record->parts);
        if (record->truth != TRUTH_YES || g_hash_table_contains(hold->rows, text))
            continue;
        if ((hold->typed && words_contain(text, hold->typed) &&
             !(was_there(hold, element) && records->len <= hold->drawn->len)) ||
            (lost_none && !was_there(hold, element) && was_there(hold, element->parent)))
            return text_squeeze(text);
    }
    return NULL;
}

gboolean hold_end_input(Hold *hold, Tab *tab, GError **error) {
    Judge *judge = hold->judge;
    g_autoptr(Snapshot) snapshot = judge_read(tab, deadline_in_ms(judge->timeout_ms), error);
    if (!snapshot)
        return FALSE;
    if (tab != tab_front(tab) || tab_count_documents(tab) != hold->documents)
        return TRUE;
    if (tab_use_sockets(tab, SOCKETS_COUNT) > 0)
        return rb_fail(error, RB_ERROR_REFUSED,
                       "a WebSocket message was stopped, since it could change something");
    if (browser_get_log(judge->browser)->local_changes != hold->local_changes)
        return rb_fail(error, RB_ERROR_REFUSED,
                       "the judge only looks, but its input changed the browser's storage");
    gboolean may_have_found = hold->had_more || tab_count_requests(tab) != hold->requests;
    g_autofree char *row = may_have_found ? NULL : find_made_row(hold, snapshot);
    g_autofree char *start = row ? text_shorten(row, LONGEST_ROW) : NULL;
    return !row || rb_fail(error, RB_ERROR_REFUSED,
                           "the judge's own input may have made the row \"%s\", which was not "
                           "there to be found",
                           start);
}
