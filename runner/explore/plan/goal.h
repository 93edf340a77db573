/* A goal as a list of subgoals: what to do, to what, with which values. */
#pragma once

#include "runner/explore/plan/datum.h"

typedef enum {
    SUBGOAL_VISIT,
    SUBGOAL_SEARCH,
    SUBGOAL_FILTER,
    SUBGOAL_SORT,
    SUBGOAL_SIGN_IN,
    SUBGOAL_SIGN_UP,
    SUBGOAL_CREATE, /* also an upload */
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
    char *purpose; /* of its step: the text with a capital. NULL for a fact */
    const char *verb;
    Terms *nouns; /* the verb's object: the page must account for each */
    Terms *words; /* the whole clause */
    const char *path;
    gboolean several;    /* one form, once for each value */
    int ordinal;         /* `the first order`, as a Target's */
    gboolean into;       /* `add it to the cart` */
    gboolean merged;     /* several clauses make it up */
    gboolean is_last;    /* of the subgoals that change something */
    gboolean is_attempt; /* the app may refuse it, which is for the judge */
    gboolean repeats;    /* it sends the values of an earlier one again */
    const IntentItem *fact;

    /* Data, lent by the goal. */
    Datum *subject;    /* the thing that exists already, which it acts on or in; may be NULL */
    GPtrArray *wanted; /* named in the clause: each must find a field */
    GPtrArray *spare;  /* parameters that no clause names, for whichever field fits */
    GPtrArray *typed;  /* so far */
    GPtrArray *bounds; /* written beside the subject, like `from "Guests"`: the page must account
                          for each */
} Subgoal;

typedef struct {
    GPtrArray *subgoals;
    GPtrArray *data;
    char *too_hard;     /* why the rules cannot do it, or NULL */
    const char *unread; /* a sentence in which no verb was found, or NULL */
} Goal;

/* With `is_step`, the prose is one step of a playbook and the intent's facts are left out. */
Goal *goal_new(const char *prose, gboolean is_step, const Intent *intent, GHashTable *values);
void goal_free(Goal *goal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Goal, goal_free)

/* Inserts a sign-in with the goal's parameters before the subgoal at `index`. */
void goal_insert_sign_in(Goal *goal, guint index);
gboolean subgoal_fills_form(const Subgoal *subgoal);
gboolean subgoal_signs(const Subgoal *subgoal); /* in or up */
