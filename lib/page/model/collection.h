/* The lists and tables of a page, with the evidence for each and for each of its records.
 *
 * The model is built once for a snapshot, and never changes. It keeps every candidate, also one
 * that the evidence speaks against, so that "not recognised" never looks like "not there". */
#pragma once

#include "lib/language/selectors.h"
#include "lib/page/model/shape.h"
#include "lib/page/snapshot/place.h"

typedef struct Collection Collection;

/* A row, an item or a card. */
typedef struct {
    Place *parts; /* one element; several if it is split over containers, or has no element */
    Support support;
    Truth truth;
    const Collection *collection;
} Record;

typedef enum {
    FOUND_MARKED,      /* by its role */
    FOUND_IN_COLUMNS,  /* boxes that line up in rows and columns */
    FOUND_REPEATED,    /* siblings from one template */
    FOUND_ALONE,       /* one box that is built like a record */
    FOUND_EMPTY_STATE, /* words that stand in place of a list */
} Origin;

struct Collection {
    Origin origin;
    Place *extent;         /* its header, records and footer */
    GPtrArray *candidates; /* Record, owned */
    GPtrArray *records;    /* the candidates that are not NO, in the order of the screen */
    guint sure;            /* how many of those are YES */
    GPtrArray *headers;    /* Node: the titles of its columns */
    Support support;
    Truth truth;
    gboolean is_table;
    gboolean is_plain;    /* only text, with no frame or control to set its records apart */
    const Named *named;   /* if roadbook.yaml says which its items are */
    const Record *parent; /* in which it is nested, or NULL */
};

static inline const Record *collection_record(const Collection *collection, guint index) {
    return collection->records->pdata[index];
}

/* Every Collection, in the order of the document. Lent. */
const GPtrArray *snapshot_get_collections(const Snapshot *snapshot);
/* The row, item or card that a person would say the node lies in, or NULL. */
const Record *node_get_record(const Node *node);
/* The element of that record which holds the node. */
const Node *node_find_row(const Node *node);
/* Whether it belongs to another row of the same make, also one nested in `row`, like a reply. */
gboolean node_is_in_other_row(const Node *node, const Node *row);
/* The record without those of its make that are nested in it; NULL if there are none. */
Place *record_own_parts(const Record *record);
/* The collection that has the node as a column's title, or NULL. */
const Collection *header_get_collection(const Node *node);

/* Arrays of lent Nodes: */
GPtrArray *record_cells(const Record *record);
/* Its cells under the header, and those of earlier rows that reach down into it. */
GPtrArray *record_cells_under(const Record *record, const Node *header);
GPtrArray *record_spanning_cells(const Record *record);
/* `name` is normalised. */
gboolean header_is_called(const Node *header, const char *name);
/* The same two for a marked table and its rows. */
GPtrArray *table_headers(const Node *table);
GPtrArray *row_cells_under(const Node *row, const Node *header);
