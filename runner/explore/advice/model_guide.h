/* The runner's model as a guide. */
#pragma once

#include "lib/llm/model.h"
#include "runner/explore/plan/guide.h"
#include "runner/memory/atoms.h"

/* `models` must have a runner's model. Both arguments must outlive the guide. */
Guide *model_guide_new(const Models *models, const Atoms *atoms);
