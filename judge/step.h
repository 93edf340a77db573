/* Judges one step of expect.yaml. */
#pragma once

#include "judge/court.h"
#include "protocol/files/expect.h"
#include "protocol/files/judgment.h"

/* Adds the step to the judgment, with an answer to every check. What cannot be decided is blocked
 * there; this fails only if the page could not be saved. */
gboolean step_judge(Court *court, const ExpectStep *step, Judgment *judgment, GError **error);
