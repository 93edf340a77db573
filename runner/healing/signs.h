/* A new Arrived sign for one that no longer comes. */
#pragma once

#include "protocol/page/snapshot.h"
#include "protocol/sentence/sentence.h"

/* The sign with each stale clause replaced by one that holds on the snapshot, or NULL. A clause
 * about a run's values, a count or a state is never stale: if it fails, that is the app's doing.
 * With `has_moved`, the step led to another page, whose heading will do. */
char *sign_renew(const Snapshot *snapshot, const char *sign, gboolean has_moved,
                 GHashTable *values);
