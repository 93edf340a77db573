/* Follows one loaded page in real time, for as long as the step's checks need. */
#pragma once

#include "judge/judge.h"
#include "judge/reading.h"

typedef struct {
    Judge *judge;
    Tab *tab;
    const GPtrArray *checks;
    gint64 least_ms;      /* what happens this soon after the first quiet moment is waited for */
    gboolean looks_ahead; /* later timers are left to a look-ahead */
    gboolean polls;       /* its timers make requests */
    gboolean polls_fill;  /* and the answers change the evidence */

    Deadline deadline; /* for a contradiction to go away */
    gint64 quiet_us;   /* the first quiet moment */
    Outlook *outlook;  /* the latest */
    Reading *reading;  /* of that outlook's revision */
} Watch;

/* Frees the outlook and the reading. */
void watch_clear(Watch *watch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Watch, watch_clear)

/* Reads the page at its first quiet moment, and again for as long as something that no look-ahead
 * can bring forward may change the outcomes. Fails if the page never holds still. */
gboolean watch_run(Watch *watch, GError **error);
/* Settles briefly and takes a new outlook, and a new reading if that has another revision. */
gboolean watch_refresh(Watch *watch, Deadline deadline, GError **error);
/* Whether the outcomes hang on what a server has yet to say. */
gboolean watch_needs_real_time(const Watch *watch);
