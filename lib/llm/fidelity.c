#include "lib/llm/fidelity.h"

#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/language/sentence.h"
#include "lib/llm/wording.h"

static gboolean holds(const GPtrArray *texts, const char *text) {
    return g_ptr_array_find_with_equal_func((GPtrArray *)texts, text, g_str_equal, NULL);
}

static gboolean has_value(const Wording *wording, const char *value) {
    return holds(wording->values, value) || holds(wording->numerals, value);
}

static gboolean check_all_used(const GPtrArray *values, const Wording *restated, GError **error) {
    for (guint i = 0; i < values->len; i++)
        if (!has_value(restated, values->pdata[i]))
            return rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "it leaves out \"%s\"",
                           (char *)values->pdata[i]);
    return TRUE;
}

/* Fills `borrowed` with the restatement's values that were plain words in the sentence. */
static gboolean check_none_added(const Wording *said, const Wording *restated, GPtrArray *borrowed,
                                 GError **error) {
    for (guint i = 0; i < restated->values->len; i++) {
        char *value = restated->values->pdata[i];
        /* "Empty" is restated as 0, and weighed as a negation. */
        if (has_value(said, value) || g_str_equal(value, "0"))
            continue;
        if (!phrase_is_in(said->plain, value))
            return rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "it adds \"%s\"", value);
        g_ptr_array_add(borrowed, value);
    }
    return TRUE;
}

static guint count_negations(const Wording *wording) {
    return wording_count_cue(wording, "not") + has_value(wording, "0");
}

static const char *const senses[] = {"more",    "less",     "starts",  "ends",     "enabled",
                                     "checked", "selected", "pressed", "expanded", NULL};

static gboolean has_sense(const Wording *wording) {
    for (const char *const *cue = senses; *cue; cue++)
        if (wording_count_cue(wording, *cue))
            return TRUE;
    return count_negations(wording) > 0;
}

static gboolean same_sense(const Wording *said, const Wording *restated, guint claims) {
    for (const char *const *cue = senses; *cue; cue++)
        if (!wording_count_cue(said, *cue) != !wording_count_cue(restated, *cue))
            return FALSE;
    /* One "neither" may negate several claims. */
    return claims == 1 ? count_negations(said) % 2 == count_negations(restated) % 2
                       : !count_negations(said) == !count_negations(restated);
}

static gboolean same_order(const Wording *said, const Wording *restated, gboolean reversed) {
    guint next = 0, count = said->values->len;
    for (guint i = 0; i < restated->values->len && next < count; i++)
        next += g_str_equal(restated->values->pdata[i],
                            said->values->pdata[reversed ? count - 1 - next : next]);
    return next == count;
}

/* Cues that a kind of claim spells in its own way. */
static gboolean is_implied(const char *cue, const Claim *claim, const Wording *said) {
    if (g_str_equal(cue, "contains"))
        return claim->kind == CLAIM_SHOWS || claim->kind == CLAIM_COUNT ||
               claim->kind == CLAIM_EXISTS;
    if (g_str_equal(cue, "named"))
        return claim->kind != CLAIM_SHOWS;
    if (g_str_equal(cue, "list") || g_str_equal(cue, "empty"))
        return claim->kind == CLAIM_COUNT;
    if (g_str_equal(cue, "row"))
        return claim->kind == CLAIM_COUNT && !wording_count_cue(said, "row");
    if (g_str_equal(cue, "before") || g_str_equal(cue, "after"))
        return claim->kind == CLAIM_ORDER &&
               wording_count_cue(said, "before") + wording_count_cue(said, "after") == 1;
    return g_str_equal(cue, "not") || g_str_equal(cue, "and");
}

static gboolean cues_within(const Wording *some, const Wording *all, const Claim *claim,
                            const Wording *said) {
    for (guint i = 0; i < some->cues->len; i++)
        if (!is_implied(some->cues->pdata[i], claim, said) &&
            !holds(all->cues, some->cues->pdata[i]))
            return FALSE;
    return TRUE;
}

static gboolean is_folded(const Value *value, const char *text) {
    g_autofree char *folded = value ? text_fold(value->pattern) : NULL;
    return g_strcmp0(folded, text) == 0;
}

