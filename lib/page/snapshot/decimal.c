#include "lib/page/snapshot/decimal.h"

#include "lib/base/text.h"
#include "lib/page/snapshot/words.h"

#include <string.h>

#define MOST_DIGITS 18
#define ONE_NUMBER                                                                                 \
    "^([^0-9]*?)((?:[0-9]+(?:[ '][0-9]{3}(?![0-9]))*)?(?:[.,]?[0-9]+)*(?<=[0-9]))([^0-9]*)$"
#define ABBREVIATED "^( ?(k|mm?|bn?|thousand|million|billion|mio|mrd|tsd)\\b|\\+| ?[万亿千])"
#define DECIMAL_COMMA                                                                              \
    "^(de(?!-ch)|fr|es(?!-(mx|us))|it|pt|nl|ru|uk|pl|cs|sk|sv|da|nb|nn|no|fi|tr|el|hu|ro|bg|hr|"   \
    "sl|sr|lt|lv|et|id|vi|ca)\\b"

/* The decimal mark of these digits and marks, '\0' if all group, or '?' if they make no number. */
static char find_point(const char *number, const char *language) {
    const char *last = number + strlen(number);
    while (last > number && !strchr(".,", last[-1]))
        last--;
    if (last-- == number)
        return '\0';
    if (strchr(number, *last) != last)
        return words_match("^\\d{1,3}([.,])(\\d{2,3}\\1)*\\d{3}$", number) ? '\0' : '?';
    if (!words_match("^[1-9]\\d{0,2}[.,]\\d{3}$", number))
        return words_match("^(\\d*|\\d{1,3}([., ']\\d{2,3})*[., ']\\d{3})[.,]\\d+$", number) ? *last
                                                                                             : '?';
    return *last == (words_match(DECIMAL_COMMA, language) ? ',' : '.') ? *last : '\0';
}

gboolean decimal_read(const char *text, const char *language, Decimal *number, char **unit) {
    g_autofree char *folded = text_fold(text);
    g_autoptr(GMatchInfo) parts = NULL;
    if (strlen(folded) > 80 || !g_regex_match(words_get_regex(ONE_NUMBER), folded, 0, &parts))
        return FALSE;
    g_autofree char *lead = g_match_info_fetch(parts, 1);
    g_autofree char *body = g_match_info_fetch(parts, 2);
    g_autofree char *tail = g_match_info_fetch(parts, 3);
    char point = find_point(body, language);
    if (!*body || point == '?' || words_match(ABBREVIATED, tail) || words_match("[<>~≈≤≥]", lead))
        return FALSE;
    *number = (Decimal){0};
    int count = 0;
    for (const char *at = body; *at; at++) {
        if (*at == point)
            number->scale = (int)strlen(at + 1);
        if (!g_ascii_isdigit(*at))
            continue;
        if (++count > MOST_DIGITS)
            return FALSE;
        number->digits = number->digits * 10 + (*at - '0');
    }
    gboolean in_brackets = *lead == '(' && g_str_has_suffix(tail, ")") &&
                           (number->scale > 0 || words_match("\\p{Sc}", folded));
    if (in_brackets || words_match("(?<![a-z])[-−–] ?(\\p{Sc}|[a-z]{3})? ?$", lead) ||
        g_str_equal(tail, "-"))
        number->digits = -number->digits;
    if (unit) {
        g_autofree char *rest = g_strconcat(lead, tail, NULL);
        *unit = g_regex_replace_literal(words_get_regex("[-−–+() ]"), rest, -1, 0, "", 0, NULL);
    }
    return TRUE;
}

static gboolean align(Decimal *a, Decimal *b) {
    while (a->scale != b->scale) {
        Decimal *coarser = a->scale < b->scale ? a : b;
        gint64 finer = 0;
        if (__builtin_mul_overflow(coarser->digits, 10, &finer))
            return FALSE;
        *coarser = (Decimal){finer, coarser->scale + 1};
    }
    return TRUE;
}

gboolean decimal_apply(Decimal a, Arithmetic arithmetic, Decimal b, Decimal *result) {
    if (arithmetic == ARITHMETIC_TIMES) {
        result->scale = a.scale + b.scale;
        return !__builtin_mul_overflow(a.digits, b.digits, &result->digits);
    }
    if (!align(&a, &b))
        return FALSE;
    result->scale = a.scale;
    return !__builtin_add_overflow(a.digits, arithmetic == ARITHMETIC_MINUS ? -b.digits : b.digits,
                                   &result->digits);
}

int decimal_compare(Decimal a, Decimal b) {
    /* One that is too large to align outweighs the other. */
    if (!align(&a, &b))
        return (a.scale < b.scale ? a.digits > 0 : b.digits < 0) ? 1 : -1;
    return (a.digits > b.digits) - (a.digits < b.digits);
}

char *decimal_format(Decimal number) {
    GString *text = g_string_new(NULL);
    guint64 size = number.digits < 0 ? -(guint64)number.digits : (guint64)number.digits;
    g_string_printf(text, "%s%0*" G_GUINT64_FORMAT, number.digits < 0 ? "-" : "", number.scale + 1,
                    size);
    if (number.scale > 0)
        g_string_insert_c(text, (gssize)text->len - number.scale, '.');
    return g_string_free(text, FALSE);
}
