/* From a model's answer to an action of the closed vocabulary. Pure. */
#pragma once

#include "runner/explore/plan/guide.h"

/* The schema of the answer: action, element, value. */
cJSON *proposal_schema(const Situation *situation);
/* Fills `move`, if the answer names something that can be done and the restraints allow it. */
gboolean proposal_to_move(const cJSON *answer, const Situation *situation, const cJSON *controls,
                          Move *move, GError **error);
