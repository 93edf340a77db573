/* Turns what a person did in the window into a move. */
#pragma once

#include "runner/explore/plan/guide.h"
#include "runner/session/session.h"

/* Fills in `move` from a deed of lib/browser/watch.h. With `lost`, a click only says which
 * element that action means. Fails, saying why, if the deed cannot be put into words. */
gboolean window_read_deed(Session *session, const Situation *situation, const cJSON *deed,
                          const Action *lost, Move *move, GError **error);
/* The `open` that the person made by the address bar. */
void window_read_address(Session *session, Move *move);
