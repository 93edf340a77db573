/* Fixes the values of one run: {unique}, dates, secrets, and each scenario's parameters. */
#pragma once

#include "launcher/project/cast.h"

/* The built-in values that the cast's files and the cells of `row` (may be NULL) use. Each
 * {env.NAME} becomes a secret. */
GHashTable *builtins_new(const Cast *cast, GHashTable *row, const char *zone_name, GError **error);
/* Fills in the part's parameters that are still open; `given` overrides them. Unless it is the
 * `last_time`, one that needs an unknown name is left open, as Setup may supply that. */
gboolean parameters_fill(Part *part, GHashTable *builtins, GHashTable *given, gboolean last_time,
                         GError **error);
void table_add_all(GHashTable *table, GHashTable *more);
