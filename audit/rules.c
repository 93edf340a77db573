#include "audit/rules.h"

#include "audit/reach.h"

GPtrArray *rules_apply(const Layout *layout) {
    GPtrArray *faults = faults_new();
    rule_render(layout, faults);
    if (layout->count == 0)
        return faults;
    rule_cut(layout, faults);
    rule_wide_page(layout, faults);
    rule_spill(layout, faults);
    rule_overlap(layout, faults);
    rule_under_bar(layout, faults);
    rule_covered_action(layout, faults);
    rule_deformed(layout, faults);
    return faults;
}

static gboolean is_related(const Shape *a, const Shape *b) {
    return a && b && (shape_contains(a, b) || shape_contains(b, a));
}

static gboolean restates(const Fault *echo, const Fault *fault) {
    if (g_str_has_prefix(echo->rule, "spill") && fault->category == CATEGORY_OVERLAP)
        return fault->anchor == echo->anchor || fault->other == echo->anchor;
    if (g_str_equal(echo->rule, "spill-x") && g_str_equal(fault->rule, "wide-page"))
        return is_related(fault->subject, echo->subject);
    if (g_str_has_prefix(echo->rule, "cut-") && g_str_equal(echo->rule, fault->rule))
        return echo->subject != fault->subject && shape_contains(echo->subject, fault->subject) &&
               shape_contains(fault->subject, echo->anchor) && echo->category == fault->category;
    if (echo->category == CATEGORY_OVERLAP && g_str_equal(fault->rule, "covered-action"))
        return shape_contains(fault->subject, echo->anchor) &&
               is_related(fault->other, echo->other);
    return FALSE;
}

void rules_drop_echoes(GPtrArray *faults) {
    for (guint i = faults->len; i-- > 0;) {
        gboolean is_echo = FALSE;
        for (guint j = 0; j < faults->len && !is_echo; j++)
            is_echo = restates(faults->pdata[i], faults->pdata[j]);
        if (is_echo)
            g_ptr_array_remove_index(faults, i);
    }
}

gboolean rules_stays_under(const Layout *layout, const Shape *inside, Area area, Area cover,
                           Area *met) {
    double to_start = 0, to_end = 0;
    reach_measure_travel(inside, AXIS_Y, &to_start, &to_end);
    /* The way out is towards the middle of the screen. */
    gboolean is_at_top = area_middle(cover, AXIS_Y) < area_middle(layout->screen, AXIS_Y);
    double shift = is_at_top ? to_end : -to_start;
    cover.from[AXIS_Y] -= shift;
    cover.to[AXIS_Y] -= shift;
    *met = area_common(area, cover);
    return area_surface(*met) > 0;
}
