/* The visible words that label a field, where its markup does not tie them to it. */
#pragma once

#include "lib/page/snapshot/node.h"

/* The words beside it, or NULL. */
const Node *node_find_caption(const Node *field);
/* The label or legend of the group in which it is the one unlabelled field, or NULL. */
const Node *node_find_group_label(const Node *field);
/* The label element that is tied to it, or NULL. */
const Node *node_find_label(const Node *field);
/* Whether it is a label that is tied to some control. */
gboolean label_is_tied(const Node *label);
