/* Going from one of a persona's windows to another. */
#pragma once

#include "runner/session/session.h"

gboolean window_switch(Session *session, const Action *action, GError **error);
gboolean window_close(Session *session, const Action *action, GError **error);
