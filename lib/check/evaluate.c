#include "lib/check/evaluate.h"

#include "lib/base/error.h"
#include "lib/check/compare.h"
#include "lib/check/health.h"
#include "lib/check/verdict.h"
#include "lib/page/query/find.h"

void finding_free(Finding *finding) {
    g_free(finding->evidence);
    g_free(finding->note);
    g_free(finding->expected);
    g_free(finding->found);
    g_free(finding->read_as);
    g_free(finding);
}

Finding *finding_blocked(const char *why) {
    Finding *finding = g_new(Finding, 1);
    *finding = (Finding){.outcome = OUTCOME_BLOCK, .note = g_strdup(why)};
    return finding;
}

static Verdict *decide(const Question *question) {
    static Verdict *(*const deciders[])(const Question *) = {
        [CLAIM_SHOWS] = decide_shows,        [CLAIM_LABELLED] = decide_labelled,
        [CLAIM_COUNT] = decide_count,        [CLAIM_ITEM_TEXT] = decide_item,
        [CLAIM_FIELD] = decide_target,       [CLAIM_STATE] = decide_target,
        [CLAIM_EXISTS] = decide_existence,   [CLAIM_ORDER] = decide_order,
        [CLAIM_TITLE] = decide_document,     [CLAIM_ADDRESS] = decide_document,
        [CLAIM_STATUS] = decide_document,    [CLAIM_SIGN_IN] = decide_document,
        [CLAIM_EVERY] = decide_every,        [CLAIM_TIMES] = decide_times,
        [CLAIM_SORTED] = decide_sorted,      [CLAIM_STRUCK] = decide_struck,
        [CLAIM_DONE] = decide_done,          [CLAIM_PLACEHOLDER] = decide_target,
        [CLAIM_PAGE_NAME] = decide_document, [CLAIM_TALLY] = decide_tally,
        [CLAIM_PATTERN] = decide_pattern,    [CLAIM_LINK] = decide_target,
        [CLAIM_OFFER] = decide_target,       [CLAIM_ERROR] = decide_target,
        [CLAIM_SOME] = decide_some,
    };
    if (question->claim->other)
        return decide_against_label(question);
    return deciders[question->claim->kind](question);
}

static Verdict *decide_in(Question question, Meaning meaning, Place *extent) {
    meaning.least = extent;
    meaning.record = meaning.record && extent == meaning.record->parts ? meaning.record : NULL;
    question.meaning = &meaning;
    return decide(&question);
}

/* What is said of a region must hold however far it reaches: a comment may or may not include its
 * replies, and a card may be more than the line with the text. */
static Verdict *decide_in_meaning(Question question, const Meaning *meaning) {
    question.meaning = meaning;
    ClaimKind kind = question.claim->kind;
    const Target *target = question.claim->target;
    gboolean asks_for_region = kind == CLAIM_EXISTS && !target->name && !target->kind;
    g_autoptr(Verdict) verdict = decide(&question);
    gboolean seeks_text = kind == CLAIM_SHOWS || kind == CLAIM_PATTERN;
    g_autoptr(GPtrArray) own =
        meaning->record && seeks_text ? record_own_parts(meaning->record) : NULL;
    if (own)
        verdict = verdict_agree(g_steal_pointer(&verdict), decide_in(question, *meaning, own));
    gboolean is_settled = asks_for_region || kind == CLAIM_ITEM_TEXT || kind == CLAIM_DONE ||
                          (!seeks_text && kind != CLAIM_EXISTS && kind != CLAIM_TIMES &&
                           kind != CLAIM_SOME && !verdict->lacks_subject);
    if (meaning->least && meaning->most && !is_settled)
        verdict =
            verdict_agree(g_steal_pointer(&verdict), decide_in(question, *meaning, meaning->most));
    return g_steal_pointer(&verdict);
}

Verdict *question_ask(const Question *question, const Claim *claim, const Meaning *meaning) {
    g_autoptr(GError) error = NULL;
    GHashTable *values = question->values;
    g_autofree char *wanted = claim_resolve(claim, question->snapshot->language, values, &error);
    g_autofree char *label =
        wanted && claim->label ? value_resolve(claim->label, values, &error) : NULL;
    return error ? verdict_unknown("%s", error->message)
                 : decide_in_meaning((Question){question->snapshot, claim, values, wanted, label},
                                     meaning);
}

/* Lists in groups, by day or in rows of cards, may be meant as one. */
static Verdict *doubt_sum(const Question *question, const GPtrArray *meanings, Verdict *verdict) {
    const Collection *first = ((const Meaning *)meanings->pdata[0])->collection;
    guint sum = 0;
    for (guint i = 0; first && i < meanings->len; i++) {
        const Collection *list = ((const Meaning *)meanings->pdata[i])->collection;
        sum += list ? list->records->len : 0;
    }
    const Claim *claim = question->claim;
    /* What holds of none or of all in each list holds so of them together. */
    gboolean counts_some =
        claim->kind == CLAIM_SOME && claim->value && !g_str_equal(question->wanted, "0");
    if (meanings->len < 2 || !first || verdict->truth == TRUTH_UNKNOWN ||
        !(counts_some || (claim->kind == CLAIM_COUNT &&
                          question_compare_counts(question, sum, sum) != verdict->truth)))
        return verdict;
    return verdict_doubt(
        verdict, g_strdup_printf("it is ambiguous: %u lists have %u items between them; name one",
                                 meanings->len, sum));
}

