#include "runner/act/readback.h"

#include "lib/base/text.h"
#include "lib/page/snapshot/words.h"

#define NUMBER "^-?\\d+([.,]\\d+)?$"
#define NOT_WORDS "[^\\pL\\pN]"

static char *without(const char *pattern, const char *text) {
    return g_regex_replace_literal(words_get_regex(pattern), text, -1, 0, "", 0, NULL);
}

/* Its figures with `mark` as the decimal mark, and with no zeros before or after them. */
static char *read_number(const char *text, char mark) {
    g_autofree char *figures = without("^[^\\d]*?(?=[.,]?\\d)|[^\\d]+$|[^\\d.,]", text);
    g_autoptr(GString) number = g_string_new(NULL);
    for (const char *at = figures; *at; at++)
        if (g_ascii_isdigit(*at) || *at == mark)
            g_string_append_c(number, *at == mark ? '.' : *at);
    /* A mark that parts no group of three can only be the decimal one. */
    if (words_match(mark == '.' ? ",(?!\\d{3}(\\D|$))(?!\\d\\d,)" : "\\.(?!\\d{3}(\\D|$))",
                    figures))
        return NULL;
    g_autofree char *trimmed =
        strchr(number->str, '.') ? without("\\.?0*$", number->str) : g_strdup(number->str);
    g_autofree char *bare = without("^0+", trimmed);
    return g_strconcat(words_match("^\\D*[-−]", text) ? "-" : "", bare, NULL);
}

static gboolean is_same_number(const char *meant, const char *held) {
    for (const char *one = ".,"; *one && words_match("\\d", held); one++) {
        for (const char *other = ".,"; *other; other++) {
            g_autofree char *a = read_number(meant, *one), *b = read_number(held, *other);
            if (a && b && g_str_equal(a, b))
                return TRUE;
        }
    }
    return FALSE;
}

gboolean readback_line_agrees(const char *meant, const char *held) {
    g_autofree char *folded = text_fold(meant), *shown = text_fold(held);
    if (g_str_equal(folded, shown) ||
        (words_match("^\\D{0,4}\\d[\\d., ]*\\D{0,4}$", folded) && !words_match("\\pL", folded) &&
         is_same_number(folded, shown)))
        return TRUE;
    if (words_match(NUMBER, folded) && strpbrk(folded, "-.,"))
        return FALSE;
    g_autofree char *wanted = without(NOT_WORDS, folded), *found = without(NOT_WORDS, shown);
    /* "0.25" is not a masked 025. */
    if (words_match(NUMBER, folded) && words_match("^\\D*\\d+[.,]\\d\\d?\\D*$", shown))
        return FALSE;
    const char *at = *wanted ? strstr(found, wanted) : NULL;
    if (!at)
        return !*wanted && !*found;
    /* A mask may bring its own dialling code, unit or prompt for the figures still to come. */
    g_autofree char *before = g_strndup(found, at - found);
    const char *after = at + strlen(wanted);
    gboolean is_figures = !words_match("\\pL", wanted);
    return (!*before && !*after) || (is_figures && !words_match("\\d", after) &&
                                     (*shown == '+' || !words_match("\\d", before)));
}

gboolean readback_text_agrees(const char *meant, const char *held) {
    g_autofree char *folded = text_fold(meant), *shown = text_fold(held);
    const char *wanted = folded;
    for (const char *at = shown; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (g_unichar_isspace(character))
            continue;
        while (*wanted && g_utf8_get_char(wanted) != character &&
               !g_unichar_isalpha(g_utf8_get_char(wanted)))
            wanted = g_utf8_next_char(wanted);
        if (g_utf8_get_char(wanted) != character)
            return FALSE;
        wanted = g_utf8_next_char(wanted);
    }
    return !words_match("[\\pL\\pN]", wanted);
}
