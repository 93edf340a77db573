/* Judges one step of expect.yaml. */
#pragma once

#include "judge/judge.h"
#include "protocol/expect.h"
#include "protocol/judgment.h"

/* Adds the step to the judgment, with an answer to every check. What cannot be decided is blocked
 * there; this fails only if the page could not be saved. */
gboolean step_judge(Judge *judge, const ExpectStep *step, Judgment *judgment, GError **error);
