#include "judge/stay.h"

#include "lib/browser/left_page.h"

/* The longest timer that is drained must not use up the time for the write that it starts. */
#define DRAINED_TIMER_MS 2000

Tab *stay_get_tab(Judge *judge, GError **error) {
    const cJSON *left = json_get(judge->job->order, "left_page");
    if (left)
        return browser_resume_tab(judge->browser, left, error);
    rb_fail(error, RB_ERROR_MISSING, "no flow was played, so there is no page to stay on");
    return NULL;
}

static Reading *read_now(Judge *judge, Tab *tab, const GPtrArray *checks, Deadline deadline,
                         GError **error) {
    for (;;) {
        g_autoptr(GError) failure = NULL;
        Tab *front = tab_front(tab);
        g_autoptr(Outlook) outlook = tab_get_outlook(front, deadline, &failure);
        Snapshot *snapshot = outlook ? tab_snapshot(front, deadline, &failure) : NULL;
        if (snapshot)
            return reading_new_take(snapshot, outlook, checks, judge->values);
        if (failure->code != RB_ERROR_STALE || deadline_passed(deadline)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return NULL;
        }
        if (!tab_wait_for_change(front, deadline, error))
            return NULL;
    }
}

static gboolean is_drained(Judge *judge) {
    return browser_drain(judge->browser, deadline_in_ms(0), NULL);
}

static gboolean follow(Judge *judge, Tab *tab, Reading *reading, GString *transcript,
                       GError **error) {
    Deadline retries = deadline_in_ms(judge->timeout_ms);
    Deadline end = deadline_in_ms(judge->timeout_ms + DRAINED_TIMER_MS);
    for (gboolean is_last = FALSE; !is_last;) {
        gboolean is_busy = !is_drained(judge) && !deadline_passed(end);
        is_last = !is_busy && (reading_passes(reading) || deadline_passed(retries));
        if (!is_busy && !is_last && !tab_wait_unless_finished(tab_front(tab), &retries, error))
            return FALSE;
        /* As everywhere, a request in flight is waited for. */
        if (!judge_settle(tab, tab_settle_briefly, end, error))
            return FALSE;
        Reading *later = read_now(judge, tab, reading->checks, end, error);
        if (!later)
            return FALSE;
        reading_merge_later_take(reading, later, transcript);
    }
    return TRUE;
}

Reading *stay_gather(Judge *judge, Tab *tab, const GPtrArray *checks, GString *transcript,
                     GError **error) {
    const cJSON *left = json_get(judge->job->order, "left_page");
    g_autoptr(Reading) reading =
        read_now(judge, tab, checks, deadline_in_ms(judge->timeout_ms), error);
    gboolean is_late = (double)g_get_monotonic_time() > json_number(left, "fresh_until_us");
    if (!reading || !follow(judge, tab, reading, transcript, error))
        return NULL;
    if (is_late)
        reading_doubt_missed(reading, "a timer of the page ran out before the judge could read it, "
                                      "and may have taken a message away");
    if (json_string(left, "unanswered"))
        reading_doubt_unanswered(reading, json_string(left, "unanswered"));
    return g_steal_pointer(&reading);
}

static gboolean drain(Judge *judge, GError **error) {
    gint64 linger_ms = (gint64)json_number(judge->job->order, "linger_ms");
    gint64 most_ms = judge->timeout_ms + DRAINED_TIMER_MS;
    return browser_drain(judge->browser, deadline_in_ms(most_ms), error) &&
           (linger_ms == 0 || (browser_linger(judge->browser, linger_ms, error) &&
                               browser_drain(judge->browser, deadline_in_ms(most_ms), error)));
}

gboolean stay_end(Judge *judge, GError **error) {
    cJSON *order = judge->job->order;
    if (!json_get(order, "left_page"))
        return TRUE;
    cJSON_DeleteItemFromObjectCaseSensitive(order, "left_page");
    if (!drain(judge, error))
        return FALSE;
    cJSON *effects = browser_describe_effects(judge->browser);
    /* A tab that the launcher opens would wait for this connection to let it run. */
    g_clear_pointer(&judge->browser, browser_free);
    g_autoptr(cJSON) contexts =
        job_ask(judge->job, "close_page", json_object_new("o", "effects", effects), error);
    if (!contexts)
        return FALSE;
    json_merge(order, contexts);
    judge->browser = browser_connect(json_get(order, "browser"), BROWSER_LOOKS, error);
    return judge->browser != NULL;
}
