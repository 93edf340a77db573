/* The parts of a page that a Region may mean. */
#pragma once

#include "protocol/page/section.h"
#include "protocol/sentence/forms.h"

/* Every Place that fits equally: none if the region is absent. Fails if what it lies within is
 * absent or ambiguous, or a value is missing. Region.part is not applied. */
GPtrArray *region_find_places(const Snapshot *snapshot, const Region *region, GHashTable *values,
                              GError **error);
/* Fails unless there is exactly one. */
Place *region_find_place(const Snapshot *snapshot, const Region *region, GHashTable *values,
                         GError **error);
/* collections_find over all of its nodes. */
GPtrArray *place_find_collections(const Place *scope, gboolean inferred);
/* The elements in it that are styled or named as that noun; may be empty. */
Place *place_find_part(const Place *place, const char *noun);

/* The topmost open dialog that wants an answer, or NULL. */
const Node *snapshot_find_dialog(const Snapshot *snapshot);
