/* What a `go` does after `then`. The judge only looks, and never makes its own evidence. */
#pragma once

#include "judge/judge.h"

/* Makes each of the route's moves on the page that `tab` is loading. */
gboolean moves_make(Judge *judge, Tab *tab, const Route *route, GError **error);
/* Fails with RB_ERROR_REFUSED unless the judge may click the node. */
gboolean moves_may_click(const Snapshot *snapshot, const Node *node, GError **error);
