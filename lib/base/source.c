#include "lib/base/source.h"

#include "lib/base/error.h"

#include <errno.h>
#include <sys/stat.h>

#define EXCERPT_CHARACTERS 200

Source *source_load(const char *path, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0) {
        rb_fail(error, RB_ERROR_INPUT, "%s: %s", path, g_strerror(errno));
        return NULL;
    }
    if (!S_ISREG(status.st_mode) || status.st_size > SOURCE_MAX_BYTES) {
        rb_fail(error, RB_ERROR_INPUT, "%s: must be a plain file of at most %ld MiB", path,
                SOURCE_MAX_BYTES >> 20);
        return NULL;
    }
    g_autofree char *bytes = NULL;
    gsize length = 0;
    if (!g_file_get_contents(path, &bytes, &length, error))
        return NULL;
    return source_new(path, bytes, length, error);
}

static char *with_plain_line_ends(const char *text) {
    GString *out = g_string_sized_new(strlen(text));
    for (const char *at = text; *at; at++)
        if (at[0] != '\r' || at[1] != '\n')
            g_string_append_c(out, *at == '\r' ? '\n' : *at);
    if (out->len > 0 && out->str[out->len - 1] != '\n')
        g_string_append_c(out, '\n');
    return g_string_free(out, FALSE);
}

Mark mark_in_text(const char *text, const char *place) {
    Mark mark = {1, 1};
    for (const char *at = text; at < place; at = g_utf8_next_char(at))
        mark = *at == '\n' ? (Mark){mark.line + 1, 1} : (Mark){mark.line, mark.column + 1};
    return mark;
}

/* A line of ======= alone may underline a Markdown heading, so it is not looked for. */
static gboolean is_conflict_marker(const char *line) {
    return (*line == '<' || *line == '>' || *line == '|') &&
           g_regex_match_simple("^(<{7}|>{7})( |$)|^\\|{7} \\w", line, 0, 0);
}

gboolean source_fail_for_conflict(const Source *source, guint line, GError **error) {
    source_fail(source, (Mark){line, 1}, error,
                "finish the merge: keep one side, and remove the markers",
                "this is a git conflict marker");
    if (error)
        (*error)->code = RB_ERROR_CONFLICT;
    return FALSE;
}

Source *source_new(const char *path, const char *bytes, gsize length, GError **error) {
    g_autoptr(Source) source = g_new0(Source, 1);
    source->path = g_strdup(path);
    source->bytes = g_strndup(bytes, length);
    g_autofree char *valid = g_utf8_make_valid(bytes, (gssize)length);
    source->text = with_plain_line_ends(valid + (strncmp(valid, "\uFEFF", 3) == 0 ? 3 : 0));
    source->lines = g_strsplit(source->text, "\n", -1);
    source->line_count = MAX(g_strv_length(source->lines), 1) - 1;

    const char *end = NULL;
    if (!g_utf8_validate_len(bytes, length, &end)) {
        source_fail(source, mark_in_text(bytes, end), error, "save the file as UTF-8",
                    "this is not UTF-8 text");
        return NULL;
    }
    for (guint i = 0; i < source->line_count; i++) {
        if (is_conflict_marker(source->lines[i])) {
            source_fail_for_conflict(source, i + 1, error);
            return NULL;
        }
    }
    return g_steal_pointer(&source);
}

void source_free(Source *source) {
    g_free(source->path);
    g_free(source->bytes);
    g_free(source->text);
    g_strfreev(source->lines);
    g_free(source);
}

static void append_caret(GString *out, const char *line, guint column) {
    const char *at = line;
    for (guint i = 1; i < column && *at; i++, at = g_utf8_next_char(at))
        g_string_append(out, *at == '\t'                             ? "\t"
                             : g_unichar_iswide(g_utf8_get_char(at)) ? "  "
                                                                     : " ");
    g_string_append_c(out, '^');
}

gboolean source_fail(const Source *source, Mark mark, GError **error, const char *hint,
                     const char *format, ...) {
    g_autoptr(GString) out = g_string_new(NULL);
    g_string_printf(out, "%s:%u:%u: ", source->path, mark.line, mark.column);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(out, format, arguments);
    va_end(arguments);

    gboolean in_file = mark.line >= 1 && mark.line <= source->line_count;
    const char *line = in_file ? source->lines[mark.line - 1] : "";
    glong length = g_utf8_strlen(line, -1);
    glong from =
        CLAMP((glong)mark.column - EXCERPT_CHARACTERS / 2, 0, MAX(length - EXCERPT_CHARACTERS, 0));
    g_autofree char *excerpt = g_utf8_substring(line, from, MIN(length, from + EXCERPT_CHARACTERS));
    g_string_append_printf(out, "\n%4u | %s%s\n     | ", mark.line, excerpt,
                           from + EXCERPT_CHARACTERS < length ? "…" : "");
    append_caret(out, excerpt, mark.column - (guint)from);
    return rb_fail(error, RB_ERROR_INPUT, "%s %s", out->str, hint);
}
