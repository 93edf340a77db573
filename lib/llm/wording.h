/* What the code can tell about a free sentence without understanding it. */
#pragma once

#include "lib/language/tokens.h"

/* Every text is folded. */
typedef struct {
    GPtrArray *values;   /* quotations, numbers and {names}, as a Value's pattern, in order */
    GPtrArray *numerals; /* numbers that are spelled out, as digits */
    GPtrArray *cues;     /* names from cues.txt, once for each time that one is met */
    GPtrArray *words;    /* whatever is left over */
    char *plain;         /* the words outside the values, each between spaces */
} Wording;

/* The `taken` phrases, which may be NULL, are passed over as if they were quoted. Fails on a quote
 * that is never closed. */
Wording *wording_read(const char *sentence, const GPtrArray *taken, GError **error);
void wording_free(Wording *wording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Wording, wording_free)

guint wording_count_cue(const Wording *wording, const char *cue);
/* Whether `text` has the `phrase` as whole words and whole numbers, in any case. */
gboolean phrase_is_in(const char *text, const char *phrase);
/* Whether `text` has the word, or another form of it: "orders" for "order". */
gboolean word_is_in(const char *text, const char *word);
/* The sentence with each {name} and context.name filled in, as a quotation that it cannot leave. */
char *sentence_fill(const char *sentence, GHashTable *values, GError **error);
/* A quotation, a number, a {name}, or a word such as a date, a path or an amount. */
gboolean token_is_value(const Token *token);
