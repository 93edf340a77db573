/* Subgoals that fill in a form. A form is used only if it is plainly the one that is meant. */
#include "runner/explore/plan/plan.h"

#include "runner/act/permit.h"
#include "runner/explore/plan/form.h"

#define PLAIN_SENDING "save create next yes issueforth edit change now"
#define NAMING "name title text"

static GPtrArray *unused(const GPtrArray *data) {
    GPtrArray *left = g_ptr_array_new();
    for (guint i = 0; i < data->len; i++)
        if (!((Datum *)data->pdata[i])->used)
            g_ptr_array_add(left, data->pdata[i]);
    return left;
}

static const Node *find_holding(const Form *form, const Datum *datum) {
    for (guint i = 0; datum && i < form->fields->len; i++) {
        const Node *field = form->fields->pdata[i];
        if ((field->flags & NODE_EDITABLE) && datum_is_in(datum, field->value, TRUE))
            return field;
    }
    return NULL;
}

static gboolean signs(const Subgoal *subgoal) {
    return subgoal->kind == SUBGOAL_SIGN_IN || subgoal->kind == SUBGOAL_SIGN_UP;
}

static void assign(Form *form, const Subgoal *subgoal, GPtrArray *wanted, FormTurn turn) {
    g_autoptr(GPtrArray) spare =
        signs(subgoal) ? g_ptr_array_ref(subgoal->spare) : unused(subgoal->spare);
    g_autoptr(Terms) kinds = terms_new(NULL);
    terms_add_all(kinds, subgoal->kind == SUBGOAL_EDIT ? form->scene->about : subgoal->nouns);
    form_match(form, wanted, kinds);
    const Node *old = subgoal->kind == SUBGOAL_EDIT ? find_holding(form, subgoal->subject) : NULL;
    Datum *first = wanted->len ? wanted->pdata[0] : NULL;
    if (old && first && !form_find_datum(form, first) && !form_find_field(form, old) &&
        (term_is(subgoal->verb, "rename") || form->fields->len <= 2 ||
         terms_count_foreign(first->label, kinds, NAMING " create") == 0))
        form_put(form, old, first);
    /* "For the given customer" may mean a field as well as the customer's page. */
    if (subgoal->kind == SUBGOAL_CREATE && subgoal->subject && turn != FORM_CONTINUED &&
        !scene_is_about(form->scene, subgoal->subject))
        g_ptr_array_add(spare, subgoal->subject);
    form_match(form, spare, kinds);
    if (subgoal->kind != SUBGOAL_EDIT && turn != FORM_CONTINUED) {
        for (guint i = 0; i < wanted->len; i++)
            if (!form_find_datum(form, wanted->pdata[i]))
                form_guess(form, wanted->pdata[i], kinds);
        for (guint i = 0; i < spare->len; i++) {
            Datum *datum = spare->pdata[i];
            gboolean fits = signs(subgoal) ? term_is(datum->topic, "username email name")
                                           : terms_count_foreign(datum->label, kinds,
                                                                 NAMING " description") == 0;
            if (fits && !form_find_datum(form, datum))
                form_guess(form, datum, kinds);
        }
    }
    if (!signs(subgoal) && turn != FORM_CONTINUED &&
        (subgoal->kind != SUBGOAL_EDIT || !wanted->len || subgoal->words->len > 3))
        form_choose(form, subgoal->words, subgoal->nouns);
}

static const Datum *find_unplaced(const Form *form, const GPtrArray *data) {
    for (guint i = 0; i < data->len; i++)
        if (!((Datum *)data->pdata[i])->used && !form_find_datum(form, data->pdata[i]))
            return data->pdata[i];
    return NULL;
}

