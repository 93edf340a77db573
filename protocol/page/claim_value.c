/* Claims about labelled values, counts and items. */
#include "protocol/page/absence.h"
#include "protocol/page/claim_parts.h"
#include "protocol/page/collection.h"
#include "protocol/page/compare.h"
#include "protocol/page/health.h"
#include "protocol/page/labelled.h"

Finding *decide_value(const Question *question, const char *found, char *evidence) {
    g_autofree char *quote = evidence;
    g_autofree char *doubt = NULL;
    Truth truth = claim_compare(question->claim, question->wanted, found,
                                question->snapshot->language, &doubt);
    if (truth == TRUTH_UNKNOWN)
        return finding_blocked("%s", doubt);
    return decided(question, truth, g_steal_pointer(&quote),
                   claim_describe_wanted(question->claim, question->wanted),
                   g_strdup_printf("\"%s\"", found));
}

static gboolean some_run_fits(const Question *question, const char *runs) {
    g_auto(GStrv) parts = g_strsplit_set(runs, "\t\n", -1);
    for (char **part = parts; *part; part++) {
        g_autofree char *doubt = NULL;
        if (claim_compare(question->claim, question->wanted, *part, question->snapshot->language,
                          &doubt) == TRUTH_YES)
            return TRUE;
    }
    return FALSE;
}

static Finding *decide_one_value(const Question *question, const Labelled *labelled) {
    if (labelled->kind == LABELLED_OFFER)
        return finding_blocked("the label stands over choices that give no one value; say which is "
                               "checked, pressed or selected");
    if (labelled->kind == LABELLED_SYMBOL)
        return finding_blocked(
            "the value is drawn, not written out: an icon, a switch, a bar or raised digits");
    if (labelled->field)
        return decide_field(question, labelled->field);
    g_autoptr(Finding) finding = decide_value(question, labelled->value, g_strdup(labelled->quote));
    gboolean differs = finding->outcome == (question->claim->negated ? OUTCOME_PASS : OUTCOME_FAIL);
    if (differs && question->claim->comparison == COMPARE_EQUAL &&
        some_run_fits(question, labelled->runs))
        return finding_blocked("\"%s\" is only one part of the value \"%s\"", question->wanted,
                               labelled->value);
    return g_steal_pointer(&finding);
}

Finding *decide_labelled(const Question *question, const Place *place) {
    if (!place)
        return decide_missing_row(question);
    g_autoptr(GError) error = NULL;
    g_autofree char *label = value_resolve(question->claim->label, question->values, &error);
    if (!label)
        return finding_blocked("%s", error->message);
    g_autoptr(GPtrArray) values = labelled_find(place, label);
    Finding *finding = NULL;
    for (guint i = 0; i < values->len; i++)
        finding = finding_agree(finding, decide_one_value(question, values->pdata[i]));
    if (!finding) {
        finding = finding_blocked("there is no label \"%s\" with a value", label);
        finding->subject_absent = TRUE;
    }
    /* A zero, a blank or a value that merely differs may be what a failed request left behind. */
    gboolean is_slight = question->claim->negated || question->claim->comparison == COMPARE_EMPTY ||
                         question->claim->comparison == COMPARE_LESS ||
                         question->claim->comparison == COMPARE_AT_MOST ||
                         words_match("^[0.]+$", question->wanted);
    Finding *doubt =
        is_slight || finding->outcome == OUTCOME_FAIL ? doubt_completeness(place, FALSE) : NULL;
    return doubt ? finding_agree(finding, doubt) : finding;
}

Finding *decide_group_of_choices(const Question *question, const Place *place) {
    const Value *name = question->claim->target->name;
    g_autofree char *label = name ? value_resolve(name, question->values, NULL) : NULL;
    g_autoptr(GPtrArray) values = label ? labelled_find(place, label) : g_ptr_array_new();
    Finding *finding = NULL;
    for (guint i = 0; i < values->len; i++)
        if (((const Labelled *)values->pdata[i])->kind != LABELLED_TEXT)
            finding = finding_agree(finding, decide_one_value(question, values->pdata[i]));
    return finding;
}

