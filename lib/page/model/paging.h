/* Whether a list shows all that it holds. */
#pragma once

#include "lib/page/model/collection.h"

/* The words or control by which it says that it holds more than it shows, or NULL. */
char *collection_find_more(const Collection *collection);
/* Virtual ones draw only what is in view. */
gboolean collection_has_undrawn_records(const Collection *collection);
gboolean collection_has_undrawn_columns(const Collection *collection);

/* How many records it says that it has in all; 0 if it does not. */
guint collection_find_total(const Collection *collection);
/* The lent Nodes in and around it that may be its pager. */
GPtrArray *collection_list_surroundings(const Collection *collection);
/* It is or holds a control, and nothing there is disabled. */
gboolean node_is_live(const Node *node);
