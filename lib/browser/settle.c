/* The settle rule: when is a page idle? The browser's events tell of requests, and the page script
 * of timers, animations, transactions and loading indicators. */
#include "lib/base/text.h"
#include "lib/browser/internal.h"

#define RECHECK_MS 50
#define MOST_CLOCKS 20
/* A last question to the page gets this long even at the deadline, so that the true obstacle is
 * reported. */
#define LAST_ANSWER_MS 1000

static void learn_clocks(Browser *browser, const cJSON *clocks) {
    const cJSON *clock = NULL;
    cJSON_ArrayForEach (clock, clocks)
        if (cJSON_IsString(clock) && browser->clocks->len < MOST_CLOCKS &&
            !g_ptr_array_find_with_equal_func(browser->clocks, clock->valuestring, g_str_equal,
                                              NULL))
            g_ptr_array_add(browser->clocks, g_strdup(clock->valuestring));
}

/* The runner need not see the same clock out again on every page. The judge does, unless the user
 * has said otherwise: on this page its first round may replace a value. */
static cJSON *make_question(const Tab *tab, const char *purpose) {
    const Browser *browser = tab->browser;
    gboolean drives = browser->manner == BROWSER_DRIVES || tab->is_left;
    cJSON *known = json_from_strv((const char *const *)browser->background_timers);
    for (guint i = 0; drives && !g_str_equal(purpose, "drain") && i < browser->clocks->len; i++)
        cJSON_AddItemToArray(known, cJSON_CreateString(browser->clocks->pdata[i]));
    return json_object_new("ssob", "purpose", purpose, "asker", drives ? "runner" : "judge",
                           "known", known, "unsent", tab->has_unsent_input || tab->unsent_word);
}

/* Sets `obstacle` to what is pending in any frame, or leaves it NULL. */
static gboolean ask_frames(Tab *tab, const char *purpose, Deadline deadline, char **obstacle,
                           GError **error) {
    g_auto(GStrv) ids = frames_list_readable(tab);
    for (char **id = ids; *id && !*obstacle; id++) {
        g_autoptr(GError) failure = NULL;
        Deadline patience = deadline_in_ms(deadline_left_ms(deadline) + LAST_ANSWER_MS);
        g_autoptr(cJSON) state =
            frame_call(tab, *id, "awaitQuiet", make_question(tab, purpose), patience, &failure);
        if (g_error_matches(failure, RB_ERROR, RB_ERROR_STALE)) {
            *obstacle = g_strdup(failure->message);
            return cdp_pump(tab->browser->cdp, deadline_in_ms(RECHECK_MS), error);
        }
        if (!state) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return FALSE;
        }
        if (json_flag(state, "stored"))
            browser_note_stored(tab->browser);
        if (json_string(state, "refusal"))
            g_ptr_array_add(tab->browser->log.refusals,
                            text_shorten(json_text(state, "refusal"), 200));
        learn_clocks(tab->browser, json_get(state, "clocks"));
        *obstacle = g_strdup(json_string(state, "pending"));
    }
    return TRUE;
}

static char *find_pending_load(const Tab *tab, gboolean writes_only) {
    if (!deadline_passed(tab->expected))
        return g_strdup("a new page is about to load");
    return traffic_find_pending(tab->traffic, writes_only);
}

/* One round: waits a little on whatever is pending, and says what that was. */
static gboolean look_once(Tab *tab, const char *purpose, Deadline deadline, char **obstacle,
                          GError **error) {
    gboolean writes_only = g_str_equal(purpose, "drain");
    if (tab->crashed || tab->closed)
        return rb_fail(error, RB_ERROR_UNAVAILABLE, "the tab %s",
                       tab->crashed ? "crashed" : "was closed");
    *obstacle = find_pending_load(tab, writes_only);
    if (*obstacle)
        return cdp_pump(tab->browser->cdp, deadline_in_ms(RECHECK_MS), error);
    if (writes_only && tab->is_left && tab->browser->manner == BROWSER_DRIVES)
        return TRUE;
    guint activity = tab->activity;
    if (!ask_frames(tab, purpose, deadline, obstacle, error))
        return FALSE;
    if (!*obstacle && tab->activity != activity)
        *obstacle = g_strdup("it keeps making requests");
    return TRUE;
}

