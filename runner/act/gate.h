/* The one way by which input reaches a page, whoever asks for it. RB_ERROR_STALE means that nothing
 * happened, so that it may be tried again on a new snapshot. */
#pragma once

#include "runner/act/diary.h"
#include "runner/act/locator.h"

Gate *gate_new(Session *session);
void gate_free(Gate *gate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gate, gate_free)

/* Does the locator's action to `node`, and learns from it. On success it takes the snapshot. */
gboolean gate_use(Session *session, const Locator *locator, Snapshot **snapshot, const Node *node,
                  GError **error);
/* `press` with no target. */
gboolean gate_press(Session *session, const Action *action, GError **error);
/* Waits for the native dialog, unless the action is optional. */
gboolean gate_answer_dialog(Session *session, const Action *action, GError **error);
/* A click at a place in a drawing, on a control that only a picture names `label`. */
gboolean gate_click_at(Session *session, const Action *action, const Node *node, const char *label,
                       double x, double y, GError **error);
/* Fails if the last action was in doubt and has not proved itself. */
gboolean gate_finish(Session *session, GError **error);
/* The same, and forgets what was typed and pressed, as another window is about to be in front. */
gboolean gate_leave_window(Session *session, GError **error);
/* After a failed proof, leaves the pages, which could otherwise try their write again unseen. */
void gate_leave_if_failed(Session *session);

/* These only look, and return whether they could. */
gboolean gate_hover(Session *session, const Node *node);
/* Clicks with writes stopped, and waits for the page; a stopped write sets `error`. */
gboolean gate_peek(Session *session, const Node *opener, GError **error);
/* A peek that was on the way to a heal has shown that the opener sends nothing. */
void gate_teach_peek(Session *session, Atom *atom, Effect *effect, const Node *opener);
/* Clicks the opener again, or else presses Escape. `opener` may be NULL. */
void gate_close_menu(Session *session, const Node *opener);

typedef enum { SEEK_UNTRIED, SEEK_FOUND, SEEK_EXHAUSTED } Seek;
/* Scrolls the lists that draw only some of their rows, until one draws the text. */
gboolean gate_seek(Session *session, const char *text, Seek *seek);

/* While `goal` is set, the input is a guide's. `lost` is what a control that it looks for sent. */
void gate_set_goal(Session *session, const char *goal);
void gate_set_lost(Session *session, const Effect *lost);

Hold *gate_get_hold(const Session *session);
Diary *gate_get_diary(const Session *session);
/* The page before the last input to an element, or NULL. */
const Snapshot *gate_get_before(const Session *session);
/* The control of that page that the last action clicked outside a dialog, or NULL. */
const Node *gate_get_pressed(const Session *session);