/* Plain words may name what is looked at, but not what is looked for: the page that shows
 * "errors" may be saying "0 errors". */
static gboolean only_names(const GPtrArray *borrowed, const Claim *claim) {
    for (guint i = 0; i < borrowed->len; i++)
        if (!(claim->kind == CLAIM_LABELLED && is_folded(claim->label, borrowed->pdata[i])) &&
            !(claim->target && is_folded(claim->target->name, borrowed->pdata[i])))
            return FALSE;
    return TRUE;
}

static gboolean words_within(const Wording *some, const Wording *all) {
    for (guint i = 0; i < some->words->len; i++)
        if (!word_is_in(all->plain, some->words->pdata[i]))
            return FALSE;
    return TRUE;
}

/* Several claims could share out negations and places in more than one way, unless they are a
 * plain list of things shown. */
static gboolean has_one_reading(const Wording *said, const Check *check) {
    guint joints = wording_count_cue(said, "and");
    if (check->claims->len == 1)
        return joints == 0 || said->values->len + said->numerals->len < 2;
    for (guint i = 0; i < check->claims->len; i++) {
        const Claim *claim = check->claims->pdata[i];
        if (claim->kind != CLAIM_SHOWS || claim->negated || claim->region)
            return FALSE;
    }
    return joints + 1 >= check->claims->len;
}

/* Forms that hold too easily to stand for words that were passed over: `the list shows 3` for
 * three items, `"Cart" is not "Milk"` for a cart that lacks it. */
static gboolean is_lax(const Claim *claim) {
    if (claim->kind == CLAIM_SHOWS)
        return claim->value->is_number;
    return claim->negated && claim->value && claim->comparison == COMPARE_EQUAL;
}

/* The parser lets one noun stand for "items" unchecked; any other word could hide there too. */
static gboolean has_only_a_noun_left(const Wording *said) {
    return said->words->len == 0 ||
           (said->words->len == 1 && g_str_has_suffix(said->words->pdata[0], "s"));
}

static gboolean is_exact(const Wording *said, const Wording *restated, const Check *check,
                         const GPtrArray *borrowed) {
    const Claim *claim = check->claims->pdata[0];
    gboolean reversed = claim->kind == CLAIM_ORDER && wording_count_cue(said, "after");
    return !is_lax(claim) && has_only_a_noun_left(said) && has_one_reading(said, check) &&
           same_order(said, restated, reversed) &&
           restated->values->len <= said->values->len + said->numerals->len + borrowed->len +
                                        (claim->kind == CLAIM_COUNT) &&
           only_names(borrowed, claim) && words_within(said, restated) &&
           words_within(restated, said) && cues_within(said, restated, claim, said) &&
           cues_within(restated, said, claim, said);
}

Fidelity fidelity_of(const char *sentence, const Check *restatement, GError **error) {
    g_autofree char *exact_form = check_format(restatement, LANGUAGE_ENGLISH);
    g_autoptr(Wording) restated = wording_read(exact_form, NULL, error);
    g_autoptr(Wording) whole = restated ? wording_read(sentence, NULL, error) : NULL;
    g_autoptr(GPtrArray) borrowed = g_ptr_array_new();
    if (!whole || !check_all_used(whole->values, restated, error) ||
        !check_none_added(whole, restated, borrowed, error))
        return FIDELITY_BROKEN;
    g_autoptr(Wording) said = wording_read(sentence, borrowed, NULL);
    if (!check_all_used(said->numerals, restated, error))
        return FIDELITY_BROKEN;
    if (same_sense(said, restated, restatement->claims->len)) {
        /* A name must not swallow a negation or a comparison. */
        gboolean swallows = !same_sense(whole, said, 1);
        return !swallows && is_exact(said, restated, restatement, borrowed) ? FIDELITY_EXACT
                                                                            : FIDELITY_PLAUSIBLE;
    }
    /* A word that is not in the table may be the negation. */
    if (!has_sense(said) && said->words->len > 0)
        return FIDELITY_PLAUSIBLE;
    rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "it changes a negation, a comparison or a state");
    return FIDELITY_BROKEN;
}
