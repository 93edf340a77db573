/* One search for a way: asks the guides in turn, makes their moves and keeps the trail. */
#pragma once

#include "runner/explore/plan/trail.h"
#include "runner/session/session.h"

/* Called whenever all of the trail so far is verified. */
typedef void (*Milestone)(Session *session, const Trail *trail, gpointer data);

/* Reads the situation's step, lost, done, purposes and language, and keeps the rest up to date.
 * `milestone` may be NULL. */
gboolean expedition_run(Session *session, Situation *situation, Trail *trail, Milestone milestone,
                        gpointer data, GError **error);