/* A filter takes choices alone, and an edit form is filled already. */
static gboolean takes_new_text(const Form *form, const Control *submit) {
    for (guint i = 0; i < form->entries->len; i++) {
        const Node *field = g_array_index(form->entries, Entry, i).field;
        if (field->flags & NODE_EDITABLE
                ? !*field->value && (submit || !node_has_role(field, "combobox"))
                : submit && terms_have(submit->name, "create issueforth upload"))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_for_creating(const Form *form, const Subgoal *subgoal, const Control *submit) {
    g_autoptr(Terms) own = form_terms(form);
    if (submit)
        terms_add_all(own, submit->name);
    if (!takes_new_text(form, submit) || g_strcmp0(form_purpose(form), "sign-in") == 0)
        return FALSE;
    const Entry *subject = subgoal->subject ? form_find_datum(form, subgoal->subject) : NULL;
    if (subgoal->subject && !(subject && !subject->guessed) &&
        !scene_is_about(form->scene, subgoal->subject))
        return FALSE;
    if (subgoal->nouns->len && terms_count_foreign(subgoal->nouns, own, "") == 0)
        return !submit || terms_count_foreign(submit->name, subgoal->words, PLAIN_SENDING) == 0 ||
               (terms_count_shared(submit->name, subgoal->nouns) > 0 &&
                terms_have(submit->name, PLAIN_SENDING));
    /* Only the page says what the form is for, so its button must not say otherwise. */
    terms_add_all(own, form->scene->about);
    return terms_count_foreign(subgoal->nouns, own, "") == 0 &&
           (!submit || terms_count_foreign(submit->name, subgoal->nouns->len ? subgoal->words : own,
                                           PLAIN_SENDING) == 0);
}

static gboolean is_for_editing(const Form *form, const Subgoal *subgoal, const Control *submit) {
    if (subgoal->subject && find_holding(form, subgoal->subject))
        return TRUE;
    if (form_purpose(form) && !terms_have(subgoal->words, "password"))
        return FALSE;
    if (submit && !terms_have(submit->name, "save edit rename yes"))
        return FALSE;
    if (subgoal->subject)
        return scene_is_about(form->scene, subgoal->subject) ||
               scene_find_row(form->scene, form->fields->pdata[0], subgoal->subject);
    g_autoptr(Terms) own = form_terms(form);
    terms_add_all(own, form->scene->about);
    return !terms_have(form->scene->about, "create") &&
           terms_count_foreign(subgoal->nouns, own, "") == 0;
}

static gboolean is_meant(const Form *form, const Subgoal *subgoal, const Control *submit) {
    const char *purpose = form_purpose(form);
    switch (subgoal->kind) {
    case SUBGOAL_SIGN_IN:
        if (submit && terms_have(submit->name, "signin signup"))
            return terms_have(submit->name, "signin");
        return g_strcmp0(purpose, "sign-in") == 0 ||
               (!purpose && terms_have(form->scene->about, "signin"));
    case SUBGOAL_SIGN_UP:
        if (submit && terms_have(submit->name, "signin signup"))
            return terms_have(submit->name, "signup");
        return g_strcmp0(purpose, "sign-up") == 0;
    case SUBGOAL_CREATE:
        return is_for_creating(form, subgoal, submit);
    case SUBGOAL_EDIT:
        return is_for_editing(form, subgoal, submit);
    default:
        return TRUE;
    }
}

static gboolean leads_on(const Control *submit) {
    return submit && terms_have(submit->name, "next") && !terms_have(submit->name, "save");
}

static gboolean is_complete(Plan *plan, const Form *form, const Subgoal *subgoal,
                            const GPtrArray *wanted, const Control *submit, FormTurn turn) {
    const Datum *left = leads_on(submit) ? NULL : find_unplaced(form, wanted);
    gboolean is_full = !form_find_gap(form, TRUE);
    /* Some forms ask for the rest only once the thing exists. */
    if (left && subgoal->kind == SUBGOAL_CREATE && is_full && form->entries->len > 1)
        left = NULL;
    if (!left && turn == FORM_LAST && subgoal->kind == SUBGOAL_CREATE && !is_full &&
        !leads_on(submit)) {
        left = find_unplaced(form, subgoal->spare);
        left = left && term_is(left->topic, "username password") ? NULL : left;
    }
    if (left) {
        g_autofree char *name = datum_describe(left);
        return plan_decline(plan, "the form that fits has no field that is plainly for %s", name);
    }
    const Node *gap = subgoal->kind == SUBGOAL_FILL ? NULL : form_find_gap(form, FALSE);
    g_autofree char *label = gap ? form_name_field(form, gap) : NULL;
    return !gap ||
           plan_decline(plan, "the form that fits needs \"%s\", and no parameter is for that",
                        label);
}

static gboolean add_submit(Plan *plan, const Form *form, const Control *submit) {
    plan->submits = TRUE;
    plan->goes_on = leads_on(submit);
    if (submit)
        return plan_add(plan, scene_aim(form->scene, ACTION_CLICK, submit->node, NULL, NULL));
    const Action *last = plan->actions->len ? plan->actions->pdata[plan->actions->len - 1] : NULL;
    return (last && last->kind != ACTION_TYPE) ||
           plan_add(plan, plain_action(ACTION_PRESS, NULL, "Enter"));
}

static gboolean adopt(Plan *plan, Form *form, const Subgoal *subgoal, const Control *submit) {
    for (guint i = 0; i < form->fields->len; i++) {
        const Node *field = form->fields->pdata[i];
        if (node_has_role(field, "checkbox") && node_attribute(field, "required") &&
            !form_find_field(form, field))
            form_put(form, field, NULL);
    }
    GPtrArray *actions = form_actions(form, term_is(subgoal->verb, "untick"));
    if (!actions)
        return plan_add(plan, NULL);
    g_ptr_array_extend_and_steal(plan->actions, actions);
    for (guint i = 0; i < form->entries->len; i++)
        if (g_array_index(form->entries, Entry, i).datum)
            g_ptr_array_add(plan->placed, g_array_index(form->entries, Entry, i).datum);
    return subgoal->kind == SUBGOAL_FILL || add_submit(plan, form, submit);
}

static double rank(const Form *form, const Subgoal *subgoal, const Control *submit) {
    g_autoptr(Terms) own = form_terms(form);
    double score =
        terms_count_shared(own, subgoal->nouns) + (find_holding(form, subgoal->subject) ? 5 : 0);
    for (guint i = 0; i < form->entries->len; i++)
        score += g_array_index(form->entries, Entry, i).guessed ? 1 : 2;
    return score + (submit ? terms_count_shared(submit->name, subgoal->nouns) : 0);
}

/* Values of one kind cannot share a form: "Add {first} and {second}" fills it once for each. */
static gboolean takes_turns(const Subgoal *subgoal, const GPtrArray *wanted) {
    if (subgoal->kind != SUBGOAL_CREATE || wanted->len < 2)
        return FALSE;
    for (guint i = 0; i < wanted->len && !subgoal->several; i++) {
        const Datum *datum = wanted->pdata[i];
        if (datum->label->len && !terms_have(datum->label, "first second third last 1 2 3") &&
            terms_count_foreign(datum->label, subgoal->nouns, ""))
            return FALSE;
    }
    return TRUE;
}

static gboolean destroys_unasked(const Form *form, const Subgoal *subgoal) {
    return form->fields->len &&
           !permit_allows_form(subgoal->text, form->scene->values, form->fields->pdata[0], NULL);
}

gboolean plan_form(Plan *plan, const Scene *scene, const Subgoal *subgoal, FormTurn turn) {
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    for (guint i = 0; i < subgoal->wanted->len; i++)
        if (!g_ptr_array_find(subgoal->typed, subgoal->wanted->pdata[i], NULL))
            g_ptr_array_add(wanted, subgoal->wanted->pdata[i]);
    if (takes_turns(subgoal, subgoal->wanted) && wanted->len) {
        g_ptr_array_set_size(wanted, 1);
        turn = FORM_FIRST;
    }
    g_autoptr(GPtrArray) forms = forms_find(scene);
    Form *best = NULL;
    double best_rank = 0;
    for (guint i = 0; i < forms->len; i++) {
        Form *form = forms->pdata[i];
        if (form_only_searches(form) || destroys_unasked(form, subgoal))
            continue;
        assign(form, subgoal, wanted, turn);
        const Control *submit = form->entries->len ? form_find_submit(form, subgoal->words) : NULL;
        gboolean meant =
            form->entries->len &&
            (turn == FORM_CONTINUED ? submit != NULL : is_meant(form, subgoal, submit));
        if (!meant || !is_complete(plan, form, subgoal, wanted, submit, turn))
            continue;
        double own = rank(form, subgoal, submit);
        if (own >= best_rank)
            best = own > best_rank ? form : NULL;
        best_rank = MAX(best_rank, own);
    }
    if (!best)
        return best_rank > 0 && plan_decline(plan, "two forms fit equally");
    return adopt(plan, best, subgoal, form_find_submit(best, subgoal->words));
}

gboolean plan_search(Plan *plan, const Scene *scene, Datum *sought) {
    g_autoptr(GPtrArray) forms = forms_find(scene);
    const Node *box = NULL;
    for (guint i = 0; i < forms->len; i++) {
        const Form *form = forms->pdata[i];
        for (guint k = 0; form_only_searches(form) && k < form->fields->len; k++) {
            const Node *field = form->fields->pdata[k];
            /* The content's own box comes after those of the header and the sidebar. */
            if (field->flags & NODE_EDITABLE)
                box = field;
        }
    }
    if (!box || !plan_add(plan, scene_aim(scene, ACTION_TYPE, box, NULL, sought->value)))
        return FALSE;
    g_ptr_array_add(plan->placed, sought);
    return plan_add(plan, plain_action(ACTION_PRESS, NULL, "Enter"));
}

gboolean plan_submit(Plan *plan, const Scene *scene, const Subgoal *subgoal) {
    g_autoptr(GPtrArray) forms = forms_find(scene);
    const Form *filled = NULL;
    for (guint i = 0; i < forms->len; i++) {
        const Form *form = forms->pdata[i];
        for (guint k = 0; k < form->fields->len; k++)
            if (((const Node *)form->fields->pdata[k])->flags & NODE_FOCUSED)
                filled = form;
    }
    if (!filled)
        return plan_use(plan, scene, subgoal);
    return add_submit(plan, filled, form_find_submit(filled, subgoal->words));
}
