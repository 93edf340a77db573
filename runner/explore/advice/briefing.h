/* What the runner's model is told before each move. */
#pragma once

#include "runner/explore/plan/guide.h"

/* `controls` are those of snapshot_outline, numbered from 1. `known` is what the element memory
 * has on this goal, and `refused` the proposals just turned down; either may be "". */
char *briefing_write(const Situation *situation, const cJSON *controls, const char *known,
                     const char *refused);
