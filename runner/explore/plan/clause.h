/* A goal in prose, cut into clauses of one verb each. */
#pragma once

#include "runner/explore/plan/terms.h"

typedef enum {
    TOKEN_TERM,
    TOKEN_VALUE, /* quoted, a {hole}, a number or an identifier; `text` is a pattern */
    TOKEN_NAME,  /* capitalised words, which may be a value or just words */
    TOKEN_PATH,
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *text; /* interned */
} Token;

typedef struct {
    char *text;
    GArray *tokens;     /* Token */
    int verb;           /* its place among the tokens; -1 if the clause only describes */
    gboolean continues; /* it is in the same sentence as the clause before */
    gboolean forbids;   /* "do not…", and the rest of that sentence */
} Clause;

GPtrArray *clauses_split(const char *prose);
/* NULL past either end, and for a token that is no term. */
const char *clause_term(const Clause *clause, int place);

const Token *clause_token(const Clause *clause, int place);
gboolean clause_says(const Clause *clause, const char *choices);
/* The place where an aside begins, or the count of tokens. */
int clause_end(const Clause *clause);
