/* Lists and tables, in honest markup or not. Arrays hold lent Nodes. */
#pragma once

#include "protocol/page/node.h"

gboolean node_is_table(const Node *node);
/* A header, footer, sidebar, menu, pager or filter: not the page's content. */
gboolean node_is_furniture(const Node *node);
/* That, a heading or a passing message: text there is no item. */
gboolean node_is_beside_lists(const Node *node);
/* The lists and tables in `scope`, without those nested in another's items. Lists that are only
 * inferred from repetition are included with `inferred`. */
GPtrArray *collections_find(const Node *scope, gboolean inferred);
/* Without header, filter, pager, total and placeholder rows. */
GPtrArray *collection_items(const Node *collection);
/* Whether the words or the styling say that there is nothing. */
gboolean node_is_placeholder(const Node *item);
gboolean words_tell_of_nothing(const char *text);

GPtrArray *row_cells(const Node *row);
gboolean node_is_cell(const Node *node);
/* The header cells of the table's columns. */
GPtrArray *table_headers(const Node *table);
/* `name` is normalised. */
gboolean header_is_called(const Node *header, const char *name);
/* The cells of `row` that stand under `header`. */
GPtrArray *row_cells_under(const Node *row, const Node *header);
/* The same tag, and a class in common or none. */
gboolean nodes_are_alike(const Node *a, const Node *b);
/* The items as they stand under each other. A grid that sorts may only move them by style. */
GPtrArray *collection_items_as_shown(const Node *collection);
/* The cells of earlier rows that reach down into this one. */
GPtrArray *row_spanning_cells(const Node *row);
/* Whether it belongs to another row of the same make, also one nested in `row`, like a reply. */
gboolean node_is_in_fellow_row(const Node *node, const Node *row);

/* The row without the rows of its make that are nested in it; NULL if there are none. */
GPtrArray *row_own_parts(const Node *row);
/* The card that a line lies in, if it is no card itself; else NULL. */
const Node *row_find_card(const Node *row);

/* For row.c: */
gboolean node_is_styled_as_item(const Node *node);
gboolean node_is_declared_list(const Node *node);
gboolean node_is_shown_element(const Node *node);
