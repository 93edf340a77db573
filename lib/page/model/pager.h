/* The controls by which a list shows the rest of itself. */
#pragma once

#include "lib/page/model/collection.h"

typedef struct {
    const Node *next;      /* shows the next page or more rows; NULL if none is live */
    gboolean has_previous; /* a live control leads back */
    gboolean has_later;    /* a page beyond the next is offered */
    guint total;           /* how many records it says that it has; 0 if it does not */
} Pager;

/* `page` is the number of the page that it is taken to show. */
Pager collection_find_pager(const Collection *collection, guint page);
/* Whether it is itself a pager, which can be drawn like a record: `Previous 1 2 Next`. */
gboolean collection_is_pager(const Collection *collection);
