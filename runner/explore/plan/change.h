/* What a move changed on the page. */
#pragma once

#include "lib/language/sentence.h"
#include "lib/page/snapshot/snapshot.h"

/* The lines of visible text that `after` has and `before` lacks. */
char *change_new_lines(const Snapshot *before, const Snapshot *after);
/* An Arrived sign that holds after the action and did not before, and that reads the same in every
 * run; or NULL. `patterns` are the values that it may speak of, the likeliest first. */
char *change_sign(const Snapshot *before, const Snapshot *after, const Action *action,
                  const GPtrArray *patterns, GHashTable *values, Language language);
