/* What exploring may do: nothing destructive that the goal does not ask for in its own words. */
#pragma once

#include "lib/language/forms.h"
#include "lib/page/snapshot/snapshot.h"

/* Whether each destructive word of `name` is in the goal, or is a part of a run's value. */
gboolean permit_is_asked_for(const char *goal, GHashTable *values, const char *name);
/* These fail with RB_ERROR_REFUSED. The first is about a form whose every button destroys. */
gboolean permit_allows_form(const char *goal, GHashTable *values, const Node *field,
                            GError **error);
gboolean permit_allows(const char *goal, GHashTable *values, const Node *node, GError **error);
