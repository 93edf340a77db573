/* Runs the Setup and Cleanup blocks of an intent. */
#pragma once

#include "launcher/host/workspace.h"
#include "lib/base/deadline.h"

/* Runs `script` with sh -e in `folder`. Each of `values` reaches it as $ROADBOOK_NAME. If `output`
 * is given, the NAME=value lines written to $ROADBOOK_OUTPUT are added to it, and an interrupt
 * ends the script; without it the script runs on, as Cleanup must. The error holds the exit code
 * and the end of what the script printed. Its Process is added to `lingering`, so that a server
 * which it left in the background lives until that is freed. */
gboolean shell_run(const char *script, const char *folder, GHashTable *values, GHashTable *output,
                   Workspace *workspace, GPtrArray *lingering, Deadline deadline, GError **error);
