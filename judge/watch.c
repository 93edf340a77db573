#include "judge/watch.h"

/* A look that begins just before the timeout gets this long to finish. */
#define LAST_LOOK_MS 1500
/* A timer may fire this much later than it did in a look-ahead, as no two loads are alike. */
#define LOAD_SPREAD_MS 600
#define TIMER_LATENCY_MS 10
/* A socket or a worker gets this long to answer the page's message, which may need no answer. */
#define REPLY_MS 1000

/* What feeds and polls have brought so far. */
typedef struct {
    gint64 at_us;            /* when one last changed the evidence, or was opened */
    guint messages;          /* how many there had been by then */
    gboolean repeat_is_idle; /* since then, an answer to a repeat has changed nothing */
} News;

void watch_clear(Watch *watch) {
    g_clear_pointer(&watch->reading, reading_free);
    g_clear_pointer(&watch->outlook, outlook_free);
}

static gboolean refresh_once(Watch *watch, Deadline deadline, GError **error) {
    if (!judge_settle(watch->tab, tab_settle_briefly, deadline, error))
        return FALSE;
    Tab *front = tab_front(watch->tab);
    g_autoptr(Outlook) outlook = tab_get_outlook(front, deadline, error);
    if (!outlook)
        return FALSE;
    if (outlook->is_loading)
        return rb_fail(error, RB_ERROR_STALE,
                       "the page never became idle: it keeps making requests");
    if (!watch->outlook || !g_str_equal(watch->outlook->revision, outlook->revision)) {
        Snapshot *snapshot = tab_snapshot(front, deadline, error);
        if (!snapshot)
            return FALSE;
        g_clear_pointer(&watch->reading, reading_free);
        watch->reading = reading_new_take(snapshot, outlook, watch->checks, watch->judge->values);
    }
    outlook->is_working |= watch->outlook && watch->outlook->tasks != outlook->tasks;
    g_clear_pointer(&watch->outlook, outlook_free);
    watch->outlook = g_steal_pointer(&outlook);
    return TRUE;
}

gboolean watch_refresh(Watch *watch, Deadline deadline, GError **error) {
    for (;;) {
        g_autoptr(GError) failure = NULL;
        if (refresh_once(watch, deadline, &failure))
            return TRUE;
        if (!g_error_matches(failure, RB_ERROR, RB_ERROR_STALE) || deadline_passed(deadline)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return FALSE;
        }
    }
}

static Deadline limit_of_look(const Watch *watch) {
    return deadline_in_ms(MAX(deadline_left_ms(watch->deadline), LAST_LOOK_MS));
}

typedef enum { CHANGE_NONE, CHANGE_IN_EVIDENCE, CHANGE_IN_OUTCOME } Change;

static gboolean look(Watch *watch, Change *change, GError **error) {
    g_autoptr(Reading) earlier = g_steal_pointer(&watch->reading);
    if (!watch_refresh(watch, limit_of_look(watch), error))
        return FALSE;
    if (!watch->reading)
        watch->reading = g_steal_pointer(&earlier);
    *change = !earlier                                                ? CHANGE_NONE
              : !readings_have_same_outcomes(earlier, watch->reading) ? CHANGE_IN_OUTCOME
              : !readings_have_same_evidence(earlier, watch->reading) ? CHANGE_IN_EVIDENCE
                                                                      : CHANGE_NONE;
    return TRUE;
}

/* A reading stands if the evidence is the same two frames later. */
static gboolean confirm(Watch *watch, gboolean *changed, GError **error) {
    for (;;) {
        gboolean last = deadline_passed(watch->deadline);
        Change change = CHANGE_NONE;
        if (!tab_wait_frames(tab_front(watch->tab), 2, limit_of_look(watch), error) ||
            !look(watch, &change, error))
            return FALSE;
        *changed |= change != CHANGE_NONE;
        /* The quote for an absence is a whole region, and a fast clock in it never holds still.
         * By the timeout it is enough that the outcomes do. */
        if (change == CHANGE_NONE || (last && change == CHANGE_IN_EVIDENCE))
            return TRUE;
        if (last)
            return rb_fail(error, RB_ERROR_TIMEOUT, "the evidence kept changing");
    }
}

static gboolean is_retried(const Watch *watch) {
    return !reading_passes(watch->reading) &&
           !json_flag(watch->judge->job->order, "first_look_only");
}

static gboolean has_open_absence(const Watch *watch) {
    return reading_has_open_absence(watch->reading, watch->outlook) ||
           (watch->polls_fill && reading_has_absence(watch->reading));
}

