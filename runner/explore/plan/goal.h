/* A goal as a list of subgoals: what to do, to what, with which values. */
#pragma once

#include "runner/explore/plan/datum.h"

typedef enum {
    SUBGOAL_VISIT,
    SUBGOAL_SEARCH,
    SUBGOAL_SIGN_IN,
    SUBGOAL_SIGN_UP,
    SUBGOAL_CREATE,
    SUBGOAL_EDIT,
    SUBGOAL_FILL,   /* fields only; nothing is submitted */
    SUBGOAL_SUBMIT, /* the form that was filled */
    SUBGOAL_USE,    /* the control that the verb names: delete, close, star… */
    SUBGOAL_RELOAD,
    SUBGOAL_REMEMBER,
} SubgoalKind;

typedef struct {
    SubgoalKind kind;
    char *text;
    const char *verb;
    Terms *nouns; /* the verb's object: the page must account for each */
    Terms *words; /* the whole clause */
    const char *path;
    gboolean several; /* one form, once for each value */
    int ordinal;      /* `the first order`, as a Target's */
    gboolean into;    /* `add it to the cart` */
    gboolean merged;  /* several clauses make it up */
    gboolean is_last; /* of the subgoals that change something */
    const IntentItem *fact;

    /* Data, lent by the goal. */
    Datum *subject;    /* the thing that exists already, which it acts on or in; may be NULL */
    Datum *last_made;  /* by the subgoal before, near whose pages the search begins */
    GPtrArray *wanted; /* named in the clause: each must find a field */
    GPtrArray *spare;  /* parameters that no clause names, for whichever field fits */
    GPtrArray *typed;  /* so far */
    GPtrArray *bounds; /* written beside the subject, like `from "Guests"`: the page must account
                          for each */
} Subgoal;

typedef struct {
    GPtrArray *subgoals;
    GPtrArray *data;
    char *too_hard; /* a clause with a condition, a repetition or another user, or NULL */
} Goal;

/* With `is_step`, the prose is one step of a playbook and the intent's facts are left out. */
Goal *goal_new(const char *prose, gboolean is_step, const Intent *intent, GHashTable *values);
void goal_free(Goal *goal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Goal, goal_free)

/* Inserts a sign-in with the goal's parameters before the subgoal at `index`. */
void goal_insert_sign_in(Goal *goal, guint index);
gboolean subgoal_fills_form(const Subgoal *subgoal);
