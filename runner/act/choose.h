/* Picks an option of a select, a radio group or a custom dropdown. */
#pragma once

#include "runner/act/locator.h"

gboolean choose_in(Session *session, const Locator *locator, const Node *node, GError **error);
