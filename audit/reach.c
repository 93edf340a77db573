#include "audit/reach.h"

/* A port this small hides its content on purpose: it is collapsed, or for screen readers. */
#define SLIT 2.5

static Cut cut_by(const Shape *cutter, Area port, Area area, Axis axis, double to_start,
                  double to_end) {
    double size = area_size(area, axis);
    double lost = MAX(0, area.to[axis] - to_start - port.to[axis]) +
                  MAX(0, port.from[axis] - area.from[axis] - to_end);
    if (area_size(port, axis) < SLIT)
        lost = size;
    return (Cut){cutter, port, MIN(lost, size), lost >= size - 0.5};
}

Cut reach_find_cut(const Layout *layout, const Shape *inside, Area area, Axis axis,
                   double tolerance) {
    double to_start = 0, to_end = 0;
    for (const Shape *box = inside; box; box = box->holder) {
        if (!(box->traits & CLIPS(axis)))
            continue;
        if (box->traits & SCROLLS(axis)) {
            to_start += box->after[axis];
            to_end += box->before[axis];
        }
        Cut cut = cut_by(box, box->port, area, axis, to_start, to_end);
        if (cut.lost > tolerance || cut.whole)
            return cut;
    }
    Cut cut = cut_by(layout->shapes, layout->screen, area, axis, to_start, to_end);
    return cut.lost > tolerance || cut.whole ? cut : (Cut){0};
}

static Area clip_axis(Area area, Axis axis, double from, double to) {
    area.from[axis] = MAX(area.from[axis], from);
    area.to[axis] = MIN(area.to[axis], to);
    return area;
}

Area reach_clip(const Shape *inside, Area area, const Shape *limit) {
    for (const Shape *box = inside; box && box->parent; box = box->holder) {
        if (limit && shape_contains(box, limit))
            break;
        for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++)
            if (box->traits & CLIPS(axis))
                area = clip_axis(area, axis, box->port.from[axis], box->port.to[axis]);
    }
    return area;
}

Area reach_visible(const Layout *layout, const Shape *inside, Area area) {
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        double to_start = 0, to_end = 0;
        for (const Shape *box = inside; box; box = box->holder) {
            if (box->traits & SCROLLS(axis)) {
                to_start += box->after[axis];
                to_end += box->before[axis];
            }
            if ((box->traits & CLIPS(axis)) && area_size(box->port, axis) < SLIT)
                return (Area){0};
            if (box->traits & CLIPS(axis))
                area = clip_axis(area, axis, box->port.from[axis] - to_end,
                                 box->port.to[axis] + to_start);
        }
        area = clip_axis(area, axis, -to_end, layout->screen.to[axis] + to_start);
    }
    return area;
}

void reach_measure_travel(const Shape *inside, Axis axis, double *to_start, double *to_end) {
    *to_start = *to_end = 0;
    for (const Shape *box = inside; box; box = box->holder) {
        if (box->traits & SCROLLS(axis)) {
            *to_start += box->after[axis];
            *to_end += box->before[axis];
        }
    }
}

gboolean reach_shows(const Layout *layout, const Shape *shape) {
    return shape_is_shown(shape) &&
           area_surface(reach_visible(layout, shape->holder, shape->box)) > SLIT * SLIT;
}
