#include "judge/reading.h"

#include "lib/check/evaluate.h"

static Finding *finding_at(const Reading *reading, guint index) {
    return reading->findings->pdata[index];
}

static gboolean could_be_undone_by_more(const Claim *claim) {
    switch (claim->kind) {
    case CLAIM_STATE:
    case CLAIM_TITLE:
    case CLAIM_ADDRESS:
    case CLAIM_STATUS:
        return FALSE;
    case CLAIM_EVERY:
    case CLAIM_SORTED:
    case CLAIM_SOME:
    case CLAIM_FREE:
        return TRUE;
    case CLAIM_COUNT:
    case CLAIM_TIMES:
    case CLAIM_TALLY:
    case CLAIM_ELEMENTS:
        if (claim->comparison == COMPARE_MORE || claim->comparison == COMPARE_AT_LEAST)
            return claim->negated;
        return !claim->negated;
    default:
        return claim->negated != (claim->comparison == COMPARE_EMPTY);
    }
}

static gboolean is_more_than_presence(const Claim *claim) {
    return claim->negated || (claim->kind != CLAIM_SHOWS && claim->kind != CLAIM_EXISTS);
}

static gboolean any_claim(const Check *check, gboolean (*test)(const Claim *)) {
    for (guint i = 0; i < check->claims->len; i++)
        if (test(check->claims->pdata[i]))
            return TRUE;
    return FALSE;
}

static gboolean is_absence(const Reading *reading, guint index) {
    return finding_at(reading, index)->outcome == OUTCOME_PASS &&
           (finding_at(reading, index)->is_bound ||
            any_claim(reading->checks->pdata[index], could_be_undone_by_more));
}

static void block_with_take(Finding *finding, char *note) {
    finding->outcome = OUTCOME_BLOCK;
    g_clear_pointer(&finding->evidence, g_free);
    g_clear_pointer(&finding->expected, g_free);
    g_clear_pointer(&finding->found, g_free);
    g_clear_pointer(&finding->read_as, g_free);
    g_free(finding->note);
    finding->note = note;
}

Reading *reading_new_take(Snapshot *snapshot, const Outlook *outlook, const GPtrArray *checks,
                          GHashTable *values) {
    Reading *reading = g_new0(Reading, 1);
    *reading = (Reading){checks, snapshot, checks_evaluate(snapshot, checks, values)};
    for (guint i = 0; outlook->fault && i < checks->len; i++)
        if (is_absence(reading, i) && finding_at(reading, i)->rests_on_nothing)
            block_with_take(
                finding_at(reading, i),
                g_strdup_printf("the page shows nothing there, but %s", outlook->fault));
    return reading;
}

void reading_free(Reading *reading) {
    g_ptr_array_unref(reading->findings);
    g_clear_pointer(&reading->snapshot, snapshot_free);
    g_free(reading);
}

gboolean reading_passes(const Reading *reading) {
    for (guint i = 0; i < reading->findings->len; i++)
        if (finding_at(reading, i)->outcome != OUTCOME_PASS)
            return FALSE;
    return TRUE;
}

gboolean readings_have_same_outcomes(const Reading *a, const Reading *b) {
    for (guint i = 0; i < a->findings->len; i++)
        if (finding_at(a, i)->outcome != finding_at(b, i)->outcome)
            return FALSE;
    return TRUE;
}

gboolean readings_have_same_evidence(const Reading *a, const Reading *b) {
    for (guint i = 0; i < a->findings->len; i++)
        if (g_strcmp0(finding_at(a, i)->evidence, finding_at(b, i)->evidence) != 0)
            return FALSE;
    return readings_have_same_outcomes(a, b);
}

gboolean reading_has_absence(const Reading *reading) {
    for (guint i = 0; i < reading->findings->len; i++)
        if (is_absence(reading, i))
            return TRUE;
    return FALSE;
}

