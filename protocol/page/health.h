/* Whether a page can be trusted as evidence. */
#pragma once

#include "protocol/page/region.h"

gboolean snapshot_asks_to_sign_in(const Snapshot *snapshot);
/* As snapshot_diagnose, but without the rules that a check has waived. */
char *snapshot_find_ailment(const Snapshot *snapshot, gboolean any_status, gboolean may_sign_in);
/* A failed request that could have fed the place, in words, or NULL. */
char *place_find_failed_feed(const Place *place);
/* How a list in the place, or the list that the place is, says that it holds more; or NULL. */
char *place_find_more(const Place *place);
