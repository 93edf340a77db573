/* Finds an action's element, waiting for it, and has it used. */
#pragma once

#include "runner/act/locator.h"

/* Tries until the action is done or the timeout passes, and then reports the last obstacle. The
 * element of an optional action may be absent. */
gboolean locate_and(Session *session, const Locator *locator, GError **error);
