/* The parts of a page that a Region may mean. */
#pragma once

#include "lib/language/forms.h"
#include "lib/page/model/area.h"
#include "lib/page/model/collection.h"
#include "lib/page/model/section.h"

/* One thing that a region may mean. Where nothing was recognised as the region, `least` is NULL:
 * the region is then surely absent if `truth` is NO, and otherwise may lie anywhere in `scope`. */
typedef struct {
    Truth truth;  /* that the page has such a region here */
    Place *least; /* what surely belongs to it */
    Place *most;  /* what may; NULL if that is no more */
    Place *scope; /* where it was looked for */
    const Collection *collection;
    const Record *record;
    const Node *stray; /* a text that may be an item of a list that was not recognised */
    char *doubt; /* why `truth` is UNKNOWN, or why a list may have records that were not found */
    char *basis; /* how it was read, for the report; may be NULL */
} Meaning;

/* Every Meaning, and at least one. Fails if what the region lies within is ambiguous, or is an
 * absent part of the page, or a value is missing. Region.part is not applied. */
GPtrArray *region_read(const Snapshot *snapshot, const Region *region, GHashTable *values,
                       GError **error);
/* A Meaning for each record of a list's Meaning. */
GPtrArray *records_read(const Meaning *list);
/* For acting: RB_ERROR_MISSING or RB_ERROR_AMBIGUOUS unless there is exactly one. */
Place *region_find_place(const Snapshot *snapshot, const Region *region, GHashTable *values,
                         GError **error);
/* The lists and tables that a person would see as the content of the place. Lent Collections. */
GPtrArray *place_find_collections(const Place *place, RegionKind kind);
/* "a table of 3 rows, by markup". */
char *collection_describe(const Collection *collection);
/* The nodes of the scope that are shown and match. */
GPtrArray *place_select(const Place *scope, const char *css, GError **error);
/* NULL if it has none. */
const char *node_get_test_id(const Node *node);
