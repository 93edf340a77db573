/* Whether a page can be trusted as evidence. */
#pragma once

#include "lib/page/query/region.h"

gboolean snapshot_asks_to_sign_in(const Snapshot *snapshot);
/* As snapshot_diagnose, but without the rules that a check has waived. */
char *snapshot_find_ailment(const Snapshot *snapshot, gboolean any_status, gboolean may_sign_in);
/* In words: a failed request that could have fed the page's `lists`, or NULL. */
char *snapshot_find_failed_feed(const Snapshot *snapshot, const GPtrArray *lists);
