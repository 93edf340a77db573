/* Holds what the runner tells of each action until the verdict shows whether it is worth keeping.
 */
#pragma once

#include "launcher/trial/trial.h"

/* `step` is the index of the step under way, or -1. `folder` is the runner's. */
void timeline_take(Trial *trial, const cJSON *message, int step, const char *folder);
/* Writes timeline.json and its pictures, masked, unless the trial simply passed. */
void timeline_keep(Trial *trial);
