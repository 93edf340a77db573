/* State that the files of this folder share. */
#pragma once

#include "runner/act/gate.h"

typedef struct Typed Typed;

struct Gate {
    Hold *hold;
    GPtrArray *typed;       /* Typed: the fields that were filled since the last other input */
    Snapshot *before;       /* the page before the last input to an element, or NULL */
    const Node *pressed;    /* in it: the control that was clicked outside a dialog, or NULL */
    gboolean has_answered;  /* the last action was a click in a dialog */
    const Effect *recalled; /* of the use that is under way, or NULL */
    Effect *seen;           /* the limits and options that this use has met so far */
    char *list_frame;       /* of the option that the last action chose, or NULL */
    int list_ref;
    const char *goal;    /* while a guide's move is made */
    const Effect *lost;  /* while a guide looks for a lost control */
    guint leave_prompts; /* how many the playbook has answered or passed */
    Diary *diary;
};

void typed_free(Typed *typed);
/* For each element that an action presses: the red lines, and what exploring may do. */
gboolean gate_allows(Session *session, const Node *node, GError **error);
/* Whether an input opened a dialog, sent a write or moved the log's `local_changes` on. */
gboolean gate_saw_effect(Session *session, guint local_changes);
/* One try at the locator's action. */
gboolean gesture_make(Session *session, const Locator *locator, const Node *node, GError **error);
