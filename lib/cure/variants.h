/* The ways to say one claim more exactly. They are only proposals; cure.c tries them. */
#pragma once

#include "lib/cure/cure.h"
#include "lib/page/query/region.h"

typedef struct {
    const Snapshot *snapshot;
    GHashTable *values;
    const Claim *claim;
    const Region *region; /* the claim's, or its target's */
    gboolean lacks_name;  /* nothing on the page is called as it says */
    GPtrArray *meanings;  /* of the region; empty if it cannot be read */
    GPtrArray *variants;  /* Claim */
} Doubt;

/* variants.c. Each lends the copy of the claim that it adds. */
Claim *variant_add(Doubt *doubt);
/* Takes the region. Adds nothing, and gives NULL, if that is NULL. */
Claim *variant_add_in(Doubt *doubt, Region *region);
char *doubt_resolve(const Doubt *doubt, const Value *value);
/* The least extent of each meaning, or the scope in which none was found. */
const Place *doubt_get_place(const Doubt *doubt, guint index);
/* Puts {name} for each text in the region that is a value of this run. */
void region_use_values(Region *region, GHashTable *values);

/* by_place.c: which list, row or section is meant. */
void vary_place(Doubt *doubt);
/* by_wording.c: which name, role, state or comparison is meant. */
void vary_wording(Doubt *doubt);
/* by_selector.c: the last resort, where the page model cannot tell what a box is. */
void vary_selector(Doubt *doubt);
