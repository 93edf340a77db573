/* A lost element beside its successor, for the report. */
#pragma once

#include "runner/heal/heal.h"

/* Call before the successor is used. Gives `was` and `now`, which are `lost` and `found`, and for
 * each what is known of its `_tag` and `_picture`. */
cJSON *comparison_new(const Healing *healing, const Node *node, const char *lost,
                      const char *found);
