/* Subgoals that use one control: the one that the verb names, for the very thing that is meant. */
#include "runner/explore/plan/plan.h"

#include "lib/page/model/collection.h"
#include "lib/page/model/section.h"
#include "lib/page/snapshot/words.h"
#include "runner/explore/plan/form.h"

#define ASKS "sure\\b|really|confirm|cannot be undone|permanently|\\?|确定|确认|？"
#define LAST_PAGE "next save create yes complete issueforth"

/* The words of the control's name, but for the subject that it may repeat. */
static guint count_foreign(const Control *control, const Subgoal *subgoal, const Scene *scene) {
    g_autoptr(Terms) known = terms_new(subgoal->subject ? subgoal->subject->text : NULL);
    terms_add_all(known, subgoal->words);
    terms_add(known, subgoal->verb);
    for (guint i = 0; i < subgoal->bounds->len; i++)
        terms_add_text(known, ((Datum *)subgoal->bounds->pdata[i])->text);
    /* "Close issue", on the issue's own page. */
    if (subgoal->subject || subgoal->nouns->len == 0)
        for (guint i = 0; i < scene->about->len; i++)
            if (!term_is(scene->about->pdata[i], "all not cancel"))
                terms_add(known, scene->about->pdata[i]);
    return terms_count_foreign(control->name, known, "mark tick now");
}

static gboolean ticks(const Subgoal *subgoal) {
    return term_is(subgoal->verb, "complete tick untick active");
}

static gboolean has_verb(const Control *control, const Subgoal *subgoal) {
    if (term_is(subgoal->verb, "click"))
        return terms_count_shared(control->name, subgoal->words) > 0 ||
               (subgoal->subject && datum_is_in(subgoal->subject, control->label, TRUE));
    if (subgoal->kind == SUBGOAL_CREATE)
        return terms_have(control->name, "create") && !control->url &&
               terms_count_shared(control->name, subgoal->words) >
                   (guint)terms_have(subgoal->words, "create");
    if (term_is(subgoal->verb, "delete clear") && subgoal->nouns->len && !subgoal->subject)
        return terms_have(control->name, "delete clear");
    if (term_is(subgoal->verb, "complete") && control->url)
        return FALSE; /* the filter "Completed" */
    if (term_is(subgoal->verb, "tick untick") && node_is_tickable(control->node))
        return terms_count_shared(control->name, subgoal->words) > 0;
    return terms_have(control->name, subgoal->verb);
}

static Terms *row_terms(const Node *row) {
    g_autofree char *text = row ? node_text(row) : NULL;
    return terms_new(text);
}

static gboolean is_nth_row(const Node *row, int ordinal) {
    int before = 0;
    int after = 0;
    NODE_FOR_EACH_CHILD (other, row->parent)
        if (node_is_visible(other) && g_str_equal(other->tag, row->tag))
            *(other->index <= row->index ? &before : &after) += 1;
    return ordinal == ORDINAL_LAST ? after == 0 : before == ordinal;
}

static gboolean is_dismissal(const Control *control, const Subgoal *subgoal) {
    return (terms_have(control->name, "not cancel") && !term_is(subgoal->verb, "cancel")) ||
           (term_is(subgoal->verb, "close") && (node_attribute(control->node, "data-dismiss") ||
                                                node_attribute(control->node, "data-bs-dismiss")));
}

/* The invoice whose Owner is Bob is not `the customer "Bob"`. */
static gboolean is_of_another_kind(const Node *row, const Control *control, const Subgoal *subgoal,
                                   const Scene *scene) {
    const Node *table = node_closest(row, node_is_table);
    if (!table || !subgoal->nouns->len || terms_count_shared(subgoal->nouns, scene->about) ||
        terms_count_shared(subgoal->nouns, control->name))
        return FALSE;
    g_autoptr(GPtrArray) headers = table_headers(table);
    gboolean has_own_name = FALSE;
    for (guint i = 0; i < headers->len; i++) {
        g_autoptr(GPtrArray) cells = row_cells_under(row, headers->pdata[i]);
        g_autofree char *text = cells->len ? node_text(cells->pdata[0]) : g_strdup("");
        g_autoptr(Terms) title = row_terms(headers->pdata[i]);
        if (datum_is_in(subgoal->subject, text, FALSE))
            return has_own_name && !terms_have(title, "name title username email text description");
        has_own_name |=
            words_match("\\pL", text) && !node_find_below(cells->pdata[0], node_is_tickable);
    }
    return FALSE;
}

