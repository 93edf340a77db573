#include "audit/meant.h"
#include "audit/rules.h"

#include <math.h>

static gboolean may_cover(const Shape *shape) {
    Traits lifted = IS_OUT_OF_FLOW | IS_RELATIVE | IS_TRANSFORMED | IS_PAINTED | IS_MEDIA;
    /* A label passes its taps on, and an unseen field over a button is how uploads are styled. */
    return (shape->traits & lifted) && !(shape->traits & (IS_UNTOUCHABLE | IS_INVISIBLE)) &&
           !shape->behind && !g_str_equal(shape->tag, "label") &&
           !((shape->traits & (IS_FIELD | IS_LINK | IS_BUTTON)) &&
             (shape->lineage & IS_TRANSPARENT));
}

/* The part of the action that the cover takes, wherever the page is scrolled. */
static Area find_covered(const Layout *layout, const Shape *action, const Shape *cover) {
    Area met = {0};
    Area box = reach_clip(cover->holder, cover->box, action);
    if (cover->pinned == action->pinned)
        return area_common(reach_clip(action->holder, action->box, cover), box);
    if (cover->pinned)
        rules_stays_under(layout, action->holder, action->box, box, &met);
    return met;
}

static void report_covered(const Shape *action, const Shape *cover, Area met, GPtrArray *faults) {
    g_autofree char *name = shape_describe(action);
    g_autofree char *cover_name = shape_describe(cover);
    double share = area_share_in(action->box, met);
    Fault *fault = faults_add(
        faults, (Fault){
                    .rule = "covered-action",
                    .category = CATEGORY_CTA_VISIBILITY,
                    .severity = share > 0.75 ? SEVERITY_CRITICAL : SEVERITY_MAJOR,
                    .confidence = 0.9,
                    .subject = action,
                    .other = cover,
                    .area = action->box,
                    .pixels = sqrt(area_surface(met)),
                    .proof = PROOF_TAP_TAKEN,
                    .summary = g_strdup_printf("The action %s is covered by %s", name, cover_name),
                    .description = g_strdup_printf("%s lies over %.0f%% of it wherever the page is "
                                                   "scrolled, and takes a tap on its middle.",
                                                   cover->label, share * 100),
                    .evidence = json_object_new("d", "covered_percent", round(share * 100)),
                });
    const Shape *shared = shape_common_ancestor(action, cover);
    fault_suspect(fault, shape_closest(cover, IS_OUT_OF_FLOW, shared), "position");
    fault_suspect(fault, cover, "-margin-top -margin-left transform");
    for (const Shape *box = action->parent; box && box != shared; box = box->parent)
        if (area_excess(action->box, box->box, AXIS_Y) > 1)
            fault_suspect(fault, box, "height max-height");
    fault_suspect(fault, shape_closest(action, IS_OUT_OF_FLOW, shared), "position");
}

void rule_covered_action(const Layout *layout, GPtrArray *faults) {
    g_autoptr(GPtrArray) covers = g_ptr_array_new();
    LAYOUT_FOR_EACH (shape, layout)
        if (may_cover(shape))
            g_ptr_array_add(covers, (gpointer)shape);
    LAYOUT_FOR_EACH (action, layout) {
        if (!shape_is_action(action) || !reach_shows(layout, action) ||
            (action->lineage & (IS_WITHDRAWN | IS_MOVING)))
            continue;
        const Shape *last = NULL;
        for (guint i = 0; i < covers->len; i++) {
            const Shape *cover = covers->pdata[i];
            if (shape_contains(cover, action) || shape_contains(action, cover) ||
                (last && shape_contains(last, cover)) ||
                (cover->pinned == action->pinned && !area_holds_middle(cover->box, action->box)))
                continue;
            Area met = find_covered(layout, action, cover);
            if (!area_holds_middle(met, action->box) || meant_cover(layout, cover, action))
                continue;
            report_covered(action, cover, met, faults);
            last = cover;
        }
    }
}

