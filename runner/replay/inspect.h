/* Sends the launcher the outline of a page. */
#pragma once

#include "runner/session/session.h"

/* With no address, of the page in front. */
gboolean inspect_address(Session *session, const char *address, GError **error);
/* Plays the first `steps` of the scenario, or all of it if that is negative, and then does the
 * above. If the flow stops, it sends the page on which it stopped, and fails. */
gboolean inspect_after(Session *session, Flow *scenario, int steps, const char *address,
                       GError **error);
