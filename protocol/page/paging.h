/* Whether a list shows all that it holds. */
#pragma once

#include "protocol/page/node.h"

gboolean node_is_pager(const Node *node);
/* "Next", "Load more" and the like. */
gboolean words_lead_on(const char *text);
/* "+3 more". */
gboolean words_count_rest(const char *text);
/* The words or control by which it says that it holds more than it shows, or NULL. */
char *collection_find_more(const Node *collection);
/* Virtual ones draw only what is in view. */
gboolean collection_has_undrawn_items(const Node *collection);
gboolean table_has_undrawn_columns(const Node *table);
