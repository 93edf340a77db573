/* A goal as a list of errands: what to do, to what, with which values. */
#pragma once

#include "runner/explore/datum.h"

typedef enum {
    ERRAND_VISIT,
    ERRAND_SEARCH,
    ERRAND_SIGN_IN,
    ERRAND_SIGN_UP,
    ERRAND_CREATE,
    ERRAND_EDIT,
    ERRAND_FILL,   /* fields only; nothing is submitted */
    ERRAND_SUBMIT, /* the form that was filled */
    ERRAND_USE,    /* the control that the verb names: delete, close, star… */
    ERRAND_RELOAD,
    ERRAND_REMEMBER,
} ErrandKind;

typedef struct {
    ErrandKind kind;
    char *text;
    const char *verb;
    Terms *nouns; /* the verb's object: the page must account for each */
    Terms *words; /* the whole clause */
    const char *path;
    gboolean several; /* one form, once for each value */
    int ordinal;      /* `the first order`, as a Target's */
    gboolean into;    /* `add it to the cart` */
    gboolean merged;  /* several clauses make it up */
    gboolean is_last; /* of the errands that change something */
    const IntentItem *fact;

    /* Data, lent by the goal. */
    Datum *subject;    /* the thing that exists already, which it acts on or in; may be NULL */
    Datum *last_made;  /* by the errand before, near whose pages the search begins */
    GPtrArray *wanted; /* named in the clause: each must find a field */
    GPtrArray *spare;  /* parameters that no clause names, for whichever field fits */
    GPtrArray *typed;  /* so far */
    GPtrArray *bounds; /* written beside the subject, like `from "Guests"`: the page must account
                          for each */
} Errand;

typedef struct {
    GPtrArray *errands;
    GPtrArray *data;
    char *too_hard; /* a clause with a condition, a repetition or another user, or NULL */
} Goal;

/* With `is_step`, the prose is one step of a playbook and the intent's facts are left out. */
Goal *goal_new(const char *prose, gboolean is_step, const Intent *intent, GHashTable *values);
void goal_free(Goal *goal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Goal, goal_free)

/* Inserts a sign-in with the goal's parameters before the errand at `index`. */
void goal_insert_sign_in(Goal *goal, guint index);
gboolean errand_fills_form(const Errand *errand);
