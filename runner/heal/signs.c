#include "runner/heal/signs.h"

#include "lib/base/text.h"
#include "lib/check/evaluate.h"
#include "lib/page/snapshot/node.h"
#include "lib/page/snapshot/words.h"
#include "runner/memory/holes.h"
#include "runner/memory/words.h"
#include "runner/session/rewrite.h"

#include <string.h>

#define LONGEST_SIGN_CHARACTERS 60
/* A rewording keeps more than this much of the old words, and is not lost among new ones. */
#define NEAR_SHARE 0.5

static gboolean holds(const Snapshot *snapshot, const Check *check, GHashTable *values) {
    g_autoptr(Finding) finding = check_evaluate(snapshot, check, values);
    return finding->outcome == OUTCOME_PASS;
}

static gboolean claim_holds(const Snapshot *snapshot, Claim *claim, GHashTable *values) {
    g_autoptr(GPtrArray) claims = g_ptr_array_new();
    g_ptr_array_add(claims, claim);
    return holds(snapshot, &(Check){(char *)"", claims}, values);
}

/* The same in every run, and no complaint. */
static gboolean is_steady(const char *text, GHashTable *values) {
    g_autofree char *pattern = holes_make(text, values);
    g_autoptr(Words) words = words_new(text);
    g_autoptr(Words) trouble = words_new("error failed invalid wrong denied 错误 失败");
    return words->count && g_str_equal(pattern, text) && !strpbrk(text, "0123456789") &&
           g_utf8_strlen(text, -1) <= LONGEST_SIGN_CHARACTERS && words_overlap(trouble, words) == 0;
}

static gboolean is_in_control(const Node *node) {
    while (node && !(node->flags & NODE_CLICKABLE))
        node = node->parent;
    return node != NULL;
}

static gboolean was_there(const Snapshot *before, const char *text) {
    g_autofree char *folded = text_fold(text);
    return before && words_contain(before->text->str, folded);
}

static gboolean is_rewording(const char *stale, const Words *old, const char *text,
                             const Words *words) {
    Traits gap = words_traits_beyond(old, words) | words_traits_beyond(words, old);
    return words_coverage(old, words) > NEAR_SHARE &&
           words_coverage(words, old) >= NEAR_SHARE / 2 &&
           !(gap & (TRAIT_NEGATES | TRAIT_HARMS | TRAIT_CANCELS)) &&
           !names_are_opposed(stale, text);
}

static char *find_successor(const Snapshot *snapshot, const char *stale, const Snapshot *before,
                            GHashTable *values) {
    g_autoptr(Words) old = words_new(stale);
    char *best = NULL;
    double best_score = 0;
    for (guint i = 0; i < snapshot->nodes->len; i++) {
        const Node *node = snapshot->nodes->pdata[i];
        if (!(node->flags & NODE_VISIBLE) ||
            !(*node->text || node_has_role(node, "status heading")) || is_in_control(node))
            continue;
        g_autofree char *text = *node->text ? text_squeeze(node->text) : node_text(node);
        g_autoptr(Words) words = words_new(text);
        double score = words_similarity(old, words);
        if (score > best_score && is_rewording(stale, old, text, words) &&
            is_steady(text, values) && !was_there(before, text)) {
            g_free(best);
            best = g_steal_pointer(&text);
            best_score = score;
        }
    }
    return best;
}

static const Value *subject_of(const Claim *claim) {
    if (claim->negated)
        return NULL;
    if (claim->kind == CLAIM_EXISTS)
        return claim->target->name;
    gboolean is_text =
        claim->kind == CLAIM_SHOWS || claim->kind == CLAIM_TITLE || claim->kind == CLAIM_ADDRESS;
    return is_text ? claim->value : NULL;
}

static Claim *renew_claim(const Snapshot *snapshot, const Claim *stale, const Snapshot *before,
                          GHashTable *values) {
    const Value *subject = subject_of(stale);
    if (!subject || subject->is_regex || strpbrk(subject->pattern, "{0123456789"))
        return NULL;
    /* If only its region is gone, the text itself still serves. */
    Claim shows = {.kind = CLAIM_SHOWS, .value = (Value *)subject};
    g_autofree char *text = stale->kind == CLAIM_SHOWS && claim_holds(snapshot, &shows, values) &&
                                    !was_there(before, subject->pattern)
                                ? g_strdup(subject->pattern)
                                : find_successor(snapshot, subject->pattern, before, values);
    if (!text)
        return NULL;
    Claim *claim = g_new0(Claim, 1);
    *claim = (Claim){.kind = CLAIM_SHOWS, .value = value_new_literal(text)};
    claim->region = stale->kind == CLAIM_SHOWS && stale->region ? region_copy(stale->region) : NULL;
    if (!claim_holds(snapshot, claim, values))
        g_clear_pointer(&claim->region, region_free);
    return claim;
}

char *sign_renew(const Snapshot *snapshot, const char *sign, const Snapshot *before,
                 GHashTable *values) {
    g_autofree char *ailment = snapshot_diagnose(snapshot);
    g_autoptr(Check) check = ailment ? NULL : check_parse(sign, NULL);
    if (!check)
        return NULL;
    g_autofree char *reworded = g_strdup(sign);
    for (guint i = 0; i < check->claims->len; i++) {
        Claim *stale = check->claims->pdata[i];
        if (claim_holds(snapshot, stale, values))
            continue;
        Claim *fresh = renew_claim(snapshot, stale, before, values);
        if (!fresh)
            return NULL;
        g_autofree char *earlier = reworded;
        reworded = rewrite_quotation(earlier, subject_of(stale), fresh->value);
        claim_free(stale);
        check->claims->pdata[i] = fresh;
    }
    /* The person's own wording is kept if it can be. */
    g_autoptr(Check) theirs = check_parse(reworded, NULL);
    if (theirs && holds(snapshot, theirs, values))
        return g_steal_pointer(&reworded);
    return holds(snapshot, check, values) ? check_format(check, sentence_language(sign)) : NULL;
}
