/* Some nodes that are read as one part of a page. */
#pragma once

#include "lib/page/snapshot/node.h"

/* One reading of a region. It may be several nodes: all the navigation bars, or a heading and what
 * follows it. */
typedef GPtrArray Place;

typedef gboolean (*NodeTest)(const Node *node, const char *words);

static inline const Node *place_node(const Place *place, guint index) {
    return place->pdata[index];
}

/* Empty if `node` is NULL. */
Place *place_new(const Node *node);
gboolean place_contains(const Place *place, const Node *node);
/* The visible text, with its tabs and newlines. */
char *place_lines(const Place *place);
/* The visible elements in the place that pass, without those inside another that does. */
GPtrArray *place_find_outermost(const Place *place, NodeTest test, const char *words);
/* Whether all of `inner` lies in `outer`. */
gboolean place_holds(const Place *outer, const Place *inner);
/* Every node that passes: also a text, a hidden one, and one within another. */
GPtrArray *place_find_all(const Place *place, NodeTest test, const char *words);