static gboolean keeps_within(const Datum *bound, const Control *control, const Node *row,
                             const Scene *scene) {
    g_autoptr(Terms) own = terms_new(bound->text);
    g_autoptr(Terms) near = row_terms(row);
    terms_add_all(near, control->name);
    if (terms_count_foreign(own, near, "") == 0)
        return TRUE;
    g_autofree char *name = name_normalize(bound->text);
    g_autoptr(GPtrArray) page = place_new(snapshot_node(scene->snapshot, 0));
    g_autoptr(GPtrArray) titles = place_find_outermost(page, heading_is_called, name);
    for (guint i = 0; i < titles->len; i++) {
        g_autoptr(GPtrArray) section = section_under(titles->pdata[i]);
        if (place_contains(section, control->node))
            return TRUE;
    }
    return titles->len == 0 && terms_count_foreign(own, scene->about, "") == 0;
}

/* 0 if the control is not for this subgoal. */
static double rank(const Control *control, const Subgoal *subgoal, const Scene *scene,
                   gboolean about) {
    const Node *node = control->node;
    gboolean is_box = node_is_tickable(node) && ticks(subgoal);
    gboolean named = has_verb(control, subgoal);
    if ((!named && !is_box) || (node->flags & NODE_DISABLED) || is_dismissal(control, subgoal) ||
        (terms_have(subgoal->words, "all") && !terms_have(control->name, "all")))
        return 0;
    const Node *row = node_find_row(scene->snapshot, node);
    for (guint i = 0; i < subgoal->bounds->len; i++)
        if (!keeps_within(subgoal->bounds->pdata[i], control, row, scene))
            return 0;
    guint foreign = count_foreign(control, subgoal, scene);
    /* "Move to trash" is no way to the archive. */
    if (subgoal->into && named && foreign > 0 && words_match("\\bto\\b|到|至", control->label))
        return 0;
    double score = 10.0 + 2 * named + terms_count_shared(control->name, subgoal->words) -
                   (control->hidden ? 3 : 0);
    if (subgoal->subject) {
        if (datum_is_in(subgoal->subject, control->label, TRUE) &&
            (is_box || term_is(subgoal->verb, "click")))
            return score + 20;
        const Node *own_row = scene_find_row(scene, node, subgoal->subject);
        if (own_row && (foreign <= 1 || !named))
            return terms_have(control->name, "all") ||
                           is_of_another_kind(own_row, control, subgoal, scene)
                       ? 0
                       : score + 10 - foreign;
        return about && named && foreign == 0 && !control->hidden ? score - (row ? 1 : 0) : 0;
    }
    if (subgoal->ordinal)
        return row && is_nth_row(row, subgoal->ordinal) && (foreign <= 1 || !named) ? score : 0;
    g_autoptr(Terms) in_row = row_terms(row);
    gboolean row_named = terms_count_shared(subgoal->nouns, in_row) > 0;
    if ((!named && !row_named) || (named && foreign > 0 && !row_named))
        return 0;
    score += terms_count_shared(subgoal->nouns, in_row);
    terms_add_all(in_row, control->name);
    terms_add_all(in_row, scene->about);
    return terms_count_foreign(subgoal->nouns, in_row, "") == 0 ? score : 0;
}

/* A box in a form does nothing until the form is sent. */
static gboolean save_box(Plan *plan, const Scene *scene, const Subgoal *subgoal, const Node *box) {
    g_autoptr(GPtrArray) forms = forms_find(scene);
    for (guint i = 0; i < forms->len && subgoal->is_last; i++) {
        const Form *form = forms->pdata[i];
        const Control *submit = g_ptr_array_find(form->fields, box, NULL)
                                    ? form_find_submit(form, subgoal->words)
                                    : NULL;
        if (submit && terms_have(submit->name, "save edit"))
            return plan_add(plan, scene_aim(scene, ACTION_CLICK, submit->node, NULL, NULL));
    }
    return TRUE;
}

