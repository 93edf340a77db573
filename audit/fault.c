#include "audit/fault.h"

const char *const category_names[] = {
    "OVERLAP",
    "CLIPPING",
    "HORIZONTAL_OVERFLOW",
    "VERTICAL_OVERFLOW",
    "CTA_VISIBILITY",
    "RENDER_ERROR",
    "OTHER",
    NULL,
};
const char *const severity_names[] = {"MINOR", "MAJOR", "CRITICAL", NULL};

int audit_name_index(const char *const *names, const char *name) {
    for (int i = 0; names[i]; i++)
        if (g_ascii_strcasecmp(names[i], name) == 0)
            return i;
    return -1;
}

static void fault_free(gpointer data) {
    Fault *fault = data;
    g_free(fault->summary);
    g_free(fault->description);
    cJSON_Delete(fault->evidence);
    g_array_unref(fault->suspects);
    g_free(fault);
}

GPtrArray *faults_new(void) {
    return g_ptr_array_new_with_free_func(fault_free);
}

Fault *faults_add(GPtrArray *faults, Fault fields) {
    Fault *fault = g_memdup2(&fields, sizeof fields);
    fault->suspects = g_array_new(FALSE, FALSE, sizeof(Suspect));
    if (!fault->anchor)
        fault->anchor = fault->subject;
    if (area_surface(fault->spot) == 0)
        fault->spot = fault->area;
    g_ptr_array_add(faults, fault);
    return fault;
}

void fault_suspect(Fault *fault, const Shape *shape, const char *properties) {
    if (shape)
        g_array_append_vals(fault->suspects, &(Suspect){shape, properties}, 1);
}

char *fault_key(const Fault *fault) {
    g_autofree char *selector = fault->subject ? shape_selector(fault->subject) : NULL;
    return g_strjoin(" ", fault->rule, selector, NULL);
}

gboolean fault_is_worse(const Fault *a, const Fault *b) {
    return a->severity != b->severity ? a->severity > b->severity : a->pixels > b->pixels;
}

static gboolean hides_what_is_under(const Shape *shape) {
    return shape_is_shown(shape) && ((shape->traits & IS_OPAQUE) || g_str_equal(shape->tag, "img"));
}

/* The place in the stack of the first element in `shape`, or -1. */
static int find_depth(const Layout *layout, const cJSON *stack, const Shape *shape,
                      gboolean within) {
    int depth = 0;
    const cJSON *ref = NULL;
    cJSON_ArrayForEach (ref, stack) {
        const Shape *met = layout_find(layout, ref->valueint);
        if (met == shape || (met && within && shape_contains(shape, met)))
            return depth;
        depth++;
    }
    return -1;
}

/* The browser may not hit text that has run out of its own box. It is then taken to lie as low as
 * it can: right on its nearest ancestor. */
static int find_text_depth(const Layout *layout, const cJSON *stack, const Shape *shape,
                           Area spot) {
    int depth = find_depth(layout, stack, shape, FALSE);
    if (shape->line_count == 0 || area_holds_middle(shape->box, spot))
        return depth;
    for (; depth < 0 && shape->parent; shape = shape->parent)
        depth = find_depth(layout, stack, shape->parent, FALSE);
    return depth;
}

static gboolean is_hidden_at(const Layout *layout, const cJSON *stack, int depth,
                             const Shape *except) {
    for (const cJSON *ref = stack->child; depth-- > 0; ref = ref->next) {
        const Shape *shape = layout_find(layout, ref->valueint);
        if (shape && hides_what_is_under(shape) && !(except && shape_contains(except, shape)))
            return TRUE;
    }
    return FALSE;
}

gboolean fault_is_proven(const Fault *fault, const Layout *layout, const cJSON *stack) {
    if (fault->proof == PROOF_TAP_TAKEN)
        return find_depth(layout, stack, fault->other, TRUE) == 0;
    int own = find_text_depth(layout, stack, fault->anchor, fault->spot);
    int other = find_text_depth(layout, stack, fault->other, fault->spot);
    if (own < 0 || other < 0)
        return FALSE;
    switch (fault->proof) {
    case PROOF_BOTH_SHOW:
        return !is_hidden_at(layout, stack, MAX(own, other), NULL);
    case PROOF_BOTH_THERE:
        return !is_hidden_at(layout, stack, MIN(own, other), fault->other);
    case PROOF_OTHER_ON_TOP:
        return other < own && !is_hidden_at(layout, stack, other, fault->other);
    default:
        return TRUE;
    }
}
