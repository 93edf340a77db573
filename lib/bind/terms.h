/* The names that a page gives to things, which the words of a sentence are looked up among. */
#pragma once

#include "lib/language/phrases.h"
#include "lib/page/model/collection.h"

typedef struct {
    Sense sense; /* a CELL also names its row; a NOUN is a title */
    char *text;  /* as the page has it */
    char *folded;
    char *key;   /* name_key's */
    char *stem;  /* of a LABEL: name_stem's */
    char *shape; /* name_shape's */
    const Node *node;
    const Record *record; /* that it stands in, or NULL */
    char *label;          /* of a CELL: its column, or the field or label that it is a value of;
                             of a NOUN: set if no title has it */
    /* A CELL or LABEL that leads its row; a NOUN for the whole page. */
    gboolean is_main;
    gboolean is_of_figure; /* a LABEL that can only be that of a number: "Serves 4" */
} Term;

/* Whether it stands in a list, or over a column of one. */
gboolean term_is_listed(const Term *term);

#define LONGEST_TERM 300 /* bytes */
/* Past this, a page has no terms, since looking words up in it would take seconds. */
#define TERMS_MOST_NODES 20000

/* Every Term. Lent. */
const GPtrArray *snapshot_get_terms(const Snapshot *snapshot);
/* A name without what people vary in saying it: case, articles, plurals, spaces. */
char *name_key(const char *text);
/* The key with its verbs in any form: "Last sign-in" is "last signed in". */
char *name_stem(const char *text);
/* The key with # for each number, or NULL if it has none. */
char *name_shape(const char *key);
/* `text` with the numbers of `said` in place of its own. The two have one shape. */
char *name_renumber(const char *text, const char *said);
