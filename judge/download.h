/* Gets a downloaded file from the launcher, which alone can reach the browser's folder. */
#pragma once

#include "judge/judge.h"
#include "lib/check/file.h"

/* How many downloads the run has begun. */
guint download_count(Judge *judge);
/* The last one, if there are more than `since`. Waits for it to begin and to end. */
File *download_await(Judge *judge, guint since, GError **error);
