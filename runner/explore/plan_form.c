/* Errands that fill in a form. A form is used only if it is plainly the one that is meant. */
#include "runner/explore/plan.h"

#include "runner/explore/sheet.h"

#define PLAIN_SENDING "save create next yes issueforth edit change now"
#define NAMING "name title text"

static GPtrArray *unused(const GPtrArray *data) {
    GPtrArray *left = g_ptr_array_new();
    for (guint i = 0; i < data->len; i++)
        if (!((Datum *)data->pdata[i])->used)
            g_ptr_array_add(left, data->pdata[i]);
    return left;
}

static const Node *find_holding(const Sheet *sheet, const Datum *datum) {
    for (guint i = 0; datum && i < sheet->fields->len; i++) {
        const Node *field = sheet->fields->pdata[i];
        if ((field->flags & NODE_EDITABLE) && datum_is_in(datum, field->value, TRUE))
            return field;
    }
    return NULL;
}

static gboolean signs(const Errand *errand) {
    return errand->kind == ERRAND_SIGN_IN || errand->kind == ERRAND_SIGN_UP;
}

static void assign(Sheet *sheet, const Errand *errand, GPtrArray *wanted, FormTurn turn) {
    g_autoptr(GPtrArray) spare =
        signs(errand) ? g_ptr_array_ref(errand->spare) : unused(errand->spare);
    g_autoptr(Terms) kinds = terms_new(NULL);
    terms_add_all(kinds, errand->kind == ERRAND_EDIT ? sheet->scene->about : errand->nouns);
    sheet_match(sheet, wanted, kinds);
    const Node *old = errand->kind == ERRAND_EDIT ? find_holding(sheet, errand->subject) : NULL;
    Datum *first = wanted->len ? wanted->pdata[0] : NULL;
    if (old && first && !sheet_find_datum(sheet, first) && !sheet_find_field(sheet, old) &&
        (term_is(errand->verb, "rename") || sheet->fields->len <= 2 ||
         terms_count_foreign(first->label, kinds, NAMING " create") == 0))
        sheet_put(sheet, old, first);
    /* "For the given customer" may mean a field as well as the customer's page. */
    if (errand->kind == ERRAND_CREATE && errand->subject && turn != FORM_CONTINUED &&
        !scene_is_about(sheet->scene, errand->subject))
        g_ptr_array_add(spare, errand->subject);
    sheet_match(sheet, spare, kinds);
    if (errand->kind != ERRAND_EDIT && turn != FORM_CONTINUED) {
        for (guint i = 0; i < wanted->len; i++)
            if (!sheet_find_datum(sheet, wanted->pdata[i]))
                sheet_guess(sheet, wanted->pdata[i], kinds);
        for (guint i = 0; i < spare->len; i++) {
            Datum *datum = spare->pdata[i];
            gboolean fits = signs(errand) ? term_is(datum->topic, "username email name")
                                          : terms_count_foreign(datum->label, kinds,
                                                                NAMING " description") == 0;
            if (fits && !sheet_find_datum(sheet, datum))
                sheet_guess(sheet, datum, kinds);
        }
    }
    if (!signs(errand) && turn != FORM_CONTINUED &&
        (errand->kind != ERRAND_EDIT || !wanted->len || errand->words->len > 3))
        sheet_choose(sheet, errand->words, errand->nouns);
}

static const Datum *find_unplaced(const Sheet *sheet, const GPtrArray *data) {
    for (guint i = 0; i < data->len; i++)
        if (!((Datum *)data->pdata[i])->used && !sheet_find_datum(sheet, data->pdata[i]))
            return data->pdata[i];
    return NULL;
}

