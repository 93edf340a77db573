/* The file that has a CI service run the project: what `roadbook init --ci` writes. */
#pragma once

#include <glib.h>

/* Fails unless `service` is "github" or "gitlab". */
gboolean ci_file_check_service(const char *service, GError **error);
/* Writes it at the top of the repository that holds the project, and says what is left to do. A
 * file that is there already is kept. */
gboolean ci_file_write(const char *service, const char *root, GError **error);
