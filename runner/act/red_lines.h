/* The red lines of the current flow and of its callers. Crossing one is RB_ERROR_REFUSED. */
#pragma once

#include "runner/session/session.h"

/* `node` is the element really found; NULL if the input goes to no element in particular. */
gboolean red_lines_allow_click(const Session *session, const Snapshot *snapshot, const Node *node,
                               GError **error);
/* Enter and Space press the focused control, and Enter in a field its form's default button. */
gboolean red_lines_allow_key(const Session *session, const Snapshot *snapshot, const Node *focused,
                             const char *chord, GError **error);
gboolean red_lines_allow_address(const Session *session, const char *address, GError **error);
/* Whether there is any to check. */
gboolean red_lines_apply(const Session *session);
