/* The page under the names that a scenario would use. */
#pragma once

#include "lib/page/snapshot/snapshot.h"

/* {"url", "title",
 *  "controls": [{"node" (its index), "role", "name", "target", "value", "states", "attributes"}],
 *  "lists": [{"region", "count", "columns", "items", "read_as", "doubt"}],
 *  "values": [{"label", "value", "read_as"}],
 *  "regions": ["the header", …]}
 * Only what is visible. A password's value is left out. */
cJSON *snapshot_outline(const Snapshot *snapshot);
