/* Making Findings, and the quotes and doubts that all claims share. */
#include "protocol/base/text.h"
#include "protocol/page/claim_parts.h"
#include "protocol/page/collection.h"
#include "protocol/page/health.h"
#include "protocol/page/paging.h"
#include "protocol/sentence/sentence.h"

#define MOST_QUOTED_LINES 200

Finding *finding_blocked(const char *format, ...) {
    Finding *finding = g_new0(Finding, 1);
    va_list arguments;
    va_start(arguments, format);
    *finding = (Finding){.outcome = OUTCOME_BLOCK, .note = g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    return finding;
}

Finding *finding_agree(Finding *so_far, Finding *next) {
    g_autoptr(Finding) first = so_far;
    g_autoptr(Finding) second = next;
    if (!first || (second->outcome == OUTCOME_BLOCK && first->outcome != OUTCOME_BLOCK)) {
        second->subject_absent &= !first;
        return g_steal_pointer(&second);
    }
    first->subject_absent &= second->subject_absent;
    if (first->outcome == second->outcome || first->outcome == OUTCOME_BLOCK)
        return g_steal_pointer(&first);
    g_autofree char *one = text_squeeze(first->evidence);
    g_autofree char *other = text_squeeze(second->evidence);
    return finding_blocked(
        "it is ambiguous: it holds for one of \"%s\" and \"%s\", but not for the "
        "other; name a row or a section",
        one, other);
}

Finding *decided(const Question *question, gboolean is_so, char *evidence, char *expected,
                 char *found) {
    Finding *finding = g_new0(Finding, 1);
    gboolean holds = is_so != question->claim->negated;
    *finding = (Finding){holds ? OUTCOME_PASS : OUTCOME_FAIL, evidence, NULL, expected, found};
    if (holds) {
        g_clear_pointer(&finding->expected, g_free);
        g_clear_pointer(&finding->found, g_free);
    } else {
        finding->note = g_strdup_printf("expected %s, found %s", expected, found);
    }
    return finding;
}

Place *content_place(const Question *question) {
    const Region *region = question->claim->region;
    Place *place =
        region && region->within
            ? region_find_place(question->snapshot, region->within, question->values, NULL)
            : region_find_place(question->snapshot, &(Region){.kind = REGION_MAIN}, NULL, NULL);
    return place ? place : place_new(snapshot_node(question->snapshot, 0));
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

Finding *doubt_completeness(const Place *place, gboolean may_be_on_next_page) {
    g_autofree char *reason = place_find_failed_feed(place);
    if (!reason && may_be_on_next_page)
        reason = place_find_more(place);
    return reason ? finding_blocked("%s", reason) : NULL;
}

static gboolean lacks_columns(const Node *node) {
    return node_is_table(node) && table_has_undrawn_columns(node);
}

Finding *doubt_columns(const Place *place) {
    for (guint i = 0; i < place->len; i++)
        if (node_closest(place->pdata[i], lacks_columns) ||
            node_find_below(place->pdata[i], lacks_columns))
            return finding_blocked(
                "the table draws only the columns in view; set a wider `viewport`");
    return NULL;
}

gboolean is_listing(const Region *region) {
    return region && region->kind >= REGION_LIST;
}

Finding *decide_missing_row(const Question *question) {
    g_autofree char *name = region_format(question->claim->region, LANGUAGE_ENGLISH);
    g_autoptr(GPtrArray) around = content_place(question);
    Finding *doubt = doubt_completeness(around, TRUE);
    if (doubt)
        return doubt;
    Finding *finding = g_new0(Finding, 1);
    *finding = (Finding){
        OUTCOME_FAIL,   quote_place(around), g_strdup_printf("%s is not on the page", name),
        g_strdup(name), g_strdup("none"),    TRUE};
    return finding;
}
