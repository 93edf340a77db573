#include "audit/meant.h"
#include "audit/rules.h"

#include <math.h>

/* In ems: less than this takes nothing from a letter that a reader would miss. */
static const double text_tolerance[] = {[AXIS_X] = 0.3, [AXIS_Y] = 0.17};
/* The share of an action that must be lost. */
#define ACTION_TOLERANCE 0.25

/* All the text that one box cuts on one axis. */
typedef struct {
    Cut cut;
    const Shape *first;
    Area first_line, lines;
    double deepest; /* the largest share of a line that is lost */
    guint line_count, hidden_blocks;
} Loss;

static const char *const size_properties[] = {
    [AXIS_X] = "width max-width flex-basis",
    [AXIS_Y] = "height max-height flex-basis aspect-ratio",
};

/* A box that is cut on one axis may be put away on the other. */
static Cut find_unmeant_cut(const Layout *layout, const Shape *shape, const Shape *inside,
                            Area area, const double tolerance[2], Axis *axis) {
    Cut cuts[2];
    for (Axis each = AXIS_X; each <= AXIS_Y; each++) {
        cuts[each] = reach_find_cut(layout, inside, area, each, tolerance[each]);
        if (cuts[each].cutter && cuts[each].whole &&
            meant_cut(layout, shape, area, cuts[each], each))
            return (Cut){0};
    }
    for (*axis = AXIS_X; *axis <= AXIS_Y; (*axis)++) {
        Cut cut = cuts[*axis];
        if (!cut.cutter || meant_cut(layout, shape, area, cut, *axis))
            continue;
        /* The cutter may itself be in a closed drawer. */
        if (!cut.cutter->parent ||
            area_surface(reach_visible(layout, cut.cutter->holder, cut.port)) > 0)
            return cut;
    }
    return (Cut){0};
}

static void add_suspects(Fault *fault, const Shape *victim, const Shape *cutter, Axis axis) {
    /* At the screen's edge, what is too large is on the victim's side. */
    if (cutter->parent)
        fault_suspect(fault, cutter, size_properties[axis]);
    const Shape *outermost = victim;
    Area port = cutter->port;
    for (const Shape *shape = victim; shape != cutter && shape->parent->parent;
         shape = shape->parent)
        if (area_excess(shape->box, port, axis) > 1)
            outermost = shape;
    fault_suspect(fault, outermost,
                  axis == AXIS_X ? "width min-width white-space left"
                                 : "height min-height top bottom");
    fault_suspect(fault, victim->pinned, "position");
    if (axis == AXIS_X)
        fault_suspect(fault, victim, "white-space");
    fault_suspect(fault, cutter, axis == AXIS_X ? "overflow-x overflow" : "overflow-y overflow");
    for (const Shape *body = victim; !cutter->parent && body->parent; body = body->parent)
        if (body->parent == cutter)
            fault_suspect(fault, body, "overflow-x overflow-y overflow");
    fault_suspect(fault, outermost->parent, "align-items justify-content");
}

/* The part of the port's edge where `area` goes out, for when nothing of it shows. */
static Area at_edge(Area area, Area port, Axis axis) {
    area.from[axis] = CLAMP(area.from[axis], port.from[axis], port.to[axis] - 12);
    area.to[axis] = CLAMP(area.to[axis], area.from[axis] + 12, port.to[axis]);
    return area;
}

static const char *name_cutter(const Shape *cutter) {
    return cutter->parent ? cutter->label : "the screen";
}

static gboolean check_action(const Layout *layout, const Shape *action, GPtrArray *faults) {
    const double tolerance[] = {area_size(action->box, AXIS_X) * ACTION_TOLERANCE,
                                area_size(action->box, AXIS_Y) * ACTION_TOLERANCE};
    Axis axis = AXIS_X;
    Cut cut = find_unmeant_cut(layout, action, action->holder, action->box, tolerance, &axis);
    if (!cut.cutter)
        return FALSE;
    g_autofree char *name = shape_describe(action);
    double size = area_size(action->box, axis);
    Fault *fault = faults_add(
        faults,
        (Fault){
            .rule = "cut-action",
            .category = CATEGORY_CTA_VISIBILITY,
            .severity = cut.lost > size * 0.75 ? SEVERITY_CRITICAL : SEVERITY_MAJOR,
            .confidence = cut.whole ? 0.8 : 0.9,
            .subject = action,
            .other = cut.cutter->parent ? cut.cutter : NULL,
            .area = action->box,
            .spot = at_edge(action->box, cut.port, axis),
            .pixels = cut.lost,
            .summary =
                g_strdup_printf("The %s %s is %s", action->traits & IS_FIELD ? "field" : "action",
                                name, cut.whole ? "out of reach" : "cut off"),
            .description = g_strdup_printf(
                "%.0f of its %.0f px lie past the edge of %s, and no scrolling brings them in.",
                cut.lost, size, name_cutter(cut.cutter)),
            .evidence = json_object_new("dd", "hidden_px", round(cut.lost),
                                        axis == AXIS_X ? "action_width_px" : "action_height_px",
                                        round(size)),
        });
    add_suspects(fault, action, cut.cutter, axis);
    return TRUE;
}