Finding *decide_count(const Question *question, const Place *place) {
    const Claim *claim = question->claim;
    g_autoptr(GPtrArray) around = place ? NULL : content_place(question);
    if (!place && place_has_stray_item(around))
        return finding_blocked(
            "nothing on the page looks like a list, but something looks like an item");
    g_autoptr(GPtrArray) items = place ? collection_items(place->pdata[0]) : g_ptr_array_new();
    const char *unsure = items->len > 1 ? doubt_unmarked_items(place->pdata[0], items) : NULL;
    if (unsure)
        return finding_blocked("%s; say which text is or is not shown", unsure);
    g_autofree char *count = g_strdup_printf("%u", items->len);
    g_autoptr(Finding) finding = decide_value(question, count, quote_place(place ? place : around));
    if (finding->outcome == OUTCOME_FAIL) {
        g_free(finding->found);
        finding->found = g_strdup_printf("%s %s", count, items->len == 1 ? "item" : "items");
    }
    /* `there are no ads` is not proved by a page that has no list and never speaks of ads. */
    gboolean names_only_items = claim->noun && g_strcmp0(claim->noun, claim->region->noun) == 0;
    if (names_only_items && finding->outcome == OUTCOME_PASS && items->len == 0 &&
        !words_mention(question->snapshot->text->str, claim->noun))
        return finding_blocked("nothing on the page is about \"%s\"; say `the list is empty`, or "
                               "which text it does not show",
                               claim->noun);
    /* More items can never undo a lower bound that is met. */
    gboolean is_floor = claim->comparison == COMPARE_MORE || claim->comparison == COMPARE_AT_LEAST;
    gboolean is_safe = finding->outcome == OUTCOME_PASS &&
                       (claim->negated ? g_str_equal(question->wanted, "0") : is_floor);
    Finding *doubt = is_safe ? NULL : doubt_completeness(place ? place : around, TRUE);
    return doubt ? doubt : g_steal_pointer(&finding);
}

static gboolean item_is_called(const Question *question, const Node *item) {
    for (guint i = item->index; i < item->end; i++) {
        const Node *node = snapshot_node(question->snapshot, i);
        g_autofree char *text = node_text(node);
        g_autofree char *doubt = NULL;
        gboolean is_whole = node_stands_alone(node) ||
                            (!node_is_text(node) && node->text_start == item->text_start);
        if (*text && is_whole && !node_has_role(node, "button") &&
            claim_compare(question->claim, question->wanted, text, question->snapshot->language,
                          &doubt) == TRUTH_YES)
            return TRUE;
        if (node_has_role(node, "button"))
            i = node->end - 1;
    }
    g_autofree char *lines = node_lines(item);
    g_autofree char *first = g_strndup(lines, strcspn(lines, "\t\n"));
    return some_run_fits(question, first);
}

Finding *decide_every(const Question *question, const Place *place) {
    g_autoptr(GPtrArray) items = place ? collection_items(place->pdata[0]) : g_ptr_array_new();
    if (items->len == 0)
        return finding_blocked("there is no item that could show \"%s\"", question->wanted);
    for (guint i = 0; i < items->len; i++) {
        g_autofree char *lines = node_lines(items->pdata[i]), *quote = NULL;
        gsize position = 0;
        Match match = find_in_lines(lines, question->wanted, &quote, &position);
        if (match == MATCH_DOUBTFUL)
            return finding_blocked("\"%s\" stands only after a negation: %s", question->wanted,
                                   quote);
        if (match == MATCH_NONE)
            return decided(question, FALSE, *lines ? g_strdup(lines) : quote_place(place),
                           g_strdup_printf("\"%s\" in every item", question->wanted),
                           g_strdup("one without it"));
    }
    Finding *doubt = doubt_completeness(place, TRUE);
    return doubt ? doubt : decided(question, TRUE, quote_place(place), NULL, NULL);
}

Finding *decide_item(const Question *question, const Place *place) {
    gboolean is_row = question->claim->region->kind == REGION_ROW;
    g_autoptr(GPtrArray) items = !place   ? g_ptr_array_new()
                                 : is_row ? place_new(place->pdata[0])
                                          : collection_items(place->pdata[0]);
    for (guint i = 0; i < items->len; i++)
        if (item_is_called(question, items->pdata[i]))
            return decided(question, TRUE, node_lines(items->pdata[i]),
                           g_strdup_printf("no item \"%s\"", question->wanted), g_strdup("one"));
    return decide_absent_text(question, place);
}