/* A filter takes choices alone, and an edit form is filled already. */
static gboolean takes_new_text(const Sheet *sheet, const Control *submit) {
    for (guint i = 0; i < sheet->entries->len; i++) {
        const Node *field = g_array_index(sheet->entries, Entry, i).field;
        if (field->flags & NODE_EDITABLE
                ? !*field->value && (submit || !node_has_role(field, "combobox"))
                : submit && terms_have(submit->name, "create issueforth upload"))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_for_creating(const Sheet *sheet, const Errand *errand, const Control *submit) {
    g_autoptr(Terms) own = sheet_terms(sheet);
    if (submit)
        terms_add_all(own, submit->name);
    if (!takes_new_text(sheet, submit) || g_strcmp0(sheet_purpose(sheet), "sign-in") == 0)
        return FALSE;
    const Entry *subject = errand->subject ? sheet_find_datum(sheet, errand->subject) : NULL;
    if (errand->subject && !(subject && !subject->guessed) &&
        !scene_is_about(sheet->scene, errand->subject))
        return FALSE;
    if (errand->nouns->len && terms_count_foreign(errand->nouns, own, "") == 0)
        return !submit || terms_count_foreign(submit->name, errand->words, PLAIN_SENDING) == 0 ||
               (terms_count_shared(submit->name, errand->nouns) > 0 &&
                terms_have(submit->name, PLAIN_SENDING));
    /* Only the page says what the form is for, so its button must not say otherwise. */
    terms_add_all(own, sheet->scene->about);
    return terms_count_foreign(errand->nouns, own, "") == 0 &&
           (!submit || terms_count_foreign(submit->name, errand->nouns->len ? errand->words : own,
                                           PLAIN_SENDING) == 0);
}

static gboolean is_for_editing(const Sheet *sheet, const Errand *errand, const Control *submit) {
    if (errand->subject && find_holding(sheet, errand->subject))
        return TRUE;
    if (sheet_purpose(sheet) && !terms_have(errand->words, "password"))
        return FALSE;
    if (submit && !terms_have(submit->name, "save edit rename yes"))
        return FALSE;
    if (errand->subject)
        return scene_is_about(sheet->scene, errand->subject) ||
               scene_find_row(sheet->scene, sheet->fields->pdata[0], errand->subject);
    g_autoptr(Terms) own = sheet_terms(sheet);
    terms_add_all(own, sheet->scene->about);
    return !terms_have(sheet->scene->about, "create") &&
           terms_count_foreign(errand->nouns, own, "") == 0;
}

static gboolean is_meant(const Sheet *sheet, const Errand *errand, const Control *submit) {
    const char *purpose = sheet_purpose(sheet);
    switch (errand->kind) {
    case ERRAND_SIGN_IN:
        if (submit && terms_have(submit->name, "signin signup"))
            return terms_have(submit->name, "signin");
        return g_strcmp0(purpose, "sign-in") == 0 ||
               (!purpose && terms_have(sheet->scene->about, "signin"));
    case ERRAND_SIGN_UP:
        if (submit && terms_have(submit->name, "signin signup"))
            return terms_have(submit->name, "signup");
        return g_strcmp0(purpose, "sign-up") == 0;
    case ERRAND_CREATE:
        return is_for_creating(sheet, errand, submit);
    case ERRAND_EDIT:
        return is_for_editing(sheet, errand, submit);
    default:
        return TRUE;
    }
}

static gboolean leads_on(const Control *submit) {
    return submit && terms_have(submit->name, "next") && !terms_have(submit->name, "save");
}

static gboolean is_complete(Plan *plan, const Sheet *sheet, const Errand *errand,
                            const GPtrArray *wanted, const Control *submit, FormTurn turn) {
    const Datum *left = leads_on(submit) ? NULL : find_unplaced(sheet, wanted);
    gboolean is_full = !sheet_find_gap(sheet, TRUE);
    /* Some forms ask for the rest only once the thing exists. */
    if (left && errand->kind == ERRAND_CREATE && is_full && sheet->entries->len > 1)
        left = NULL;
    if (!left && turn == FORM_LAST && errand->kind == ERRAND_CREATE && !is_full &&
        !leads_on(submit)) {
        left = find_unplaced(sheet, errand->spare);
        left = left && term_is(left->topic, "username password") ? NULL : left;
    }
    if (left) {
        g_autofree char *name = datum_describe(left);
        return plan_decline(plan, "the form that fits has no field that is plainly for %s", name);
    }
    const Node *gap = errand->kind == ERRAND_FILL ? NULL : sheet_find_gap(sheet, FALSE);
    g_autofree char *label = gap ? sheet_name_field(sheet, gap) : NULL;
    return !gap ||
           plan_decline(plan, "the form that fits needs \"%s\", and no parameter is for that",
                        label);
}

static gboolean add_submit(Plan *plan, const Sheet *sheet, const Control *submit) {
    plan->submits = TRUE;
    plan->goes_on = leads_on(submit);
    if (submit)
        return plan_add(plan, scene_aim(sheet->scene, ACTION_CLICK, submit->node, NULL, NULL));
    const Action *last = plan->actions->len ? plan->actions->pdata[plan->actions->len - 1] : NULL;
    return (last && last->kind != ACTION_TYPE) ||
           plan_add(plan, plain_action(ACTION_PRESS, NULL, "Enter"));
}

static gboolean adopt(Plan *plan, Sheet *sheet, const Errand *errand, const Control *submit) {
    for (guint i = 0; i < sheet->fields->len; i++) {
        const Node *field = sheet->fields->pdata[i];
        if (node_has_role(field, "checkbox") && node_attribute(field, "required") &&
            !sheet_find_field(sheet, field))
            sheet_put(sheet, field, NULL);
    }
    GPtrArray *actions = sheet_actions(sheet, term_is(errand->verb, "untick"));
    if (!actions)
        return plan_add(plan, NULL);
    g_ptr_array_extend_and_steal(plan->actions, actions);
    for (guint i = 0; i < sheet->entries->len; i++)
        if (g_array_index(sheet->entries, Entry, i).datum)
            g_ptr_array_add(plan->placed, g_array_index(sheet->entries, Entry, i).datum);
    return errand->kind == ERRAND_FILL || add_submit(plan, sheet, submit);
}

static double rank(const Sheet *sheet, const Errand *errand, const Control *submit) {
    g_autoptr(Terms) own = sheet_terms(sheet);
    double score =
        terms_count_shared(own, errand->nouns) + (find_holding(sheet, errand->subject) ? 5 : 0);
    for (guint i = 0; i < sheet->entries->len; i++)
        score += g_array_index(sheet->entries, Entry, i).guessed ? 1 : 2;
    return score + (submit ? terms_count_shared(submit->name, errand->nouns) : 0);
}

/* Values of one kind cannot share a form: "Add {first} and {second}" fills it once for each. */
static gboolean takes_turns(const Errand *errand, const GPtrArray *wanted) {
    if (errand->kind != ERRAND_CREATE || wanted->len < 2)
        return FALSE;
    for (guint i = 0; i < wanted->len && !errand->several; i++) {
        const Datum *datum = wanted->pdata[i];
        if (datum->label->len && !terms_have(datum->label, "first second third last 1 2 3") &&
            terms_count_foreign(datum->label, errand->nouns, ""))
            return FALSE;
    }
    return TRUE;
}

gboolean plan_form(Plan *plan, const Scene *scene, const Errand *errand, FormTurn turn) {
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    for (guint i = 0; i < errand->wanted->len; i++)
        if (!g_ptr_array_find(errand->typed, errand->wanted->pdata[i], NULL))
            g_ptr_array_add(wanted, errand->wanted->pdata[i]);
    if (takes_turns(errand, errand->wanted) && wanted->len) {
        g_ptr_array_set_size(wanted, 1);
        turn = FORM_FIRST;
    }
    g_autoptr(GPtrArray) sheets = sheets_find(scene);
    Sheet *best = NULL;
    double best_rank = 0;
    for (guint i = 0; i < sheets->len; i++) {
        Sheet *sheet = sheets->pdata[i];
        if (sheet_only_searches(sheet))
            continue;
        assign(sheet, errand, wanted, turn);
        const Control *submit =
            sheet->entries->len ? sheet_find_submit(sheet, errand->words) : NULL;
        gboolean meant =
            sheet->entries->len &&
            (turn == FORM_CONTINUED ? submit != NULL : is_meant(sheet, errand, submit));
        if (!meant || !is_complete(plan, sheet, errand, wanted, submit, turn))
            continue;
        double own = rank(sheet, errand, submit);
        if (own >= best_rank)
            best = own > best_rank ? sheet : NULL;
        best_rank = MAX(best_rank, own);
    }
    if (!best)
        return best_rank > 0 && plan_decline(plan, "two forms fit equally");
    return adopt(plan, best, errand, sheet_find_submit(best, errand->words));
}

gboolean plan_search(Plan *plan, const Scene *scene, Datum *sought) {
    g_autoptr(GPtrArray) sheets = sheets_find(scene);
    const Node *box = NULL;
    for (guint i = 0; i < sheets->len; i++) {
        const Sheet *sheet = sheets->pdata[i];
        for (guint k = 0; sheet_only_searches(sheet) && k < sheet->fields->len; k++) {
            const Node *field = sheet->fields->pdata[k];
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

gboolean plan_submit(Plan *plan, const Scene *scene, const Errand *errand) {
    g_autoptr(GPtrArray) sheets = sheets_find(scene);
    const Sheet *filled = NULL;
    for (guint i = 0; i < sheets->len; i++) {
        const Sheet *sheet = sheets->pdata[i];
        for (guint k = 0; k < sheet->fields->len; k++)
            if (((const Node *)sheet->fields->pdata[k])->flags & NODE_FOCUSED)
                filled = sheet;
    }
    if (!filled)
        return plan_use(plan, scene, errand);
    return add_submit(plan, filled, sheet_find_submit(filled, errand->words));
}
