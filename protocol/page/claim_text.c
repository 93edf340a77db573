/* Claims about what a region shows. */
#include "protocol/base/text.h"
#include "protocol/page/claim_parts.h"
#include "protocol/page/collection.h"
#include "protocol/page/decimal.h"
#include "protocol/page/nearness.h"

#define AMOUNT "[-−]?\\p{Sc}?[-−]?\\d+([.,]\\d+)*( ?\\p{Sc}(?!\\d))?"

Match find_in_lines(const char *lines, const char *text, char **quote, gsize *position) {
    g_autofree char *wanted = text_fold(text);
    g_auto(GStrv) parts = g_strsplit(lines, "\n", -1);
    g_autoptr(GString) folded = g_string_new(NULL);
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(gsize));
    for (char **part = parts; *part; part++) {
        g_autofree char *one = text_fold(*part);
        g_string_append_c(g_string_append(folded, one), ' ');
        g_array_append_val(ends, folded->len);
    }
    gsize start = 0, end = 0;
    Match match = words_find(folded->str, wanted, &start, &end);
    if (match == MATCH_NONE)
        return match;
    GString *quoted = g_string_new(NULL);
    for (guint i = 0; i < ends->len && (i == 0 || g_array_index(ends, gsize, i - 1) < end); i++)
        if (g_array_index(ends, gsize, i) > start)
            g_string_append_printf(quoted, "%s%s", quoted->len ? "\n" : "", parts[i]);
    *quote = g_string_free(quoted, FALSE);
    *position = start;
    return match;
}

static gboolean has_chosen(const Node *node, const char *wanted) {
    return node_has_tag(node, "select") && words_contain(node->value, wanted);
}

/* In a list, a dropdown shows the item's data, though it is a field. */
static Finding *doubt_dropdowns(const Question *question, const Place *place) {
    g_autofree char *wanted = text_fold(question->wanted);
    g_autoptr(GPtrArray) dropdowns = place_find_outermost(place, has_chosen, wanted);
    return dropdowns->len
               ? finding_blocked("\"%s\" stands only in a dropdown; check its column or the field",
                                 question->wanted)
               : NULL;
}

Finding *decide_absent_text(const Question *question, const Place *place) {
    const Claim *claim = question->claim;
    g_autoptr(GPtrArray) around = place ? NULL : content_place(question);
    gboolean is_row = place && claim->region && claim->region->kind == REGION_ROW;
    Finding *doubt = doubt_completeness(place ? place : around,
                                        !is_row && (claim->negated || is_listing(claim->region)));
    if (!doubt && place && is_listing(claim->region))
        doubt = doubt_dropdowns(question, place);
    if (!doubt && place)
        doubt = doubt_columns(place);
    if (doubt)
        return doubt;
    return decided(question, FALSE, quote_place(place ? place : around),
                   g_strdup_printf("\"%s\"", question->wanted),
                   g_strdup(place                               ? "no such text"
                            : claim->region->kind == REGION_ROW ? "no such row"
                                                                : "no list"));
}

/* How the text writes the wanted number, as an amount or with its digits grouped; NULL if it does
 * not. */
