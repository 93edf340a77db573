/* Where a text stands in a page. */
#pragma once

#include "lib/page/snapshot/place.h"
#include "lib/page/snapshot/words.h"

typedef struct {
    const Node *first, *last; /* the text nodes in which it begins and ends */
    const Node *root;         /* the node of the place in which it begins */
    Match match;
} Hit;

/* Each Hit of the text as whole words, node by node of the place. It may run over several boxes. */
GArray *place_find_hits(const Place *place, const char *text);
/* The lines that hold it, as far as they lie in the place. */
char *hit_quote(const Hit *hit);
