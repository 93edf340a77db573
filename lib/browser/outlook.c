#include "lib/browser/outlook.h"

#include "lib/browser/internal.h"

/* The last question gets this long even at the deadline. */
#define ANSWER_MS 5000

Outlook *outlook_copy(const Outlook *outlook) {
    Outlook *copy = g_memdup2(outlook, sizeof *outlook);
    copy->revision = g_strdup(outlook->revision);
    copy->delivered = g_ptr_array_ref(outlook->delivered);
    copy->unanswered = g_strdup(outlook->unanswered);
    copy->fault = g_strdup(outlook->fault);
    return copy;
}

void outlook_free(Outlook *outlook) {
    g_free(outlook->revision);
    g_ptr_array_unref(outlook->delivered);
    g_free(outlook->unanswered);
    g_free(outlook->fault);
    g_free(outlook);
}

static cJSON *list_declared_clocks(const Tab *tab) {
    return json_from_strv((const char *const *)tab->browser->background_timers);
}

static void add_frame(const Tab *tab, Outlook *outlook, const cJSON *facts) {
    if (json_get(facts, "timerMs"))
        outlook->timer_ms = MIN(outlook->timer_ms, (gint64)json_number(facts, "timerMs"));
    if (json_get(facts, "askedMs"))
        outlook->asked_ms = MIN(outlook->asked_ms, (gint64)json_number(facts, "askedMs"));
    outlook->is_working |= json_flag(facts, "working");
    outlook->tasks += (guint)json_number(facts, "tasks");
    outlook->has_feed |= json_flag(facts, "hasWorker");
    outlook->messages += (guint)json_number(facts, "messages");
    const cJSON *text = NULL;
    cJSON_ArrayForEach (text, json_get(facts, "delivered"))
        if (cJSON_IsString(text))
            g_ptr_array_add(outlook->delivered, g_strdup(text->valuestring));
    const char *url = json_text(facts, "failedAnswer");
    if (*url && !outlook->fault && !traffic_is_background(tab->traffic, url))
        outlook->fault = g_strdup_printf("the answer of %s carries `errors`", url);
}

static gboolean has_other_window(const Tab *tab) {
    const GPtrArray *tabs = tab->browser->tabs;
    for (guint i = 0; i < tabs->len; i++) {
        const Tab *other = tabs->pdata[i];
        if (other != tab && !other->closed && g_str_equal(other->context_id, tab->context_id))
            return TRUE;
    }
    return FALSE;
}

Outlook *tab_get_outlook(Tab *tab, Deadline deadline, GError **error) {
    g_autoptr(Outlook) outlook = g_new0(Outlook, 1);
    outlook->timer_ms = outlook->asked_ms = G_MAXINT;
    outlook->delivered = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) revision = g_string_new(NULL);
    g_auto(GStrv) ids = frames_list_readable(tab);
    Deadline patience = deadline_in_ms(MAX(deadline_left_ms(deadline), ANSWER_MS));
    for (char **id = ids; *id; id++) {
        g_autoptr(cJSON) facts =
            frame_call(tab, *id, "outlook", list_declared_clocks(tab), patience, error);
        if (!facts)
            return NULL;
        add_frame(tab, outlook, facts);
        g_string_append_printf(revision, "%s\n", json_text(facts, "revision"));
    }
    if (tab->exception && !outlook->fault)
        outlook->fault = g_strdup_printf("its script crashed (%s)", tab->exception);
    outlook->is_working |= g_strv_length(ids) < tab->frames->len || has_other_window(tab) ||
                           !deadline_passed(tab->expected);
    traffic_fill_outlook(tab->traffic, outlook);
    g_string_append_printf(revision, "%u %u %d", tab->activity,
                           traffic_get_counts(tab->traffic).failures, outlook->fault != NULL);
    outlook->revision = g_strdup(revision->str);
    return g_steal_pointer(&outlook);
}

