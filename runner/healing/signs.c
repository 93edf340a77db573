#include "runner/healing/signs.h"

#include "protocol/base/text.h"
#include "protocol/page/evaluate.h"
#include "runner/healing/holes.h"
#include "runner/healing/rewrite.h"
#include "runner/memory/words.h"

#include <string.h>

#define LONGEST_SIGN_CHARACTERS 60
#define RELATED_TEXTS 0.3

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
static gboolean is_steady(const char *text, const Words *old, GHashTable *values) {
    g_autofree char *pattern = holes_make(text, values);
    g_autoptr(Words) words = words_new(text);
    g_autoptr(Words) trouble = words_new("error failed invalid wrong denied 错误 失败");
    return words->count && g_str_equal(pattern, text) && !strpbrk(text, "0123456789") &&
           g_utf8_strlen(text, -1) <= LONGEST_SIGN_CHARACTERS &&
           !(words_traits_beyond(words, old) & TRAIT_NEGATES) && words_overlap(trouble, words) == 0;
}

/* How much a node is made for telling where one is, or what just happened; 0 for any text. */
static double prominence(const Node *node, gboolean has_moved) {
    if (g_str_equal(node->role, "status"))
        return RELATED_TEXTS + 0.02;
    if (!g_str_equal(node->role, "heading"))
        return 0;
    return has_moved ? RELATED_TEXTS + (g_str_equal(node->tag, "h1") ? 0.01 : 0) : 0.01;
}

static gboolean is_in_control(const Node *node) {
    while (node && !(node->flags & NODE_CLICKABLE))
        node = node->parent;
    return node != NULL;
}

static char *find_successor(const Snapshot *snapshot, const char *stale, gboolean has_moved,
                            GHashTable *values) {
    g_autoptr(Words) old = words_new(stale);
    char *best = NULL;
    double best_score = RELATED_TEXTS - 0.001;
    for (guint i = 0; i < snapshot->nodes->len; i++) {
        const Node *node = snapshot->nodes->pdata[i];
        double score = prominence(node, has_moved);
        /* A button is there before the step as well as after it. */
        if (!(node->flags & NODE_VISIBLE) || (!*node->text && score == 0) || is_in_control(node))
            continue;
        g_autofree char *text = *node->text ? text_squeeze(node->text) : node_text(node);
        g_autoptr(Words) words = words_new(text);
        /* On the same page, "Tasks" was there before "Task added" was. */
        if (has_moved || words_coverage(old, words) > 0.5)
            score += words_similarity(old, words);
        if (score > best_score && is_steady(text, old, values)) {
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

static Claim *renew_claim(const Snapshot *snapshot, const Claim *stale, gboolean has_moved,
                          GHashTable *values) {
    const Value *subject = subject_of(stale);
    if (!subject || strpbrk(subject->pattern, "{0123456789"))
        return NULL;
    /* If only its region is gone, the text itself still serves. */
    Claim shows = {.kind = CLAIM_SHOWS, .value = (Value *)subject};
    g_autofree char *text = stale->kind == CLAIM_SHOWS && claim_holds(snapshot, &shows, values)
                                ? g_strdup(subject->pattern)
                                : find_successor(snapshot, subject->pattern, has_moved, values);
    if (!text)
        return NULL;
    Claim *claim = g_new0(Claim, 1);
    *claim = (Claim){.kind = CLAIM_SHOWS, .value = value_new_literal(text)};
    claim->region = stale->kind == CLAIM_SHOWS && stale->region ? region_copy(stale->region) : NULL;
    if (!claim_holds(snapshot, claim, values))
        g_clear_pointer(&claim->region, region_free);
    return claim;
}

char *sign_renew(const Snapshot *snapshot, const char *sign, gboolean has_moved,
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
        Claim *fresh = renew_claim(snapshot, stale, has_moved, values);
        if (!fresh)
            return NULL;
        g_autofree char *before = reworded;
        reworded = rewrite_quotation(before, subject_of(stale), fresh->value);
        claim_free(stale);
        check->claims->pdata[i] = fresh;
    }
    /* The person's own wording is kept if it can be. */
    g_autoptr(Check) theirs = check_parse(reworded, NULL);
    if (theirs && holds(snapshot, theirs, values))
        return g_steal_pointer(&reworded);
    return holds(snapshot, check, values) ? check_format(check, sentence_language(sign)) : NULL;
}
