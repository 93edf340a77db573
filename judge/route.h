/* Gets the judge to a step's page. It only looks: it loads addresses, and makes the route's
 * moves with every write stopped. */
#pragma once

#include "judge/judge.h"

/* The tab that shows the page, which may still be loading. For a route with no address, `restated`
 * may be set to one that takes the same links. */
Tab *route_follow(Judge *judge, const Route *route, char **restated, GError **error);
/* Loads the address afresh, unless that would sign out. */
gboolean route_load(Judge *judge, Tab *tab, const char *url, GError **error);
