/* Subgoals that fill in a form. The page must say that it is the one meant, or else its request. */
#include "runner/explore/plan/plan.h"

#include "runner/act/permit.h"
#include "runner/explore/plan/form.h"

#define SENDING "save create next yes issueforth edit upload check now"
#define NAMING "name title text"
#define NO_FIELD "the form that fits has no field that is plainly for %s"

typedef enum { MEANT_NOT, MEANT_IF_REQUESTED, MEANT_PLAINLY } Meant;

static GPtrArray *list_free(const Subgoal *subgoal, const GPtrArray *data, gboolean reuses) {
    GPtrArray *left = g_ptr_array_new();
    FOR_EACH (Datum, datum, data)
        if (!g_ptr_array_find(subgoal->typed, datum, NULL) && (reuses || !datum->used))
            g_ptr_array_add(left, datum);
    return left;
}

static const Node *find_holding(const Form *form, const Datum *datum) {
    FOR_EACH (const Node, field, form->fields)
        if (datum && field->flags & NODE_EDITABLE && datum_is_in(datum, field->value, TRUE) &&
            !field_searches(field))
            return field;
    return NULL;
}

static void assign(Form *form, const Subgoal *subgoal, GPtrArray *wanted, FormTurn turn) {
    gboolean signs = subgoal_signs(subgoal), edits = subgoal->kind == SUBGOAL_EDIT;
    g_autoptr(GPtrArray) spare = list_free(subgoal, subgoal->spare, signs || subgoal->repeats);
    const Terms *kinds = edits ? form->scene->about : subgoal->nouns;
    form_match(form, wanted, kinds);
    const Node *old = edits ? find_holding(form, subgoal->subject) : NULL;
    Datum *first = wanted->len ? wanted->pdata[0] : NULL;
    if (old && first && !form_find_datum(form, first) && !form_find_field(form, old) &&
        (term_is(subgoal->verb, "rename") || form->fields->len <= 2 ||
         terms_beyond(first->label, kinds, NAMING " create") == 0))
        form_put(form, old, first);
    /* "For the given customer" may mean a field as well as the customer's page. */
    if (subgoal->kind == SUBGOAL_CREATE && subgoal->subject && turn != FORM_CONTINUED &&
        !scene_is_about(form->scene, subgoal->subject))
        g_ptr_array_add(spare, subgoal->subject);
    form_match(form, spare, kinds);
    if (turn == FORM_CONTINUED)
        return;
    FOR_EACH (Datum, datum, wanted)
        if (!edits)
            form_guess(form, datum, kinds);
    FOR_EACH (Datum, datum, spare)
        if (signs ? term_is(datum->topic, "username email name")
                  : !edits && !terms_beyond(datum->label, kinds, NAMING " description"))
            form_guess(form, datum, kinds);
    if (!signs && (!edits || !wanted->len || subgoal->words->len > 3))
        form_choose(form, subgoal->words, subgoal->nouns);
}

/* A filter takes choices alone, and an edit form is filled already. */
static gboolean takes_new_text(const Form *form, const Control *submit) {
    gboolean creates = submit && terms_have(submit->name, "create issueforth");
    FOR_EACH (const Slot, slot, form->entries)
        if (field_is_blank(slot->field) || node_can(slot->field, USE_UPLOAD) ||
            (creates && field_get_action(slot->field) != ACTION_TYPE))
            return TRUE;
    return FALSE;
}

static Meant weigh_for_creating(const Form *form, const Subgoal *subgoal, const Control *submit) {
    const Terms *nouns = subgoal->nouns;
    const Datum *subject = subgoal->subject;
    const Slot *slot = subject ? form_find_datum(form, subject) : NULL;
    g_autoptr(Terms) own = form_terms(form, subgoal->words),
                     page = terms_copy(own, form->scene->about);
    gboolean on_form = terms_shared(nouns, own) && !terms_beyond(nouns, own, NAMING);
    gboolean does_more =
        submit && nouns->len && terms_beyond(submit->name, subgoal->words, SENDING) &&
        !(on_form && terms_shared(submit->name, nouns) && terms_have(submit->name, SENDING));
    if (does_more || !takes_new_text(form, submit) || term_is(form_purpose(form), "sign-in") ||
        (subject && !(slot && !slot->guessed) && !scene_is_about(form->scene, subject)))
        return MEANT_NOT;
    if (term_is(subgoal->verb, "upload"))
        return terms_beyond(nouns, page, "file") ? MEANT_NOT : MEANT_PLAINLY;
    gboolean on_page = !terms_beyond(nouns, page, nouns->len > 1 ? NAMING : "");
    if (on_form || !nouns->len || (on_page && terms_have(page, "create issueforth")))
        return MEANT_PLAINLY;
    /* Any other form might change the browser's storage, which cannot be held. */
    gboolean posts = term_is(node_attribute(form->holder, "method"), "post") &&
                     !terms_beyond(nouns, page, nouns->pdata[nouns->len - 1]);
    return on_page || posts ? MEANT_IF_REQUESTED : MEANT_NOT;
}

