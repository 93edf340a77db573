/* Where nodes stand on the screen, relative to each other. */
#pragma once

#include "lib/page/snapshot/node.h"

typedef enum { PLACED_IN_ORDER, PLACED_ABOVE, PLACED_LEFT } Placing;

/* Adds the smallest nodes in `node` that show the folded words, and returns whether any does. */
gboolean node_add_texts_with(const Node *node, const char *wanted, GPtrArray *found);
/* Those of `matches` that are nearest to the mark, and belong to nothing else. */
GPtrArray *nodes_next_to(const Node *mark, const GPtrArray *matches);
/* Where styles have put a node that is later in the document. */
Placing nodes_find_placing(const Node *earlier, const Node *later);
