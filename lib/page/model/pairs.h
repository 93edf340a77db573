/* The values that may belong to a label. */
#pragma once

#include "lib/page/model/support.h"
#include "lib/page/snapshot/place.h"

typedef enum {
    PAIR_TEXT,
    PAIR_CHOICE, /* the one that is chosen of a group, or "" */
    PAIR_OFFER,  /* there are choices, and no one value */
    PAIR_SYMBOL, /* an icon, a switch, a bar or raised digits */
} PairKind;

typedef struct {
    char *value; /* on one line, without struck-out text */
    char *runs;  /* the same with its tabs and newlines */
    char *quote; /* the label and its value, as the saved page has them */
    PairKind kind;
    const Node *field;  /* that holds it, or NULL */
    const Node *chosen; /* of a PAIR_CHOICE, or NULL */
    const Node *box;    /* that holds the value and nothing else, or NULL */
    Support support;
} Pair;

static inline gboolean pair_has_value(const Pair *pair) {
    return pair->kind == PAIR_TEXT || pair->kind == PAIR_CHOICE;
}

/* A Pair for each value that the label surely or maybe has, wherever it stands in the place. In a
 * row of a table, the label is first of all a column. */
GPtrArray *pairs_find(const Place *place, const char *label);
/* The first that is sure, or NULL. */
const Pair *pairs_get_sure(const GPtrArray *pairs);
/* The node's text without initials, buttons and struck-out words. */
char *node_read_value(const Node *node);
