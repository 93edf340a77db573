/* Some nodes that are read as one part of a page. */
#pragma once

#include "protocol/page/node.h"

/* One reading of a region. It may be several nodes: all the navigation bars, or a heading and what
 * follows it. */
typedef GPtrArray Place;

typedef gboolean (*NodeTest)(const Node *node, const char *words);

Place *place_new(const Node *node);
gboolean place_contains(const Place *place, const Node *node);
/* The visible text, with its tabs and newlines. */
char *place_lines(const Place *place);
/* The visible elements in the place that pass, without those inside another that does. */
GPtrArray *place_find_outermost(const Place *place, NodeTest test, const char *words);
/* An array that owns its Places. */
GPtrArray *places_new(void);
