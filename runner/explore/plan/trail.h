/* The moves that are worth keeping: those made, without the dead ends. */
#pragma once

#include "runner/explore/plan/guide.h"

typedef struct {
    GPtrArray *history; /* owns every PastMove */
    GPtrArray *kept;    /* up to the last that cannot be taken back */
    GPtrArray *looks;   /* since then */
    GHashTable *routes; /* an address to the looks that first led there */
} Trail;

Trail *trail_new(void);
void trail_free(Trail *trail);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trail, trail_free)

/* A move of its history that was done. A look that `opens` an address replaces the looks before
 * it: by those that first led there, if it was seen since the last real action. */
void trail_add(Trail *trail, PastMove *move, gboolean opens);

typedef struct {
    const char *purpose, *sign; /* lent */
    char *action;
} TrailStep;

/* TrailStep. Moves in a row with one purpose make one step. */
GPtrArray *trail_steps(const Trail *trail);
