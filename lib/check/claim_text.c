/* Claims about what a region shows. */
#include "lib/base/text.h"
#include "lib/check/verdict.h"
#include "lib/page/query/nearness.h"
#include "lib/page/query/sighting.h"
#include "lib/page/snapshot/decimal.h"

#define AMOUNT "[-−]?\\p{Sc}?[-−]?\\d+([.,]\\d+)*( ?\\p{Sc}(?!\\d))?"

static const char *doubt_hit(const Hit *hit, const char *text) {
    const char *doubt = hit_find_doubt(hit);
    return doubt ? doubt : doubt_echoed_hit(hit, text);
}

Verdict *decide_text_in(const Question *question, const Place *place, const char *text) {
    g_autoptr(GArray) hits = place_find_hits(place, text);
    for (guint i = 0; i < hits->len; i++) {
        const Hit *hit = &g_array_index(hits, Hit, i);
        if (doubt_hit(hit, text))
            continue;
        g_autofree char *quote = hit_quote(hit);
        g_autofree char *line = text_squeeze(quote), *start = text_shorten(line, 80);
        return verdict_about_thing(TRUTH_YES, g_steal_pointer(&quote),
                                   g_strdup_printf("\"%s\"", question->wanted),
                                   g_strdup_printf("\"%s\"", start));
    }
    if (hits->len == 0)
        return verdict_about_thing(TRUTH_NO, quote_place(place),
                                   g_strdup_printf("\"%s\"", question->wanted),
                                   g_strdup("no such text"));
    const Hit *hit = &g_array_index(hits, Hit, 0);
    g_autofree char *quote = hit_quote(hit);
    return verdict_unknown("\"%s\" %s: %s", question->wanted, doubt_hit(hit, text), quote);
}

static gboolean has_chosen(const Node *node, const char *wanted) {
    return node_has_tag(node, "select") && words_contain(node->value, wanted);
}

/* In a list, a dropdown shows the item's data, though it is a field. */
static char *doubt_dropdowns(const Question *question) {
    g_autofree char *wanted = text_fold(question->wanted);
    g_autoptr(GPtrArray) dropdowns =
        place_find_outermost(question_place(question), has_chosen, wanted);
    return dropdowns->len
               ? g_strdup_printf("\"%s\" stands only in a dropdown; check its column or the field",
                                 question->wanted)
               : NULL;
}

Verdict *decide_absent_text(const Question *question) {
    const Meaning *meaning = question->meaning;
    gboolean is_listing = question_is_about_list(question);
    Verdict *verdict =
        verdict_about_thing(TRUTH_NO, quote_place(question_place(question)),
                            g_strdup_printf("\"%s\"", question->wanted),
                            g_strdup(meaning->least                                ? "no such text"
                                     : question->claim->region->kind == REGION_ROW ? "no such row"
                                                                                   : "no list"));
    char *doubt = meaning_find_stray_text(meaning, question->wanted);
    doubt = doubt ? doubt : is_listing ? doubt_wholeness(question) : doubt_loading(question);
    doubt = doubt ? doubt : is_listing ? doubt_dropdowns(question) : doubt_columns(question);
    verdict->caveat = doubt || is_listing ? NULL : doubt_paging(question);
    return verdict_doubt(verdict, doubt);
}

/* How the text writes the wanted number, as an amount or with its digits grouped; NULL if it does
 * not. */
static char *find_as_amount(const Question *question, const Place *place) {
    const Value *value = question->claim->value;
    Decimal wanted = {0}, number = {0};
    if ((!value->is_number && !value->arithmetic) ||
        !decimal_read(question->wanted, "en", &wanted, NULL))
        return NULL;
    g_autofree char *lines = place_lines(place);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(words_get_regex(AMOUNT), lines, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *amount = g_match_info_fetch(match, 0);
        if (words_match("\\p{Sc}|[.,]\\d{3}", amount) &&
            decimal_read(amount, question->snapshot->language, &number, NULL) &&
            decimal_compare(wanted, number) == 0)
            return g_steal_pointer(&amount);
    }
    return NULL;
}

static Verdict *look_in(const Question *question, const Place *place) {
    g_autofree char *amount = find_as_amount(question, place);
    return decide_text_in(question, place, amount ? amount : question->wanted);
}

/* `the badge in the header`. Where nothing there is marked as that, all of the header is meant. */
static Verdict *decide_part(const Question *question, const char *part) {
    const Place *place = question->meaning->least;
    gboolean is_bare = question->claim->region->kind == REGION_PAGE;
    g_autoptr(GPtrArray) parts = place_find_part(place, part);
    if (is_bare && parts->len == 0)
        return verdict_unknown("nothing on the page is marked as a %s; say `the page shows`", part);
    g_autoptr(Verdict) inside = look_in(question, parts->len ? parts : place);
    if (inside->truth != TRUTH_NO)
        return g_steal_pointer(&inside);
    g_autoptr(Verdict) around = look_in(question, place);
    if (around->truth != TRUTH_NO)
        return verdict_unknown("\"%s\" is there, but not in what is marked as the %s",
                               question->wanted, part);
    Verdict *absent = decide_absent_text(question);
    g_free(absent->evidence);
    absent->evidence = g_steal_pointer(&inside->evidence);
    return absent;
}