static gboolean is_for_editing(const Form *form, const Subgoal *subgoal, const Control *submit) {
    const Scene *scene = form->scene;
    if (find_holding(form, subgoal->subject))
        return TRUE;
    if ((form_purpose(form) && !terms_have(subgoal->words, "password")) ||
        (submit && !terms_have(submit->name, "save edit rename yes check")))
        return FALSE;
    if (subgoal->subject)
        return scene_is_about(scene, subgoal->subject) ||
               scene_is_subjects(scene, form->fields->pdata[0], subgoal->subject);
    g_autoptr(Terms) own = form_terms(form, subgoal->words), page = terms_copy(own, scene->about);
    return !terms_have(scene->about, "create") && terms_within(subgoal->nouns, page);
}

static Meant weigh(const Form *form, const Subgoal *subgoal, const Control *submit) {
    const char *purpose = form_purpose(form);
    gboolean signs_in = subgoal->kind == SUBGOAL_SIGN_IN, is_meant = TRUE;
    if (subgoal->kind == SUBGOAL_CREATE)
        return weigh_for_creating(form, subgoal, submit);
    if (subgoal->kind == SUBGOAL_EDIT)
        is_meant = is_for_editing(form, subgoal, submit);
    else if (subgoal_signs(subgoal) && submit && terms_have(submit->name, "signin signup"))
        is_meant = terms_have(submit->name, signs_in ? "signin" : "signup");
    else if (subgoal_signs(subgoal))
        is_meant = purpose ? g_str_equal(purpose, signs_in ? "sign-in" : "sign-up")
                           : signs_in && terms_have(form->scene->about, "signin");
    return is_meant ? MEANT_PLAINLY : MEANT_NOT;
}

static gboolean leads_on(const Control *submit) {
    return submit && terms_have(submit->name, "next") && !terms_have(submit->name, "save");
}

static gboolean is_complete(Plan *plan, const Form *form, const GPtrArray *wanted,
                            const Control *submit, FormTurn turn) {
    const Subgoal *subgoal = plan->subgoal;
    gboolean is_full = !form_find_gap(form, TRUE), creates = subgoal->kind == SUBGOAL_CREATE;
    /* Some forms ask for the rest only once the thing exists. */
    gboolean asks_later = leads_on(submit) || (creates && is_full && form->entries->len > 1);
    FOR_EACH (const Datum, datum, wanted)
        if (!asks_later && !form_find_datum(form, datum) && (*datum->text || subgoal->is_attempt))
            return plan_decline(plan, NO_FIELD, datum->shown);
    FOR_EACH (const Datum, datum, subgoal->spare)
        if (turn == FORM_LAST && creates && !is_full && !asks_later && !subgoal->is_attempt &&
            !datum->used && !form_find_datum(form, datum) &&
            !term_is(datum->topic, "username password"))
            return plan_decline(plan, NO_FIELD, datum->shown);
    const Node *gap = subgoal->kind == SUBGOAL_FILL ? NULL : form_find_gap(form, FALSE);
    /* "With a high priority" speaks of a field, which must not be passed over. */
    FOR_EACH (const Node, field, form->fields) {
        g_autoptr(Terms) label = field_terms(field);
        if (creates && turn != FORM_CONTINUED && !subgoal->subject && label->len &&
            !form_find_field(form, field) && terms_within(label, subgoal->words) &&
            !terms_shared(label, subgoal->nouns))
            gap = field;
    }
    g_autofree char *label = gap ? field_label(gap) : NULL;
    return !gap ||
           plan_decline(plan, "the form that fits needs \"%s\", and no parameter is for that",
                        label);
}

static const char *make_key(const Form *form) {
    const Node *first = form->fields->pdata[0];
    g_autofree char *key = g_strjoin(" ", first->snapshot->url, first->name,
                                     node_attribute(form->holder, "action"), NULL);
    return g_intern_string(key);
}

