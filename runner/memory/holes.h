/* What is remembered or rewritten holds {names} in place of this run's values and secrets. */
#pragma once

#include "lib/language/forms.h"

/* `text` as the pattern of a Value, with a hole wherever one of `values` stands as whole words. */
char *holes_make(const char *text, GHashTable *values);
/* The text of a pattern in this run; the pattern itself if a value is missing. */
char *holes_fill(const char *pattern, GHashTable *values);
/* Makes holes in the names of a target that has none. */
void holes_make_in_target(Target *target, GHashTable *values);
