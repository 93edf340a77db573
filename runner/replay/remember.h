/* `remember` of a value, a count or a matching text, which is waited for. */
#pragma once

#include "runner/session/session.h"

gboolean remember_from_page(Session *session, const Action *action, GError **error);
