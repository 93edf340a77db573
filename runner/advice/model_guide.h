/* The runner's model as a guide. */
#pragma once

#include "protocol/model/model.h"
#include "runner/explore/guide.h"

/* `models` must have a runner's model, and outlive the guide. */
Guide *model_guide_new(const Models *models);
