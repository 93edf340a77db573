#include "lib/base/deadline.h"

#include "lib/base/error.h"

#include <signal.h>

static volatile sig_atomic_t interrupted;

Deadline deadline_in_ms(gint64 milliseconds) {
    return (Deadline){g_get_monotonic_time() + milliseconds * 1000};
}

Deadline deadline_earlier(Deadline a, Deadline b) {
    return a.at_us < b.at_us ? a : b;
}

gboolean deadline_passed(Deadline deadline) {
    return g_get_monotonic_time() >= deadline.at_us;
}

int deadline_left_ms(Deadline deadline) {
    gint64 left = (deadline.at_us - g_get_monotonic_time() + 999) / 1000;
    return (int)CLAMP(left, 0, G_MAXINT);
}

gint64 elapsed_ms(gint64 start_us) {
    return (g_get_monotonic_time() - start_us) / 1000;
}

static void on_signal(int number) {
    interrupted = number;
}

void interrupt_watch(void) {
    /* No SA_RESTART: a blocked poll() must return. */
    struct sigaction action = {.sa_handler = on_signal};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
}

gboolean interrupt_check(GError **error) {
    return !interrupted || rb_fail(error, RB_ERROR_INTERRUPTED, "the run was interrupted");
}