/* The one place where a claim is negated. */
Finding *verdict_conclude(Verdict *verdict, gboolean negated) {
    gboolean is_missing_row =
        verdict->truth == TRUTH_UNKNOWN && verdict->lacks_subject && verdict->evidence;
    gboolean holds = !is_missing_row && (verdict->truth == TRUTH_YES) != negated;
    if ((verdict->truth == TRUTH_UNKNOWN && !is_missing_row) || (holds && verdict->caveat))
        return finding_blocked(verdict->truth == TRUTH_UNKNOWN ? verdict->doubt : verdict->caveat);
    Finding *finding = g_new(Finding, 1);
    *finding = (Finding){holds ? OUTCOME_PASS : OUTCOME_FAIL, g_steal_pointer(&verdict->evidence),
                         .read_as = g_steal_pointer(&verdict->basis)};
    if (holds && !negated)
        return finding;
    const char *denial = !negated || is_missing_row ? "" : verdict->is_thing ? "no " : "not ";
    finding->expected = *denial && verdict->opposite ? g_strdup(verdict->opposite)
                                                     : g_strconcat(denial, verdict->subject, NULL);
    /* No quote can show a value that is absent, so the expectation names it. */
    if (holds)
        return finding;
    finding->found = g_steal_pointer(&verdict->found);
    finding->note = is_missing_row ? g_steal_pointer(&verdict->doubt)
                                   : g_strdup_printf("expected %s, found %s", finding->expected,
                                                     finding->found);
    return finding;
}

static Finding *evaluate_claim(const Snapshot *snapshot, const Claim *written, GHashTable *values) {
    if (claim_get_source(written) != SOURCE_PAGE)
        return finding_blocked("only the judge can check this, in a step of expect.yaml");
    if (written->kind == CLAIM_FREE) {
        g_autofree char *why = value_resolve(written->value, NULL, NULL);
        return finding_blocked(why);
    }
    Claim claim = *written;
    claim.region = claim.target ? claim.target->region : claim.region;
    g_autoptr(GError) error = NULL;
    const Value *second = claim.label ? claim.label : claim.later;
    g_autofree char *wanted = claim_resolve(&claim, snapshot->language, values, &error);
    g_autofree char *label = wanted && second ? value_resolve(second, values, &error) : NULL;
    g_autofree char *name = !error && claim.target && claim.target->name
                                ? value_resolve(claim.target->name, values, &error)
                                : NULL;
    g_autoptr(GPtrArray) meanings =
        error ? NULL : region_read(snapshot, claim.region, values, &error);
    const Meaning *first = meanings ? meanings->pdata[0] : NULL;
    gboolean asks_for_region = claim.kind == CLAIM_EXISTS && !name && !claim.target->kind;
    /* Nothing can be said of what a missing dialog or section shows. */
    if (first && !first->least && claim.region->kind < REGION_LIST && !asks_for_region &&
        claim.kind != CLAIM_ELEMENTS)
        region_find(snapshot, claim.region, values, &error);
    if (error) {
        Finding *finding = finding_blocked(error->message);
        finding->lacks_name = error->code == RB_ERROR_MISSING;
        return finding;
    }
    Question question = {snapshot, &claim, values, wanted, label};
    question.meaning = first;
    g_autoptr(Verdict) verdict =
        claim.kind == CLAIM_ELEMENTS ? decide_elements(&question, meanings) : NULL;
    for (guint i = 0; claim.kind != CLAIM_ELEMENTS && i < meanings->len; i++)
        verdict = verdict_agree(g_steal_pointer(&verdict),
                                decide_in_meaning(question, meanings->pdata[i]));
    gboolean is_presence =
        verdict->truth == TRUTH_YES && (claim.kind == CLAIM_SHOWS || claim.kind == CLAIM_EXISTS);
    doubt_sum(&question, meanings, verdict);
    if (verdict->truth == TRUTH_YES)
        verdict_doubt(verdict, doubt_echo(&question));
    verdict->basis = verdict->basis ? verdict->basis : g_strdup(first->basis);
    Finding *finding = verdict_conclude(verdict, claim.negated);
    finding->lacks_name =
        finding->outcome == OUTCOME_BLOCK && (verdict->lacks_subject || verdict->lacks_noun);
    finding->rests_on_nothing =
        finding->outcome == OUTCOME_PASS && !is_presence && question_rests_on_nothing(&question);
    return finding;
}

