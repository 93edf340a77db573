/* Makes a person's moves fit to keep: values become parameters, passwords secrets, moves steps. */
#pragma once

#include "runner/explore/plan/guide.h"
#include "runner/session/session.h"

typedef struct Recording Recording;

/* Without `makes_parameters` it only keeps passwords out of the playbook. */
Recording *recording_new(Session *session, gboolean makes_parameters);
void recording_free(Recording *recording);

/* Puts a hole in place of what the move types, and gives the move a purpose. FALSE with no error
 * if it only corrects what was typed before, and so is no new move. */
gboolean recording_take(Recording *recording, const Situation *situation, Move *move,
                        GError **error);
/* Tells the launcher, in a "recorded" message, the parameters and the checks to suggest. */
void recording_report(Recording *recording, const Situation *situation);
