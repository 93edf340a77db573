/* What a mentor is shown, and the actions that pointing at an element means. */
#pragma once

#include "lib/page/query/find.h"
#include "runner/explore/plan/guide.h"

/* `model`, or a click or tick if that is NULL, aimed at the node. NULL if the node has no name
 * that sets it apart. */
Action *action_for_node(const Snapshot *snapshot, const Node *node, const Action *model,
                        Language language);
/* The likeliest Nodes for the `lost` action, or for the step or goal if that is NULL. */
GPtrArray *candidates_find(const Situation *situation, const Action *lost);
cJSON *question_new(const Situation *situation, const Action *lost, const GPtrArray *candidates);
