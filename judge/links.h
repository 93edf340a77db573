/* Finds the page that a `go` describes but gives no address for, by links alone. */
#pragma once

#include "judge/judge.h"

/* Starts on the page that `tab` is loading. Sets `restated` if the way can be put as a plain `go`.
 * Fails unless it is established that the page reached is the one meant, since on any other an
 * absence would pass. */
gboolean links_follow(Judge *judge, Tab *tab, const Route *route, char **restated, GError **error);
