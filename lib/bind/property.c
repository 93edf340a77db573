/* What a clause says of its subject, be that the page, one row, or every row. */
#include "lib/bind/clause.h"

#include "lib/page/model/widget.h"
#include "lib/page/snapshot/words.h"

Claim *claim_new(ClaimKind kind, const Value *value) {
    Claim *claim = g_new0(Claim, 1);
    claim->kind = kind;
    claim->value = value_copy(value);
    return claim;
}

static Target *target_new(TargetKind kind, const Value *name) {
    Target *target = g_new0(Target, 1);
    target->kind = kind;
    target->name = value_copy(name);
    return target;
}

/* `the Status column`, `the search box`: the word must be right for what the label stands over. */
static void take_role_of_label(Clause *clause, const Part *label) {
    const Node *node = ((const Term *)label->phrase->term)->node;
    for (int step = -1; step <= 1; step += 2) {
        Part *role = clause_find_beside(clause, label, step, SENSE_ROLE);
        TargetKind kind = role ? (TargetKind)role->phrase->detail : KIND_ANY;
        if (role &&
            (kind == KIND_COLUMN ? header_get_collection(node) != NULL
                                 : (kind == KIND_FIELD || kind == KIND_ANY) && node_is_field(node)))
            clause_take_part(clause, role);
    }
}

/* `Tokyo is the selected time zone` */
static gboolean take_selected(Clause *clause) {
    Part *state = clause_find(clause, SENSE_STATE);
    return state && state->phrase->detail == CONTROL_SELECTED && !state->phrase->is_marked &&
           clause_take_part(clause, state);
}

static Claim *take_offer(Clause *clause, Claim *claim, const Term *label) {
    if (!node_has_tag(label->node, "select") || claim->comparison != COMPARE_EQUAL)
        return NULL;
    Claim *offer = claim_new(CLAIM_OFFER, claim->value);
    offer->target = target_new(KIND_FIELD, claim->label);
    clause_take(clause, SENSE_OFFERS);
    return offer;
}

/* In `the transfer from Ben to Eve is late`, "From" goes with Ben, and "To" not with "late". */
static gboolean belongs_to(Clause *clause, const Part *value, const Part *label) {
    const Part *next = label + 1 < clause->parts + clause->count ? label + 1 : NULL;
    guint labels = 0;
    for (guint i = 0; i < clause->count; i++)
        labels += clause->parts[i].phrase->sense == SENSE_LABEL && !clause->parts[i].is_taken;
    if (next && next->touches && next->phrase->sense == SENSE_ROW && value > next)
        return FALSE;
    return labels == 1 || value == next ||
           (next && next->phrase->sense == SENSE_BOUND && value == next + 1);
}

static Claim *take_value(Clause *clause, Claim *claim, Part *label) {
    const Term *term = label->phrase->term;
    Part *value = clause_find(clause, SENSE_VALUE);
    value = value ? value : clause_find(clause, SENSE_COUNT);
    if (!value || ((term->is_of_figure || value->is_owner) &&
                   !words_match("\\d", value->phrase->value->pattern)))
        return NULL;
    if (!belongs_to(clause, value, label) ||
        (label->is_owner && value == label + 1 && !value->follows_verb))
        return NULL;
    /* `there are 2 refunds` does not ask for the amount in the row "Refund". */
    if (value < label && term->record && term->is_main && !label->phrase->is_marked)
        return NULL;
    claim->comparison = clause_take_bound(clause, value);
    const Phrase *contains =
        claim->comparison == COMPARE_EQUAL ? clause_take(clause, SENSE_CONTAINS) : NULL;
    if (contains && (contains->detail || !node_has_tag(term->node, "select")))
        claim->comparison = contains->detail ? (Comparison)contains->detail : COMPARE_CONTAINS;
    gboolean is_choice = FALSE;
    if (!value_fit(clause, claim, clause_take_part(clause, value), &is_choice))
        return NULL;
    /* That it offers the value as a choice bears out a label that was named only in part. */
    if (is_choice)
        label->is_taken = TRUE;
    else
        clause_take_part(clause, label);
    if (clause_find(clause, SENSE_OFFERS))
        return take_offer(clause, claim, term);
    if (is_choice)
        take_selected(clause);
    return claim_copy(claim);
}

Claim *clause_take_labelled(Clause *clause) {
    Part *label = clause_find(clause, SENSE_LABEL);
    if (!label)
        return NULL;
    take_role_of_label(clause, label);
    g_autoptr(Claim) claim = claim_new(CLAIM_LABELLED, NULL);
    claim->label = value_copy(label->phrase->value);
    const Phrase *empty = clause_take(clause, SENSE_EMPTY);
    if (!empty)
        return take_value(clause, claim, label);
    clause_take_part(clause, label);
    claim->comparison = COMPARE_EMPTY;
    claim->negated = empty->is_marked;
    return g_steal_pointer(&claim);
}

/* Whether the words stand in some row of the list as more than this one kind of text: within a
 * longer one, on a button, twice, or as the value of a label. */
