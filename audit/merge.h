/* From what the workers hand back, screen by screen, to the one result of an audit. */
#pragma once

#include "audit/issue.h"

/* Where the run folder keeps the screenshots. */
#define SCREENSHOT_FOLDER "screenshots"

/* Fails unless a worker's account of a screen is well-formed and its images are plain names. */
gboolean merge_validate_screen(const cJSON *screen, GError **error);
/* `screens` are valid accounts, each with its "screen" name and "module". `accepted` maps an id to
 * a reason. Returns {summary, modules, screens, issues, accepted, patterns}. */
cJSON *merge_screens(const GPtrArray *screens, GHashTable *accepted);
/* How many of the result's issues are at least this severe. */
guint merge_count_from(const cJSON *result, Severity severity);
