/* A page as roadbook sees it, after the project's login. */
#pragma once

#include "launcher/host/launch.h"

/* The outline of lib/page/query/outline.h, with secrets masked. `after` is NAME or NAME:STEP, a
 * flow to play first; it or `address` may be NULL. If that flow stops, the outline is of the page
 * that it stopped on, and "stopped" says why. */
cJSON *inspection_run(Launch *launch, const char *after, const char *address, GError **error);
/* For an address that a person gave: if it is on none of the project's origins it becomes the app,
 * with no login. Call before the app is started. */
void inspection_aim(Launch *launch, const char *address);
