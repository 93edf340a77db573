/* A count that was made over several snapshots. */
#pragma once

#include "lib/check/evaluate.h"

/* `claim` is a CLAIM_COUNT, and `language` that of the page. */
Finding *total_evaluate(guint total, const char *evidence, const Claim *claim, const char *language,
                        GHashTable *values);
