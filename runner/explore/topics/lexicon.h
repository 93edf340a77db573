/* Turns labels and identifiers into words, and words of any language into shared concepts. */
#pragma once

#include <glib.h>

/* Folded and without accents: "billingZip_code2" gives billing, zip, code, 2. Each Han or kana
 * character is a word. */
GStrv lexicon_split(const char *text);

/* Parsed from lines of "concept: phrase, phrase". */
typedef struct Lexicon Lexicon;
Lexicon *lexicon_new(const char *text);

/* The concepts in `words`, in order, the longest phrase winning. With `run_together`, long phrases
 * are also found inside a word, as in "txtfirstname". The strings are lent. */
GPtrArray *lexicon_find(const Lexicon *lexicon, GStrv words, gboolean run_together);
/* The concept of the longest phrase that `words` begins with, and its number of words; or NULL. */
const char *lexicon_match(const Lexicon *lexicon, char *const *words, guint *count);
