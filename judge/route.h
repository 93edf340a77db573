/* Gets the judge to a step's page. It only looks: it loads addresses, and clicks links, tabs and
 * disclosures with every write stopped. */
#pragma once

#include "judge/court.h"

/* The tab that shows the page, which may still be loading. For a route with no address, `restated`
 * may be set to one that takes the same links. */
Tab *route_follow(Court *court, const Route *route, char **restated, GError **error);
/* Loads the address afresh, unless that would sign out. */
gboolean route_load(Court *court, Tab *tab, const char *url, GError **error);
/* Fails with RB_ERROR_REFUSED unless the judge may click the node. */
gboolean route_may_click(const Snapshot *snapshot, const Node *node, GError **error);
