/* What a model may not do, whatever a page tells it. Red lines and origins are enforced where the
 * action is performed; these are the rules that a playbook's author would not need. Pure. */
#pragma once

#include "runner/explore/plan/guide.h"

/* Fails with RB_ERROR_REFUSED and the reason. `node` is the action's element, or NULL. */
gboolean restraint_allows(const Situation *situation, const Action *action, const Node *node,
                          GError **error);
/* Whether the action would stand for the lost one, rather than lead the way to it. */
gboolean restraint_replaces_lost(const Situation *situation, const Action *action);
/* A flow that is left half done would be judged as the app's fault, so "done" is checked too. */
gboolean restraint_allows_done(const Situation *situation, GError **error);
