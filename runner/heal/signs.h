/* A new Arrived sign for one that no longer comes. */
#pragma once

#include "lib/language/sentence.h"
#include "lib/page/snapshot/snapshot.h"

/* The sign with each stale clause replaced by a near rewording that holds on the snapshot and was
 * not on the page `before` (may be NULL); else NULL. A clause about a run's values, a count or a
 * state is never stale: if it fails, that is the app's doing. */
char *sign_renew(const Snapshot *snapshot, const char *sign, const Snapshot *before,
                 GHashTable *values);
