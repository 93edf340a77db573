/* Titles, and how much of the page each one names. A `name` is normalised. */
#pragma once

#include "protocol/page/place.h"

/* By its role, not merely by its styling. */
gboolean node_is_true_heading(const Node *node);
/* "Done (3)" and "Done 3" are called "Done" too. */
gboolean title_is(const char *title, const char *name);
gboolean heading_is_called(const Node *node, const char *name);
/* A heading and what follows it, up to the next heading of its rank. */
Place *section_under(const Node *heading);
/* Every Place in `scope` that has this name. */
GPtrArray *sections_find(const Place *scope, const char *name);
/* A block's name, legend or caption, or the heading before it; "" if it has none. */
char *block_title(const Node *block);
