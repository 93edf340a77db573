/* A sign-in that the next scenario of a suite may go on from. Only cookies are handed on. */
#pragma once

#include "launcher/trial/trial.h"

/* Takes the trial's sign-in out of the launch's keeping. Returns the runner's "sign_in" order, for
 * runner/replay/resume.h, or NULL if this login is never used again. */
cJSON *sign_in_begin(Trial *trial);
/* For the first context of the run. */
gboolean sign_in_restore(Trial *trial, GError **error);
/* The runner has signed in afresh, and `landing` says where that led. */
void sign_in_record(Trial *trial, const cJSON *landing);
/* Gives it back, unless the trial may have left something in its session. */
void sign_in_end(Trial *trial);
