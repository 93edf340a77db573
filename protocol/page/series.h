/* Like boxes that nothing marks as a list. */
#pragma once

#include "protocol/page/node.h"

/* Whether its children are plainly records: articles, or rows of one make with a control each. */
gboolean node_is_series(const Node *node);
/* Whether its unmarked children are parts of the page, such as a list and its footer. */
gboolean node_lays_out_parts(const Node *node);
/* The series in `scope` that are neither one of `lists` nor in one. Lent Nodes. */
GPtrArray *series_find_beside(const Node *scope, const GPtrArray *lists);
