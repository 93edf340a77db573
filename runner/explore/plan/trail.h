/* The moves that are worth keeping: those made, without the dead ends. */
#pragma once

#include "runner/explore/plan/guide.h"

typedef struct {
    char *action, *purpose;
    char *sign; /* what showed that it worked; may be NULL */
    char *from, *to;
    gboolean looks;  /* it only navigated, so it may yet turn out to be a dead end */
    gboolean begins; /* a new step */
} Footprint;

typedef struct Trail Trail;

Trail *trail_new(void);
void trail_free(Trail *trail);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trail, trail_free)

/* Copies the footprint. A look that `opens` an address replaces the looks before it: by those
 * that first led there, if it was seen since the last real action. */
void trail_add(Trail *trail, const Footprint *footprint, gboolean opens);
/* Drops the last footprint if it is a look that stayed on its page, such as an opened menu. */
gboolean trail_drop_glance(Trail *trail);

typedef struct {
    char *purpose, *action, *sign;
} TrailStep;

/* TrailStep. Footprints in a row with one purpose make one step. */
GPtrArray *trail_steps(const Trail *trail);
