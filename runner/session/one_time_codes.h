/* A one-time code is made when it is entered. Until then its value is its own hole, {totp.X}. */
#pragma once

#include "runner/session/session.h"

/* A new table of the names in `value`, with a code for each such hole; this may wait for the next
 * code. Further tries at one action get the same. */
GHashTable *one_time_codes_fill(Session *session, const Value *value, GError **error);
/* value_resolve_or_empty over that table. */
char *one_time_codes_resolve(Session *session, const Value *value, GError **error);
