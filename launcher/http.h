/* The launcher's own few HTTP requests. */
#pragma once

#include "protocol/base/deadline.h"

/* The body of any answer, whatever its status; redirects are not followed. `status` may be NULL. */
char *http_get(const char *url, Deadline deadline, long *status, GError **error);
