/* Decides one claim in one reading of its region. */
#pragma once

#include "protocol/page/evaluate.h"
#include "protocol/page/region.h"

typedef struct {
    const Snapshot *snapshot;
    const Claim *claim;
    GHashTable *values;
    const char *wanted; /* the claim's value, resolved */
} Question;

/* `place` is NULL where the region is an absent list, table or row. */
Finding *claim_decide(const Question *question, const Place *place);

Finding *finding_blocked(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Where a sentence has several readings, only what holds in all of them is known. Takes both;
 * `so_far` may be NULL. */
Finding *finding_agree(Finding *so_far, Finding *next);
