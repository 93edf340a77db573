/* Whether a meaning is all that there is. An absence or an upper bound holds only of a whole. */
#include "lib/check/health.h"
#include "lib/check/verdict.h"
#include "lib/language/sentence.h"
#include "lib/page/model/paging.h"

/* Lent Collections: the meaning's own, or those in it. */
static GPtrArray *find_lists(const Question *question) {
    const Meaning *meaning = question->meaning;
    const Collection *own = meaning->record ? meaning->record->collection : meaning->collection;
    GPtrArray *lists =
        own ? g_ptr_array_new() : place_find_collections(question_place(question), REGION_ROW);
    if (own)
        g_ptr_array_add(lists, (gpointer)own);
    return lists;
}

char *doubt_loading(const Question *question) {
    g_autoptr(GPtrArray) lists =
        question->snapshot->failed_requests->len ? find_lists(question) : NULL;
    return snapshot_find_failed_feed(question->snapshot, lists);
}

char *doubt_paging(const Question *question) {
    g_autoptr(GPtrArray) lists =
        question->meaning->record || question->claim->is_drawn ? NULL : find_lists(question);
    for (guint i = 0; lists && i < lists->len; i++) {
        g_autofree char *more = collection_find_more(lists->pdata[i]);
        if (more)
            return g_strdup_printf(
                "the list holds more than it shows (\"%s\"); say `the whole list` "
                "or `on this page`, or narrow it with a search or filter",
                more);
    }
    return NULL;
}

char *doubt_end(const Question *question) {
    char *doubt = doubt_loading(question);
    doubt = doubt ? doubt : doubt_paging(question);
    return doubt ? doubt : g_strdup(question->meaning->doubt);
}

char *doubt_columns(const Question *question) {
    g_autoptr(GPtrArray) lists = find_lists(question);
    for (guint i = 0; i < lists->len; i++)
        if (collection_has_undrawn_columns(lists->pdata[i]))
            return g_strdup("the table draws only the columns in view; set a wider `viewport`");
    return NULL;
}

char *doubt_wholeness(const Question *question) {
    char *doubt = doubt_loading(question);
    doubt = doubt ? doubt : doubt_paging(question);
    return doubt ? doubt : doubt_columns(question);
}

static gboolean says_it_is_empty(const Collection *list) {
    const GPtrArray *rows = list->candidates;
    const Record *last = rows->len ? rows->pdata[rows->len - 1] : NULL;
    return list->origin == FOUND_EMPTY_STATE ||
           (last && node_has_text(last->parts->pdata[0]) && !(last->support.con & BASIS_MARKUP) &&
            !(list->headers->len > 0 && place_contains(last->parts, list->headers->pdata[0])));
}

gboolean question_rests_on_nothing(const Question *question) {
    const Meaning *meaning = question->meaning;
    const Place *place = question_place(question);
    g_autoptr(GPtrArray) lists = find_lists(question);
    g_autoptr(GPtrArray) around = place_find_collections(meaning->scope, REGION_ROW);
    gboolean is_silent =
        lists->len == 0 &&
        (!meaning->least || (place->len == 1 && node_count_runs(place->pdata[0]) < 2));
    for (guint i = 0; i < lists->len; i++) {
        const Collection *list = lists->pdata[i];
        is_silent |= list->records->len == 0 && !says_it_is_empty(list);
    }
    for (guint i = 0; i < around->len; i++)
        is_silent &= ((const Collection *)around->pdata[i])->origin != FOUND_EMPTY_STATE;
    return is_silent;
}

Verdict *decide_missing_row(const Question *question) {
    const Meaning *meaning = question->meaning;
    g_autofree char *name = region_format(question->claim->region, LANGUAGE_ENGLISH);
    char *doubt = meaning->truth == TRUTH_NO ? doubt_wholeness(question) : g_strdup(meaning->doubt);
    Verdict *verdict = verdict_new(TRUTH_UNKNOWN, NULL, g_strdup(name), g_strdup("none"));
    /* With no such row, what is said of it is false, and so is the opposite. */
    verdict->evidence = doubt ? NULL : quote_place(meaning->scope);
    verdict->doubt = doubt ? doubt : g_strdup_printf("%s is not on the page", name);
    verdict->lacks_subject = !doubt;
    return verdict;
}
