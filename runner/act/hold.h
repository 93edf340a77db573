/* Sees what each action sends, and holds the writes of one that is in doubt until they are seen to
 * match. An action lasts until the next one begins or a new page comes; its confirmation and the
 * keys pressed after it belong to it. Every failure here is RB_ERROR_REFUSED. */
#pragma once

#include "runner/act/permit.h"
#include "runner/session/session.h"

/* In rising order of doubt. */
typedef enum {
    DOUBT_NONE,
    DOUBT_CONTEXT, /* the control has its old name, but stands elsewhere or follows a heal */
    DOUBT_RENAMED, /* its new name says the same deed */
    DOUBT_UNNAMED, /* only what it sends can show that it is the same */
    DOUBT_EXPLORED,
} Doubt;

typedef struct {
    const Action *action;
    const Snapshot *snapshot; /* may be NULL */
    const Effect *expected;   /* NULL if nothing is remembered */
    Doubt doubt;
    const char *label;
    gboolean continues;      /* it belongs to the action before, if that still lasts */
    gboolean reads_bodies;   /* pause its requests even with no doubt, to see their whole bodies */
    gboolean may_stay_quiet; /* it may only be on the way to the control that is expected */
} Deed;

typedef struct Hold Hold;

Hold *hold_new(Session *session);
void hold_free(Hold *hold);

/* Ends the action before, unless this one continues it. */
gboolean hold_begin(Hold *hold, const Deed *deed, GError **error);
/* The input of the last hold_begin did not reach the page. */
void hold_cancel(Hold *hold);
/* What is sent from the last hold_begin on is added to `effect`, one of `atom`'s. With
 * `keeps_quiet`, so is the fact that nothing was sent. */
void hold_teach(Hold *hold, Atom *atom, Effect *effect, gboolean keeps_quiet);
/* Fails if the action had to send something and did not. */
gboolean hold_end(Hold *hold, GError **error);

/* While one is set, it alone decides on each write, and one that it stops is no failure. */
void hold_set_warrant(Hold *hold, Warrant *warrant);
const Warrant *hold_get_warrant(const Hold *hold);

void hold_note_typing(Hold *hold, const char *pattern, const char *text);
/* Whether text was typed that has yet to be sent. */
gboolean hold_has_typed(const Hold *hold);
/* Raises the doubt about the action that still lasts, and about all up to the next proven write. */
void hold_doubt(Hold *hold, Doubt doubt);
gboolean hold_is_in_doubt(const Hold *hold);
/* These three are about the action that still lasts. */
const Effect *hold_get_expected(const Hold *hold);
gboolean hold_is_unsent(const Hold *hold);
gboolean hold_has_matched(const Hold *hold);
/* Whether a proof has failed. From then on no write is let through. */
gboolean hold_has_failed(const Hold *hold);
