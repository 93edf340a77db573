/* An absent list counts as empty, and like boxes as items. These find the signs against that. */
#pragma once

#include "protocol/page/region.h"

/* Why a list or table called `text`, which was not found in the place, may be there all the same;
 * NULL if it counts as empty. */
char *place_doubt_absent_list(const Place *place, const char *text);
/* Where no list was found: whether something looks like an item all the same. */
gboolean place_has_stray_item(const Place *place);
/* Why the two or more boxes that were taken for a list's items may be something else, or NULL. */
const char *doubt_unmarked_items(const Node *list, const GPtrArray *items);