Verdict *decide_shows(const Question *question) {
    const Meaning *meaning = question->meaning;
    const Region *region = question->claim->region;
    if (!meaning->least)
        return decide_absent_text(question);
    if (region && region->part)
        return decide_part(question, region->part);
    if (region_is_element(region) && node_is_field(place_node(meaning->least, 0))) {
        Claim contains = *question->claim;
        contains.comparison = COMPARE_CONTAINS;
        Question about_value = *question;
        about_value.claim = &contains;
        return decide_field(&about_value, place_node(meaning->least, 0));
    }
    g_autoptr(Verdict) verdict = look_in(question, meaning->least);
    g_autoptr(GPtrArray) spanning = meaning->record ? record_spanning_cells(meaning->record) : NULL;
    if (verdict->truth == TRUTH_NO && spanning && spanning->len > 0) {
        verdict_free(verdict);
        verdict = look_in(question, spanning);
    }
    if (verdict->truth == TRUTH_NO)
        return decide_absent_text(question);
    return verdict_doubt(
        g_steal_pointer(&verdict),
        meaning->collection && meaning->truth != TRUTH_YES ? g_strdup(meaning->doubt) : NULL);
}

Verdict *decide_times(const Question *question) {
    const Meaning *meaning = question->meaning;
    g_autoptr(GArray) hits = place_find_hits(question_place(question), question->label);
    const char *unsure = NULL;
    guint sure = 0;
    for (guint i = 0; meaning->least && i < hits->len; i++) {
        const char *own = doubt_hit(&g_array_index(hits, Hit, i), question->label);
        unsure = own ? own : unsure;
        sure += !own;
    }
    g_autofree char *doubt = doubt_wholeness(question);
    doubt = doubt ? doubt : meaning_find_stray_text(meaning, question->label);
    g_autofree char *count = g_strdup_printf("%u", sure);
    Verdict *verdict = verdict_compare(question, count, quote_place(question_place(question)));
    guint most = doubt ? G_MAXINT : meaning->least ? hits->len : 0;
    if (verdict->truth == TRUTH_UNKNOWN ||
        question_compare_counts(question, sure, most) != TRUTH_UNKNOWN)
        return verdict;
    return verdict_doubt(verdict, doubt
                                      ? g_steal_pointer(&doubt)
                                      : g_strdup_printf("\"%s\" also %s", question->label, unsure));
}

static GArray *find_sure_hits(const Place *place, const char *text) {
    GArray *hits = place_find_hits(place, text);
    for (guint i = hits->len; i-- > 0;)
        if (doubt_hit(&g_array_index(hits, Hit, i), text))
            g_array_remove_index(hits, i);
    return hits;
}

/* Where in the page's text the words begin, within the node of their first hit. */
static gsize find_offset(const Hit *hit, const char *text) {
    g_autofree char *own = text_fold(hit->first->text), *wanted = text_fold(text);
    gsize start = strlen(own), end = 0;
    words_find_next(own, wanted, &start, &end);
    return start;
}

static gboolean precedes(const Hit *a, const char *one, const Hit *b, const char *other) {
    return a->first == b->first ? find_offset(a, one) < find_offset(b, other)
                                : a->first->index < b->first->index;
}

/* NULL unless both texts stand in the place. */
static Verdict *decide_order_in(const Question *question, const Place *place, gboolean is_list) {
    const char *texts[] = {question->wanted, question->label};
    g_autoptr(GArray) firsts = find_sure_hits(place, texts[0]),
                      seconds = find_sure_hits(place, texts[1]);
    if (firsts->len == 0 || seconds->len == 0)
        return NULL;
    const Hit *hits[] = {(Hit *)firsts->data, (Hit *)seconds->data};
    int leading = !precedes(hits[0], texts[0], hits[1], texts[1]);
    if (leading && !precedes(hits[1], texts[1], hits[0], texts[0]))
        return verdict_unknown("\"%s\" and \"%s\" are the same text", texts[0], texts[1]);
    const GArray *earlier = leading ? seconds : firsts;
    if (!is_list &&
        g_array_index(earlier, Hit, earlier->len - 1).first->index > hits[!leading]->first->index)
        return verdict_unknown(
            "\"%s\" stands both before and after \"%s\"; name the list or section", texts[leading],
            texts[!leading]);
    Placing placing = nodes_find_placing(hits[leading]->first, hits[!leading]->first);
    if (placing == PLACED_LEFT)
        return verdict_unknown("\"%s\" is first in the document, but \"%s\" stands left of it",
                               texts[leading], texts[!leading]);
    int shown = placing == PLACED_ABOVE ? !leading : leading;
    g_autofree char *one = hit_quote(hits[shown]), *other = hit_quote(hits[!shown]);
    return verdict_new(shown == 0, g_strconcat(one, "\n", other, NULL),
                       g_strdup_printf("\"%s\" first", texts[0]),
                       g_strdup_printf("\"%s\" first", texts[shown]));
}

/* A heading or a toast that repeats one of them says nothing of the order in the list. */
Verdict *decide_order(const Question *question) {
    const Place *place = question->meaning->least;
    if (!place)
        return decide_missing_row(question);
    g_autoptr(GPtrArray) lists =
        question->claim->region ? NULL : place_find_collections(place, REGION_ROW);
    g_autoptr(GPtrArray) listed = place_new(NULL);
    for (guint i = 0; lists && i < lists->len; i++)
        if (!((const Collection *)lists->pdata[i])->is_plain)
            g_ptr_array_extend(listed, ((const Collection *)lists->pdata[i])->extent, NULL, NULL);
    Verdict *verdict = decide_order_in(question, listed, TRUE);
    verdict =
        verdict ? verdict : decide_order_in(question, place, question_is_about_list(question));
    g_autoptr(GArray) firsts = verdict ? NULL : find_sure_hits(place, question->wanted);
    return verdict ? verdict
                   : verdict_unknown("\"%s\" is not on the page, so it has no order",
                                     firsts->len ? question->label : question->wanted);
}
