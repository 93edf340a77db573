/* Has the vision model choose among look-alikes that are marked on a screenshot. */
#pragma once

#include "lib/llm/model.h"
#include "lib/page/snapshot/snapshot.h"

#define MOST_MARKS 9

/* One of the `nodes`, at most MOST_MARKS. It is asked twice, with different numbers, and must
 * point at the same one. */
const Node *marks_choose(Model *vision, GBytes *screenshot, const Snapshot *snapshot,
                         const GPtrArray *nodes, const char *wanted, GError **error);
