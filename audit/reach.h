/* What a person can get to see of an area, by scrolling whatever can be scrolled. */
#pragma once

#include "audit/layout.h"

typedef struct {
    const Shape *cutter; /* NULL if all of it can be seen; the root stands for the screen */
    Area port;           /* the cutter's */
    double lost;         /* pixels of the area that never show */
    gboolean whole;      /* none of it ever shows */
} Cut;

/* `inside` is the first box that can clip the area: an element for its text, and its holder for
 * its own box. Losses up to `tolerance` are passed over. */
Cut reach_find_cut(const Layout *layout, const Shape *inside, Area area, Axis axis,
                   double tolerance);
/* What is left of the area after the boxes from `inside` up to, but without, `limit` have clipped
 * it as they are scrolled now. The screen does not clip here. */
Area reach_clip(const Shape *inside, Area area, const Shape *limit);
/* The same for the whole page, but what scrolling can bring into view is kept. */
Area reach_visible(const Layout *layout, const Shape *inside, Area area);
/* How far scrolling can move what is in `inside` towards the start and the end of the axis. */
void reach_measure_travel(const Shape *inside, Axis axis, double *to_start, double *to_end);
/* Some part of the shape's own box can be seen. */
gboolean reach_shows(const Layout *layout, const Shape *shape);