static gboolean same_link(const Control *a, const Control *b) {
    return a->url && g_strcmp0(a->url, b->url) == 0;
}

gboolean plan_use(Plan *plan, const Scene *scene, const Subgoal *subgoal) {
    gboolean about = subgoal->subject && scene_is_about(scene, subgoal->subject);
    const Control *best = NULL;
    const Control *rival = NULL;
    double best_rank = 0;
    for (guint i = 0; i < scene->controls->len; i++) {
        const Control *control = scene->controls->pdata[i];
        double own = rank(control, subgoal, scene, about);
        if (own > best_rank) {
            best = control;
            best_rank = own;
            rival = NULL;
        } else if (own > 0 && own == best_rank && !same_link(best, control) &&
                   !node_contains(best->node, control->node)) {
            rival = control;
        }
    }
    if (rival)
        return plan_decline(plan, "\"%s\" and \"%s\" fit equally", best->label, rival->label);

    if (!best || (best->hidden && !scene_shows_on_hover(scene, best, subgoal->subject)))
        return FALSE;
    ActionKind kind = !node_is_tickable(best->node)             ? ACTION_CLICK
                      : term_is(subgoal->verb, "untick active") ? ACTION_UNTICK
                                                                : ACTION_TICK;
    return plan_add(plan, scene_aim(scene, kind, best->node, subgoal->subject, NULL)) &&
           (kind == ACTION_CLICK || save_box(plan, scene, subgoal, best->node));
}

gboolean plan_confirm(Plan *plan, const Scene *scene, const Subgoal *subgoal,
                      const char *appeared) {
    if (!scene->dialog && !g_regex_match_simple(ASKS, appeared, G_REGEX_CASELESS, 0))
        return FALSE;
    const Control *found = NULL;
    for (guint i = 0; i < scene->controls->len; i++) {
        const Control *control = scene->controls->pdata[i];
        gboolean restates = scene->dialog && terms_have(control->name, subgoal->verb) &&
                            !term_is(subgoal->verb, "close");
        /* "Yes, cancel order" and "Cancel order", but not the dialog's own "Cancel". */
        gboolean cancels_it =
            term_is(subgoal->verb, "cancel") &&
            (terms_have(control->name, "yes") || terms_count_shared(control->name, subgoal->nouns));
        if (control->hidden || control->url ||
            terms_have(control->name, cancels_it ? "not all" : "not cancel all") ||
            !(restates || terms_have(control->name, "yes")))
            continue;
        if (found)
            return plan_decline(plan,
                                "it asks for a confirmation, and \"%s\" and \"%s\" both affirm",
                                found->label, control->label);
        found = control;
    }
    if (!found)
        return FALSE;
    /* "Type its name to confirm." */
    const Node *field = scene->dialog && scene->fields->len == 1 ? scene->fields->pdata[0] : NULL;
    if (field && (field->flags & NODE_EDITABLE) && !*field->value && subgoal->subject &&
        term_is(subgoal->verb, "delete") && datum_is_in(subgoal->subject, appeared, FALSE) &&
        !plan_add(plan, scene_aim(scene, ACTION_TYPE, field, NULL, subgoal->subject->value)))
        return FALSE;
    return plan_add(plan, scene_aim(scene, ACTION_CLICK, found->node, NULL, NULL));
}

gboolean plan_finish(Plan *plan, const Scene *scene, const Subgoal *subgoal) {
    const Control *found = NULL;
    for (guint i = 0; i < scene->controls->len; i++) {
        const Control *control = scene->controls->pdata[i];
        if (control->hidden || control->url || !terms_have(control->name, LAST_PAGE) ||
            terms_count_foreign(control->name, subgoal->words, LAST_PAGE))
            continue;
        if (found)
            return FALSE;
        found = control;
    }
    plan->goes_on = found && terms_have(found->name, "next");
    return found && plan_add(plan, scene_aim(scene, ACTION_CLICK, found->node, NULL, NULL));
}