gboolean outlook_is_live(const Outlook *outlook) {
    return outlook->is_working || outlook->has_feed || outlook->unanswered || outlook->is_repeating;
}

static gboolean is_idle_until(const Outlook *outlook, Deadline deadline) {
    return outlook && !outlook_is_live(outlook) && outlook->timer_ms > deadline_left_ms(deadline);
}

gboolean tab_wait_unless_finished(Tab *tab, Deadline *deadline, GError **error) {
    g_autoptr(Outlook) before = tab_get_outlook(tab, *deadline, NULL);
    if (!is_idle_until(before, *deadline))
        return tab_wait_for_change(tab, *deadline, error);
    if (!tab_wait_for_change(tab, deadline_in_ms(UNSEEN_WORK_MS), error))
        return FALSE;
    g_autoptr(Outlook) after = tab_get_outlook(tab, *deadline, NULL);
    if (is_idle_until(after, *deadline) && after->tasks == before->tasks &&
        g_str_equal(after->revision, before->revision))
        *deadline = deadline_in_ms(0);
    return TRUE;
}

gboolean tab_is_as_before_press(Tab *tab) {
    g_auto(GStrv) ids = frames_list_readable(tab);
    for (char **id = ids; *id; id++) {
        g_autoptr(cJSON) same =
            frame_call(tab, *id, "isAsPressed", NULL, tab_answer_deadline(tab), NULL);
        if (!cJSON_IsTrue(same))
            return FALSE;
    }
    return TRUE;
}

static gboolean advance_frames(Tab *tab, gint64 until_ms, Deadline cap, Advance *advance,
                               GError **error) {
    g_auto(GStrv) ids = frames_list_readable(tab);
    *advance = (Advance){.arrived = TRUE};
    for (char **id = ids; *id; id++) {
        cJSON *wish =
            json_object_new("do", "until", (double)until_ms, "known", list_declared_clocks(tab));
        g_autoptr(cJSON) done = frame_call(tab, *id, "advance", wish, cap, error);
        if (!done)
            return FALSE;
        advance->arrived &= json_flag(done, "arrived");
        advance->asked_anew |= json_flag(done, "asked");
        advance->fired_ms = MAX(advance->fired_ms, (gint64)json_number(done, "firedAt"));
    }
    return TRUE;
}

static gboolean await_requests(Tab *tab, gint64 since_us, Deadline cap, GError **error) {
    while (traffic_has_open_since(tab->traffic, since_us) || !deadline_passed(tab->expected)) {
        if (deadline_passed(cap))
            return rb_fail(error, RB_ERROR_TIMEOUT, "a timer's request was not answered in time");
        if (!cdp_pump(tab->browser->cdp, cap, error))
            return FALSE;
    }
    return TRUE;
}

gboolean tab_advance_clock(Tab *tab, gint64 until_ms, Deadline cap, Advance *advance,
                           GError **error) {
    TrafficCounts before = traffic_get_counts(tab->traffic);
    guint documents = tab->documents, posts = tab->app_posts;
    gint64 started_us = g_get_monotonic_time();
    if (!tab->is_ahead)
        tab_forbid_writes(tab, TRUE);
    tab->is_ahead = TRUE;
    gboolean advanced = advance_frames(tab, until_ms, cap, advance, error) &&
                        await_requests(tab, started_us, cap, error);
    TrafficCounts after = traffic_get_counts(tab->traffic);
    advance->asked_again = after.repeats > before.repeats;
    advance->asked_anew |= after.new_addresses > before.new_addresses;
    /* An answer may have armed timers that are due before then. */
    advance->arrived &= !advance->asked_again && !advance->asked_anew;
    advance->was_stopped = advance->asked_anew && tab->app_posts != posts;
    if (!advanced)
        return FALSE;
    return (tab->documents == documents && tab == tab_front(tab)) ||
           rb_fail(error, RB_ERROR_STALE, "the page went to another");
}
