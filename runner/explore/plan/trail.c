#include "runner/explore/plan/trail.h"

static void past_move_free(PastMove *move) {
    char *texts[] = {move->action,  move->purpose,  move->from, move->to,
                     move->failure, move->appeared, move->sign};
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_free(move);
}

Trail *trail_new(void) {
    Trail *trail = g_new0(Trail, 1);
    *trail = (Trail){
        g_ptr_array_new_with_free_func((GDestroyNotify)past_move_free), g_ptr_array_new(),
        g_ptr_array_new(),
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref)};
    return trail;
}

void trail_free(Trail *trail) {
    g_hash_table_unref(trail->routes);
    g_ptr_array_unref(trail->looks);
    g_ptr_array_unref(trail->kept);
    g_ptr_array_unref(trail->history);
    g_free(trail);
}

static void note_route(Trail *trail, char *address) {
    if (!g_hash_table_contains(trail->routes, address))
        g_hash_table_insert(trail->routes, address, g_ptr_array_copy(trail->looks, NULL, NULL));
}

void trail_add(Trail *trail, PastMove *move, gboolean opens) {
    gboolean is_final = !move->looks && !move->tries;
    if (move->begins || is_final) {
        g_ptr_array_extend(trail->kept, trail->looks, NULL, NULL);
        g_ptr_array_set_size(trail->looks, 0);
        g_hash_table_remove_all(trail->routes);
    }
    if (is_final) {
        g_ptr_array_add(trail->kept, move);
        return;
    }
    note_route(trail, move->from);
    GPtrArray *route = opens ? g_hash_table_lookup(trail->routes, move->to) : NULL;
    if (opens)
        g_ptr_array_set_size(trail->looks, 0);
    if (route)
        g_ptr_array_extend(trail->looks, route, NULL, NULL);
    else
        g_ptr_array_add(trail->looks, move);
    note_route(trail, move->to);
}

static void step_free(TrailStep *step) {
    g_free(step->action);
    g_free(step);
}

static gboolean joins(const TrailStep *step, const PastMove *before, const PastMove *move) {
    if (!step || (move->begins && (move->purpose || move->looks)))
        return FALSE;
    /* Remembering has no purpose of its own, and the way to a form is part of filling it in. */
    if (!move->purpose)
        return !move->looks || before->looks;
    return !step->purpose || g_str_equal(step->purpose, move->purpose);
}

GPtrArray *trail_steps(const Trail *trail) {
    g_autoptr(GPtrArray) moves = g_ptr_array_copy(trail->kept, NULL, NULL);
    g_ptr_array_extend(moves, trail->looks, NULL, NULL);
    GPtrArray *steps = g_ptr_array_new_with_free_func((GDestroyNotify)step_free);
    TrailStep *step = NULL;
    const PastMove *before = NULL;
    FOR_EACH (const PastMove, move, moves) {
        if (!joins(step, before, move))
            g_ptr_array_add(steps, step = g_new0(TrailStep, 1));
        g_autofree char *line = step->action;
        step->action = line ? g_strjoin(" → ", line, move->action, NULL) : g_strdup(move->action);
        step->purpose = step->purpose ? step->purpose : move->purpose;
        step->sign = move->purpose || move->sign ? move->sign : step->sign;
        before = move;
    }
    return steps;
}