static Category classify(const Layout *layout, const Loss *loss, Axis axis) {
    const Shape *cutter = loss->cut.cutter;
    gboolean is_page = !cutter->parent || !cutter->parent->parent;
    if (axis == AXIS_X)
        return is_page ? CATEGORY_HORIZONTAL_OVERFLOW : CATEGORY_CLIPPING;
    double height = area_size(loss->cut.port, AXIS_Y);
    gboolean is_panel = height > area_size(layout->screen, AXIS_Y) * 0.45 ||
                        (loss->hidden_blocks >= 2 && height >= 120);
    return is_page || is_panel ? CATEGORY_VERTICAL_OVERFLOW : CATEGORY_CLIPPING;
}

static void report_loss(const Layout *layout, const Loss *loss, Axis axis, GPtrArray *faults) {
    const Shape *cutter = loss->cut.cutter;
    Category category = classify(layout, loss, axis);
    double excess = area_excess(loss->lines, loss->cut.port, axis);
    if (cutter->traits & SCROLLS(axis))
        excess = loss->cut.lost;
    gboolean is_slight = axis == AXIS_X ? excess < loss->first->font_size : loss->deepest < 0.4;
    g_autofree char *words = shape_describe(loss->first);
    const Shape *subject = cutter->parent || !loss->first->pinned ? cutter : loss->first->pinned;
    Fault *fault = faults_add(
        faults,
        (Fault){
            .rule = axis == AXIS_X ? "cut-x" : "cut-y",
            .category = category,
            .severity = is_slight ? SEVERITY_MINOR : SEVERITY_MAJOR,
            .confidence = is_slight         ? 0.7
                          : loss->cut.whole ? 0.75
                                            : 0.9,
            .subject = subject,
            .other = loss->first,
            .anchor = loss->first,
            .area = category == CATEGORY_CLIPPING ? loss->cut.port : loss->lines,
            .spot = at_edge(loss->first_line, loss->cut.port, axis),
            .pixels = excess,
            .summary = g_strdup_printf("%s is cut off by %s", words, name_cutter(cutter)),
            .description = g_strdup_printf(
                "The text goes %.0f px past the edge of %s, which is %.0f px %s. There is no "
                "ellipsis, and no way to scroll to the rest.",
                excess, name_cutter(cutter), area_size(loss->cut.port, axis),
                axis == AXIS_X ? "wide" : "high"),
            .evidence = json_object_new("ddi", "hidden_px", round(excess),
                                        axis == AXIS_X ? "box_width_px" : "box_height_px",
                                        round(area_size(loss->cut.port, axis)), "lines_cut",
                                        loss->line_count),
        });
    add_suspects(fault, loss->first, cutter, axis);
}

/* `losses` has two entries for each shape, one an axis. */
static void check_text(const Layout *layout, const Shape *shape, Loss *losses) {
    const double tolerance[] = {MAX(2, shape->font_size * text_tolerance[AXIS_X]),
                                MAX(2, shape->font_size * text_tolerance[AXIS_Y])};
    for (guint i = 0; i < shape->line_count; i++) {
        Area line = shape->lines[i];
        Axis axis = AXIS_X;
        Cut cut = find_unmeant_cut(layout, shape, shape, line, tolerance, &axis);
        if (!cut.cutter)
            continue;
        Loss *loss = &losses[2 * cut.cutter->index + axis];
        if (loss->line_count++ == 0)
            loss->lines = line;
        /* A line that is cut through shows the fault better than one that is gone. */
        if (!loss->first || (loss->cut.whole && !cut.whole)) {
            loss->cut = cut;
            loss->first = shape;
            loss->first_line = line;
        }
        loss->lines = area_around(loss->lines, line);
        loss->deepest = MAX(loss->deepest, cut.lost / area_size(line, axis));
        loss->hidden_blocks += i == 0 && cut.whole && !(shape->traits & IS_INLINE);
    }
}

void rule_cut(const Layout *layout, GPtrArray *faults) {
    g_autofree Loss *losses = g_new0(Loss, 2 * (gsize)layout->count);
    const Shape *cut_action = NULL;
    LAYOUT_FOR_EACH (shape, layout) {
        if (cut_action && shape_contains(cut_action, shape))
            continue;
        gboolean is_field = (shape->traits & IS_FIELD) && shape_is_object(shape);
        if (shape_is_shown(shape) && (is_field || shape_is_action(shape)) &&
            check_action(layout, shape, faults))
            cut_action = shape;
        else if (shape_shows_text(shape))
            check_text(layout, shape, losses);
    }
    for (guint i = 0; i < 2 * layout->count; i++)
        if (losses[i].first)
            report_loss(layout, &losses[i], i % 2 ? AXIS_Y : AXIS_X, faults);
}
