/* A form, and which value goes into which of its fields. */
#pragma once

#include "runner/explore/plan/scene.h"

typedef struct {
    const Node *field;
    Datum *datum;       /* NULL for a choice that the goal's words make */
    const Node *option; /* of a select, for such a choice */
    gboolean guessed;   /* only because it is the form's main field */
} Slot;

typedef struct {
    const Scene *scene;
    const Node *holder;
    GPtrArray *fields;  /* Node */
    GPtrArray *entries; /* Slot */
} Form;

GPtrArray *forms_find(const Scene *scene);
const Form *forms_find_holding(const GPtrArray *forms, const Node *field);

Terms *field_terms(const Node *field);
gboolean field_is_blank(const Node *field);
gboolean field_searches(const Node *field);
/* How it is given a value. */
ActionKind field_get_action(const Node *field);

/* Gives each datum the field that fits it best by name and topic, unless two fit equally. */
void form_match(Form *form, const GPtrArray *data, const Terms *nouns);
/* Puts the datum in the form's one main field that is still free, if there is such a field and the
 * datum is not named for something else. */
void form_guess(Form *form, Datum *datum, const Terms *nouns);
/* Adds the boxes, radios and options that `words` name: "private", "high priority". */
void form_choose(Form *form, const Terms *words, const Terms *nouns);
Slot *form_put(Form *form, const Node *field, Datum *datum);

const Slot *form_find_datum(const Form *form, const Datum *datum);
const Slot *form_find_field(const Form *form, const Node *field);
/* An empty field that must be filled and has no value; with `or_optional`, any empty text box. */
const Node *form_find_gap(const Form *form, gboolean or_optional);
/* "sign-in", "sign-up" or NULL. */
const char *form_purpose(const Form *form);
/* The words of its labels, heading and button. */
Terms *form_terms(const Form *form, const Terms *words);
/* The button that sends it, preferring one that `words` name. NULL if it has none. */
const Control *form_find_submit(const Form *form, const Terms *words);

/* Adds the Actions that fill it in, in the page's order. FALSE if a field cannot be named. */
gboolean form_fill(const Form *form, gboolean unticks, GPtrArray *actions);
