/* A regular expression that a user wrote, as /…/ or /…/i. Its work is bounded. */
#pragma once

#include <glib.h>

GRegex *pattern_compile(const char *written, GError **error);
/* The first match, or NULL. `error` is set where the search was given up. */
char *pattern_find(const GRegex *pattern, const char *text, GError **error);
/* The same from the byte `end` on, which is moved to the end of the match. */
char *pattern_find_next(const GRegex *pattern, const char *text, int *end, GError **error);
