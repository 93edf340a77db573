/* Claims about the records of a list: how many there are, and what each shows. */
#include "lib/base/text.h"
#include "lib/base/url.h"
#include "lib/check/compare.h"
#include "lib/check/verdict.h"
#include "lib/page/model/hints.h"
#include "lib/page/snapshot/hits.h"

static const Record *record_at(const Question *question, guint index) {
    const Collection *list = question->meaning->collection;
    return list && index < list->records->len ? collection_record(list, index) : NULL;
}

static gboolean is_sure(const Question *question, const Record *record) {
    return record->truth == TRUTH_YES && question->meaning->truth == TRUTH_YES;
}

static char *doubt_record(const Question *question, const Record *record) {
    g_autofree char *lines = g_strdelimit(place_lines(record->parts), "\t\n", ' ');
    g_autofree char *start = text_shorten(lines, 40), *why = support_explain(record->support);
    return question->meaning->doubt
               ? g_strdup(question->meaning->doubt)
               : g_strdup_printf("\"%s\" may or may not be an item: %s", start, why);
}

static gboolean has_cell_called(const Record *record, const char *noun) {
    g_autofree char *lines = place_lines(record->parts);
    g_auto(GStrv) runs = g_strsplit_set(lines, "\t\n", -1);
    for (char **run = runs; *run; run++)
        if (strlen(*run) <= strlen(noun) + 1 && words_mention(*run, noun))
            return TRUE;
    return FALSE;
}

static gboolean is_titled_with(const Node *node, const char *noun) {
    g_autofree char *text = node_is_heading(node) ? node_text(node) : NULL;
    return hint_names_noun(text, noun) || (node->first_child && !node_is_control(node) &&
                                           *node->name && hint_names_noun(node->name, noun));
}

static gboolean page_speaks_of(const Question *question, const char *noun) {
    const Snapshot *snapshot = question->snapshot;
    const Collection *list = question->meaning->collection;
    g_autoptr(GPtrArray) page = place_new(snapshot_node(snapshot, 0));
    g_autoptr(GPtrArray) titles = place_find_outermost(page, is_titled_with, noun);
    g_autofree char *columns = list ? place_lines(list->headers) : NULL;
    g_autofree char *empty =
        list && list->origin == FOUND_EMPTY_STATE ? place_lines(list->extent) : NULL;
    return titles->len > 0 || hint_names_noun(snapshot->title, noun) ||
           hint_names_noun(columns, noun) ||
           hint_names_noun(url_after_origin(snapshot->url), noun) || hint_names_noun(empty, noun);
}

/* `2 refunds` counts the rows only if the page bears out that each is one. */
static char *doubt_noun(const Question *question) {
    const char *noun = question->claim->noun;
    guint count = 0, called = 0;
    for (const Record *record; noun && (record = record_at(question, count)); count++)
        called += has_cell_called(record, noun);
    if (called > 0 && called < count)
        return g_strdup_printf(
            "only some of the rows say \"%s\"; count `rows`, or the rows that show it", noun);
    /* `the list has no orders` holds of an empty list, but `there are no ads` names its list. */
    gboolean is_moot = count == 0 && g_strcmp0(noun, question->claim->region->noun) != 0;
    return !noun || called > 0 || is_moot || page_speaks_of(question, noun)
               ? NULL
               : g_strdup_printf(
                     "nothing on the page says that the list is about \"%s\"; count `rows` "
                     "or `items`",
                     noun);
}

Verdict *decide_count(const Question *question) {
    guint sure = 0, most = 0;
    g_autofree char *unsure = NULL;
    for (const Record *record; (record = record_at(question, most)); most++) {
        sure += is_sure(question, record);
        unsure = unsure || is_sure(question, record) ? unsure : doubt_record(question, record);
    }
    g_autofree char *count = g_strdup_printf("%u", sure);
    Verdict *verdict = verdict_compare(question, count, quote_place(question_place(question)));
    g_autofree char *open = doubt_end(question), *noun = doubt_noun(question);
    g_free(verdict->found);
    verdict->found = g_strdup_printf("%s%u %s", open || unsure ? "at least " : "", sure,
                                     sure == 1 ? "item" : "items");
    gboolean is_open = open || (noun && most == 0);
    if (verdict->truth == TRUTH_UNKNOWN ||
        question_compare_counts(question, noun ? 0 : sure, is_open ? G_MAXINT : most) !=
            TRUTH_UNKNOWN)
        return verdict;
    verdict->lacks_noun = noun != NULL;
    return verdict_doubt(verdict, g_strdup(open ? open : noun ? noun : unsure));
}

Verdict *decide_every(const Question *question) {
    g_autofree char *doubt = NULL;
    guint sure = 0;
    const Record *record = NULL;
    for (guint i = 0; (record = record_at(question, i)); i++) {
        g_autoptr(Verdict) shown = decide_text_in(question, record->parts, question->wanted);
        sure += is_sure(question, record);
        if (shown->truth == TRUTH_NO && is_sure(question, record))
            return verdict_doubt(
                verdict_new(TRUTH_NO, g_steal_pointer(&shown->evidence),
                            g_strdup_printf("\"%s\" in every item", question->wanted),
                            g_strdup("one without it")),
                doubt_columns(question));
        if (shown->truth != TRUTH_YES && !doubt)
            doubt = shown->doubt ? g_strdup(shown->doubt) : doubt_record(question, record);
    }
    if (sure == 0 && !doubt)
        return verdict_unknown("there is no item that could show \"%s\"", question->wanted);
    return verdict_doubt(verdict_new(TRUTH_YES, quote_place(question_place(question)),
                                     g_strdup_printf("\"%s\" in every item", question->wanted),
                                     g_strdup_printf("\"%s\" in every item", question->wanted)),
                         doubt ? g_steal_pointer(&doubt) : doubt_end(question));
}

static gboolean node_is_called(const Question *question, const Node *item) {
    for (guint i = item->index; i < item->end; i++) {
        const Node *node = snapshot_node(question->snapshot, i);
        gboolean is_action = node_has_role(node, "button") && !node_adds_no_text(item, node);
        gboolean is_whole = node_stands_alone(node) ||
                            (!node_is_text(node) && node->text_start == item->text_start);
        g_autofree char *text =
            is_whole && !is_action && node_has_text(node) ? node_text(node) : NULL;
        if (text && some_run_fits(question, text))
            return TRUE;
        i = is_action ? node->end - 1 : i;
    }
    g_autofree char *lines = node_lines(item);
    lines[strcspn(lines, "\t\n")] = '\0';
    return some_run_fits(question, lines);
}

Verdict *decide_item(const Question *question) {
    const Meaning *meaning = question->meaning;
    g_autofree char *doubt = NULL;
    const Record *record = meaning->record ? meaning->record : record_at(question, 0);
    for (guint i = 1; record; record = meaning->record ? NULL : record_at(question, i++))
        for (guint p = 0; p < record->parts->len; p++) {
            if (!node_is_called(question, record->parts->pdata[p]))
                continue;
            if (meaning->record || is_sure(question, record))
                return verdict_about_thing(TRUTH_YES, place_lines(record->parts),
                                           g_strdup_printf("item \"%s\"", question->wanted),
                                           g_strdup("one"));
            doubt = doubt ? doubt : doubt_record(question, record);
        }
    return verdict_doubt(decide_absent_text(question), g_steal_pointer(&doubt));
}
