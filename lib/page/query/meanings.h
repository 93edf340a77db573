/* What the files that read each kind of region share. `text` is the region's name, or NULL. */
#pragma once

#include "lib/page/query/region.h"

GPtrArray *meanings_new(void);
/* region.c. The array owns the Meaning. `least` may be NULL. */
Meaning *meanings_add(GPtrArray *meanings, Truth truth, const Place *least, const Place *scope);
/* lists.c */
void lists_read(GPtrArray *meanings, const Place *scope, const Region *region, const char *text);
/* rows.c. `lists` are the Meanings of what the row lies within. */
void rows_read_nth(GPtrArray *meanings, const GPtrArray *lists, int ordinal);
void rows_read_with(GPtrArray *meanings, const Meaning *within, const Region *region,
                    const char *text);

/* elements.c: for a selector, a test id, or a region whose `text` is one of the names. */
gboolean elements_read(GPtrArray *meanings, const Place *scope, const Region *region,
                       const char *text, GError **error);