static char *find_as_amount(const Question *question, const char *lines) {
    const Value *value = question->claim->value;
    Decimal wanted = {0}, number = {0};
    if ((!value->is_number && !value->arithmetic) ||
        !decimal_read(question->wanted, "en", &wanted, NULL))
        return NULL;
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

Finding *decide_shows(const Question *question, const Place *place) {
    const char *part = place && question->claim->region ? question->claim->region->part : NULL;
    g_autoptr(GPtrArray) parts = part ? place_find_part(place, part) : NULL;
    gboolean is_bare_part = parts && question->claim->region->kind == REGION_PAGE;
    if (is_bare_part && parts->len == 0)
        return finding_blocked("nothing on the page is marked as a %s; say `the page shows`", part);
    g_autofree char *lines =
        place ? place_lines(parts && parts->len ? parts : place) : g_strdup("");
    g_autofree char *quote = NULL;
    gsize position = 0;
    g_autofree char *amount = find_as_amount(question, lines);
    Match match = find_in_lines(lines, amount ? amount : question->wanted, &quote, &position);
    if (match == MATCH_NONE && !part && place && node_has_role(place->pdata[0], "row")) {
        g_autoptr(GPtrArray) spanning = row_spanning_cells(place->pdata[0]);
        g_autofree char *shared = place_lines(spanning);
        match = find_in_lines(shared, question->wanted, &quote, &position);
    }
    if (match == MATCH_DOUBTFUL)
        return finding_blocked("\"%s\" stands only after a negation or within a longer code: %s",
                               question->wanted, quote);
    if (match == MATCH_WHOLE)
        return decided(question, TRUE, g_strdup(quote),
                       g_strdup_printf("no \"%s\"", question->wanted), g_strdup("it"));
    g_autofree char *all = parts && parts->len && !is_bare_part ? place_lines(place) : NULL;
    if (all && find_in_lines(all, question->wanted, &quote, &position))
        return finding_blocked("\"%s\" is there, but not in what is marked as the %s",
                               question->wanted, part);
    return decide_absent_text(question, parts && parts->len ? parts : place);
}

Finding *decide_times(const Question *question, const Place *place) {
    g_autoptr(GError) error = NULL;
    g_autofree char *text = value_resolve(question->claim->label, question->values, &error);
    if (!text)
        return finding_blocked("%s", error->message);
    g_autoptr(GPtrArray) around = place ? NULL : content_place(question);
    g_autofree char *lines = place ? place_lines(place) : g_strdup("");
    g_autofree char *folded = text_fold(lines), *wanted = text_fold(text);
    guint times = 0;
    for (gsize from = 0, start = 0, end = 0; *wanted; from += end, times++) {
        Match match = words_find(folded + from, wanted, &start, &end);
        if (match == MATCH_DOUBTFUL)
            return finding_blocked("\"%s\" also stands after a negation", text);
        if (match == MATCH_NONE)
            break;
    }
    g_autofree char *count = g_strdup_printf("%u", times);
    Finding *doubt = doubt_completeness(place ? place : around, TRUE);
    return doubt ? doubt : decide_value(question, count, quote_place(place ? place : around));
}

static const Node *find_first_text(const Place *place, const char *text) {
    g_autofree char *wanted = text_fold(text);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (guint i = 0; i < place->len && found->len == 0; i++)
        node_add_texts_with(place->pdata[i], wanted, found);
    return found->len ? found->pdata[0] : NULL;
}

/* `texts` and `quotes` are in the order of the claim, and `leading` is the one that the document
 * has first. */
static Finding *decide_placing(const Question *question, const Place *scope,
                               const char *const *texts, char *const *quotes, int leading) {
    const Node *earlier = find_first_text(scope, texts[leading]),
               *later = find_first_text(scope, texts[!leading]);
    Placing placing = earlier && later ? nodes_find_placing(earlier, later) : PLACED_IN_ORDER;
    if (placing == PLACED_LEFT)
        return finding_blocked("\"%s\" is first in the document, but \"%s\" stands left of it",
                               texts[leading], texts[!leading]);
    int shown = placing == PLACED_ABOVE ? !leading : leading;
    return decided(question, shown == 0, g_strconcat(quotes[shown], "\n", quotes[!shown], NULL),
                   g_strdup_printf("\"%s\" first", texts[question->claim->negated]),
                   g_strdup_printf("\"%s\" first", texts[shown]));
}

static gboolean stands_after(const char *lines, const char *text, const char *other) {
    g_autofree char *folded = text_fold(lines), *wanted = text_fold(text), *mark = text_fold(other);
    gsize start = 0, end = 0;
    return words_find(folded, mark, &start, &end) == MATCH_WHOLE &&
           words_find(folded + end, wanted, NULL, NULL) == MATCH_WHOLE;
}

Finding *decide_order(const Question *question, const Place *place) {
    if (!place)
        return decide_missing_row(question);
    g_autoptr(GError) error = NULL;
    g_autofree char *later = value_resolve(question->claim->later, question->values, &error);
    if (!later)
        return finding_blocked("%s", error->message);
    const char *texts[] = {question->wanted, later};
    /* A heading or a toast that repeats one of them says nothing of the order in the list. */
    g_autoptr(GPtrArray) lists =
        question->claim->region ? NULL : collections_find(place->pdata[0], FALSE);
    for (const Place *scope = lists && lists->len ? lists : place;; scope = place) {
        g_autofree char *lines = place_lines(scope);
        g_autofree char *first = NULL, *second = NULL;
        gsize at[2] = {0};
        gboolean has_first = find_in_lines(lines, texts[0], &first, &at[0]) == MATCH_WHOLE;
        gboolean has_second = find_in_lines(lines, texts[1], &second, &at[1]) == MATCH_WHOLE;
        if (has_first && has_second && at[0] == at[1])
            return finding_blocked("\"%s\" and \"%s\" are the same text", texts[0], texts[1]);
        int leading = at[0] > at[1];
        if (has_first && has_second && scope == place && !is_listing(question->claim->region) &&
            stands_after(lines, texts[leading], texts[!leading]))
            return finding_blocked(
                "\"%s\" stands both before and after \"%s\"; name the list or section",
                texts[leading], texts[!leading]);
        if (has_first && has_second)
            return decide_placing(question, scope, texts, (char *[]){first, second}, leading);
        if (scope == place)
            return finding_blocked("\"%s\" is not on the page, so it has no order",
                                   texts[has_first]);
    }
}
