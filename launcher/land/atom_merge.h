/* Jobs that run at once learn elements of the same page, and so change the same atom. */
#pragma once

#include <glib.h>

/* `now` with the elements that `proposed` added or changed since `as_read` (may be NULL). Where
 * both changed one element, `now` has it. NULL if a file is not laid out as the runner writes it.
 */
GBytes *atom_merge(GBytes *as_read, GBytes *now, GBytes *proposed);
