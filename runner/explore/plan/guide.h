/* The choice of the next move, when there is no playbook, a step is loose prose, or replay is lost.
 * A guide only proposes. runner/explore/explore.c performs each move under the red lines and the
 * budget, sees what it changed, and writes the playbook. runner/explore/guides.c lists the guides
 * in the order in which they are asked: when one gives up, the next goes on from there with the
 * same history. */
#pragma once

#include "lib/base/each.h"
#include "lib/language/sentence.h"
#include "lib/page/snapshot/snapshot.h"
#include "protocol/intent.h"
#include "runner/act/permit.h"

/* A move that was made, by whichever guide. */
typedef struct {
    char *action;          /* in exact form, with {holes} */
    char *purpose;         /* may be NULL */
    char *from, *to;       /* the address before and after */
    char *failure;         /* why it could not be done; NULL if it was done */
    char *appeared;        /* the lines of text that are new on the page; "" if none */
    gboolean changed;      /* the page or its address */
    gboolean wrote;        /* a write was sent, or browser storage changed */
    char *sign;            /* what showed that it worked; may be NULL */
    gboolean looks, tries; /* it only navigated, or has sent nothing yet: it may be a dead end */
    gboolean begins;       /* a new step */
} PastMove;

/* All lent for one call. Values and page text hold true secrets: use secrets_mask on whatever
 * leaves the process, and name values as {holes} in actions. */
typedef struct {
    const Intent *intent;
    const char *step;     /* the one step to carry out; NULL for the intent's whole goal */
    const char *lost;     /* why replaying `step` failed; NULL if it is loose prose */
    const char *done;     /* the actions of this flow before the history begins, one a line */
    const char *purposes; /* of the steps that an earlier run explored, one a line */
    GStrv others;         /* with `lost`: the names that other controls go by; may be NULL */
    const char *left; /* the address that was left for the start page after a sign-in, or NULL */
    GHashTable *values;
    Language language;        /* the playbook's */
    const Snapshot *snapshot; /* idle; while a native dialog is open, the page before it */
    const Snapshot *earlier;  /* before the last move, or NULL */
    const char *dialog;       /* the message of the open native dialog, or NULL */
    gboolean prompts;         /* that dialog asks for text */
    const GPtrArray *history; /* PastMove, oldest first */
    const char *given_up;     /* the reason of the guide before this one, or NULL */
} Situation;

typedef enum {
    MOVE_ACT,
    MOVE_LOOK, /* an action that only navigates: writes are stopped, and a dead end is left out */
    MOVE_DONE, /* the goal or step is carried out, and the intent's facts are remembered */
    MOVE_GIVE_UP,
} MoveKind;

/* The caller frees the members. */
typedef struct {
    MoveKind kind;
    Action *action; /* for MOVE_ACT and MOVE_LOOK */
    /* With an action, its step's Purpose: moves in a row with the same one make one step. May be
     * NULL. On giving up, what could not be placed and what was tried. When done, why the route may
     * not be the goal's, or NULL. */
    char *why;
    gboolean after_step; /* the moves before it carried out their purpose in full */
    gboolean is_made;    /* a person has made it in the window, so it is only written down */
    Warrant *warrant; /* lent, for MOVE_ACT; may be NULL. Until it writes, it may be a dead end */
} Move;

/* Embed it as the first member of a guide's own state. One is made for each goal or step. */
typedef struct Guide Guide;
struct Guide {
    const char *name;     /* for the report: "rules", a model's name, "a person" */
    gboolean reads_prose; /* it heeds red lines that the runner does not understand */
    /* Fails only if the guide itself is broken or down, which ends the run. */
    gboolean (*next)(Guide *guide, const Situation *situation, Move *move, GError **error);
    void (*free)(Guide *guide);
    gboolean is_person; /* what it asks for needs no warrant in the goal */
};
