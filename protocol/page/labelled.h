/* The value that belongs to a label. */
#pragma once

#include "protocol/page/region.h"

typedef enum {
    LABELLED_TEXT,
    LABELLED_CHOICE, /* the one that is chosen of a group, or "" */
    LABELLED_OFFER,  /* there are choices, and no one value */
    LABELLED_SYMBOL, /* an icon, a switch, a bar or raised digits */
} LabelledKind;

typedef struct {
    char *value; /* on one line, without struck-out text */
    char *runs;  /* the same with its tabs and newlines */
    char *quote; /* the label and its value, as the saved page has them */
    LabelledKind kind;
    const Node *field; /* that holds it, or NULL */
} Labelled;

static inline gboolean labelled_has_value(const Labelled *labelled) {
    return labelled->kind == LABELLED_TEXT || labelled->kind == LABELLED_CHOICE;
}

/* The Labelled values for each place where the label stands, of the surest kind that occurs. One
 * place gives several if its markup does not tell which is meant. */
GPtrArray *labelled_find(const Place *place, const char *label);
/* Adds {"label", "value"} to `array` for the labels that are plainly marked as such. */
void labelled_list(const Snapshot *snapshot, cJSON *array);
