/* `roadbook inspect`: tells the launcher how roadbook sees a page. */
#pragma once

#include "runner/session/session.h"

gboolean inspect_address(Session *session, const char *address, GError **error);
