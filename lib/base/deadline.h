/* Monotonic deadlines, and the signals that end every wait early. */
#pragma once

#include <glib.h>

typedef struct {
    gint64 at_us;
} Deadline;

Deadline deadline_in_ms(gint64 milliseconds);
Deadline deadline_earlier(Deadline a, Deadline b);
gboolean deadline_passed(Deadline deadline);
/* Rounded up and never negative, as poll() wants it. */
int deadline_left_ms(Deadline deadline);

/* Milliseconds since `start_us`, a reading of g_get_monotonic_time(). */
gint64 elapsed_ms(gint64 start_us);

/* From now on SIGINT, SIGTERM and SIGHUP only raise a flag, so that cleanup can still run. */
void interrupt_watch(void);
/* Fails with RB_ERROR_INTERRUPTED once such a signal has come. */
gboolean interrupt_check(GError **error);
