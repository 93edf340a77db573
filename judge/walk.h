/* Reads all of a list, through its pager, its "load more" or its scrolling. */
#pragma once

#include "judge/judge.h"

typedef struct {
    GPtrArray *views; /* Snapshot: between them they draw every row */
    GPtrArray *rows;  /* the text of each, once, in order; NULL if no one list was recognised */
} Walk;

/* Follows the route anew. Fails unless it is sure of the list's start and end, and a second walk
 * finds the same rows. */
Walk *walk_new(Judge *judge, const Route *route, const Region *region, GError **error);
void walk_free(Walk *walk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Walk, walk_free)
