/* Whether a text that was found counts as shown, and whether one that was not counts as absent. */
#pragma once

#include "lib/page/query/region.h"
#include "lib/page/snapshot/hits.h"

/* Why a person may not read those words there, as a predicate: "is covered by another box". NULL if
 * they stand within one run of text, one pair or one row. */
const char *hit_find_doubt(const Hit *hit);
/* For a text that is not in the meaning's least extent: why it may be in the region even so. */
char *meaning_find_stray_text(const Meaning *meaning, const char *text);
