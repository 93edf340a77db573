/* Whether the row that a target's words found is surely the one that they mean. */
#pragma once

#include "lib/page/query/find.h"
#include "runner/memory/atoms.h"

/* Why `found` may not be acted on; NULL if it may. `entry` is what is remembered, or NULL. */
char *rows_object(const Target *target, GHashTable *values, const Entry *entry, const Node *found);
