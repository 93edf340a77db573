/* The judge inherits the browser's storage, where an app may keep a copy of what it failed to save.
 */
#pragma once

#include "launcher/trial/trial.h"

/* After a PASS: notes, or tests by a second look, whether it may rest on such a copy. Sets the
 * verdict to BLOCK if it does. */
gboolean local_copy_rule_out(Trial *trial, GError **error);
