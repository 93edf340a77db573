/* Fields that search or filter, and what a page merely repeats of their text. */
#pragma once

#include "lib/page/snapshot/node.h"

/* By its role, its form's, or the words on it or on a button of its form. */
gboolean node_is_search_field(const Node *node);
/* Whether the text is part of something that the judge typed or chose on its way to the page. */
gboolean snapshot_was_given(const Snapshot *snapshot, const char *text);
