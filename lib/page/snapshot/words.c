#include "lib/page/snapshot/words.h"

#include "lib/base/text.h"

#include <string.h>

#define NEGATING_PREFIX "([不未没无非] ?|没有|\\b(non|un|not)-|\\b(not|never) )$"
#define NAME_TRAILER                                                                               \
    "( ?([:*…]|\\.\\.\\.|\\[[\\w+-]{1,12}\\]|\\((required|optional)\\)|"                         \
    "\\(?(ctrl|alt|cmd|shift|⌘) ?\\+? ?\\w\\)?)| [^\\pL\\pN ]+)+$"

const GRegex *words_get_regex(const char *pattern) {
    static GHashTable *compiled;
    if (!compiled)
        compiled = g_hash_table_new(g_str_hash, g_str_equal);
    GRegex *regex = g_hash_table_lookup(compiled, pattern);
    if (!regex) {
        g_autoptr(GError) error = NULL;
        regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, &error);
        g_assert_no_error(error);
        g_hash_table_insert(compiled, g_strdup(pattern), regex);
    }
    return regex;
}

gboolean words_match(const char *pattern, const char *text) {
    return text && g_regex_match(words_get_regex(pattern), text, 0, NULL);
}

static gboolean is_letter(gunichar c) {
    return (g_unichar_isalnum(c) || g_unichar_ismark(c) || c == '_') && !text_is_unspaced(c);
}

static gunichar before(const char *text, const char *at, int steps) {
    for (; steps > 0; steps--) {
        if (at == text)
            return 0;
        at = g_utf8_prev_char(at);
    }
    return g_utf8_get_char(at);
}

static gboolean is_any(gunichar c, const char *characters) {
    return c && g_utf8_strchr(characters, -1, c);
}

/* Chinese buttons of two characters are spaced out for looks: 驳 回. */
static gboolean spaces_out_a_pair(const char *text, const char *space) {
    gunichar further_left = before(text, space, 2),
             further_right = g_utf8_get_char(g_utf8_next_char(space + 1));
    return (!further_left || further_left == ' ') && (!further_right || further_right == ' ');
}

static gboolean space_matters(const char *text, const char *space) {
    gunichar left = before(text, space, 1), right = g_utf8_get_char(space + 1);
    return (is_letter(left) && is_letter(right)) ||
           (text_is_unspaced(left) && text_is_unspaced(right) && !spaces_out_a_pair(text, space)) ||
           (is_any(left, ".,-") && g_unichar_isdigit(right));
}

/* Where `wanted` ends if `text` has it at `at`, else NULL. */
static const char *match_at(const char *text, const char *at, const char *wanted) {
    for (const char *next = wanted; *next;) {
        if (*at == *next) {
            at++;
            next++;
        } else if (*at == ' ' && !space_matters(text, at)) {
            at++;
        } else if (*next == ' ' && !space_matters(wanted, next)) {
            next++;
        } else {
            return NULL;
        }
    }
    return at;
}

static gboolean starts_whole(const char *text, const char *at) {
    gunichar first = g_utf8_get_char(at), left = before(text, at, 1), further = before(text, at, 2);
    if (is_letter(first) && is_letter(left))
        return FALSE;
    gboolean is_amount =
        g_unichar_isdigit(first) || g_unichar_type(first) == G_UNICODE_CURRENCY_SYMBOL;
    if (is_amount && is_any(left, "-−") && !g_unichar_isalnum(further))
        return FALSE;
    return !(g_unichar_isdigit(first) && is_any(left, ".,'") && g_unichar_isdigit(further));
}

static gboolean ends_whole(const char *text, const char *end) {
    gunichar last = before(text, end, 1), right = g_utf8_get_char(end);
    gunichar further = right ? g_utf8_get_char(g_utf8_next_char(end)) : 0;
    if (is_letter(last) && (is_letter(right) || (right == '\'' && further == 't')))
        return FALSE;
    return !(g_unichar_isdigit(last) &&
             ((is_any(right, ".,'") && g_unichar_isdigit(further)) || is_any(right, "万亿千")));
}

static gboolean follows_negation(const char *text, const char *at) {
    const char *from = at;
    for (int i = 0; i < 7 && from > text; i++)
        from = g_utf8_prev_char(from);
    g_autofree char *lead = g_strndup(from, (gsize)(at - from));
    return words_match(NEGATING_PREFIX, lead);
}

