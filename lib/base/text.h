/* Small UTF-8 helpers. Every function takes valid UTF-8 and returns a new string. */
#pragma once

#include <glib.h>

static inline gboolean text_is_empty(const char *text) {
    return text == NULL || *text == '\0';
}

/* Trims, turns each run of white space into one space and drops zero-width and control
 * characters. */
char *text_squeeze(const char *text);
/* Squeezed, NFKC-normalised, case-folded and with plain quotes: the form texts are compared in. */
char *text_fold(const char *text);
/* At most `characters` long, with an ellipsis where it was cut. */
char *text_shorten(const char *text, glong characters);
/* Safe to write on one line of a file: line ends become spaces, and the other control characters
 * but tab are dropped, as they are wherever texts are compared. */
char *text_to_line(const char *text);
/* Safe to print: control and direction characters but newline and tab become U+FFFD. Also takes
 * invalid UTF-8. */
char *text_for_terminal(const char *text);
/* Han, kana and other scripts that are written without spaces. */
gboolean text_is_unspaced(gunichar character);
guint text_edit_distance(const char *a, const char *b);
/* The one of the NULL-terminated `choices` that `word` is probably a slip for, or NULL. Lent. */
const char *text_suggest(const char *word, const char *const *choices);
