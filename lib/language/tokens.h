/* Cuts a sentence into tokens. Knows scripts, quotes and numbers, but no language. */
#pragma once

#include <glib.h>

typedef enum {
    TOKEN_WORD,      /* also a path, a date, an amount: whatever stands between spaces */
    TOKEN_CHARACTER, /* one character of a script that has no spaces */
    TOKEN_NUMBER,
    TOKEN_QUOTED,
    TOKEN_NAMED, /* unquoted, with a {name} or context.name in it */
    TOKEN_MARK,
    TOKEN_PATTERN, /* /…/ as written; only after a word for matching, as elsewhere it is a path */
} TokenKind;

typedef struct {
    TokenKind kind;
    gsize start, end; /* bytes of the sentence */
    char *text;       /* as a Value's pattern */
    char *folded;     /* what phrasings are compared with; "" for a quote, so it is never a word */
} Token;

/* An array of Token. Fails on a quote that is never closed. `text` is valid UTF-8. */
GArray *tokens_read(const char *text, GError **error);
/* Makes two tokens of each word that ends in 's. */
void tokens_split_possessives(const char *text, GArray *tokens);
gboolean quotation_opens(const char *text, const char *at);
/* Just past the quotation that opens at `at`, a place in `text`; NULL if none does. */
const char *quotation_end(const char *text, const char *at);
gboolean token_is_address(const Token *token);
