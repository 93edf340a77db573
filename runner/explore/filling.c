#include "runner/explore/filling.h"

#include "protocol/base/error.h"
#include "runner/explore/sheet.h"

static guint count_placed(const Sheet *sheet, const GPtrArray *data) {
    guint count = 0;
    for (guint i = 0; i < data->len; i++)
        count += sheet_find_datum(sheet, data->pdata[i]) != NULL;
    return count;
}

/* Of a sign-in and a sign-up form that take the same values, the goal says which is meant. */
static gboolean suits_goal(const Sheet *sheet, const Terms *goal) {
    const char *purpose = sheet_purpose(sheet);
    return purpose &&
           terms_have(goal, g_str_equal(purpose, "sign-in") ? "signin" : "signup create");
}

static const Sheet *choose_sheet(const GPtrArray *sheets, const Node *within, const GPtrArray *data,
                                 const Terms *goal, GError **error) {
    Sheet *best = NULL;
    guint best_rank = 0;
    for (guint i = 0; i < sheets->len; i++) {
        Sheet *sheet = sheets->pdata[i];
        if (within && !node_contains(within, sheet->fields->pdata[0]))
            continue;
        sheet_match(sheet, data, goal);
        if (data->len == 1 && sheet->entries->len == 0 && sheet->fields->len == 1)
            sheet_guess(sheet, data->pdata[0], goal);
        guint placed = count_placed(sheet, data);
        guint rank = placed ? 2 * placed + suits_goal(sheet, goal) : 0;
        if (rank && rank >= best_rank)
            best = rank > best_rank ? sheet : NULL;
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

GPtrArray *filling_plan(const Snapshot *snapshot, const Target *form, const Intent *intent,
                        GHashTable *values, GError **error) {
    const Node *within = form ? target_find(snapshot, form, USE_READ, values, error) : NULL;
    if (form && !within)
        return NULL;
    g_autoptr(Scene) scene = scene_new(snapshot, values);
    g_autoptr(GPtrArray) sheets = sheets_find(scene);
    g_autoptr(GPtrArray) data = data_from_parameters(intent, values);
    g_autoptr(Terms) goal = terms_new(intent->goal);
    const Sheet *sheet = choose_sheet(sheets, within, data, goal, error);
    if (!sheet)
        return NULL;
    GPtrArray *actions = sheet_actions(sheet, FALSE);
    if (!actions)
        rb_fail(error, RB_ERROR_AMBIGUOUS,
                "one of the form's fields has no name by which to find it");
    return actions;
}
