/* Claims about the value of a label or a field. */
#include "lib/check/compare.h"
#include "lib/check/verdict.h"
#include "lib/page/model/caption.h"
#include "lib/page/model/pairs.h"
#include "lib/page/query/find.h"

gboolean some_run_fits(const Question *question, const char *runs) {
    g_auto(GStrv) parts = g_strsplit_set(runs, "\t\n", -1);
    for (char **part = parts; *part; part++) {
        g_autofree char *doubt = NULL;
        if (claim_compare(question->claim, question->wanted, *part, question->snapshot->language,
                          &doubt) == TRUTH_YES)
            return TRUE;
    }
    return FALSE;
}

static Verdict *doubt_part(const Question *question, Verdict *verdict, const char *value) {
    return verdict_doubt(verdict, g_strdup_printf("\"%s\" is only one part of the value \"%s\"",
                                                  question->wanted, value));
}

Verdict *decide_field(const Question *question, const Node *field) {
    Comparison comparison = question->claim->comparison;
    g_autofree char *value = node_field_value(field);
    gboolean conceals = *value && word_is_among(node_attribute(field, "type"), "password");
    if (conceals && comparison != COMPARE_EMPTY)
        return verdict_unknown("a password field is only checked for being empty");
    gboolean only_prompts = comparison == COMPARE_EMPTY && node_field_shows_prompt(field);
    Verdict *verdict = verdict_compare(question,
                                       conceals       ? "••••"
                                       : only_prompts ? ""
                                                      : value,
                                       node_transcript_line(field));
    /* Whether it holds those words or nothing, it does not hold others. */
    g_autoptr(Verdict) if_empty = verdict_compare(question, "", NULL);
    const char *doubt = node_field_doubt(field);
    if (doubt && !*value)
        return verdict_doubt(verdict, g_strdup(doubt));
    if (doubt && !only_prompts && if_empty->truth != verdict->truth)
        return verdict_doubt(verdict,
                             g_strconcat("the field shows \"", value, "\", but ", doubt, NULL));
    gboolean is_part = comparison == COMPARE_EQUAL && verdict->truth == TRUTH_NO &&
                       node_field_has_among_several(field, question->wanted);
    return is_part ? doubt_part(question, verdict, value) : verdict;
}

/* A choice's label may go on with a badge or with a line that explains it. */
static Verdict *reconsider_choice(const Question *question, Verdict *verdict, const Pair *pair) {
    g_autofree char *name = name_normalize(question->wanted);
    const Node *label = node_find_label(pair->chosen);
    g_autofree char *runs = node_lines(label ? label : pair->chosen);
    g_autofree char *title = g_strndup(runs, strcspn(runs, "\n"));
    if (*name && name_is(title, name))
        verdict->truth = TRUTH_YES;
    else if (some_run_fits(question, runs))
        doubt_part(question, verdict, pair->value);
    return verdict;
}

static Verdict *decide_pair(const Question *question, const Pair *pair) {
    if (pair->kind == PAIR_OFFER)
        return verdict_unknown("the label stands over choices that give no one value; say which is "
                               "checked, pressed or selected");
    if (pair->kind == PAIR_SYMBOL)
        return verdict_unknown(
            "the value is drawn, not written out: an icon, a switch, a bar or raised digits");
    if (pair->field)
        return decide_field(question, pair->field);
    Verdict *verdict = verdict_compare(question, pair->value, g_strdup(pair->quote));
    if (pair->chosen && verdict->truth == TRUTH_NO && question->claim->comparison == COMPARE_EQUAL)
        return reconsider_choice(question, verdict, pair);
    gboolean is_part = verdict->truth == TRUTH_NO && question->claim->comparison == COMPARE_EQUAL &&
                       some_run_fits(question, pair->runs);
    return is_part ? doubt_part(question, verdict, pair->value) : verdict;
}

static Verdict *decide_named(const Question *question, const Named *named) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) nodes = place_select(question->meaning->least, named->css, &error);
    if (!nodes)
        return verdict_unknown("%s", error->message);
    Verdict *verdict = NULL;
    for (guint i = 0; i < nodes->len; i++)
        verdict = verdict_agree(verdict, decide_content(question, nodes->pdata[i]));
    return verdict ? verdict_doubt(verdict, doubt_loading(question))
                   : verdict_unknown("the selector of \"%s\" matches nothing", question->label);
}

