/* Waiting for a check to hold: a step's Arrived sign, and `wait until`. */
#pragma once

#include "runner/session/session.h"

/* Sets `obstacle` if the sign never came. That is no failure: the judge decides. */
gboolean await_sign(Session *session, const Check *sign, char **obstacle, GError **error);
/* Fails if the condition never holds on an idle page. */
gboolean await_condition(Session *session, const Action *action, GError **error);