static gboolean has_other_use(const Clause *clause, const Term *cell) {
    const GPtrArray *terms = snapshot_get_terms(clause->snapshot);
    const Record *seen = NULL;
    for (guint i = 0; i < terms->len; i++) {
        const Term *term = terms->pdata[i];
        if (!term->record || term->record->collection != cell->record->collection ||
            term->sense == SENSE_LABEL)
            continue;
        gboolean is_like =
            term->sense == SENSE_CELL && (cell->shape ? g_strcmp0(term->shape, cell->shape) == 0
                                                      : g_str_equal(term->key, cell->key));
        const Node *before = node_shell(term->node)->previous_part;
        if (is_like ? seen == term->record || (before && node_ends_with_colon(before))
                    : !cell->shape && words_find(term->folded, cell->folded) != MATCH_NONE)
            return TRUE;
        seen = is_like ? term->record : seen;
    }
    return FALSE;
}

/* `Ada is an admin` names no column. That is safe where the column says what a row is, where the
 * value has a unit of its own, and in a card, which names none either. Under "Invited by" it is
 * not.
 */
Claim *clause_take_cell(Clause *clause, gboolean in_row) {
    Part *part = clause_find(clause, SENSE_CELL);
    const Term *cell = part ? part->phrase->term : NULL;
    if (!cell || in_row != (cell->record != NULL))
        return NULL;
    /* A row's own name is no property of another row. */
    for (const Part *row = clause->parts;
         cell->is_main && !cell->shape && row < clause->parts + clause->count; row++)
        if (row->phrase->sense == SENSE_ROW || row->phrase->sense == SENSE_NTH ||
            row->phrase->sense == SENSE_EVERY)
            return NULL;
    Claim *claim = claim_new(cell->label ? CLAIM_LABELLED : CLAIM_SHOWS,
                             clause_take_part(clause, part)->value);
    claim->label = cell->label ? value_new_literal(cell->label) : NULL;
    claim->comparison =
        cell->shape && cell->label ? clause_take_bound(clause, part) : COMPARE_EQUAL;
    gboolean is_sure = node_has_tag(cell->node, "option") ? take_selected(clause)
                       : cell->label && !cell->shape      ? title_classifies(cell->label)
                                                          : !has_other_use(clause, cell);
    if (!is_sure || (cell->shape && cell->label && !words_match("[\\pL\\p{Sc}]", cell->shape)))
        clause_guess(clause);
    if (!cell->shape)
        clause_take(clause, SENSE_KIND);
    return claim;
}

Claim *clause_take_state(Clause *clause, const Node *node) {
    gboolean is_tickable = !node || node_is_tickable(node);
    const Phrase *state = clause_take(clause, SENSE_STATE);
    state = state || !is_tickable ? state : clause_take(clause, SENSE_SWITCHED);
    if (!state || (state->detail == CONTROL_CHECKED && !is_tickable))
        return NULL;
    Claim *claim = claim_new(CLAIM_STATE, NULL);
    claim->state = (ControlState)state->detail;
    claim->negated = state->is_marked;
    if (claim->state == CONTROL_SELECTED && node && node_attribute(node, "aria-pressed"))
        claim->state = CONTROL_PRESSED;
    return claim;
}

static TargetKind find_kind(const Node *node) {
    TargetKind kind = KIND_IMAGE;
    for (TargetKind each = KIND_IMAGE; each > KIND_ANY; each--)
        kind = node_is_of_kind(node, each) ? each : kind;
    return kind == KIND_IMAGE ? KIND_ANY : kind;
}

Claim *clause_take_control(Clause *clause) {
    Part *part = clause_find(clause, SENSE_CONTROL);
    if (!part)
        return NULL;
    const Node *node = ((const Term *)part->phrase->term)->node;
    Part *role = clause_find(clause, SENSE_ROLE);
    TargetKind said = role ? (TargetKind)role->phrase->detail : KIND_ANY;
    gboolean fits = role && (said ? node_is_of_kind(node, said)
                                  : node_is_tickable(node) || node_is_field(node));
    clause_take_part(clause, fits ? role : NULL);
    gboolean has_state = clause_find(clause, SENSE_STATE) || clause_find(clause, SENSE_SWITCHED);
    Claim *claim = has_state ? clause_take_state(clause, node) : claim_new(CLAIM_EXISTS, NULL);
    /* `the chart shows the last 30 days` does not ask whether there is such a button.
     * And where the button that is asked for is missing, one of a like name is no cure. */
    if (!claim || (!has_state && (!fits || part->phrase->rank >= RANK_GUESS))) {
        claim_free(claim);
        return NULL;
    }
    /* `the member is active` is not about the link "Members". */
    if (!fits && !part->phrase->is_marked)
        clause_guess(clause);
    claim->target = target_new(node_is_of_kind(node, said) && said ? said : find_kind(node),
                               clause_take_part(clause, part)->value);
    return claim;
}
