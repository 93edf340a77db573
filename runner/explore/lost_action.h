/* Heals by exploring for one action, with the runner's model. */
#pragma once

#include "runner/session/session.h"

/* Returns a HealResult. */
int explore_lost_action(Healing *healing, GError **error);
