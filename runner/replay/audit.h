/* The runner as a worker of `roadbook audit`. It tells the launcher of each "screen". */
#pragma once

#include "runner/session/session.h"

/* Audits addresses until the launcher has no more. */
gboolean audit_addresses(Session *session, GError **error);
/* Plays the scenario once, and audits each state that it passes through. */
gboolean audit_scenario(Session *session, const Flow *scenario, GError **error);
/* To be called before each action. Does nothing outside audit_scenario. */
gboolean audit_before_action(Session *session, const Action *action, GError **error);
