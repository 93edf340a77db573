#include "runner/explore/plan/trail.h"

struct Trail {
    GPtrArray *all;     /* owns every Footprint */
    GPtrArray *kept;    /* up to the last real action */
    GPtrArray *looks;   /* since then */
    GHashTable *routes; /* an address to the looks that first led there */
};

static void footprint_free(Footprint *footprint) {
    g_free(footprint->action);
    g_free(footprint->purpose);
    g_free(footprint->sign);
    g_free(footprint->from);
    g_free(footprint->to);
    g_free(footprint);
}

Trail *trail_new(void) {
    Trail *trail = g_new0(Trail, 1);
    *trail = (Trail){
        g_ptr_array_new_with_free_func((GDestroyNotify)footprint_free), g_ptr_array_new(),
        g_ptr_array_new(),
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref)};
    return trail;
}

void trail_free(Trail *trail) {
    g_hash_table_unref(trail->routes);
    g_ptr_array_unref(trail->looks);
    g_ptr_array_unref(trail->kept);
    g_ptr_array_unref(trail->all);
    g_free(trail);
}

static void keep_looks(Trail *trail) {
    g_ptr_array_extend(trail->kept, trail->looks, NULL, NULL);
    g_ptr_array_set_size(trail->looks, 0);
    g_hash_table_remove_all(trail->routes);
}

static void note_route(Trail *trail, char *address) {
    if (!g_hash_table_contains(trail->routes, address))
        g_hash_table_insert(trail->routes, address, g_ptr_array_copy(trail->looks, NULL, NULL));
}

void trail_add(Trail *trail, const Footprint *footprint, gboolean opens) {
    Footprint *own = g_new0(Footprint, 1);
    *own = (Footprint){g_strdup(footprint->action),
                       g_strdup(footprint->purpose),
                       g_strdup(footprint->sign),
                       g_strdup(footprint->from),
                       g_strdup(footprint->to),
                       footprint->looks,
                       footprint->begins};
    g_ptr_array_add(trail->all, own);
    if (own->begins || !own->looks)
        keep_looks(trail);
    if (!own->looks) {
        g_ptr_array_add(trail->kept, own);
        return;
    }
    note_route(trail, own->from);
    GPtrArray *route = opens ? g_hash_table_lookup(trail->routes, own->to) : NULL;
    if (opens)
        g_ptr_array_set_size(trail->looks, 0);
    if (route)
        g_ptr_array_extend(trail->looks, route, NULL, NULL);
    else
        g_ptr_array_add(trail->looks, own);
    note_route(trail, own->to);
}

gboolean trail_drop_glance(Trail *trail) {
    const Footprint *last = trail->looks->len ? trail->looks->pdata[trail->looks->len - 1] : NULL;
    if (!last || !g_str_equal(last->from, last->to))
        return FALSE;
    g_ptr_array_remove_index(trail->looks, trail->looks->len - 1);
    return TRUE;
}

static void step_free(TrailStep *step) {
    g_free(step->purpose);
    g_free(step->action);
    g_free(step->sign);
    g_free(step);
}

static gboolean joins(const TrailStep *step, const Footprint *before, const Footprint *footprint) {
    if (!step || (footprint->begins && (footprint->purpose || footprint->looks)))
        return FALSE;
    /* Remembering has no purpose of its own, and the way to a form is part of filling it in. */
    if (!footprint->purpose)
        return !footprint->looks || before->looks;
    return !step->purpose || g_str_equal(step->purpose, footprint->purpose);
}

GPtrArray *trail_steps(const Trail *trail) {
    g_autoptr(GPtrArray) footprints = g_ptr_array_copy(trail->kept, NULL, NULL);
    g_ptr_array_extend(footprints, trail->looks, NULL, NULL);
    GPtrArray *steps = g_ptr_array_new_with_free_func((GDestroyNotify)step_free);
    TrailStep *step = NULL;
    for (guint i = 0; i < footprints->len; i++) {
        const Footprint *footprint = footprints->pdata[i];
        if (!joins(step, i ? footprints->pdata[i - 1] : NULL, footprint))
            g_ptr_array_add(steps, step = g_new0(TrailStep, 1));
        g_autofree char *before = step->action;
        step->action = g_strjoin(" → ", before ? before : footprint->action,
                                 before ? footprint->action : NULL, NULL);
        if (!step->purpose)
            step->purpose = g_strdup(footprint->purpose);
        if (footprint->purpose || footprint->sign) {
            g_free(step->sign);
            step->sign = g_strdup(footprint->sign);
        }
    }
    return steps;
}
