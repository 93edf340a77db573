/* The action `fill in the form`: the flow's parameters go to the fields that they fit. */
#pragma once

#include "runner/session/session.h"

gboolean fill_form(Session *session, const Action *action, GError **error);
