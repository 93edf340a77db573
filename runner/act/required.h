/* Finds the field for want of which a form that was just filled in did not go through. */
#pragma once

#include "lib/page/snapshot/snapshot.h"

/* The field in words, or NULL. `typed` holds the texts that were typed as its values; `was_refused`
 * says that the browser itself kept a form back. */
char *required_find_empty(const Snapshot *snapshot, GHashTable *typed, gboolean was_refused);
