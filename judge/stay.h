/* `stay on the page`: reads the page that the flow left open, by its own clock. */
#pragma once

#include "judge/judge.h"
#include "judge/reading.h"

/* Fails if no flow has left one. */
Tab *stay_get_tab(Judge *judge, GError **error);
/* Reads it at once, and again until what the flow's input started is over. What was to be shown
 * passes if it ever was. `transcript` gets the text of each later moment that is quoted. */
Reading *stay_gather(Judge *judge, Tab *tab, const GPtrArray *checks, GString *transcript,
                     GError **error);
/* Lets the page finish saving, has the launcher close it, and takes the contexts for the steps that
 * reload. Does nothing if no page was left. Frees every Tab. */
gboolean stay_end(Judge *judge, GError **error);
