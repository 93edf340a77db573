/* Subgoals that use one control: the one that the verb names, for the very thing that is meant. */
#include "runner/explore/plan/plan.h"

#include "lib/page/model/section.h"
#include "runner/act/controls.h"
#include "runner/explore/plan/form.h"
#include "runner/memory/survey.h"

#define ASKS "sure\\b|really|confirm|cannot be undone|permanently|\\?|确定|确认|？"
#define LAST_PAGE "next save create yes complete issueforth"

/* The words of the control's name, but for the subject that it may repeat. */
static guint count_foreign(const Control *control, const Subgoal *subgoal, const Scene *scene) {
    g_autoptr(Terms) known = terms_copy(subgoal->words, NULL);
    terms_add_text(known, subgoal->subject ? subgoal->subject->text : NULL);
    terms_add(known, subgoal->verb);
    FOR_EACH (Datum, datum, subgoal->bounds)
        terms_add_text(known, datum->text);
    /* "Close issue", on the issue's own page. */
    if (subgoal->subject || subgoal->nouns->len == 0)
        FOR_EACH (const char, term, scene->about)
            if (!term_is(term, "all not cancel"))
                terms_add(known, term);
    return terms_beyond(control->name, known, "mark tick now selected");
}

static gboolean has_verb(const Control *control, const Subgoal *subgoal) {
    if (term_is(subgoal->verb, "click"))
        return terms_shared(control->name, subgoal->words) > 0 ||
               (subgoal->subject && datum_is_in(subgoal->subject, control->label, TRUE));
    if (subgoal->kind == SUBGOAL_CREATE)
        return terms_have(control->name, "create") && !control->url &&
               terms_shared(control->name, subgoal->words) >
                   (guint)terms_have(subgoal->words, "create");
    if (term_is(subgoal->verb, "delete clear") && subgoal->nouns->len && !subgoal->subject)
        return terms_have(control->name, "delete clear");
    if (term_is(subgoal->verb, "complete") && control->url)
        return FALSE; /* the filter "Completed" */
    if (term_is(subgoal->verb, "tick untick") && node_is_tickable(control->node))
        return terms_shared(control->name, subgoal->words) > 0;
    return terms_have(control->name, subgoal->verb);
}

static gboolean is_nth_row(const Node *node, int ordinal) {
    const Record *record = node_get_record(node);
    const GPtrArray *records = record ? record->collection->records : NULL;
    guint place = ordinal == ORDINAL_LAST && records ? records->len - 1 : (guint)ordinal - 1;
    return records && place < records->len && records->pdata[place] == record;
}

static gboolean keeps_within(const Datum *bound, const Node *node, const Terms *near,
                             const Scene *scene) {
    g_autoptr(Terms) own = terms_new(bound->text);
    g_autofree char *name = name_normalize(bound->text);
    g_autoptr(GPtrArray) page = place_new(snapshot_node(scene->snapshot, 0));
    g_autoptr(GPtrArray) titles = place_find_outermost(page, heading_is_called, name);
    FOR_EACH (const Node, title, titles) {
        g_autoptr(GPtrArray) section = section_under(title);
        if (place_contains(section, node))
            return TRUE;
    }
    return terms_within(own, near) || (!titles->len && terms_within(own, scene->about));
}

/* 0 if the control is not for this subgoal. */
static int rank(const Control *control, const Subgoal *subgoal, const Scene *scene,
                gboolean about) {
    const Node *node = control->node, *row = node_find_row(node);
    const Datum *subject = subgoal->subject;
    const Terms *name = control->name, *nouns = subgoal->nouns;
    gboolean is_box =
        node_is_tickable(node) && term_is(subgoal->verb, "complete tick untick active");
    gboolean named = has_verb(control, subgoal), takes_all = terms_have(name, "all");
    gboolean dismisses =
        term_is(subgoal->verb, "close") &&
        (node_attribute(node, "data-dismiss") || node_attribute(node, "data-bs-dismiss"));
    if ((!named && !is_box) || node->flags & NODE_DISABLED || dismisses ||
        (terms_have(name, "not cancel") && !term_is(subgoal->verb, "cancel")) ||
        (takes_all ? subject != NULL : terms_have(subgoal->words, "all")))
        return 0;
    g_autofree char *text = row ? node_text(row) : NULL;
    g_autoptr(Terms) in_row = terms_new(text), near = terms_copy(in_row, name);
    FOR_EACH (const Datum, bound, subgoal->bounds)
        if (!keeps_within(bound, node, near, scene))
            return 0;
    int foreign = named ? (int)count_foreign(control, subgoal, scene) : 0;
    /* "Move to trash" is no way to the archive. */
    if (subgoal->into && foreign && words_match("\\bto\\b|到|至", control->label))
        return 0;
    int score = 10 + 2 * named + node_is_tickable(node) + (int)terms_shared(name, subgoal->words) -
                3 * control->hidden;
    score += *control->label && strcasestr(subgoal->text, control->label); /* and no synonym */
    if (subject && datum_is_in(subject, control->label, TRUE) &&
        (is_box || term_is(subgoal->verb, "click")))
        return score + 20;
    if (subject && (scene_find_row(scene, node, subject)
                        ? foreign <= 1
                        : named && !foreign && scene_is_subjects(scene, node, subject)))
        return terms_shared(nouns, name) || scene_lists(scene, subject, nouns)
                   ? score + 10 - foreign
                   : 0;
    /* A bare "Delete" in a row of the subject's page is that row's. */
    about &= terms_shared(name, subgoal->words) || !node_is_in_record(node);
    if (subject)
        return about && named && !foreign && !control->hidden && *control->label ? score - !!row
                                                                                 : 0;
    if (subgoal->ordinal)
        return is_nth_row(node, subgoal->ordinal) && foreign <= 1 ? score : 0;
    int row_named = (int)terms_shared(nouns, in_row);
    terms_add_all(near, scene->about);
    return (row_named || (named && !foreign)) && terms_within(nouns, near) ? score + row_named : 0;
}

