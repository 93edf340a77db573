/* Serves a folder on loopback, from a process of its own. */
#pragma once

#include <glib.h>

/* `port` is 0 for a free one, and is set to the one taken. Returns the process's id, or -1. */
GPid file_server_start(const char *folder, int *port, GError **error);
void file_server_stop(GPid server);
