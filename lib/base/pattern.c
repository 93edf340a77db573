#include "lib/base/pattern.h"

#include "lib/base/error.h"

#include <string.h>

#define MOST_STEPS "200000"
#define LONGEST_TEXT 20000

GRegex *pattern_compile(const char *written, GError **error) {
    const char *close = strrchr(written, '/');
    g_autofree char *body = g_strndup(written + 1, (gsize)(close - written - 1));
    GRegexCompileFlags flags = close[1] == 'i' ? G_REGEX_CASELESS : 0;
    /* PCRE counts its steps anew from each start, so the pattern makes its own way along. */
    g_autofree char *bounded =
        g_strdup_printf("(*LIMIT_MATCH=" MOST_STEPS ")\\G(?s:.*?)\\K(?:%s)", body);
    g_autoptr(GRegex) alone = g_regex_new(body, flags, 0, error);
    return alone ? g_regex_new(bounded, flags, 0, error) : NULL;
}

char *pattern_find(const GRegex *pattern, const char *text, GError **error) {
    return pattern_find_next(pattern, text, &(int){0}, error);
}

char *pattern_find_next(const GRegex *pattern, const char *text, int *end, GError **error) {
    if (g_utf8_strlen(text, -1) > LONGEST_TEXT) {
        rb_fail(error, RB_ERROR_FAILED, "a pattern is tried on at most %d characters at once",
                LONGEST_TEXT);
        return NULL;
    }
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GError) failure = NULL;
    if (g_regex_match_full(pattern, text, -1, *end, 0, &match, &failure) &&
        g_match_info_fetch_pos(match, 0, NULL, end))
        return g_match_info_fetch(match, 0);
    if (failure)
        rb_fail(error, RB_ERROR_FAILED,
                "the pattern takes too long; a repeat within a repeat is the usual cause");
    return NULL;
}
