/* Gets the judge to a step's page. It only looks: it loads addresses, and clicks links, tabs and
 * disclosures with every write stopped. */
#pragma once

#include "judge/court.h"

/* The tab that shows the page, which may still be loading. */
Tab *route_follow(Court *court, const Route *route, GError **error);
/* Fails with RB_ERROR_REFUSED unless the judge may click the node. */
gboolean route_may_click(const Snapshot *snapshot, const Node *node, GError **error);