gboolean plan_use(Plan *plan) {
    const Scene *scene = plan->scene;
    const Subgoal *subgoal = plan->subgoal;
    gboolean about = subgoal->subject && scene_is_about(scene, subgoal->subject);
    const Control *best = NULL, *rival = NULL;
    int best_rank = 0;
    FOR_EACH (const Control, control, scene->controls) {
        int own = rank(control, subgoal, scene, about);
        if (own > best_rank) {
            best = control;
            best_rank = own;
            rival = NULL;
        } else if (own && own == best_rank && !controls_are_one(best->node, control->node) &&
                   !node_contains(best->node, control->node)) {
            rival = control;
        }
    }
    if (rival)
        return plan_decline(plan, "\"%s\" and \"%s\" fit equally", best->label, rival->label);
    if (!best || (best->hidden && !scene_shows_on_hover(scene, best, subgoal->subject)))
        return FALSE;
    if (!node_is_tickable(best->node))
        return plan_add(plan, ACTION_CLICK, best->node, NULL);
    /* A box in a form does nothing until the form is sent. */
    g_autoptr(GPtrArray) forms = forms_find(scene);
    const Form *form = subgoal->is_last ? forms_find_holding(forms, best->node) : NULL;
    const Control *submit = form ? form_find_submit(form, subgoal->words) : NULL;
    if (submit && terms_have(submit->name, "save edit check"))
        plan->form = (Filled){g_intern_string(best->node->frame), best->node->ref};
    return plan_add(plan, term_is(subgoal->verb, "untick active") ? ACTION_UNTICK : ACTION_TICK,
                    best->node, NULL);
}

static gboolean affirms(const Plan *plan, const Terms *name) {
    const char *verb = plan->subgoal->verb;
    gboolean restates = plan->scene->dialog && terms_have(name, verb) && !term_is(verb, "close");
    /* "Yes, cancel order" and "Cancel order", but not the dialog's own "Cancel". */
    gboolean cancels_it = term_is(verb, "cancel") &&
                          (terms_have(name, "yes") || terms_shared(name, plan->subgoal->nouns));
    return (restates || terms_have(name, "yes")) &&
           !terms_have(name, cancels_it ? "not all" : "not cancel all");
}

static gboolean finishes(const Plan *plan, const Terms *name) {
    return terms_have(name, LAST_PAGE) && !terms_beyond(name, plan->subgoal->words, LAST_PAGE);
}

static const Control *find_only(Plan *plan, gboolean (*fits)(const Plan *plan, const Terms *name)) {
    const Control *found = NULL;
    FOR_EACH (const Control, control, plan->scene->controls) {
        if (control->hidden || control->url || !fits(plan, control->name))
            continue;
        if (found)
            plan_decline(plan, "\"%s\" and \"%s\" both affirm", found->label, control->label);
        found = control;
    }
    return plan->obstacle ? NULL : found;
}

gboolean plan_confirm(Plan *plan, const char *appeared) {
    const Scene *scene = plan->scene;
    const Datum *subject = plan->subgoal->subject;
    const Control *button =
        scene->dialog || words_match(ASKS, appeared) ? find_only(plan, affirms) : NULL;
    /* "Type its name to confirm." */
    const Node *field = scene->dialog && scene->fields->len == 1 ? scene->fields->pdata[0] : NULL;
    gboolean asks_name = field && field_is_blank(field) && subject &&
                         term_is(plan->subgoal->verb, "delete") &&
                         datum_is_in(subject, appeared, FALSE);
    return button && (!asks_name || plan_add(plan, ACTION_TYPE, field, subject->value)) &&
           plan_add(plan, ACTION_CLICK, button->node, NULL);
}

gboolean plan_finish(Plan *plan) {
    const Control *button = find_only(plan, finishes);
    plan->goes_on = button && terms_have(button->name, "next");
    return button && plan_add(plan, ACTION_CLICK, button->node, NULL);
}
