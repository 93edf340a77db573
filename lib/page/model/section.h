/* Titles, and how much of the page each one names. A `name` is normalised. */
#pragma once

#include "lib/page/model/support.h"
#include "lib/page/snapshot/place.h"

/* What a title surely names, and what it may name. */
typedef struct {
    const Node *title;
    Place *least, *most;
    Basis basis;
} Section;

/* By its role. */
gboolean node_is_true_heading(const Node *node);
/* Also a legend or a caption, and what is styled as the title of a card or panel. */
gboolean node_is_heading(const Node *node);
/* "Done (3)" and "Done 3" are called "Done" too. */
gboolean title_is(const char *title, const char *name);
gboolean heading_is_called(const Node *node, const char *name);
/* A heading and what surely belongs to it. */
Place *section_under(const Node *heading);
/* Every Section in `scope` that has this name. The array owns them. */
GPtrArray *sections_find(const Place *scope, const char *name);
/* The nearest heading whose section may hold the node, or NULL. */
const Node *node_find_heading(const Node *node);
/* A block's name, legend or caption, or the heading before it; "" if it has none. */
char *block_title(const Node *block);
