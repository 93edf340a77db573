/* Where the text by which a target names its row stands in that row. */
#pragma once

#include "lib/page/query/find.h"

#define ROW_MARK_ANY_COLUMN "-"

/* The text of `in the row with` or `next to`, filled; NULL if the target has neither. */
char *row_mark_of(const Target *target, GHashTable *values);
/* Tells one run's value in that text from another's, which may be of another kind: an address for
 * a name. NULL if the text has no hole. */
char *row_mark_sum(const Target *target, GHashTable *values);
/* Of the rows that are nested around the node, the innermost that has the text; else the innermost.
 * May be NULL. */
const Node *row_mark_find_row(const Node *node, const char *mark);
/* The title of the column in which the node's row holds just that text, or ROW_MARK_ANY_COLUMN if
 * that has no title. NULL if it is only a part of a longer text, or the node is in no row. Of
 * several columns, `preferred` (may be NULL) is taken. */
char *row_mark_find_column(const Node *node, const char *mark, const char *preferred);
/* Whether the node's table has a column of that title. */
gboolean row_has_column(const Node *node, const char *title);
