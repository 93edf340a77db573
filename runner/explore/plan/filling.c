#include "runner/explore/plan/filling.h"

#include "lib/base/error.h"
#include "runner/explore/plan/form.h"

static guint count_placed(const Form *form, const GPtrArray *data) {
    guint count = 0;
    for (guint i = 0; i < data->len; i++)
        count += form_find_datum(form, data->pdata[i]) != NULL;
    return count;
}

/* Of a sign-in and a sign-up form that take the same values, the goal says which is meant. */
static gboolean suits_goal(const Form *form, const Terms *goal) {
    const char *purpose = form_purpose(form);
    return purpose &&
           terms_have(goal, g_str_equal(purpose, "sign-in") ? "signin" : "signup create");
}

static const Form *choose_form(const GPtrArray *forms, const Node *within, const GPtrArray *data,
                               const Terms *goal, GError **error) {
    Form *best = NULL;
    guint best_rank = 0;
    for (guint i = 0; i < forms->len; i++) {
        Form *form = forms->pdata[i];
        if (within && !node_contains(within, form->fields->pdata[0]))
            continue;
        form_match(form, data, goal);
        if (data->len == 1 && form->entries->len == 0 && form->fields->len == 1)
            form_guess(form, data->pdata[0], goal);
        guint placed = count_placed(form, data);
        guint rank = placed ? 2 * placed + suits_goal(form, goal) : 0;
        if (rank && rank >= best_rank)
            best = rank > best_rank ? form : NULL;
        best_rank = MAX(best_rank, rank);
    }
    if (!best_rank)
        rb_fail(error, RB_ERROR_MISSING,
                "no form has a field that is plainly for one of the parameters");
    else if (!best)
        rb_fail(error, RB_ERROR_AMBIGUOUS,
                "two forms fit the parameters equally; name one: fill in the form \"Sign up\"");
    return best;
}

GPtrArray *filling_plan(const Snapshot *snapshot, const Target *named, const Intent *intent,
                        GHashTable *values, GError **error) {
    const Node *within = named ? target_find(snapshot, named, USE_READ, values, error) : NULL;
    if (named && !within)
        return NULL;
    g_autoptr(Scene) scene = scene_new(snapshot, values);
    g_autoptr(GPtrArray) forms = forms_find(scene);
    g_autoptr(GPtrArray) data = data_from_parameters(intent, values);
    g_autoptr(Terms) goal = terms_new(intent->goal);
    const Form *form = choose_form(forms, within, data, goal, error);
    if (!form)
        return NULL;
    GPtrArray *actions = form_actions(form, FALSE);
    if (!actions)
        rb_fail(error, RB_ERROR_AMBIGUOUS,
                "one of the form's fields has no name by which to find it");
    return actions;
}
