/* Claims about controls and other elements. */
#include "lib/check/verdict.h"
#include "lib/language/names.h"
#include "lib/language/sentence.h"
#include "lib/page/model/validity.h"
#include "lib/page/query/find.h"
#include "lib/page/query/selection.h"

static Verdict *decide_state(const Question *question, const Node *node) {
    const Claim *claim = question->claim;
    if (claim->state == CONTROL_CHECKED && !node_is_tickable(node) && !claim->target->name) {
        const Node *box = node_find_below(node, node_is_tickable);
        node = box ? box : node;
    }
    const char *word = state_names[claim->state];
    Support support = node_weigh_state(node, claim->state);
    Truth truth = support_truth(support);
    g_autoptr(GPtrArray) remarks =
        claim->state == CONTROL_INVALID ? field_find_remarks(node) : place_new(NULL);
    g_autofree char *line = node_transcript_line(node), *words = place_lines(remarks);
    if (truth != TRUTH_UNKNOWN)
        return verdict_new(truth, g_strconcat(line, *words ? "\n" : "", words, NULL),
                           g_strdup(word),
                           g_strconcat(truth == TRUTH_YES ? "" : "not ", word, NULL));
    g_autofree char *name = node_describe(question->snapshot, node),
                    *why = support_explain(support);
    gboolean has_evidence = support.pro || support.con || node->flags & NODE_MIXED;
    return verdict_unknown("%s does not say whether it is %s%s%s", name, word,
                           has_evidence ? ": " : "", has_evidence ? why : "");
}

Verdict *decide_content(const Question *question, const Node *node) {
    if (node_is_of_kind(node, KIND_FIELD))
        return decide_field(question, node);
    if (node_find_below(node, node_is_field))
        return verdict_unknown("it holds a field, whose value is no part of its text; name that");
    g_autoptr(GPtrArray) own = place_new(node);
    g_autofree char *text = node_text(node);
    return verdict_compare(question, text, quote_place(own));
}

Verdict *decide_elements(const Question *question, const GPtrArray *meanings) {
    const Meaning *first = meanings->pdata[0];
    if (first->truth == TRUTH_UNKNOWN)
        return verdict_unknown("%s", first->doubt);
    g_autoptr(GPtrArray) all = place_new(NULL);
    for (guint i = 0; first->least && i < meanings->len; i++)
        g_ptr_array_extend(all, ((const Meaning *)meanings->pdata[i])->least, NULL, NULL);
    g_autofree char *count = g_strdup_printf("%u", all->len);
    Verdict *verdict = verdict_compare(question, count, quote_place(all->len ? all : first->scope));
    gboolean is_enough = question_compare_counts(question, all->len, G_MAXINT) != TRUTH_UNKNOWN;
    return verdict_doubt(verdict, is_enough ? NULL : doubt_loading(question));
}

Verdict *decide_element(const Question *question, const Node *node) {
    if (question->claim->kind == CLAIM_FIELD)
        return decide_content(question, node);
    if (question->claim->kind == CLAIM_LINK)
        return decide_link(question, node);
    if (question->claim->kind == CLAIM_OFFER)
        return decide_offer(question, node);
    if (question->claim->kind == CLAIM_ERROR)
        return decide_error(question, node);
    if (question->claim->kind == CLAIM_STATE)
        return decide_state(question, node);
    g_autofree char *hint = node_placeholder(node);
    return *hint ? verdict_compare(question, hint, node_transcript_line(node))
                 : verdict_unknown("the field has no text that is marked as its placeholder");
}

static Verdict *judge_presence(const Question *question, const Node *node) {
    const Target *target = question->claim->target;
    char *name = target_format(target, LANGUAGE_ENGLISH);
    if (node) {
        gboolean has_line = node_can(node, USE_CLICK) || node_is_of_kind(node, KIND_IMAGE);
        g_autoptr(GPtrArray) own = place_new(node);
        Verdict *verdict =
            verdict_new(TRUTH_YES, has_line ? node_transcript_line(node) : quote_place(own), name,
                        g_strdup(name));
        verdict->opposite = "none";
        return verdict;
    }
    gboolean is_listed = question_is_about_list(question);
    char *doubt = doubt_loading(question);
    if (!doubt && (target->kind == KIND_LINK || (!target->kind && is_listed)))
        doubt = doubt_paging(question);
    if (!doubt && (target->kind == KIND_COLUMN || is_listed))
        doubt = doubt_columns(question);
    return verdict_doubt(
        verdict_new(TRUTH_NO, quote_place(question_place(question)), name, g_strdup("none")),
        doubt);
}

