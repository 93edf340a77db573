/* Decides a step's checks on the page as it is once it has finished. */
#pragma once

#include "judge/judge.h"
#include "judge/reading.h"

/* `*tab` shows the route's page. If a look-ahead finds that the outcomes are yet to change, the
 * route is followed again, which sets `*tab`. Fails if the page never holds still. */
Reading *evidence_gather(Judge *judge, const Route *route, Tab **tab, gboolean looks_ahead,
                         const GPtrArray *checks, GError **error);