static gboolean adopt(Plan *plan, Form *form, const char *thing) {
    FOR_EACH (const Node, field, form->fields) {
        const Slot *slot = form_find_field(form, field);
        if (!slot && node_has_role(field, "checkbox") && node_attribute(field, "required"))
            slot = form_put(form, field, NULL);
        if (slot && slot->datum)
            g_ptr_array_add(plan->placed, slot->datum);
        /* A file input is often replaced once it has been used. */
        const Node *own = node_can(field, USE_UPLOAD) ? form->fields->pdata[0] : field;
        if (slot && plan->subgoal->kind != SUBGOAL_FILL)
            plan->form = (Filled){g_intern_string(own->frame), own->ref, make_key(form), thing};
    }
    return form_fill(form, term_is(plan->subgoal->verb, "untick"), plan->actions) ||
           plan_decline(plan, "a field has no name by which to find it again");
}

static guint rank(const Form *form, const Subgoal *subgoal) {
    g_autoptr(Terms) own = form_terms(form, subgoal->words);
    guint score = terms_shared(own, subgoal->nouns) + 5 * !!find_holding(form, subgoal->subject);
    FOR_EACH (const Slot, slot, form->entries)
        score += slot->guessed ? 1 : 2;
    return score;
}

/* Values of one kind cannot share a form: "Add {first} and {second}" fills it once for each. */
static gboolean takes_turns(const Subgoal *subgoal) {
    gboolean are_alike = TRUE;
    FOR_EACH (const Datum, datum, subgoal->wanted)
        are_alike &= terms_have(datum->label, ORDINALS " 1 2 3") ||
                     terms_within(datum->label, subgoal->nouns);
    return subgoal->kind == SUBGOAL_CREATE && subgoal->wanted->len > 1 &&
           (are_alike || subgoal->several);
}

gboolean plan_form(Plan *plan, FormTurn turn, GPtrArray *tried) {
    const Subgoal *subgoal = plan->subgoal;
    g_autoptr(GPtrArray) wanted = list_free(subgoal, subgoal->wanted, TRUE);
    if (takes_turns(subgoal) && wanted->len) {
        g_ptr_array_set_size(wanted, 1);
        turn = FORM_FIRST;
    }
    g_autoptr(GPtrArray) forms = forms_find(plan->scene);
    Form *best = NULL, *doubtful = NULL;
    guint best_rank = 0;
    FOR_EACH (Form, form, forms) {
        assign(form, subgoal, wanted, turn);
        gboolean takes_values = !wanted->len;
        FOR_EACH (const Slot, slot, form->entries)
            takes_values |= slot->datum != NULL;
        if (!form->entries->len || !takes_values || g_ptr_array_find(tried, make_key(form), NULL) ||
            !permit_allows_form(subgoal->text, plan->scene->values, form->fields->pdata[0], NULL))
            continue;
        const Control *submit = form_find_submit(form, subgoal->words);
        Meant meant = turn != FORM_CONTINUED ? weigh(form, subgoal, submit)
                      : submit               ? MEANT_PLAINLY
                                             : MEANT_NOT;
        /* What a doubtful form lacks is no reason to end the search. */
        g_autoptr(Plan) aside = plan_new(plan->scene, subgoal);
        if (meant == MEANT_IF_REQUESTED && !doubtful &&
            is_complete(aside, form, wanted, submit, turn))
            doubtful = form;
        guint own = meant == MEANT_PLAINLY && is_complete(plan, form, wanted, submit, turn)
                        ? rank(form, subgoal)
                        : 0;
        if (own && own >= best_rank)
            best = own > best_rank ? form : NULL;
        best_rank = MAX(best_rank, own);
    }
    if (best_rank)
        return best ? adopt(plan, best, NULL) : plan_decline(plan, "two forms fit equally");
    return doubtful && adopt(plan, doubtful, subgoal->nouns->pdata[subgoal->nouns->len - 1]);
}

gboolean plan_send(Plan *plan, const Node *field) {
    g_autoptr(GPtrArray) forms = forms_find(plan->scene);
    const Form *form = forms_find_holding(forms, field);
    const Control *submit = form ? form_find_submit(form, plan->subgoal->words) : NULL;
    if (form && (!submit || !*submit->label || !node_contains(form->holder, submit->node))) {
        scene_read_icons(plan->scene, NULL, TRUE);
        submit = form_find_submit(form, plan->subgoal->words);
    }
    plan->goes_on = leads_on(submit);
    if (submit && submit->node->flags & NODE_DISABLED)
        return plan->subgoal->is_attempt || plan_decline(plan, "the form's button stays disabled");
    if (submit)
        return plan_add(plan, ACTION_CLICK, submit->node, NULL);
    return !form || !(field->flags & NODE_FOCUSED) || field_get_action(field) != ACTION_TYPE ||
           plan_add(plan, ACTION_PRESS, NULL, NULL);
}
