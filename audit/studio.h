/* A tab that is put into one setting after another, to be measured and photographed. */
#pragma once

#include "audit/fault.h"
#include "audit/matrix.h"
#include "lib/browser/tab.h"

typedef struct Studio Studio;

/* Screenshots are saved in the current folder, under names that start with `prefix`. */
Studio *studio_new(Tab *tab, const char *prefix, gint64 timeout_ms, GError **error);
/* Gives the page its own text size, scroll position and animations back, but not its size. */
void studio_free(Studio *studio);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Studio, studio_free)

gboolean studio_enter(Studio *studio, Setting setting, GError **error);
/* Makes the screen a pixel narrower and wide again. Scripts that fit a toolbar to its text often
 * do so only when their width changes; on a phone they meet the large text as they load. */
gboolean studio_shake(Studio *studio, GError **error);
Layout *studio_measure(Studio *studio, GError **error);
/* Removes the faults that a hit test does not bear out. */
gboolean studio_prove(Studio *studio, const Layout *layout, GPtrArray *faults, GError **error);

/* {width, height, font_scale, image} for the screen as it is first seen. */
cJSON *studio_shoot_screen(Studio *studio, GError **error);
/* The same with the middle of `spot` scrolled into view, and the "outline" [x, y, width, height]
 * of `area` in the image. Both scroll with `anchor`. A screenshot that shows it is used again. */
cJSON *studio_shoot(Studio *studio, const Shape *anchor, Area spot, Area area, GError **error);
/* The names of all screenshots so far. */
cJSON *studio_list_images(const Studio *studio);

/* The declaration behind the fault in the current setting, as cause_find gives it, or NULL. */
cJSON *studio_explain(Studio *studio, const Fault *fault);
