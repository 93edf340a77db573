/* The scenarios of a project. */
#pragma once

#include <glib.h>

typedef struct {
    char *name; /* with its groups: "shop/checkout" */
    char *
        folder; /* as messages show it: relative to the current folder, if that is in the project */
} Scenario;

/* Every folder below `root`/scenarios that holds a scenario's file, by name. */
GPtrArray *catalog_load(const char *root);
/* By its full name, its last part if that is unique, or its folder. Lent. */
const Scenario *catalog_find(const GPtrArray *catalog, const char *name, GError **error);
/* Adds to `chosen` those that a name, group or glob means, and fails if there is none. `exactly` is
 * set if it named one scenario. */
gboolean catalog_select(const GPtrArray *catalog, const char *pattern, GPtrArray *chosen,
                        gboolean *exactly, GError **error);

/* Whether `name` can be a new scenario's: a folder below scenarios/ that the catalog would list. */
gboolean scenario_name_check(const char *name, GError **error);
char *scenario_path(const Scenario *scenario, const char *file);
gboolean scenario_has(const Scenario *scenario, const char *file);
/* A path as messages show it. */
char *path_for_display(const char *path);
