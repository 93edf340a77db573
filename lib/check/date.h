/* Whether a text is a given day. */
#pragma once

#include "lib/page/model/support.h"

/* `wanted` is like 2026-01-31, or names its month; with no year, any will do. `language` is what
 * the page declares, or NULL. Sets `doubt` with UNKNOWN. */
Truth date_compare(const char *wanted, const char *found, const char *language, char **doubt);
