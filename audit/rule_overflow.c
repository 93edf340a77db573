#include "audit/reach.h"
#include "audit/rules.h"

#include <math.h>

/* Rounding alone can make a page this much wider than the screen. */
#define WIDE_TOLERANCE 2
#define OBJECT_TOLERANCE 6
#define LONGEST_COUNT 3
#define PLACED_BY_HAND (IS_OUT_OF_FLOW | IS_TRANSFORMED | IS_NUDGED)
#define WIDTH_PROPERTIES "min-width width white-space grid-template-columns flex-basis"

/* How far the shape's box or text sticks out on the side to which `page` scrolls. */
static double measure_excess(const Shape *page, const Shape *shape, Area *area) {
    if (shape->pinned != page->pinned)
        return 0;
    *area = reach_clip(shape->holder, shape->box, page);
    Area text = reach_clip(shape, shape_text_area(shape), page);
    if (area_surface(text) > 0)
        *area = area_surface(*area) > 0 ? area_around(*area, text) : text;
    if (area_surface(*area) == 0)
        return 0;
    return MAX(MIN(area->to[AXIS_X] - page->port.to[AXIS_X], page->after[AXIS_X]),
               MIN(page->port.from[AXIS_X] - area->from[AXIS_X], page->before[AXIS_X]));
}

static void add_width_suspects(Fault *fault, const Shape *page, const Shape *culprit) {
    fault_suspect(fault, culprit, WIDTH_PROPERTIES);
    /* A box that is sized by its content is as wide as the widest thing in it. */
    const Shape *widest = NULL;
    SHAPE_FOR_EACH_WITHIN (shape, culprit)
        if (area_size(shape->box, AXIS_X) > area_size(page->port, AXIS_X) * 0.8)
            widest = shape;
    if (widest != culprit)
        fault_suspect(fault, widest, WIDTH_PROPERTIES);
    fault_suspect(fault, culprit->parent, "grid-template-columns white-space flex-wrap");
    const Shape *furthest = NULL;
    SHAPE_FOR_EACH_WITHIN (shape, culprit)
        if (shape->line_count > 0 &&
            (!furthest || shape->box.to[AXIS_X] > furthest->box.to[AXIS_X]))
            furthest = shape;
    fault_suspect(fault, furthest, "white-space");
    fault_suspect(fault, culprit, "-margin-right margin-left left right transform");
    fault_suspect(fault, culprit->parent, "display");
}

static void report_wide(const Shape *page, const Shape *culprit, Area area, double excess,
                        GPtrArray *faults) {
    double width = area_size(page->port, AXIS_X);
    double page_width = width + page->before[AXIS_X] + page->after[AXIS_X];
    g_autofree char *name = shape_is_shown(culprit)
                                ? shape_describe(culprit)
                                : g_strconcat("The unseen ", culprit->label, NULL);
    Fault *fault = faults_add(
        faults,
        (Fault){
            .rule = "wide-page",
            .category = CATEGORY_HORIZONTAL_OVERFLOW,
            .severity = excess >= 16 ? SEVERITY_MAJOR : SEVERITY_MINOR,
            .confidence = page->parent ? 0.7 : 0.95,
            .subject = culprit,
            .area = area,
            .pixels = excess,
            .summary = g_strdup_printf("%s makes the page scroll sideways", name),
            .description = g_strdup_printf("%s sticks out %.0f px, and the page is %.0f px wide "
                                           "where there is room for %.0f.",
                                           culprit->label, excess, page_width, width),
            .evidence = json_object_new("ddd", "excess_px", round(excess), "page_width_px",
                                        round(page_width), "screen_width_px", round(width)),
        });
    add_width_suspects(fault, page, culprit);
}

/* The root, or the pane that scrolls in its place in an app with a fixed frame. */
static gboolean is_page(const Layout *layout, const Shape *shape) {
    if (!shape->parent || g_str_equal(shape->tag, "body"))
        return TRUE;
    return g_str_equal(shape->tag, "main") && area_share_in(layout->screen, shape->port) > 0.6;
}

