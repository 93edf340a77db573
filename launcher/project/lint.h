/* What can be told of a project's files with no browser. */
#pragma once

#include "launcher/project/catalog.h"
#include "launcher/project/settings.h"

/* An array of {"severity", "message"}: "error" for what would BLOCK a run, else "warning".
 * `scenarios` holds Scenarios; if it is NULL, all of them and the atoms are checked. */
cJSON *lint_project(const Settings *settings, const GPtrArray *catalog, GHashTable *sets,
                    const GPtrArray *scenarios);
