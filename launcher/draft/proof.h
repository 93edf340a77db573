/* Plays a flow with fresh values, and has the judge decide every candidate before and after it. */
#pragma once

#include "launcher/host/launch.h"

/* `pages` are those of candidates.h, and `first` is the trace that they came from. They are changed
 * only on success. */
gboolean proof_run(Launch *launch, const Scenario *scenario, GPtrArray *pages, const cJSON *first,
                   GError **error);
