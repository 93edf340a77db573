/* Plays flows step by step, and tells the launcher of each step. */
#pragma once

#include "runner/session/session.h"

/* Goes on from the current page. `arguments` (Argument; may be NULL) override its parameters. */
gboolean replay_scenario(Session *session, const char *name, const GPtrArray *arguments,
                         GError **error);
/* Acts from now on as the user whom that scenario signs in, signing in on first use; with NULL,
 * as a new visitor. */
gboolean replay_become(Session *session, const char *name, GError **error);
/* Makes `flow` the innermost call, without playing it, until replay_leave. */
void replay_enter(Session *session, Flow *flow);
void replay_leave(Session *session);
