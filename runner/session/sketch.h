/* A page's boxes and words, taken from a snapshot that the runner has in any case. It costs the
 * browser nothing, where a screenshot costs more than most actions. report/sketch.h gives the
 * format. */
#pragma once

#include "lib/page/snapshot/snapshot.h"

/* Where the node will be in the window once it has been scrolled to. */
Box sketch_place(const Node *node);
gboolean sketch_is_in_view(const Node *node);
/* Of the window, scrolled to `target` if there is one. Secrets are black boxes. */
char *sketch_make(const Snapshot *snapshot, const Node *target);
