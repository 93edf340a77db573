/* A text file that a person wrote, and errors that point into it. */
#pragma once

#include <glib.h>

#define SOURCE_MAX_BYTES (4L * 1024 * 1024)

typedef struct {
    char *path;  /* as shown in messages */
    char *bytes; /* exactly as saved, for rewriting in place */
    char *text;  /* valid UTF-8 with no byte-order mark, every line ending in "\n" alone */
    GStrv lines; /* of `text`, without their ends; line N is lines[N - 1] */
    guint line_count;
} Source;

/* Both count from 1; the column in characters. */
typedef struct {
    guint line, column;
} Mark;

Mark mark_in_text(const char *text, const char *place);

/* Both refuse what is not UTF-8, and a file with git's conflict markers. */
Source *source_load(const char *path, GError **error);
Source *source_new(const char *path, const char *bytes, gsize length, GError **error);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

/* Sets RB_ERROR_INPUT to "path:line:column: message", the line, and `hint` under a caret.
 * Returns FALSE. */
gboolean source_fail(const Source *source, Mark mark, GError **error, const char *hint,
                     const char *format, ...) G_GNUC_PRINTF(5, 6);
/* Sets RB_ERROR_CONFLICT for the marker on `line`. Returns FALSE. */
gboolean source_fail_for_conflict(const Source *source, guint line, GError **error);
