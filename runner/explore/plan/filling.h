/* What `fill in the form` comes to on one snapshot. */
#pragma once

#include "lib/language/forms.h"
#include "lib/page/snapshot/snapshot.h"
#include "protocol/intent.h"

/* The Actions for the form that takes the most parameters; `form` narrows the choice and may be
 * NULL. RB_ERROR_MISSING if none takes any, RB_ERROR_AMBIGUOUS if two
 * forms take equally many. */
GPtrArray *filling_plan(const Snapshot *snapshot, const Target *form, const Intent *intent,
                        GHashTable *values, GError **error);
