#include "judge/evidence.h"

#include "protocol/page/evaluate.h"

/* A look that begins just before the timeout gets this long to finish. */
#define LAST_LOOK_MS 1500

void reading_free(Reading *reading) {
    snapshot_free(reading->snapshot);
    g_ptr_array_unref(reading->findings);
    g_free(reading);
}

static Reading *read_once(Court *court, Tab *tab, const GPtrArray *checks, Deadline deadline,
                          GError **error) {
    Snapshot *snapshot = court_read(tab, deadline, error);
    if (!snapshot)
        return NULL;
    Reading *reading = g_new0(Reading, 1);
    *reading = (Reading){snapshot, checks_evaluate(snapshot, checks, court->values)};
    return reading;
}

/* With `strictly`, the quotes must be the same too, and not only the outcomes. */
static gboolean agree(const Reading *a, const Reading *b, gboolean strictly) {
    for (guint i = 0; i < a->findings->len; i++) {
        const Finding *one = a->findings->pdata[i], *other = b->findings->pdata[i];
        if (one->outcome != other->outcome ||
            (strictly && g_strcmp0(one->evidence, other->evidence) != 0))
            return FALSE;
    }
    return TRUE;
}

static gboolean all_pass(const Reading *reading) {
    for (guint i = 0; i < reading->findings->len; i++)
        if (((const Finding *)reading->findings->pdata[i])->outcome != OUTCOME_PASS)
            return FALSE;
    return TRUE;
}

Reading *evidence_gather(Court *court, Tab *tab, const GPtrArray *checks, GError **error) {
    Deadline deadline = deadline_in_ms(court->timeout_ms);
    gboolean retries = !json_flag(court->job->order, "first_look_only");
    for (;;) {
        Deadline limit = deadline_in_ms(MAX(deadline_left_ms(deadline), LAST_LOOK_MS));
        g_autoptr(Reading) first = read_once(court, tab, checks, limit, error);
        if (!first)
            return NULL;
        gboolean last = deadline_passed(deadline);
        if (retries && !last && !all_pass(first)) {
            if (!tab_wait_for_change(tab_front(tab), deadline, error))
                return NULL;
            continue;
        }
        limit = deadline_in_ms(MAX(deadline_left_ms(deadline), LAST_LOOK_MS));
        g_autoptr(Reading) second = tab_wait_frames(tab_front(tab), 2, limit, error)
                                        ? read_once(court, tab, checks, limit, error)
                                        : NULL;
        if (!second)
            return NULL;
        /* The quote for an absence is a whole region, and a fast clock in it never holds still.
         * By the timeout it is enough that the outcomes do. */
        if (agree(first, second, !last))
            return g_steal_pointer(&second);
        if (last) {
            rb_fail(error, RB_ERROR_TIMEOUT, "the evidence kept changing");
            return NULL;
        }
    }
}
