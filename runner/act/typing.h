/* Types into a field, and sees to it that the field holds the text until that is sent. */
#pragma once

#include "runner/act/locator.h"

gboolean typing_fill(Session *session, const Locator *locator, const Node *node, GError **error);
/* Before input that may send the fields: types again into one that a script has reset since, and
 * then fails with RB_ERROR_STALE, as the snapshot is out of date. */
gboolean typing_check_kept(Session *session, const Snapshot *snapshot, GError **error);
