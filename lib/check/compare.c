#include "lib/check/compare.h"

#include "lib/base/error.h"
#include "lib/base/pattern.h"
#include "lib/base/text.h"
#include "lib/page/snapshot/decimal.h"
#include "lib/page/snapshot/words.h"

#include <string.h>

#define PLAIN_NUMBER "^-?(0|[1-9]\\d*)(\\.\\d+)?$"
/* What may stand around a number that equals a bare one: a currency, a sign or a unit. */
#define MERE_UNIT "^(\\p{Sc}|%|#|[a-z]{1,3}\\p{Sc}|\\pL+\\.?|°[cf])?$"

/* With one of these, the number is a bound, a guess or the length of something else. */
#define QUALIFIER                                                                                            \
    "^\\D*(\\b(than|under|over|up "                                                                          \
    "to|about|approx|around|nearly|almost|last|past|next|least|most|max|min|"                                \
    "including|was)\\b|约|不足|少于|超过|最近|较|至少|最多)|\\d.*(以上|以下|左右|\\bor " \
    "(more|less|fewer)\\b)"

/* A bare number is written as in English; other text may have come from the page. */
static const char *language_of(const Value *value, const char *page_language) {
    return value->is_number || value->arithmetic ? "en" : page_language;
}

static gboolean resolve_number(const Value *value, const char *language, GHashTable *values,
                               Decimal *number, GError **error) {
    g_autofree char *text = value_resolve(value, values, error);
    return text &&
           (decimal_read(text, value->is_number ? "en" : language, number, NULL) ||
            rb_fail(error, RB_ERROR_INPUT, "\"%s\" is not a number of at most 18 digits", text));
}

char *claim_resolve(const Claim *claim, const char *language, GHashTable *values, GError **error) {
    const Value *value = claim->value;
    if (!value)
        return g_strdup("");
    if (!value->arithmetic)
        return value_resolve(value, values, error);
    Decimal a = {0}, b = {0}, result = {0};
    if (!resolve_number(value, language, values, &a, error) ||
        !resolve_number(value->operand, language, values, &b, error))
        return NULL;
    if (decimal_apply(a, value->arithmetic, b, &result))
        return decimal_format(result);
    rb_fail(error, RB_ERROR_INPUT, "the result has more than 18 digits");
    return NULL;
}

static Truth doubt_that(char **doubt, const char *text, const char *reason) {
    *doubt = g_strdup_printf("\"%s\" %s", text, reason);
    return TRUTH_UNKNOWN;
}

static Truth compare_numbers(const Claim *claim, const char *wanted, const char *found,
                             const char *language, char **doubt) {
    Decimal bound = {0}, number = {0};
    g_autofree char *wanted_unit = NULL, *unit = NULL;
    if (!decimal_read(wanted, language_of(claim->value, language), &bound, &wanted_unit))
        return doubt_that(doubt, wanted, "is not a number of at most 18 digits");
    if (!decimal_read(found, language, &number, &unit))
        return doubt_that(doubt, found, "is not one exact number");
    if (*wanted_unit && *unit && !g_str_equal(wanted_unit, unit))
        return doubt_that(doubt, found, "is in another unit");
    if (words_match(QUALIFIER, found))
        return doubt_that(doubt, found, "says more than a number");
    int order = decimal_compare(number, bound);
    Comparison how = claim->comparison;
    return how == COMPARE_MORE       ? order > 0
           : how == COMPARE_LESS     ? order < 0
           : how == COMPARE_AT_LEAST ? order >= 0
                                     : order <= 0;
}

static Truth compare_equal(const Claim *claim, const char *wanted, const char *found,
                           const char *language, char **doubt) {
    gboolean is_bare = claim->value->is_number || claim->value->arithmetic;
    Decimal a = {0}, b = {0};
    g_autofree char *wanted_unit = NULL, *unit = NULL;
    gboolean found_number = decimal_read(found, language, &b, &unit);
    if (!(is_bare && found_number) && words_equal(found, wanted))
        return TRUTH_YES;
    g_autofree char *name = name_normalize(found);
    if (words_match("^\\pL", wanted) && words_equal(name, wanted))
        return TRUTH_YES;
    if (is_bare && !found_number && words_match("\\d", found))
        return doubt_that(doubt, found, "is not one exact number");
    if (!found_number ||
        !decimal_read(wanted, language_of(claim->value, language), &a, &wanted_unit))
        return words_equal(name, wanted);
    if (decimal_compare(a, b) != 0 || (*wanted_unit && *unit && !g_str_equal(wanted_unit, unit)))
        return TRUTH_NO;
    if (!words_match(MERE_UNIT, unit) || words_match(QUALIFIER, found) ||
        words_match("^(not|no|from)$", unit))
        return doubt_that(doubt, found, "says more than a number");
    gboolean is_money =
        words_match("\\p{Sc}", unit) && (!*wanted_unit || g_str_equal(wanted_unit, unit));
    gboolean same_digits =
        a.scale == b.scale && words_match(PLAIN_NUMBER, wanted) && !words_match("^\\D*0\\d", found);
    if (is_bare || is_money || same_digits)
        return TRUTH_YES;
    /* 1.1 and 1.10 are one amount, but two versions. */
    return doubt_that(
        doubt, found,
        "is the same number written otherwise; without quotes it is compared as a number");
}

static Truth compare_pattern(const char *written, const char *found, char **doubt) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GRegex) pattern = pattern_compile(written, &error);
    g_autofree char *text = text_squeeze(found);
    g_autofree char *match = pattern ? pattern_find(pattern, text, &error) : NULL;
    if (!error)
        return match != NULL;
    *doubt = g_strdup(error->message);
    return TRUTH_UNKNOWN;
}

Truth claim_compare(const Claim *claim, const char *wanted_text, const char *found_text,
                    const char *language, char **doubt) {
    g_autofree char *wanted = text_fold(wanted_text);
    g_autofree char *found = text_fold(found_text);
    switch (claim->comparison) {
    case COMPARE_EMPTY:
        return words_match("^[-–—]?$", found);
    case COMPARE_MATCHES:
        return compare_pattern(wanted_text, found_text, doubt);
    case COMPARE_STARTS:
        return g_str_has_prefix(found, wanted);
    case COMPARE_ENDS:
        return g_str_has_suffix(found, wanted);
    case COMPARE_CONTAINS: {
        Match match = words_find(found, wanted);
        return match == MATCH_DOUBTFUL
                   ? doubt_that(doubt, found_text,
                                "has it only after a negation or within a longer code")
                   : match == MATCH_WHOLE;
    }
    case COMPARE_EQUAL:
        return compare_equal(claim, wanted, found, language, doubt);
    default:
        return compare_numbers(claim, wanted, found, language, doubt);
    }
}

char *claim_describe_wanted(const Claim *claim, const char *wanted) {
    static const char *const words[] = {
        [COMPARE_EQUAL] = "",
        [COMPARE_MORE] = "more than ",
        [COMPARE_LESS] = "less than ",
        [COMPARE_AT_LEAST] = "at least ",
        [COMPARE_AT_MOST] = "at most ",
        [COMPARE_CONTAINS] = "containing ",
        [COMPARE_EMPTY] = "empty",
        [COMPARE_STARTS] = "starting with ",
        [COMPARE_ENDS] = "ending with ",
        [COMPARE_MATCHES] = "matching ",
        [COMPARE_DATE] = "the date ",
    };
    const char *quote = !claim->value || claim->value->is_number || claim->value->arithmetic ||
                                claim->value->is_regex
                            ? ""
                            : "\"";
    return g_strconcat(words[claim->comparison], quote, wanted, quote, NULL);
}
