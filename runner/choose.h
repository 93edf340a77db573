/* `choose V in T`, for native selects, radio groups, and custom and type-ahead dropdowns. */
#pragma once

#include "runner/locate.h"

/* An Attempt. */
gboolean choose_in(Session *session, const Quest *quest, const Snapshot *snapshot, const Node *node,
                   GError **error);
