/* What the selectors of lib/language/selectors.h matched when the snapshot was taken. */
#pragma once

#include "lib/page/snapshot/place.h"

gboolean node_matches(const Node *node, const char *css);
/* Fails if the browser took it for no selector. */
gboolean snapshot_check_selector(const Snapshot *snapshot, const char *css, GError **error);
/* For a selector that was made from the snapshot, and so is known to match just these nodes. */
void snapshot_add_selector(const Snapshot *snapshot, const char *css, GPtrArray *matches);
