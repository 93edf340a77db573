/* The language tables, compiled. languages/README.md describes their notation. */
#pragma once

#include "lib/language/sentence.h"

typedef enum {
    PIECE_WORD,     /* text: a token, folded */
    PIECE_ENDING,   /* text: how a word ends */
    PIECE_UNIT,     /* text: what follows the digits of a word such as 2nd or 500ms */
    PIECE_TERMINAL, /* text: one of the matcher's classes of token */
    PIECE_RULE,     /* rule */
    PIECE_UNLESS,   /* rule, which must not match here */
    PIECE_NESTED,   /* key; parts[0], whose facts go under the key */
    PIECE_WRITTEN,  /* key; parts[0], whose words become the key's text */
    PIECE_FACT,     /* key, text */
    PIECE_DOUBT,    /* makes a reading less preferred */
    PIECE_SEQUENCE, /* parts */
    PIECE_CHOICE,   /* parts */
} PieceKind;

typedef struct Piece Piece;
struct Piece {
    PieceKind kind;
    char *key, *text;
    GPtrArray *parts; /* Piece */
    const Piece *rule;
};

/* A choice of the phrasings that all languages give this name. Lent for good, like the rest. */
const Piece *grammar_get_rule(const char *name);
/* The text of a `key = text` line of the language, or NULL. */
const char *grammar_get_entry(Language language, const char *key);
/* The names of rules that are used but have no phrasing: a slip in a table. Free the array. */
GPtrArray *grammar_list_undefined(void);
