/* The file of findings that someone has reviewed and accepted: an id a line, then the reason. */
#pragma once

#include <glib.h>

#define ACCEPTED_FILE "audit-accepted.txt"

/* A table of id to reason. A file that does not exist accepts nothing. */
GHashTable *accepted_load(const char *path, GError **error);
