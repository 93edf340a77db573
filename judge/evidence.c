#include "judge/evidence.h"

#include "judge/route.h"
#include "judge/watch.h"

#define LOOK_AHEAD_MS 5000
/* The page is read on the way, first after a second and then this often, for what comes and goes.
 */
#define FIRST_STOP_MS 1000
#define STOP_EVERY_MS 2000
/* The real time that the way to one stop may take. */
#define STOP_CAP_MS 1000
/* The last load is not looked ahead. */
#define MOST_LOADS 3

typedef struct {
    Watch *real;
    Watch ahead; /* its reading is NULL for as long as the page has not changed */
    gboolean is_first_load;
    gboolean has_asked;
    gint64 fired_ms;     /* when the last timer fired */
    GPtrArray *vanished; /* Check */
} LookAhead;

/* The answer that a timer's request gets now may not be the one that it gets in its own time. */
static gboolean request_matters(LookAhead *look, const Advance *advance) {
    Watch *real = look->real;
    if (!advance->asked_again && !advance->asked_anew)
        return FALSE;
    look->has_asked = TRUE;
    if (!real->polls && watch_needs_real_time(real)) {
        real->polls = TRUE;
        return TRUE;
    }
    return advance->was_stopped ||
           (advance->asked_anew && look->is_first_load && reading_has_absence(real->reading));
}

static gboolean run_to(LookAhead *look, gint64 stop_ms) {
    Deadline cap = deadline_in_ms(STOP_CAP_MS);
    for (Advance advance = {0}; !advance.arrived;) {
        gboolean advanced =
            tab_advance_clock(tab_front(look->real->tab), stop_ms, cap, &advance, NULL);
        look->fired_ms = MAX(look->fired_ms, advance.fired_ms);
        if (!advanced || (!advance.arrived && deadline_passed(cap))) {
            look->fired_ms = MAX(stop_ms, LOOK_AHEAD_MS);
            return FALSE;
        }
        if (request_matters(look, &advance))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_ahead(LookAhead *look) {
    Watch *ahead = &look->ahead;
    Deadline cap = deadline_in_ms(STOP_CAP_MS);
    if (!watch_refresh(ahead, cap, NULL))
        return FALSE;
    /* A timer may leave the drawing to the next frame. */
    return !ahead->outlook->is_working || (tab_wait_frames(tab_front(ahead->tab), 2, cap, NULL) &&
                                           watch_refresh(ahead, deadline_in_ms(STOP_CAP_MS), NULL));
}

static gboolean has_other_evidence(const LookAhead *look) {
    return look->ahead.reading &&
           !readings_have_same_evidence(look->real->reading, look->ahead.reading);
}

static gboolean agrees_at(LookAhead *look, gint64 stop_ms) {
    Watch *real = look->real;
    const Watch *ahead = &look->ahead;
    gboolean had_feed = ahead->outlook->has_feed;
    if (!run_to(look, stop_ms))
        return FALSE;
    if (!read_ahead(look)) {
        look->fired_ms = MAX(stop_ms, LOOK_AHEAD_MS);
        return FALSE;
    }
    if (ahead->reading && !readings_have_same_outcomes(real->reading, ahead->reading)) {
        if (stop_ms > FIRST_STOP_MS || !look->is_first_load)
            readings_list_vanished(real->reading, ahead->reading, look->vanished);
        return FALSE;
    }
    if (look->has_asked && !real->polls_fill && has_other_evidence(look) &&
        reading_has_absence(real->reading)) {
        real->polls = real->polls_fill = TRUE;
        return FALSE;
    }
    return had_feed || !ahead->outlook->has_feed || !watch_needs_real_time(real);
}

/* A contradiction has until the timeout to go away, and so has a region that keeps growing to
 * bring what should be absent. */
static gint64 find_horizon_ms(const LookAhead *look) {
    const Watch *real = look->real;
    gboolean is_open = !reading_passes(real->reading) ||
                       (has_other_evidence(look) && reading_has_absence(real->reading));
    return MAX(LOOK_AHEAD_MS, is_open ? deadline_left_ms(real->deadline) : 0);
}

/* Returns whether the outcomes stay. If they may not, `least_ms` says how long the next load has to
 * be watched. */
static gboolean outcomes_stay(Watch *real, gboolean is_first_load, GPtrArray *vanished) {
    gint64 watched_ms = elapsed_ms(real->quiet_us);
    LookAhead look = {real, *real, is_first_load, .vanished = vanished};
    look.ahead.reading = NULL;
    look.ahead.outlook = outlook_copy(real->outlook);
    gboolean stay = TRUE;
    for (gint64 at_ms = 0; stay && at_ms < find_horizon_ms(&look);) {
        const Outlook *outlook = look.ahead.outlook;
        gint64 horizon_ms = find_horizon_ms(&look);
        if (at_ms + outlook->timer_ms > horizon_ms && !outlook->is_working)
            break;
        at_ms = MIN(at_ms + (at_ms ? STOP_EVERY_MS : FIRST_STOP_MS), horizon_ms);
        stay = agrees_at(&look, at_ms);
    }
    watch_clear(&look.ahead);
    if (!stay)
        real->least_ms = watched_ms + look.fired_ms + 1;
    return stay;
}

/* A check that has not passed by the timeout has had its time, and the others their look ahead. */
static gboolean was_watched_out(const Watch *watch) {
    return !reading_passes(watch->reading) && deadline_passed(watch->deadline) &&
           elapsed_ms(watch->quiet_us) >= LOOK_AHEAD_MS;
}

static Tab *follow_again(Judge *judge, const Route *route, GError **error) {
    job_tell(judge->job, "alive", NULL);
    g_autofree char *restated = NULL;
    return route_follow(judge, route, &restated, error);
}

Reading *evidence_gather(Judge *judge, const Route *route, Tab **tab, gboolean looks_ahead,
                         const GPtrArray *checks, GError **error) {
    g_autoptr(GPtrArray) vanished = g_ptr_array_new();
    g_auto(Watch) watch = {judge, *tab, checks};
    for (int load = 1;;) {
        watch.looks_ahead = looks_ahead && load < MOST_LOADS;
        if (!watch.looks_ahead)
            watch.least_ms = MAX(watch.least_ms, LOOK_AHEAD_MS);
        if (!watch_run(&watch, error))
            return NULL;
        gboolean is_final = !watch.looks_ahead || checks->len == 0 || was_watched_out(&watch) ||
                            outcomes_stay(&watch, load++ == 1, vanished);
        if (!tab_distrust_cache(tab_front(watch.tab)) && is_final)
            break;
        watch_clear(&watch);
        watch.tab = follow_again(judge, route, error);
        if (!watch.tab)
            return NULL;
        *tab = watch.tab;
    }
    reading_doubt_vanished(watch.reading, vanished);
    if (watch.outlook->unanswered)
        reading_doubt_unanswered(watch.reading, watch.outlook->unanswered);
    return g_steal_pointer(&watch.reading);
}
