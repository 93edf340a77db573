/* Comparing texts as a reader does. */
#pragma once

#include <glib.h>

typedef enum {
    MATCH_NONE,
    MATCH_DOUBTFUL, /* only after a negating prefix (未付款, non-refundable), or within a date, time
                       or code */
    MATCH_WHOLE,
} Match;

/* Looks for whole words and whole numbers. Both texts are folded. */
Match words_find(const char *text, const char *wanted);
/* The first match from `end` on, whose place it gives in `start` and `end`. */
Match words_find_next(const char *text, const char *wanted, gsize *start, gsize *end);
/* Whether `text`, as the page has it, holds the folded `wanted`. */
gboolean words_contain(const char *text, const char *wanted);
/* Of two folded texts: the same but for spaces that part no words. */
gboolean words_equal(const char *a, const char *b);
/* Folded, and without icon glyphs, a trailing : or * and shortcut hints. */
char *name_normalize(const char *name);
/* Whether `text`, as the page has it, is the normalised name `wanted`. */
gboolean name_is(const char *text, const char *wanted);
/* The folded text, the same in the singular and the plural. A verdict may rest on this, so it is no
 * stemmer's work, which would also make "customers" of "custom". */
char *words_drop_number(const char *text);
/* Whether the text or identifier speaks of the folded noun, singular or plural. */
gboolean words_mention(const char *text, const char *noun);
/* Case-insensitive; compiled once. A NULL text does not match. */
gboolean words_match(const char *pattern, const char *text);
/* The compiled form of such a pattern. Lent. */
const GRegex *words_get_regex(const char *pattern);
