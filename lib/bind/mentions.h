/* Which words of a sentence name what on a page. */
#pragma once

#include "lib/bind/terms.h"

/* Phrase.rank. That of a reading is their sum. Of rival readings, only those of the lowest rank
 * count. */
enum {
    RANK_SURE,
    RANK_SECOND,      /* such as a row that is named by one of its later cells */
    RANK_GUESS = 100, /* offered as a cure, and never decided */
};

/* Every Phrase: the closed classes, the page's names, and values. */
GPtrArray *mentions_find(const Snapshot *snapshot, const char *text, const GArray *tokens,
                         GHashTable *values);
