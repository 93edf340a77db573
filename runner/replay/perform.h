/* Does one action. */
#pragma once

#include "runner/session/session.h"

/* `anchors` are the Targets of the step's Anchor line, or NULL. The page may not yet be idle
 * afterwards, and a native dialog that the action opened is left for the next one. */
gboolean perform(Session *session, const Action *action, const GPtrArray *anchors, GError **error);
