/* Writing HTML and XML in which text stays text. */
#pragma once

#include <glib.h>

/* Appends `format`, in which each %s is escaped. Characters that XML forbids become U+FFFD. */
void markup_add(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Makes the file's folder too. */
gboolean markup_save(const GString *text, const char *path, GError **error);