gboolean watch_needs_real_time(const Watch *watch) {
    return (is_retried(watch) && !deadline_passed(watch->deadline)) || has_open_absence(watch);
}

static gint64 left_of(gint64 start_us, gint64 length_ms) {
    return length_ms - elapsed_ms(start_us);
}

/* How much longer to wait for what a look-ahead has seen. */
static gint64 wait_for_foreseen(const Watch *watch) {
    const Outlook *outlook = watch->outlook;
    gint64 left_ms = left_of(watch->quiet_us, watch->least_ms);
    if (watch->least_ms == 0 || left_ms + LOAD_SPREAD_MS <= 0)
        return 0;
    if (outlook->timer_ms <= left_ms + LOAD_SPREAD_MS)
        return MAX(outlook->timer_ms, 0) + TIMER_LATENCY_MS;
    return outlook_is_live(outlook) ? left_ms : 0;
}

/* A contradiction or a doubt is final once the page has nothing more to do. */
static gint64 wait_for_agreement(const Watch *watch) {
    const Outlook *outlook = watch->outlook;
    gint64 left_ms = deadline_left_ms(watch->deadline);
    if (!is_retried(watch))
        return 0;
    if (outlook_is_live(outlook) ||
        (outlook->timer_ms <= left_ms && (watch->polls || !watch->looks_ahead)))
        return left_ms;
    return left_of(watch->quiet_us, UNSEEN_WORK_MS);
}

static gint64 wait_for_silence(const Watch *watch, const News *news) {
    const Outlook *outlook = watch->outlook;
    gboolean may_speak = outlook_is_live(outlook) || watch->polls;
    gboolean waits =
        (outlook->is_repeating && !news->repeat_is_idle) || (may_speak && has_open_absence(watch));
    gint64 most_ms = left_of(watch->quiet_us, watch->judge->timeout_ms + SILENCE_MS);
    return waits ? MIN(left_of(news->at_us, SILENCE_MS), most_ms) : 0;
}

static gint64 wait_for_reply(const Watch *watch) {
    gint64 most_ms = left_of(watch->quiet_us, watch->least_ms + LOAD_SPREAD_MS + REPLY_MS);
    return reading_has_absence(watch->reading) ? MIN(REPLY_MS - watch->outlook->asked_ms, most_ms)
                                               : 0;
}

static gint64 find_wait_ms(const Watch *watch, const News *news) {
    gint64 foreseen_ms = wait_for_foreseen(watch), agreement_ms = wait_for_agreement(watch);
    gint64 silence_ms = wait_for_silence(watch, news), reply_ms = wait_for_reply(watch);
    return MAX(MAX(foreseen_ms, agreement_ms), MAX(silence_ms, reply_ms));
}

static guint count_messages(const Outlook *outlook) {
    return outlook->messages + outlook->repeats_answered;
}

static gboolean wait_and_look(Watch *watch, gint64 wait_ms, News *news, GError **error) {
    guint answered = watch->outlook->repeats_answered;
    gboolean had_feed = watch->outlook->has_feed;
    Change change = CHANGE_NONE;
    if (!tab_wait_for_change(tab_front(watch->tab), deadline_in_ms(wait_ms), error) ||
        !look(watch, &change, error))
        return FALSE;
    gboolean changed = change != CHANGE_NONE;
    gboolean got_answer = watch->outlook->repeats_answered != answered;
    if ((changed || got_answer) && !confirm(watch, &changed, error))
        return FALSE;
    if ((changed && count_messages(watch->outlook) != news->messages) ||
        (watch->outlook->has_feed && !had_feed))
        *news = (News){g_get_monotonic_time(), count_messages(watch->outlook)};
    else
        news->repeat_is_idle |= got_answer;
    return TRUE;
}

gboolean watch_run(Watch *watch, GError **error) {
    watch->deadline = deadline_in_ms(watch->judge->timeout_ms);
    gboolean changed = FALSE;
    if (!watch_refresh(watch, limit_of_look(watch), error))
        return FALSE;
    watch->quiet_us = g_get_monotonic_time();
    if (!confirm(watch, &changed, error))
        return FALSE;
    News news = {watch->quiet_us, count_messages(watch->outlook)};
    for (gint64 wait_ms; (wait_ms = find_wait_ms(watch, &news)) > 0;)
        if (!wait_and_look(watch, wait_ms, &news, error))
            return FALSE;
    return TRUE;
}
