#include "lib/check/date.h"

#include "lib/base/text.h"
#include "lib/page/snapshot/words.h"

#include <stdlib.h>

#define MONTH_NAME                                                                                 \
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|"                \
    "sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
#define WEEKDAY "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? ?|\\(?(?:星期|周).\\)? ?)?"
#define TIME                                                                                       \
    "(?:,? ?(?:at |t|上午|下午)?(?:\\d?\\d:\\d\\d[\\d:.]*(?: ?[ap]\\.?m\\.?)?|\\d?\\d "        \
    "?[ap]\\.?m\\.?|noon|midnight))?"
#define WHOLE(date) "^" WEEKDAY date " ?" WEEKDAY TIME "$"

typedef struct {
    int year, month, day; /* the year is 0 where it is left out */
} Day;

static int read_part(const GMatchInfo *match, const char *name) {
    static const char months[] = "jan feb mar apr may jun jul aug sep oct nov dec";
    g_autofree char *text = g_match_info_fetch_named(match, name);
    if (text_is_empty(text) || g_ascii_isdigit(*text))
        return text ? (int)strtol(text, NULL, 10) : 0;
    text[3] = '\0';
    return (int)(strstr(months, text) - months) / 4 + 1;
}

static gboolean read_day(const char *pattern, const char *text, Day *day) {
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(words_get_regex(pattern), text, 0, &match))
        return FALSE;
    *day = (Day){read_part(match, "y"), read_part(match, "m"), read_part(match, "d")};
    day->year += day->year > 0 && day->year < 100 ? 2000 : 0;
    return g_date_valid_dmy((GDateDay)day->day, (GDateMonth)day->month,
                            (GDateYear)(day->year ? day->year : 2000));
}

/* Of the orders in which bare numbers may stand, a page's language may say which is meant. */
static const struct {
    const char *pattern, *languages;
} ways[] = {
    {WHOLE("(?<y>\\d{4}) ?[-/.年] ?(?<m>\\d\\d?) ?[-/.月] ?(?<d>\\d\\d?) ?日?")},
    {WHOLE("(?<m>\\d\\d?) ?月 ?(?<d>\\d\\d?) ?日")},
    {WHOLE("(?<m>" MONTH_NAME ")\\.? (?<d>\\d\\d?)(?:st|nd|rd|th)?(?:,? (?<y>\\d{4}))?")},
    {WHOLE("(?<d>\\d\\d?)(?:st|nd|rd|th|\\.)?[- ](?<m>" MONTH_NAME ")\\.?(?:,?[- ](?<y>\\d{4}))?")},
    {WHOLE("(?<m>\\d\\d?)[-/](?<d>\\d\\d?)[-/](?<y>\\d{4}|\\d\\d)"), "^en-us$"},
    {WHOLE("(?<d>\\d\\d?)[-/.] ?(?<m>\\d\\d?)[-/.] ?(?<y>\\d{4}|\\d\\d)"),
     "^(en-(gb|au|nz|ie|in)|(de|fr|es|it|pt|nl|pl|ru|tr|da|fi|nb|cs)(-(?!us|ca)\\w+)?)$"},
    {WHOLE("(?<y>\\d\\d)[-/](?<m>\\d\\d?)[-/](?<d>\\d\\d?)"), "^(zh|ja|ko)\\b"},
};

static Truth is_same_day(Day found, Day wanted) {
    if (found.month != wanted.month || found.day != wanted.day)
        return TRUTH_NO;
    return wanted.year == 0  ? TRUTH_YES
           : found.year == 0 ? TRUTH_UNKNOWN
                             : found.year == wanted.year;
}

Truth date_compare(const char *wanted, const char *found, const char *language, char **doubt) {
    Day asked = {0}, day = {0};
    g_autofree char *said = text_fold(wanted);
    gboolean is_date = FALSE;
    for (gsize i = 0; !is_date && !ways[i].languages; i++)
        is_date = read_day(ways[i].pattern, said, &asked);
    if (!is_date) {
        *doubt = g_strdup_printf("\"%s\" is no date like 2026-01-31", wanted);
        return TRUTH_UNKNOWN;
    }
    g_autofree char *text = text_fold(found);
    if (!*text)
        return TRUTH_NO;
    guint readings = 0;
    Truth truth = TRUTH_UNKNOWN;
    for (gsize i = 0; i < G_N_ELEMENTS(ways); i++) {
        if (!read_day(ways[i].pattern, text, &day))
            continue;
        Truth own = is_same_day(day, asked);
        if (language && ways[i].languages && words_match(ways[i].languages, language))
            return own;
        truth = readings++ == 0 || own == truth ? own : TRUTH_UNKNOWN;
    }
    if (truth == TRUTH_UNKNOWN)
        *doubt = g_strdup_printf("\"%s\" %s", found,
                                 readings == 0   ? "is not just one date in digits or in English"
                                 : readings == 1 ? "has no year"
                                                 : "can be read as several dates, and the page's "
                                                   "language does not say which");
    return truth;
}
