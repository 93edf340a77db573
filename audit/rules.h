/* The layout rules. Each is a pure function that adds to `faults`. */
#pragma once

#include "audit/fault.h"

/* All that need only one layout. Faults with a `proof` are still to be hit-tested. */
GPtrArray *rules_apply(const Layout *layout);
/* Once the unproven ones are gone: drops each fault that only restates another. */
void rules_drop_echoes(GPtrArray *faults);

/* Text and actions that a box or the screen cuts off. */
void rule_cut(const Layout *layout, GPtrArray *faults);
/* A page that scrolls sideways. */
void rule_wide_page(const Layout *layout, GPtrArray *faults);
/* Text, pictures and controls that run out of the box drawn around them. */
void rule_spill(const Layout *layout, GPtrArray *faults);
/* Text over text, text under a box, and pictures and controls that run into each other. */
void rule_overlap(const Layout *layout, GPtrArray *faults);
/* Text that a fixed bar hides wherever the page is scrolled. */
void rule_under_bar(const Layout *layout, GPtrArray *faults);
void rule_covered_action(const Layout *layout, GPtrArray *faults);
/* Actions of `reference`, the same page in a roomier setting, that are gone with no stand-in.
 * Only those with one of the traits `among` are looked for. */
void rule_missing_action(const Layout *layout, const Layout *reference, Traits among,
                         GPtrArray *faults);
/* A blank page, and stylesheets and images that did not load. */
void rule_render(const Layout *layout, GPtrArray *faults);
/* Text squeezed to a few letters a line, and distorted images. */
void rule_deformed(const Layout *layout, GPtrArray *faults);

/* Scrolling cannot bring `area`, which is in `inside`, clear of the fixed `cover`. If so, `met`
 * is the part of `area` that stays covered at best. */
gboolean rules_stays_under(const Layout *layout, const Shape *inside, Area area, Area cover,
                           Area *met);
