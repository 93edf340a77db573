#include "runner/explore/plan/filling.h"

#include "lib/base/error.h"
#include "runner/explore/plan/form.h"

GPtrArray *filling_plan(const Snapshot *snapshot, const Target *named, const Intent *intent,
                        GHashTable *values, GError **error) {
    const Node *within = named ? target_find(snapshot, named, USE_READ, values, error) : NULL;
    if (named && !within)
        return NULL;
    g_autoptr(Scene) scene = scene_new(snapshot, values);
    g_autoptr(GPtrArray) forms = forms_find(scene), data = data_from_parameters(intent, values);
    g_autoptr(Terms) goal = terms_new(intent->goal);
    const Form *best = NULL;
    guint best_rank = 0;
    FOR_EACH (Form, form, forms) {
        if (within && !node_contains(within, form->fields->pdata[0]))
            continue;
        form_match(form, data, goal);
        if (data->len == 1 && form->entries->len == 0 && form->fields->len == 1)
            form_guess(form, data->pdata[0], goal);
        guint rank = 0;
        FOR_EACH (const Datum, datum, data)
            rank += form_find_datum(form, datum) ? 2 : 0;
        /* Of a sign-in and a sign-up form that take the same values, the goal says which. */
        const char *purpose = rank ? form_purpose(form) : NULL;
        rank +=
            purpose && terms_have(goal, term_is(purpose, "sign-in") ? "signin" : "signup create");
        if (rank && rank >= best_rank)
            best = rank > best_rank ? form : NULL;
        best_rank = MAX(best_rank, rank);
    }
    g_autoptr(GPtrArray) actions = g_ptr_array_new_with_free_func((GDestroyNotify)action_free);
    if (best && form_fill(best, FALSE, actions))
        return g_steal_pointer(&actions);
    rb_fail(error, best_rank ? RB_ERROR_AMBIGUOUS : RB_ERROR_MISSING, "%s",
            best ? "one of the form's fields has no name by which to find it"
            : best_rank
                ? "two forms fit the parameters equally; name one: fill in the form \"Sign up\""
                : "no form has a field that is plainly for one of the parameters");
    return NULL;
}
