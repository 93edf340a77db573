#include "lib/check/verdict.h"

#include "lib/base/text.h"
#include "lib/check/compare.h"
#include "lib/check/date.h"

#define MOST_QUOTED_LINES 200
#define LONGEST_RIVAL 120

Verdict *verdict_new(Truth truth, char *evidence, char *subject, char *found) {
    Verdict *verdict = g_new(Verdict, 1);
    *verdict = (Verdict){truth, NULL, evidence, subject, found};
    return verdict;
}

Verdict *verdict_about_thing(Truth truth, char *evidence, char *subject, char *found) {
    Verdict *verdict = verdict_new(truth, evidence, subject, found);
    verdict->is_thing = TRUE;
    return verdict;
}

Verdict *verdict_unknown(const char *format, ...) {
    Verdict *verdict = verdict_new(TRUTH_UNKNOWN, NULL, NULL, NULL);
    va_list arguments;
    va_start(arguments, format);
    verdict->doubt = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return verdict;
}

Verdict *verdict_compare(const Question *question, const char *found, char *evidence) {
    Verdict *verdict = verdict_new(TRUTH_UNKNOWN, evidence,
                                   claim_describe_wanted(question->claim, question->wanted),
                                   g_strdup_printf("\"%s\"", found));
    const char *declared = node_attribute(snapshot_node(question->snapshot, 0), "lang");
    verdict->truth = question->claim->comparison == COMPARE_DATE
                         ? date_compare(question->wanted, found, declared, &verdict->doubt)
                         : claim_compare(question->claim, question->wanted, found,
                                         question->snapshot->language, &verdict->doubt);
    return verdict;
}

Verdict *verdict_doubt(Verdict *verdict, char *doubt) {
    if (doubt) {
        g_free(verdict->doubt);
        verdict->doubt = doubt;
        verdict->truth = TRUTH_UNKNOWN;
    }
    return verdict;
}

static char *shorten_evidence(const Verdict *verdict) {
    g_autofree char *line = text_squeeze(verdict->evidence);
    return text_shorten(line, LONGEST_RIVAL);
}

Verdict *verdict_agree(Verdict *so_far, Verdict *next) {
    g_autoptr(Verdict) first = so_far;
    g_autoptr(Verdict) second = next;
    if (!first)
        return g_steal_pointer(&second);
    first->lacks_subject = second->lacks_subject = first->lacks_subject && second->lacks_subject;
    if (first->truth != TRUTH_UNKNOWN &&
        (second->truth == TRUTH_UNKNOWN || (second->truth == first->truth && second->caveat)))
        return g_steal_pointer(&second);
    if (first->truth == TRUTH_UNKNOWN || first->truth == second->truth)
        return g_steal_pointer(&first);
    g_autofree char *one = shorten_evidence(first), *other = shorten_evidence(second);
    return verdict_unknown(
        "it is ambiguous: it holds for one of \"%s\" and \"%s\", but not for the "
        "other; name a row or a section",
        one, other);
}

void verdict_free(Verdict *verdict) {
    g_free(verdict->doubt);
    g_free(verdict->evidence);
    g_free(verdict->subject);
    g_free(verdict->found);
    g_free(verdict->caveat);
    g_free(verdict->basis);
    g_free(verdict);
}

const Place *question_place(const Question *question) {
    return question->meaning->least ? question->meaning->least : question->meaning->scope;
}

gboolean question_is_about_list(const Question *question) {
    return question->claim->region && question->claim->region->kind >= REGION_LIST;
}

char *quote_place(const Place *place) {
    char *lines = place_lines(place);
    const Node *node = place->pdata[0];
    for (; !*lines && node->parent; node = node->parent) {
        g_free(lines);
        lines = node_lines(node->parent);
    }
    if (!*lines) {
        g_free(lines);
        return g_strconcat("Address: ", node->snapshot->url, NULL);
    }
    char *end = lines;
    for (int count = 0; end && count < MOST_QUOTED_LINES; count++)
        end = strchr(end + 1, '\n');
    if (end)
        *end = '\0';
    return lines;
}

static Truth compare_count(const Question *question, Comparison comparison, guint count) {
    Claim claim = *question->claim;
    claim.comparison = comparison;
    g_autofree char *text = g_strdup_printf("%u", count), *doubt = NULL;
    return claim_compare(&claim, question->wanted, text, question->snapshot->language, &doubt);
}

Truth question_compare_counts(const Question *question, guint least, guint most) {
    Comparison comparison = question->claim->comparison;
    Truth low = compare_count(question, comparison, least);
    if (least == most || low != compare_count(question, comparison, most))
        return least == most ? low : TRUTH_UNKNOWN;
    gboolean lies_outside = compare_count(question, COMPARE_MORE, least) == TRUTH_YES ||
                            compare_count(question, COMPARE_LESS, most) == TRUTH_YES;
    return comparison != COMPARE_EQUAL || lies_outside ? low : TRUTH_UNKNOWN;
}
