/* Claims about all of a list, decided on a walk through it. */
#pragma once

#include "judge/beyond.h"
#include "lib/check/evaluate.h"

/* Keeps each walk, so that a step takes it once. */
typedef struct WholeLists WholeLists;

WholeLists *whole_lists_new(Visit *visit);
void whole_lists_free(WholeLists *lists);

Finding *whole_lists_decide(WholeLists *lists, const Claim *claim);
/* For a claim that says neither `whole` nor `on this page`: if only the rest of its list keeps it
 * blocked, it is decided where both readings agree. Takes `blocked`, and may return it. */
Finding *whole_lists_read_both_ways(WholeLists *lists, const Claim *claim, Finding *blocked);
