#include "report/markup.h"

#include "lib/base/error.h"

#include <errno.h>
#include <stdio.h>

void markup_add(GString *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *escaped = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    /* GLib writes control characters as references, which XML 1.0 forbids too. */
    for (const char *at = escaped; at && *at;) {
        gboolean forbidden = g_str_has_prefix(at, "&#x");
        gunichar character = g_utf8_get_char_validated(at, -1);
        g_string_append_unichar(out, forbidden || character > 0x10FFFF || (character | 1) == 0xFFFF
                                         ? 0xFFFD
                                         : character);
        at = forbidden ? strchr(at, ';') + 1 : g_utf8_find_next_char(at, NULL);
    }
}

gboolean markup_save(const GString *text, const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777);
    FILE *file = fopen(path, "we");
    gboolean written = file && fwrite(text->str, 1, text->len, file) == text->len;
    if (file && fclose(file) != 0)
        written = FALSE;
    return written ||
           rb_fail(error, RB_ERROR_FAILED, "cannot write %s: %s", path, g_strerror(errno));
}