Verdict *decide_labelled(const Question *question) {
    if (!question->meaning->least)
        return decide_missing_row(question);
    if (names_find(question->label))
        return decide_named(question, names_find(question->label));
    g_autoptr(GPtrArray) pairs = pairs_find(question->meaning->least, question->label);
    const Pair *sure = pairs_get_sure(pairs);
    Verdict *verdict = NULL;
    for (guint i = 0; i < pairs->len; i++)
        verdict = verdict_agree(verdict, decide_pair(question, pairs->pdata[i]));
    if (!verdict) {
        verdict = verdict_unknown("there is no label \"%s\" with a value", question->label);
        verdict->lacks_subject = TRUE;
        return verdict_doubt(verdict, doubt_loading(question));
    }
    const Pair *pair = sure ? sure : pairs->pdata[0];
    g_autofree char *why = sure ? support_describe(pair->support) : support_explain(pair->support);
    if (!sure)
        return verdict_doubt(verdict, g_strdup_printf("\"%s\" may be the value of \"%s\", but %s",
                                                      pair->value, question->label, why));
    verdict->basis = g_strconcat("a label and its value, by ", why, NULL);
    /* A zero, a blank or a value that merely differs may be what a failed request left behind. */
    Comparison comparison = question->claim->comparison;
    gboolean is_slight = verdict->truth != TRUTH_YES || comparison == COMPARE_EMPTY ||
                         comparison == COMPARE_LESS || comparison == COMPARE_AT_MOST ||
                         words_match("^[0.]+$", question->wanted);
    return verdict_doubt(verdict, is_slight ? doubt_loading(question) : NULL);
}

static const Pair *find_one_value(const GPtrArray *pairs) {
    const Pair *sure = pairs_get_sure(pairs);
    gboolean is_one =
        sure && pair_has_value(sure) && *sure->value &&
        !(sure->field && word_is_among(node_attribute(sure->field, "type"), "password"));
    for (guint i = 0; is_one && i < pairs->len; i++)
        is_one = g_str_equal(((const Pair *)pairs->pdata[i])->value, sure->value);
    return is_one ? sure : NULL;
}

Verdict *read_other_label(const Question *question, const Claim *other) {
    g_autoptr(GError) error = NULL;
    g_autofree char *label = value_resolve(other->label, question->values, &error);
    g_autoptr(GPtrArray) place =
        !label ? NULL
        : other->region
            ? region_find_place(question->snapshot, other->region, question->values, &error)
            : g_ptr_array_ref(question->meaning->least);
    if (!place)
        return verdict_unknown("%s", error->message);
    g_autoptr(GPtrArray) pairs = pairs_find(place, label);
    const Pair *pair = find_one_value(pairs);
    if (!pair)
        return verdict_unknown("\"%s\" has no one value to compare with", label);
    char *quote = pair->field ? node_transcript_line(pair->field) : g_strdup(pair->quote);
    /* Two zeros that a failed request left behind are equal. */
    return verdict_doubt(verdict_new(TRUTH_YES, quote, NULL, g_strdup(pair->value)),
                         doubt_loading(question));
}

Verdict *decide_against_label(const Question *question) {
    if (!question->meaning->least)
        return decide_missing_row(question);
    g_autoptr(Verdict) other = read_other_label(question, question->claim->other);
    if (other->truth == TRUTH_UNKNOWN)
        return g_steal_pointer(&other);
    g_autoptr(Value) value = value_new_literal(other->found);
    Claim plain = *question->claim;
    plain.other = NULL;
    plain.value = value;
    Verdict *verdict = question_ask(question, &plain, question->meaning);
    g_autofree char *own = verdict->evidence;
    verdict->evidence = own ? g_strconcat(own, "\n", other->evidence, NULL) : NULL;
    return verdict;
}

Verdict *decide_group_of_choices(const Question *question) {
    const Value *name = question->claim->target->name;
    g_autofree char *label = name ? value_resolve(name, question->values, NULL) : NULL;
    g_autoptr(GPtrArray) pairs =
        label ? pairs_find(question->meaning->least, label) : g_ptr_array_new();
    Verdict *verdict = NULL;
    for (guint i = 0; pairs_get_sure(pairs) && i < pairs->len; i++) {
        const Pair *pair = pairs->pdata[i];
        if (pair->kind != PAIR_TEXT || pair->field)
            verdict = verdict_agree(verdict, decide_pair(question, pair));
    }
    return verdict;
}