static void check_page(const Shape *page, GPtrArray *faults) {
    const Shape *last = NULL;
    SHAPE_FOR_EACH_WITHIN (shape, page) {
        Area area;
        if (shape == page || shape->behind || (last && shape_contains(last, shape)))
            continue;
        double excess = measure_excess(page, shape, &area);
        if (excess <= WIDE_TOLERANCE)
            continue;
        /* Of a row that is too long, only the first to stick out is named. */
        if (!last || last->parent != shape->parent ||
            area_size(area_common(last->box, shape->box), AXIS_Y) == 0)
            report_wide(page, shape, area, excess, faults);
        last = shape;
    }
}

void rule_wide_page(const Layout *layout, GPtrArray *faults) {
    LAYOUT_FOR_EACH (shape, layout)
        if ((shape->traits & SCROLLS(AXIS_X)) && is_page(layout, shape) &&
            shape->before[AXIS_X] + shape->after[AXIS_X] > WIDE_TOLERANCE)
            check_page(shape, faults);
}

/* The nearest box that is drawn around the text, unless the text was placed by hand. */
static const Shape *find_frame(const Shape *shape) {
    for (; shape->parent && shape->parent->parent; shape = shape->parent) {
        if (shape->traits & (CLIPS(AXIS_X) | CLIPS(AXIS_Y)))
            return NULL;
        if ((shape->traits & IS_PAINTED) && !(shape->traits & IS_INLINE))
            return shape->traits & IS_BLENDED ? NULL : shape;
        if (shape->traits & PLACED_BY_HAND)
            return NULL;
    }
    return NULL;
}

static void report_spill(const Shape *shape, const Shape *frame, Area text, Axis axis,
                         GPtrArray *faults) {
    double excess = area_excess(text, frame->box, axis);
    g_autofree char *words = shape_describe(shape);
    Fault *fault = faults_add(
        faults,
        (Fault){
            .rule = axis == AXIS_X ? "spill-x" : "spill-y",
            .category = axis == AXIS_X ? CATEGORY_HORIZONTAL_OVERFLOW : CATEGORY_VERTICAL_OVERFLOW,
            .severity = excess > MAX(shape->font_size, 16) ? SEVERITY_MAJOR : SEVERITY_MINOR,
            .confidence = 0.75,
            .subject = frame,
            .other = shape,
            .anchor = shape,
            .area = text,
            .spot = text,
            .pixels = excess,
            .summary = g_strdup_printf("%s runs out of %s", words, frame->label),
            .description = g_strdup_printf(
                "It goes %.0f px past the edge of the box drawn around it, which is %.0f px %s.",
                excess, area_size(frame->box, axis), axis == AXIS_X ? "wide" : "high"),
            .evidence = json_object_new("dd", "excess_px", round(excess),
                                        axis == AXIS_X ? "box_width_px" : "box_height_px",
                                        round(area_size(frame->box, axis))),
        });
    fault_suspect(fault, frame,
                  axis == AXIS_X ? "width max-width flex-basis" : "height max-height");
    if (axis == AXIS_X)
        fault_suspect(fault, shape, "white-space width min-width");
}

static void check_spill(const Shape *shape, const Shape *frame, Area area, double tolerance,
                        GPtrArray *faults) {
    if (!frame || area_surface(area) == 0 ||
        MIN(area_size(frame->box, AXIS_X), area_size(frame->box, AXIS_Y)) < 8)
        return;
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++)
        if (area_excess(area, frame->box, axis) > tolerance)
            report_spill(shape, frame, area, axis, faults);
}

void rule_spill(const Layout *layout, GPtrArray *faults) {
    LAYOUT_FOR_EACH (shape, layout) {
        if (!shape_is_shown(shape) || (shape->lineage & (IS_TURNED | IS_MOVING | IS_FAINT)))
            continue;
        /* A count may outgrow the dot of its badge and still be read. */
        if (shape_shows_text(shape) && g_utf8_strlen(shape->text, -1) > LONGEST_COUNT)
            check_spill(shape, find_frame(shape),
                        reach_visible(layout, shape, shape_text_area(shape)),
                        MAX(4, shape->font_size * 0.3), faults);
        if (!shape_is_object(shape) || (shape->traits & PLACED_BY_HAND))
            continue;
        /* A portrait that straddles the edge of its card is pulled there by a negative margin. */
        const Shape *frame = find_frame(shape->parent);
        if (frame && !shape_closest(shape, IS_PULLED, frame))
            check_spill(shape, frame, reach_visible(layout, shape->holder, shape->box),
                        OBJECT_TOLERANCE, faults);
    }
}
