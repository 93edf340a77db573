/* A dialog that only asks again what was just asked for. */
#pragma once

#include "runner/healing/survey.h"

/* The dialog's one affirmative button, if the dialog only restates the pressing of the control
 * named `pressed`; else NULL. `subject` is the key of that control's row and `row` all its text, or
 * NULL. */
const Node *confirmation_find(const Snapshot *snapshot, const Node *dialog, const char *pressed,
                              const char *subject, const char *row);
