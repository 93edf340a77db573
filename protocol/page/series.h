/* Like boxes that nothing marks as a list. */
#pragma once

#include "protocol/page/node.h"

/* Whether its children are plainly records: articles, or rows of one make with a control each. */
gboolean node_is_series(const Node *node);
/* Whether its unmarked children are parts of the page, such as a list and its footer. */
gboolean node_lays_out_parts(const Node *node);
gboolean node_offers_removal(const Node *node);
/* Whether it is one record: a checkbox or a way to remove it, and texts beside that. */
gboolean node_is_line_of_cells(const Node *node);
/* The series, and the holders of a lone record, in `scope` that are neither one of `lists` nor in
 * one. Lent Nodes. */
GPtrArray *series_find_beside(const Node *scope, const GPtrArray *lists);
