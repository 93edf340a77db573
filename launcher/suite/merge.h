/* Joins the results of shards into that of the whole suite. */
#pragma once

#include "lib/base/json.h"

/* Each of `paths` is a run folder, its result.json, or a folder that holds run folders. The
 * scenarios' files are copied to `folder`. What is missing, doubled or of another suite becomes a
 * problem of the result, which is concluded. */
cJSON *suite_merge(char **paths, const char *folder);
