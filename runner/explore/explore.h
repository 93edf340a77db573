/* Finds a way that no playbook spells out, by making the moves that the guides propose. */
#pragma once

#include "runner/session/session.h"

/* Whether the flow has no steps, or only those of an exploration that was cut short. */
gboolean explore_is_due(const Flow *flow);
/* Carries out the current flow's goal, or what its unconfirmed steps have left of it, and proposes
 * the playbook. */
gboolean explore_goal(Session *session, GError **error);

/* Whether a part of the step's Action line is no exact action. */
gboolean explore_is_loose(const PlaybookStep *step);
/* Plays that step of the current flow, exploring its loose parts, and proposes it in exact form. */
gboolean explore_loose_step(Session *session, guint index, GError **error);

/* Carries out one step of the current flow and returns its exact Action line. `lost` says why
 * replaying `step` failed, or is NULL for loose prose. `done` are the actions before it, one a
 * line. If there is no guide to ask, it fails with `lost` as the message. */
char *explore_step(Session *session, const char *step, const char *lost, const char *done,
                   GError **error);
