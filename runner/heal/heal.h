/* Finds the way on when an action's element is not where the playbook says. */
#pragma once

#include "runner/heal/impostor.h"
#include "runner/heal/locate.h"

/* How long a remembered element is waited for, on an idle page, before its successor is sought.
 * Heals that have less to go on wait for the whole timeout. */
#define HEAL_GRACE_MS 1000

typedef enum {
    HEAL_DECLINED, /* nothing was done that the flow cannot go on from */
    HEAL_DONE,     /* the action is performed */
    HEAL_FAILED,   /* `error` is set */
} HealResult;

typedef enum {
    HEAL_EARLY,     /* only by what is remembered */
    HEAL_AMBIGUOUS, /* several elements fit: only by what is remembered, and among those in sight */
    HEAL_LAST,      /* also by a partial name, in closed menus, by a picture and by its request */
} HealMoment;

/* One try at healing. */
struct Healing {
    Session *session;
    const Locator *locator;
    Loss loss;
    Entry *entry;
    char *declined; /* why the nearest element was not taken */
};

/* In both, `stale` is the locator's target with what its anchor adds. */
Impostor heal_examine(Session *session, const Locator *locator, const Target *stale,
                      const Node *found);
/* `successor` is an impostor's, or NULL. On HEAL_DECLINED, `why` may be set. */
HealResult heal(Session *session, const Locator *locator, const Target *stale,
                const Snapshot *snapshot, const Node *successor, HealMoment moment, char **why,
                GError **error);

/* For the ways of healing: performs the action on `node`, one of the loss's snapshot, then rewrites
 * and reports. `how` ends the report; it may be NULL. */
HealResult healing_use(Healing *healing, const Loss *loss, const Node *node, const char *how,
                       GError **error);
HealResult heal_through_menu(Healing *healing, gboolean try_closed_menus, GError **error);
HealResult heal_by_picture(Healing *healing, GError **error);
/* Among remembered look-alikes, by the vision model. */
HealResult heal_by_vision(Healing *healing, GError **error);
/* By a picture that a person put in atoms/ under the target's name; nothing is rewritten. */
HealResult heal_by_given_picture(Healing *healing, GError **error);