static gboolean is_in_page_chrome(const Shape *shape) {
    static const char *const tags[] = {"nav", "header", "aside", "table", NULL};
    for (; shape; shape = shape->parent)
        if (g_strv_contains(tags, shape->tag) || strstr(shape->names, "navigation"))
            return TRUE;
    return FALSE;
}

static gboolean is_offered(const Layout *layout, const Shape *shape) {
    return shape && (shape->traits & (IS_BUTTON | IS_LINK | IS_FIELD | EXPANDS)) &&
           reach_shows(layout, shape);
}

/* A control with the same words, or one that only this setting shows, such as a menu button. */
static gboolean has_stand_in(const Layout *layout, const Layout *reference, const char *words) {
    LAYOUT_FOR_EACH (shape, layout) {
        gboolean is_summary = g_str_equal(shape->tag, "summary") && shape_is_shown(shape);
        if (!is_summary && !is_offered(layout, shape))
            continue;
        const Shape *before = layout_find(reference, shape->ref);
        g_autofree char *own = shape_words(shape);
        if (!before || !reach_shows(reference, before) || g_ascii_strcasecmp(own, words) == 0)
            return TRUE;
    }
    return FALSE;
}

/* The nearest ancestor that is still there. */
static const Shape *find_place(const Layout *layout, const Shape *gone) {
    for (; gone; gone = gone->parent) {
        const Shape *place = layout_find(layout, gone->ref);
        if (place && reach_shows(layout, place))
            return place;
    }
    return NULL;
}

/* A panel that is left out as a whole, with its text, is a choice of layout. */
static gboolean went_with_its_panel(const Shape *action, const Shape *place) {
    const Shape *panel = action;
    while (panel->parent && panel->parent->ref != place->ref)
        panel = panel->parent;
    SHAPE_FOR_EACH_WITHIN (shape, panel)
        if (shape_shows_text(shape) && !shape_closest(shape, IS_BUTTON | IS_LINK, NULL))
            return TRUE;
    return FALSE;
}

static gboolean is_reported(const GPtrArray *faults, int ref) {
    for (guint i = 0; i < faults->len; i++) {
        const Fault *fault = faults->pdata[i];
        if (fault->category == CATEGORY_CTA_VISIBILITY && fault->subject->ref == ref)
            return TRUE;
    }
    return FALSE;
}

void rule_missing_action(const Layout *layout, const Layout *reference, Traits among,
                         GPtrArray *faults) {
    LAYOUT_FOR_EACH (action, reference) {
        if (!(action->traits & among) || !shape_is_action(action) ||
            !reach_shows(reference, action) || is_in_page_chrome(action))
            continue;
        const Shape *now = layout_find(layout, action->ref);
        if ((now && (now->behind || reach_shows(layout, now))) || is_reported(faults, action->ref))
            continue;
        /* What is cut off is the business of rule_cut, which knows when that is meant. */
        if (now && shape_is_shown(now) && shape_is_action(now) && !(now->traits & IS_OUT_OF_FLOW))
            continue;
        g_autofree char *words = shape_words(action);
        const Shape *place = find_place(layout, action);
        if (g_utf8_strlen(words, -1) < 2 || !place || went_with_its_panel(action, place) ||
            has_stand_in(layout, reference, words))
            continue;
        g_autofree char *name = shape_describe(action);
        Fault *fault = faults_add(
            faults, (Fault){
                        .rule = "missing-action",
                        .category = CATEGORY_CTA_VISIBILITY,
                        .severity = action->traits & SUBMITS ? SEVERITY_CRITICAL : SEVERITY_MAJOR,
                        .confidence = action->traits & SUBMITS ? 0.85 : 0.6,
                        .subject = action,
                        .anchor = place,
                        .area = place->box,
                        .summary = g_strdup_printf("The action %s is missing", name),
                        .description = g_strdup_printf(
                            "It shows on a screen %.0f px wide. Here it is gone, and no other "
                            "control has come in its place.",
                            area_size(reference->screen, AXIS_X)),
                        .evidence = json_object_new("d", "shown_at_width_px",
                                                    area_size(reference->screen, AXIS_X)),
                    });
        fault_suspect(fault, action, now ? "visibility +opacity left" : "+display");
    }
}
