/* Heals that concern what follows an action: a new confirmation, and a stale Arrived sign. */
#pragma once

#include "runner/heal/locate.h"

/* Notes that the step's current action has just clicked. */
void heal_note_click(Session *session, const Locator *locator);
/* If that click opened a dialog which only restates it, and which the playbook does not know,
 * gives the confirmation and sets `confirmed`, which may be NULL. */
gboolean heal_confirmation(Session *session, gboolean *confirmed, GError **error);

/* The step's sign does not hold on this idle page: notes what could stand for it, while a passing
 * message is still there to be seen. */
void heal_note_missed_sign(Session *session, const Snapshot *snapshot);
/* The sign never came: has another take its place, or notes that it was missed. */
gboolean heal_sign(Session *session, const char *sign, const char *obstacle, GError **error);
