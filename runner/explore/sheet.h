/* A form, and which value goes into which of its fields. */
#pragma once

#include "runner/explore/scene.h"

typedef struct {
    const Node *field;
    Datum *datum;       /* NULL for a choice that the goal's words make */
    const Node *option; /* of a select, for such a choice */
    gboolean guessed;   /* only because it is the form's main field */
} Entry;

typedef struct {
    const Scene *scene;
    const Node *holder;
    GPtrArray *fields; /* Node */
    GArray *entries;   /* Entry */
} Sheet;

GPtrArray *sheets_find(const Scene *scene);

/* Gives each datum the field that fits it best by name and topic, unless two fit equally. */
void sheet_match(Sheet *sheet, const GPtrArray *data, const Terms *nouns);
/* Puts the datum in the form's one main field that is still free, if there is such a field and the
 * datum is not named for something else. */
void sheet_guess(Sheet *sheet, Datum *datum, const Terms *nouns);
/* Adds the boxes, radios and options that `words` name: "private", "high priority". */
void sheet_choose(Sheet *sheet, const Terms *words, const Terms *nouns);
void sheet_put(Sheet *sheet, const Node *field, Datum *datum);

const Entry *sheet_find_datum(const Sheet *sheet, const Datum *datum);
const Entry *sheet_find_field(const Sheet *sheet, const Node *field);
/* An empty field that must be filled and has no value; with `or_optional`, any empty text box. */
const Node *sheet_find_gap(const Sheet *sheet, gboolean or_optional);
/* For messages. */
char *sheet_name_field(const Sheet *sheet, const Node *field);
gboolean sheet_only_searches(const Sheet *sheet);
/* "sign-in", "sign-up" or NULL. */
const char *sheet_purpose(const Sheet *sheet);
/* The words of its labels, heading and markup. */
Terms *sheet_terms(const Sheet *sheet);
/* The button that sends it, preferring one that `words` name. NULL if it has none. */
const Control *sheet_find_submit(const Sheet *sheet, const Terms *words);

/* The Actions that fill it in, in the page's order. NULL if a field cannot be named. */
GPtrArray *sheet_actions(const Sheet *sheet, gboolean unticks);