/* The 12 of 2030-12-01 or of 12:30. */
static gboolean is_part_of_figure(const char *text, const char *at, const char *end) {
    return (g_ascii_isdigit(*at) && is_any(before(text, at, 1), "-:") &&
            g_unichar_isdigit(before(text, at, 2))) ||
           (g_ascii_isdigit(end[-1]) && *end == '-' && g_ascii_isdigit(end[1])) ||
           (*end == ':' && g_ascii_isdigit(end[1]) && at + strspn(at, G_CSET_DIGITS) == end);
}

/* "ann@example.com" in "jo.ann@example.com", and "user-1" in "user-1-old". */
static gboolean is_part_of_code(const char *text, const char *at, const char *end,
                                const char *wanted) {
    if (strchr(wanted, ' ') || !words_match("[a-z].*[-.@_\\d]\\w", wanted))
        return FALSE;
    return (is_any(before(text, at, 1), ".-+") && is_letter(before(text, at, 2))) ||
           (*end && strchr(".-", *end) && is_letter(g_utf8_get_char(end + 1)));
}

Match words_find_next(const char *text, const char *wanted, gsize *start, gsize *end) {
    for (const char *at = text + *end; *wanted && (at = strchr(at, *wanted)); at++) {
        const char *stop = match_at(text, at, wanted);
        if (!stop || !starts_whole(text, at) || !ends_whole(text, stop))
            continue;
        gboolean in_code = is_part_of_code(text, at, stop, wanted);
        if (in_code && strchr(wanted, '@'))
            continue;
        *start = (gsize)(at - text);
        *end = (gsize)(stop - text);
        return in_code || follows_negation(text, at) || is_part_of_figure(text, at, stop)
                   ? MATCH_DOUBTFUL
                   : MATCH_WHOLE;
    }
    return MATCH_NONE;
}

Match words_find(const char *text, const char *wanted) {
    Match best = MATCH_NONE, next = MATCH_NONE;
    gsize start = 0, end = 0;
    while (best != MATCH_WHOLE && (next = words_find_next(text, wanted, &start, &end)))
        best = next;
    return best;
}

gboolean words_contain(const char *text, const char *wanted) {
    g_autofree char *folded = text_fold(text);
    return words_find(folded, wanted) == MATCH_WHOLE;
}

gboolean words_equal(const char *a, const char *b) {
    const char *end = match_at(a, a, b);
    return end && !*end;
}

static gboolean is_glyph(gunichar c) {
    GUnicodeType type = g_unichar_type(c);
    return type == G_UNICODE_PRIVATE_USE || type == G_UNICODE_OTHER_SYMBOL || c == 0xFE0F;
}

char *name_normalize(const char *name) {
    g_autofree char *folded = text_fold(name);
    if (!folded[strspn(folded, G_CSET_a_2_z G_CSET_DIGITS " ")])
        return g_steal_pointer(&folded);
    g_autoptr(GString) plain = g_string_new(NULL);
    for (const char *at = folded; *at; at = g_utf8_next_char(at))
        g_string_append_unichar(plain, is_glyph(g_utf8_get_char(at)) ? ' ' : g_utf8_get_char(at));
    g_autofree char *squeezed = text_squeeze(plain->str);
    char *bare =
        g_regex_replace_literal(words_get_regex("^([^\\pL\\pN ]+ |[*+](?=\\pL))+|" NAME_TRAILER),
                                squeezed, -1, 0, "", 0, NULL);
    /* A control that is only a sign, like × or +, is named by it. */
    if (words_match("[\\pL\\pN]", bare))
        return bare;
    g_free(bare);
    return g_steal_pointer(&folded);
}

gboolean name_is(const char *text, const char *wanted) {
    if (text_is_empty(text) || strnlen(text, 4 * strlen(wanted) + 80) == 4 * strlen(wanted) + 80)
        return FALSE;
    g_autofree char *name = name_normalize(text);
    return words_equal(name, wanted);
}

char *words_drop_number(const char *text) {
    return g_regex_replace_literal(words_get_regex("(?<=[a-z]{3})(ies|es|s|y|e)\\b"), text, -1, 0,
                                   "", 0, NULL);
}

gboolean words_mention(const char *text, const char *noun) {
    g_autofree char *folded = text_fold(text ? text : "");
    g_autofree char *stem = words_drop_number(noun);
    return *stem && strstr(folded, stem);
}
