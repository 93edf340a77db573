/* Rectangles that can be asked about either axis, so that a rule is written once for both. */
#pragma once

#include <glib.h>

typedef enum { AXIS_X, AXIS_Y } Axis;

/* CSS pixels from the top left of the viewport. */
typedef struct {
    double from[2], to[2];
} Area;

static inline double area_size(Area area, Axis axis) {
    return MAX(0, area.to[axis] - area.from[axis]);
}

static inline double area_middle(Area area, Axis axis) {
    return (area.from[axis] + area.to[axis]) / 2;
}

static inline double area_surface(Area area) {
    return area_size(area, AXIS_X) * area_size(area, AXIS_Y);
}

static inline Area area_common(Area a, Area b) {
    return (Area){{MAX(a.from[0], b.from[0]), MAX(a.from[1], b.from[1])},
                  {MIN(a.to[0], b.to[0]), MIN(a.to[1], b.to[1])}};
}

static inline Area area_around(Area a, Area b) {
    return (Area){{MIN(a.from[0], b.from[0]), MIN(a.from[1], b.from[1])},
                  {MAX(a.to[0], b.to[0]), MAX(a.to[1], b.to[1])}};
}

/* The share of `part` that lies in `whole`, from 0 to 1. */
static inline double area_share_in(Area part, Area whole) {
    double surface = area_surface(part);
    return surface > 0 ? area_surface(area_common(part, whole)) / surface : 0;
}

/* How far `inner` sticks out of `outer`, at the worse end; not positive if it fits. */
static inline double area_excess(Area inner, Area outer, Axis axis) {
    return MAX(inner.to[axis] - outer.to[axis], outer.from[axis] - inner.from[axis]);
}

static inline gboolean area_holds_middle(Area area, Area of) {
    double x = area_middle(of, AXIS_X), y = area_middle(of, AXIS_Y);
    return area.from[0] < x && x < area.to[0] && area.from[1] < y && y < area.to[1];
}