static gboolean quotes_any(const Finding *finding, const GPtrArray *texts) {
    for (guint i = 0; i < texts->len; i++)
        if (strstr(finding->evidence, texts->pdata[i]))
            return TRUE;
    return FALSE;
}

gboolean reading_has_open_absence(const Reading *reading, const Outlook *outlook) {
    for (guint i = 0; i < reading->findings->len; i++)
        if (is_absence(reading, i) &&
            (finding_at(reading, i)->rests_on_nothing || outlook->has_streamed ||
             quotes_any(finding_at(reading, i), outlook->delivered)))
            return TRUE;
    return FALSE;
}

void reading_doubt_unanswered(Reading *reading, const char *request) {
    for (guint i = 0; i < reading->findings->len; i++) {
        Finding *finding = finding_at(reading, i);
        if (finding->outcome == OUTCOME_FAIL || is_absence(reading, i))
            block_with_take(finding, g_strdup_printf("the page never became idle: %s", request));
        else if (!finding->note)
            finding->note = g_strdup(request);
    }
}

void readings_list_vanished(const Reading *before, const Reading *after, GPtrArray *checks) {
    for (guint i = 0; i < before->findings->len; i++)
        if (finding_at(before, i)->outcome == OUTCOME_PASS &&
            finding_at(after, i)->outcome != OUTCOME_PASS &&
            !any_claim(before->checks->pdata[i], is_more_than_presence))
            g_ptr_array_add(checks, before->checks->pdata[i]);
}

void reading_doubt_vanished(Reading *reading, GPtrArray *checks) {
    for (guint i = 0; i < reading->findings->len; i++)
        if (finding_at(reading, i)->outcome == OUTCOME_FAIL &&
            g_ptr_array_find(checks, reading->checks->pdata[i], NULL))
            block_with_take(finding_at(reading, i),
                            g_strdup("it held at first, and then the page changed by itself; check "
                                     "something that stays"));
}

static gboolean is_more_than_absent_text(const Claim *claim) {
    return !claim->negated || claim->kind != CLAIM_SHOWS;
}

/* Returns whether the later finding replaces the earlier. */
static gboolean merge_finding(const Check *check, Finding *earlier, const Finding *later) {
    if (earlier->outcome == later->outcome)
        return FALSE;
    if (!any_claim(check, is_more_than_presence))
        return earlier->outcome != OUTCOME_PASS;
    if (!any_claim(check, is_more_than_absent_text))
        return earlier->outcome != OUTCOME_FAIL && later->outcome != OUTCOME_PASS;
    if (earlier->outcome != OUTCOME_BLOCK)
        block_with_take(earlier, g_strdup("the page changed by itself after the flow; end the "
                                          "playbook with `wait until` what is to be checked"));
    return FALSE;
}

void reading_merge_later_take(Reading *reading, Reading *later, GString *transcript) {
    g_autoptr(Reading) taken = later;
    gboolean is_quoted = FALSE;
    for (guint i = 0; i < reading->findings->len; i++) {
        Finding *earlier = finding_at(reading, i);
        if (!merge_finding(reading->checks->pdata[i], earlier, finding_at(later, i)))
            continue;
        reading->findings->pdata[i] = finding_at(later, i);
        later->findings->pdata[i] = earlier;
        is_quoted = TRUE;
    }
    g_autofree char *text = is_quoted ? checks_transcribe(later->snapshot, later->checks) : NULL;
    if (text)
        g_string_append_printf(transcript, "\nLater:\n%s", text);
}

void reading_doubt_missed(Reading *reading, const char *why) {
    for (guint i = 0; i < reading->findings->len; i++) {
        gboolean is_presence = !any_claim(reading->checks->pdata[i], is_more_than_presence);
        gboolean is_lack = !any_claim(reading->checks->pdata[i], is_more_than_absent_text);
        Outcome outcome = finding_at(reading, i)->outcome;
        if ((is_presence && outcome == OUTCOME_FAIL) || (is_lack && outcome == OUTCOME_PASS))
            block_with_take(finding_at(reading, i), g_strdup(why));
    }
}
