/* A browser that `cdp_url` names. */
#pragma once

#include "lib/base/deadline.h"

/* Asks the debugging port at the http(s) `url` for the browser's WebSocket address. */
char *remote_browser_find_socket(const char *url, Deadline deadline, GError **error);
