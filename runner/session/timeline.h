/* Tells the launcher of each action, with the page just before it. Only the launcher learns the
 * verdict, so the runner tells all, and has to do so cheaply. */
#pragma once

#include "runner/session/session.h"

Timeline *timeline_new(Session *session);
void timeline_free(Timeline *timeline);

/* With `run --step` this first waits for the person, and fails if they quit. */
gboolean timeline_begin(Session *session, const Action *action, GError **error);
/* The action, if it has no target, starts now. */
void timeline_start(Session *session, gboolean shows_page);
/* The first look that an action takes is its picture, until it has a better one. */
void timeline_see(Session *session, const Snapshot *snapshot);
/* Input is about to go to `node`. `text` is the action as it is really done. */
void timeline_aim(Session *session, const char *text, const Node *node);
/* It is done with another value. */
void timeline_requote(Session *session, const Value *old, const Value *new);
/* That input went through. Any more for the same action is listed apart. */
void timeline_hit(Session *session);
void timeline_end(Session *session, const Action *action, gboolean done);

/* An address was loaded from that moment on, perhaps with no action that asked for it. */
void timeline_load(Session *session, const char *url, gint64 started_us, gboolean done);
/* Tells what has happened since the last action. */
void timeline_finish(Session *session);
