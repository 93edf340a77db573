/* What a page may yet do, and a look at what it will have done. */
#pragma once

#include "lib/browser/tab.h"

/* Work that the page script does not see, such as decoding an image, gets this long to show. */
#define UNSEEN_WORK_MS 60

/* Strings are owned, and NULL where there is no such thing. */
typedef struct {
    char *revision;  /* the same for as long as a snapshot would be */
    gint64 timer_ms; /* until the next timer fires; very large if there is none */
    /* It draws frames, computes, animates or loads an image, or another window may speak to it. */
    gboolean is_working;
    guint tasks; /* how many frames and tasks it has asked for */

    gboolean has_feed; /* a socket, a stream or a worker may speak at any time */
    guint messages;    /* how often one has */
    gint64 asked_ms; /* since the page sent one a message, if none has come back; else very large */
    GPtrArray *delivered;  /* the texts that messages have drawn */
    gboolean has_streamed; /* a response that stays open has brought data, to nobody knows where */

    gboolean is_loading;    /* a request is out that settling would wait for */
    char *unanswered;       /* a data request in flight, other than a repeat */
    gboolean is_repeating;  /* one is in flight that was answered twice before */
    guint repeats_answered; /* answers to addresses that had been answered before */

    char *fault; /* an uncaught exception, or an answer that carried `errors` */
} Outlook;

Outlook *tab_get_outlook(Tab *tab, Deadline deadline, GError **error);
Outlook *outlook_copy(const Outlook *outlook);
void outlook_free(Outlook *outlook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outlook, outlook_free)

/* Whether anything but a timer may still change the page. */
gboolean outlook_is_live(const Outlook *outlook);
/* As tab_wait_for_change. But if the page provably does nothing more before the deadline, that is
 * brought forward to now, so that the caller's next look is its last. */
gboolean tab_wait_unless_finished(Tab *tab, Deadline *deadline, GError **error);

/* Whether every frame is surely as it was before the last press in it, which spares a snapshot. */
gboolean tab_is_as_before_press(Tab *tab);

/* What the page did while its clock was run forward. */
typedef struct {
    gboolean arrived;     /* at the time that was asked for */
    gint64 fired_ms;      /* when the last timer fired */
    gboolean asked_again; /* it requested an address that had been answered */
    gboolean asked_anew;  /* or one that had not, or sent a message to a socket or a worker */
    gboolean was_stopped; /* it sent the app a new POST, which may have been meant to read */
} Advance;

/* Fires the page's timers up to `until_ms` after the first call for this document. Returns early
 * after a timer that made a request, once that is answered. From then on no timer of the document
 * fires by itself, and its writes are stopped with no complaint.
 * RB_ERROR_STALE if the page went to another document, and RB_ERROR_TIMEOUT at `cap`. */
gboolean tab_advance_clock(Tab *tab, gint64 until_ms, Deadline cap, Advance *advance,
                           GError **error);