Finding *finding_join(Finding *so_far, Finding *next) {
    g_autoptr(Finding) all = so_far;
    g_autoptr(Finding) other = next;
    if (!all || outcome_join(all->outcome, other->outcome) != all->outcome)
        return g_steal_pointer(&other);
    all->rests_on_nothing |= other->rests_on_nothing;
    if (all->outcome == OUTCOME_PASS && other->expected) {
        g_autofree char *earlier = all->expected;
        all->expected = g_strjoin(", ", earlier ? earlier : other->expected,
                                  earlier ? other->expected : NULL, NULL);
    }
    if (all->outcome == OUTCOME_PASS && !strstr(all->evidence, other->evidence)) {
        g_autofree char *earlier = all->evidence;
        all->evidence = g_strconcat(earlier, "\n", other->evidence, NULL);
    }
    return g_steal_pointer(&all);
}

/* `Dark mode is enabled` may say that it is ticked. */
static gboolean says_enabled(const Check *check) {
    for (guint i = 0; i < check->claims->len; i++) {
        const Claim *claim = check->claims->pdata[i];
        if (claim->kind == CLAIM_STATE && claim->state == CONTROL_ENABLED && !claim->target->kind)
            return TRUE;
    }
    return FALSE;
}

Finding *check_evaluate(const Snapshot *snapshot, const Check *check, GHashTable *values) {
    Finding *all = NULL;
    for (guint i = 0; i < check->claims->len; i++)
        all = finding_join(all, evaluate_claim(snapshot, check->claims->pdata[i], values));
    gboolean may_mean_more =
        check_is_free(check) || (check->has_bare_names && (all->lacks_name || says_enabled(check)));
    return may_mean_more ? evaluate_freely(snapshot, check, values, all) : all;
}

static gboolean any_claims(const GPtrArray *checks, ClaimKind kind, gboolean or_negated) {
    for (guint i = 0; i < checks->len; i++) {
        const GPtrArray *claims = ((const Check *)checks->pdata[i])->claims;
        for (guint j = 0; j < claims->len; j++) {
            const Claim *claim = claims->pdata[j];
            if (claim->kind == kind && (or_negated || !claim->negated))
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean is_about_health(const Check *check) {
    const Claim *claim = check->claims->pdata[0];
    return check->claims->len == 1 && (claim->kind == CLAIM_STATUS || claim->kind == CLAIM_SIGN_IN);
}

GPtrArray *checks_evaluate(const Snapshot *snapshot, const GPtrArray *checks, GHashTable *values) {
    /* `the status is not 404` must not make an error page good evidence. */
    g_autofree char *ailment =
        snapshot_find_ailment(snapshot, any_claims(checks, CLAIM_STATUS, FALSE),
                              any_claims(checks, CLAIM_SIGN_IN, FALSE));
    GPtrArray *findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    for (guint i = 0; i < checks->len; i++) {
        const Check *check = checks->pdata[i];
        Finding *finding =
            !ailment || is_about_health(check) ? check_evaluate(snapshot, check, values) : NULL;
        if (ailment && !(finding && finding->outcome == OUTCOME_FAIL)) {
            g_clear_pointer(&finding, finding_free);
            finding = finding_blocked(ailment);
        }
        g_ptr_array_add(findings, finding);
    }
    return findings;
}

char *snapshot_to_text(const Snapshot *snapshot) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Title: %s\nAddress: %s\nStatus: %d\n\n%s\n\nControls:\n",
                    snapshot->title, snapshot->url, snapshot->status, snapshot->text->str);
    for (guint i = 0; i < snapshot->nodes->len; i++) {
        const Node *node = snapshot_node(snapshot, i);
        gboolean is_offered = node_has_tag(node, "option") && node->parent->flags & NODE_RENDERED;
        gboolean has_line =
            node_can(node, USE_CLICK) || node_is_field(node) || node_is_of_kind(node, KIND_IMAGE) ||
            node_attribute(node, "aria-expanded") || node_attribute(node, "aria-pressed");
        if (!has_line || !(node_is_present(node) || is_offered))
            continue;
        g_autofree char *line = node_transcript_line(node);
        g_string_append_printf(text, "%s\n", line);
    }
    return g_string_free(text, FALSE);
}

char *checks_transcribe(const Snapshot *snapshot, const GPtrArray *checks) {
    g_autofree char *page = snapshot_to_text(snapshot);
    GString *text = g_string_new(page);
    gboolean asks_for_links = any_claims(checks, CLAIM_LINK, TRUE);
    g_string_append(text, asks_for_links ? "\nLinks:\n" : "");
    for (guint i = 0; asks_for_links && i < snapshot->nodes->len; i++) {
        g_autofree char *line = link_transcript_line(snapshot_node(snapshot, i));
        if (line)
            g_string_append_printf(text, "%s\n", line);
    }
    return g_string_free(text, FALSE);
}
