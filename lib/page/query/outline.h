/* The page under the names that a scenario would use. */
#pragma once

#include "lib/language/forms.h"
#include "lib/page/model/collection.h"

/* How many items of a list are shown. */
#define OUTLINE_ITEMS 5

/* {"url", "title",
 *  "controls": [{"node" (its index), "role", "name", "target", "value", "states", "attributes"}],
 *  "lists": [{"region", "count", "columns", "items", "cells" (of each item), "read_as", "doubt"}],
 *  "values": [{"label", "value", "read_as"}],
 *  "regions": ["the header", …]}
 * Only what is visible. A password's value is left out. */
cJSON *snapshot_outline(const Snapshot *snapshot);
/* Its "values" alone. */
cJSON *snapshot_list_values(const Snapshot *snapshot);
/* Its headers, as lent Nodes, without those that head a row. */
GPtrArray *collection_list_columns(const Collection *collection);
