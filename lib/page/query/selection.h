/* Whether an element is there, for a check. */
#pragma once

#include "lib/page/query/find.h"

typedef struct {
    const Node *sure;  /* one that is the target, or NULL */
    const Node *maybe; /* one that a person could take for it, or NULL */
} Selection;

Selection target_select(const Place *place, const Target *target, GHashTable *values,
                        GError **error);