static Verdict *doubt_kind(const Target *target, const Node *namesake) {
    g_autofree char *name = target_format(target, LANGUAGE_ENGLISH);
    g_autofree char *other = node_describe(namesake->snapshot, namesake);
    return verdict_unknown("%s may be %s, though nothing marks it as one", other, name);
}

Verdict *decide_existence(const Question *question) {
    const Meaning *meaning = question->meaning;
    const Target *target = question->claim->target;
    if (!target->name && !target->kind)
        return meaning->truth == TRUTH_UNKNOWN
                   ? verdict_unknown("%s", meaning->doubt)
                   : judge_presence(question, meaning->least ? meaning->least->pdata[0] : NULL);
    if (!meaning->least && meaning->truth == TRUTH_NO)
        return judge_presence(question, NULL);
    g_autoptr(GError) error = NULL;
    /* The titles over a list may not have been recognised as its header. */
    gboolean lacks_header = target->kind == KIND_COLUMN && meaning->collection &&
                            meaning->collection->headers->len == 0;
    Selection selection = target_select(lacks_header ? meaning->scope : question_place(question),
                                        target, question->values, &error);
    if (error)
        return verdict_unknown("%s", error->message);
    if (!meaning->least && (selection.sure || meaning->most))
        return verdict_unknown("%s", meaning->doubt);
    if (lacks_header && selection.sure)
        selection = (Selection){NULL, selection.sure};
    if (selection.sure || !selection.maybe)
        return judge_presence(question, selection.sure);
    return doubt_kind(target, selection.maybe);
}

/* So many are there if no further one is. */
Verdict *decide_tally(const Question *question) {
    const Place *place = question->meaning->least;
    Target next = *question->claim->target;
    g_autoptr(GPtrArray) nodes =
        place ? target_find_all_in(place, &next, USE_READ, question->values, NULL) : NULL;
    guint count = nodes ? nodes->len : 0;
    next.ordinal = (int)count + 1;
    Question about_next = *question;
    about_next.claim = &(Claim){CLAIM_EXISTS, .region = next.region, .target = &next};
    g_autoptr(Verdict) further = decide_existence(&about_next);
    g_autofree char *text = g_strdup_printf("%u", count);
    Verdict *verdict = verdict_compare(question, text, quote_place(question_place(question)));
    gboolean is_enough = question_compare_counts(question, count, G_MAXINT) != TRUTH_UNKNOWN;
    return verdict_doubt(verdict, is_enough ? NULL : g_strdup(further->doubt));
}

Verdict *decide_target(const Question *question) {
    const Claim *claim = question->claim;
    const Place *place = question->meaning->least;
    if (!place)
        return decide_missing_row(question);
    Target target = *claim->target;
    gboolean is_own_element = !target.name && !target.kind && region_is_element(target.region);
    gboolean is_of_field = claim->kind == CLAIM_FIELD || claim->kind == CLAIM_PLACEHOLDER ||
                           claim->kind == CLAIM_OFFER;
    if (is_of_field && !is_own_element)
        target.kind = KIND_FIELD;
    Use use = claim->kind == CLAIM_STATE && claim->state == CONTROL_CHECKED ? USE_TICK : USE_READ;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) nodes = target_find_all_in(place, &target, use, question->values, &error);
    if (!nodes)
        return verdict_unknown("%s", error->message);
    Verdict *verdict = NULL;
    for (guint i = 0; i < nodes->len; i++)
        verdict = verdict_agree(verdict, decide_element(question, nodes->pdata[i]));
    if (!verdict && claim->kind == CLAIM_FIELD)
        verdict = decide_group_of_choices(question);
    const Node *maybe =
        verdict ? NULL : target_select(place, &target, question->values, NULL).maybe;
    if (maybe) {
        verdict = doubt_kind(&target, maybe);
        verdict->lacks_subject = TRUE;
    }
    if (!verdict) {
        target_find(question->snapshot, &target, use, question->values, &error);
        verdict = verdict_unknown("%s", error ? error->message
                                              : "it is not in each meaning of its region");
        verdict->lacks_subject = TRUE;
    }
    /* A field that a failed request did not fill is empty, and differs from any value. */
    if (claim->kind == CLAIM_FIELD &&
        (verdict->truth == TRUTH_NO || claim->comparison == COMPARE_EMPTY))
        verdict->caveat = doubt_loading(question);
    return verdict;
}
