/* The runner's model as a guide. */
#pragma once

#include "protocol/model/model.h"
#include "runner/explore/guide.h"
#include "runner/healing/atoms.h"

/* `models` must have a runner's model. Both arguments must outlive the guide. */
Guide *model_guide_new(const Models *models, const Atoms *atoms);
