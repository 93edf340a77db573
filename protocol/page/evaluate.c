#include "protocol/page/evaluate.h"

#include "protocol/base/error.h"
#include "protocol/page/absence.h"
#include "protocol/page/claim.h"
#include "protocol/page/collection.h"
#include "protocol/page/compare.h"
#include "protocol/page/find.h"
#include "protocol/page/health.h"
#include "protocol/page/naming.h"
#include "protocol/sentence/sentence.h"

void finding_free(Finding *finding) {
    g_free(finding->evidence);
    g_free(finding->note);
    g_free(finding->expected);
    g_free(finding->found);
    g_free(finding);
}

/* An absent list, table or row counts as zero, and so does whatever would lie in it. */
static gboolean counts_as_zero(const Question *question, const Region *region) {
    if (!region || region->kind < REGION_LIST)
        return FALSE;
    g_autoptr(GPtrArray) outer =
        region_find_places(question->snapshot, region->within, question->values, NULL);
    return (outer && outer->len > 0) || counts_as_zero(question, region->within);
}

static gboolean names_resolve(const Region *region, GHashTable *values, GError **error) {
    for (; region; region = region->within) {
        g_autofree char *name = region->name ? value_resolve(region->name, values, error) : NULL;
        if (region->name && !name)
            return FALSE;
    }
    return TRUE;
}

static char *doubt_absence(const Question *question, const Region *region) {
    for (; region; region = region->within) {
        if (!region->name || (region->kind != REGION_LIST && region->kind != REGION_TABLE))
            continue;
        const Snapshot *snapshot = question->snapshot;
        g_autoptr(GPtrArray) found = region_find_places(snapshot, region, question->values, NULL);
        g_autoptr(GPtrArray) around =
            region_find_place(snapshot, region->within, question->values, NULL);
        g_autofree char *name = value_resolve(region->name, question->values, NULL);
        if (found && found->len == 0 && around)
            return place_doubt_absent_list(around, name);
    }
    return NULL;
}

static Finding *decide_without_region(const Question *question, const Region *region) {
    g_autofree char *doubt = doubt_absence(question, region);
    if (doubt)
        return finding_blocked("%s", doubt);
    const Target *target = question->claim->target;
    gboolean asks_for_region =
        question->claim->kind == CLAIM_EXISTS && !target->name && !target->kind;
    if (asks_for_region || counts_as_zero(question, region))
        return claim_decide(question, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) none =
        region_find_place(question->snapshot, region, question->values, &error);
    Finding *finding = finding_blocked("%s", error->message);
    finding->subject_absent = TRUE;
    return finding;
}

/* A comment may or may not include its replies, and a card may be more than the line with the text.
 */
static void add_other_readings(const Claim *claim, GPtrArray *places) {
    for (guint i = places->len; i-- > 0;) {
        Place *place = places->pdata[i];
        const Node *row = place->pdata[0];
        const Node *card = claim->region->is_card ? row_find_card(row) : NULL;
        Place *own = claim->kind == CLAIM_SHOWS ? row_own_parts(row) : NULL;
        if (own)
            g_ptr_array_add(places, own);
        /* A card's own head is only a part of it. */
        if (card && card->text_start == row->text_start && node_find_below(row, node_is_heading))
            place->pdata[0] = (gpointer)card;
        else if (card)
            g_ptr_array_add(places, place_new(card));
    }
}

static Finding *evaluate_claim(const Snapshot *snapshot, const Claim *written, GHashTable *values) {
    Claim claim = *written;
    claim.region = claim.target ? claim.target->region : claim.region;
    g_autoptr(GError) error = NULL;
    g_autofree char *wanted = claim_resolve(&claim, snapshot->language, values, &error);
    g_autofree char *name = wanted && claim.target && claim.target->name
                                ? value_resolve(claim.target->name, values, &error)
                                : NULL;
    if (error || !names_resolve(claim.region, values, &error))
        return finding_blocked("%s", error->message);
    Question question = {snapshot, &claim, values, wanted};
    g_autoptr(GPtrArray) places = region_find_places(snapshot, claim.region, values, &error);
    if (g_error_matches(error, RB_ERROR, RB_ERROR_AMBIGUOUS))
        return finding_blocked("%s", error->message);
    if (!places || places->len == 0)
        return decide_without_region(&question, claim.region);
    if (claim.region && claim.region->kind == REGION_ROW && claim.region->name)
        add_other_readings(&claim, places);
    Finding *finding = NULL;
    for (guint i = 0; i < places->len; i++)
        finding = finding_agree(finding, claim_decide(&question, places->pdata[i]));
    return finding;
}

Finding *check_evaluate(const Snapshot *snapshot, const Check *check, GHashTable *values) {
    Finding *all = NULL;
    for (guint i = 0; i < check->claims->len; i++) {
        g_autoptr(Finding) next = evaluate_claim(snapshot, check->claims->pdata[i], values);
        if (!all || outcome_join(all->outcome, next->outcome) != all->outcome) {
            g_clear_pointer(&all, finding_free);
            all = g_steal_pointer(&next);
        } else if (all->outcome == OUTCOME_PASS && !strstr(all->evidence, next->evidence)) {
            g_autofree char *earlier = all->evidence;
            all->evidence = g_strconcat(earlier, "\n", next->evidence, NULL);
        }
    }
    return all;
}

static gboolean any_claims(const GPtrArray *checks, ClaimKind kind) {
    for (guint i = 0; i < checks->len; i++) {
        const GPtrArray *claims = ((const Check *)checks->pdata[i])->claims;
        for (guint j = 0; j < claims->len; j++) {
            const Claim *claim = claims->pdata[j];
            /* `the status is not 404` must not make an error page good evidence. */
            if (claim->kind == kind && !claim->negated)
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
    g_autofree char *ailment = snapshot_find_ailment(snapshot, any_claims(checks, CLAIM_STATUS),
                                                     any_claims(checks, CLAIM_SIGN_IN));
    GPtrArray *findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    for (guint i = 0; i < checks->len; i++) {
        const Check *check = checks->pdata[i];
        Finding *finding =
            !ailment || is_about_health(check) ? check_evaluate(snapshot, check, values) : NULL;
        if (ailment && !(finding && finding->outcome == OUTCOME_FAIL)) {
            g_clear_pointer(&finding, finding_free);
            finding = finding_blocked("%s", ailment);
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
        if (!has_line || !(node->flags & (NODE_VISIBLE | NODE_FRONTED) || is_offered))
            continue;
        g_autofree char *line = node_transcript_line(node);
        g_string_append_printf(text, "%s\n", line);
    }
    return g_string_free(text, FALSE);
}
