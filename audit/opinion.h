/* A vision model's second opinion on doubtful issues. It is shown beside an issue, and changes
 * neither its severity nor the exit code. */
#pragma once

#include "lib/llm/model.h"

/* `screen` is what sweep_screen gave; its images are in the current folder. `model` may be NULL. */
void audit_add_opinions(cJSON *screen, Model *model);
