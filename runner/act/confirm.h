/* The one policy on confirmations, whether the page or the browser draws them: one is given unasked
 * only if it restates what was just pressed. `pressed` is that control, on the page as it was. */
#pragma once

#include "lib/page/snapshot/snapshot.h"

/* `pressed` and `goal` may be NULL. What an explored goal asks for may be restated too. */
gboolean confirm_only_restates(const char *message, const Node *pressed, const char *goal);
/* The dialog's one affirmative button, if the dialog is such a question; else NULL. */
const Node *confirm_find_button(const Node *dialog, const Node *pressed);
/* FALSE if the dialog is a question that says more, and `button` does not decline it. */
gboolean confirm_allows_answer(const Node *dialog, const Node *button, const Node *pressed,
                               const char *goal);