static gboolean settle(Tab *tab, const char *purpose, Deadline deadline, GError **error) {
    for (Tab *front = tab_front(tab); !front->dialog; front = tab_front(tab)) {
        g_autofree char *obstacle = NULL;
        if (!look_once(front, purpose, deadline, &obstacle, error))
            return FALSE;
        if (!obstacle && front == tab_front(tab))
            break;
        if (obstacle && deadline_passed(deadline))
            return rb_fail(error, RB_ERROR_TIMEOUT, "the page never became idle: %s", obstacle);
    }
    return TRUE;
}

gboolean tab_settle(Tab *tab, Deadline deadline, GError **error) {
    return settle(tab, "full", deadline, error);
}

gboolean tab_settle_briefly(Tab *tab, Deadline deadline, GError **error) {
    return settle(tab, "brief", deadline, error);
}

gboolean tab_leave_requests_open(Tab *tab) {
    return traffic_leave_open(tab_front(tab)->traffic);
}

cJSON *tab_list_clocks(Tab *tab, Deadline deadline) {
    cJSON *all = cJSON_CreateArray();
    g_auto(GStrv) ids = frames_list_readable(tab);
    for (char **id = ids; *id; id++) {
        g_autoptr(cJSON) clocks = frame_call(tab, *id, "listClocks", NULL, deadline, NULL);
        const cJSON *clock = NULL;
        cJSON_ArrayForEach (clock, clocks)
            if (cJSON_IsString(clock))
                cJSON_AddItemToArray(all, cJSON_CreateString(clock->valuestring));
    }
    return all;
}

gboolean browser_drain(Browser *browser, Deadline deadline, GError **error) {
    for (guint i = 0; i < browser->tabs->len;) {
        Tab *tab = browser->tabs->pdata[i];
        g_autofree char *obstacle = NULL;
        gboolean running = !tab->closed && !tab->dialog && tab->documents > 0;
        if (running && !look_once(tab, "drain", deadline, &obstacle, error))
            return FALSE;
        if (!obstacle)
            i++;
        else if (deadline_passed(deadline))
            return rb_fail(error, RB_ERROR_TIMEOUT, "the app had not finished saving: %s",
                           obstacle);
    }
    return TRUE;
}

/* A document that goes away has changed too, so that is no failure. */
static gboolean wait_in_page(Tab *tab, const char *function, int argument, Deadline deadline,
                             GError **error) {
    g_autoptr(GError) failure = NULL;
    Deadline patience = deadline_in_ms(deadline_left_ms(deadline) + LAST_ANSWER_MS);
    g_autoptr(cJSON) done =
        frame_call(tab, tab->target_id, function, cJSON_CreateNumber(argument), patience, &failure);
    if (g_error_matches(failure, RB_ERROR, RB_ERROR_STALE))
        return cdp_pump(tab->browser->cdp, deadline_in_ms(RECHECK_MS), error);
    if (!done)
        g_propagate_error(error, g_steal_pointer(&failure));
    return done != NULL;
}

gboolean tab_wait_frames(Tab *tab, int count, Deadline deadline, GError **error) {
    return wait_in_page(tab, "awaitFrames", count, deadline, error);
}

gboolean tab_wait_for_change(Tab *tab, Deadline deadline, GError **error) {
    /* Changes in frames, shadow roots and styles go unseen, so the wait is short in any case. */
    int longest_ms = MIN(deadline_left_ms(deadline), 5 * RECHECK_MS);
    return wait_in_page(tab, "awaitChange", longest_ms, deadline, error);
}
