/* Things that look like faults in the geometry, but that a designer put there. */
#pragma once

#include "audit/reach.h"

/* An ellipsis, a clamp, a fade, a "show more", a carousel, a marquee, a closed drawer, a collapsed
 * panel, or text for screen readers. `area` is the part of `shape` that was cut. */
gboolean meant_cut(const Layout *layout, const Shape *shape, Area area, Cut cut, Axis axis);
/* `upper` is in a menu, tooltip, toast, badge or other layer that is made to lie over `lower`. */
gboolean meant_cover(const Layout *layout, const Shape *upper, const Shape *lower);
