/* What the runner's model is told before each move. */
#pragma once

#include "runner/explore/plan/guide.h"

/* `controls` are those of snapshot_outline, numbered from 1. `known` is what the element memory
 * has on this goal, and `refused` the proposals just turned down; either may be "". The first
 * `inherited` moves of the history were another guide's. */
char *briefing_write(const Situation *situation, const cJSON *controls, const char *known,
                     guint inherited, const char *refused);
