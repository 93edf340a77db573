/* The guide that asks whoever started the run: a person at a terminal, or a coding agent.
 *
 * The job's "mentor" names them. With "window", what they do in the browser answers too, and with
 * "records", what they type becomes parameters. The runner asks "mentor_question", and then
 * "mentor_poll" for as long as the answer is {"wait"}. Other answers are {"action", "purpose"},
 * {"pick", "corrects"}, {"forget"}, {"more"}, {"done"} and {"give_up"}. */
#pragma once

#include "runner/explore/plan/guide.h"
#include "runner/session/session.h"

Guide *mentor_guide_new(Session *session);
/* Whether the current flow is the one being recorded. */
gboolean mentor_records(const Session *session);
/* The current step's action has failed with `error`. If that only means that its element could not
 * be found or used, has the mentor stand in for it, and clears the error if that worked. */
gboolean mentor_rescue(Session *session, const Action *action, GError **error);
