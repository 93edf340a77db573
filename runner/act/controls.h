/* What pressing a control would do, as far as its markup and its name tell. */
#pragma once

#include "lib/page/snapshot/snapshot.h"

/* The form that the node is in or is tied to, or NULL. */
const Node *control_find_form(const Node *node);
gboolean control_submits(const Node *node);
/* The button that Enter in this field presses, or NULL. */
const Node *control_find_default_button(const Node *field);
gboolean control_destroys(const Node *node);
/* The submit button of the node's form, if every one that it has destroys; else NULL. */
const Node *control_find_destructive_submit(const Node *node);
/* Whether two controls outside different records lead to one address, or send one form alike. */
gboolean controls_are_one(const Node *a, const Node *b);
/* The heading over it and what tells its form from the others, with holes for run values. */
char *control_describe_place(const Node *node, GHashTable *values);
