/* The files that a run's pages download. The browser saves each under an id of its own, in a folder
 * that only it and the launcher can reach, so the name that a page gives is never a path. */
#pragma once

#include "lib/browser/cdp.h"

typedef struct Downloads Downloads;

/* `folder` is NULL if the browser is on another machine. Takes over the connection's listener. */
Downloads *downloads_new(Cdp *cdp, const char *folder);
/* Removes the files. */
void downloads_free(Downloads *downloads);

/* Until this, a context refuses every download. */
gboolean downloads_allow(Downloads *downloads, const char *context_id, GError **error);
/* Hears what the browser has reported, and stops each download that is past a limit. */
void downloads_watch(Downloads *downloads);
/* {"count"} of those begun so far, and "unavailable" with the reason if none can be read. If there
 * are more than `since`, the last is described too: {"name"}, and "obstacle" if it was stopped, or
 * "complete" once it has been copied to the path `copy`. */
cJSON *downloads_describe(Downloads *downloads, guint since, const char *copy);
