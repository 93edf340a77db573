#include "lib/browser/left_page.h"

#include "lib/browser/internal.h"

/* What a page does this soon after the flow is taken to be part of its answer. */
#define LEAST_FRESH_MS 1500

/* The emulated viewport ends with the connection, and a resize would close menus and popovers. */
static void fit_window(Tab *tab, Deadline deadline) {
    const Browser *browser = tab->browser;
    g_autoptr(cJSON) window =
        cdp_call(browser->cdp, tab->session, "Browser.getWindowForTarget", NULL, deadline, NULL);
    cJSON *bounds = json_object_new("dd", "width", json_number(browser->options, "width"), "height",
                                    json_number(browser->options, "height"));
    tab_command(
        tab, NULL, "Browser.setWindowBounds",
        json_object_new("do", "windowId", json_number(window, "windowId"), "bounds", bounds),
        deadline, NULL);
}

static cJSON *list_failed_feeds(Tab *tab, Deadline deadline) {
    g_autoptr(Snapshot) snapshot = tab_snapshot(tab, deadline, NULL);
    cJSON *feeds = cJSON_CreateArray();
    for (guint i = 0; snapshot && i < snapshot->failed_requests->len; i++) {
        const FailedRequest *request = snapshot->failed_requests->pdata[i];
        cJSON_AddItemToArray(feeds, json_object_new("ssi", "method", request->method, "url",
                                                    request->url, "status", request->status));
    }
    return feeds;
}

cJSON *tab_leave_open(Tab *tab) {
    Deadline deadline = tab_answer_deadline(tab);
    tab->is_left = TRUE;
    g_autoptr(Outlook) outlook = tab_get_outlook(tab, deadline, NULL);
    gint64 fresh_ms = MAX(outlook ? outlook->timer_ms : 0, LEAST_FRESH_MS);
    double fresh_until_us = (double)(g_get_monotonic_time() + fresh_ms * 1000);
    fit_window(tab, deadline);
    cJSON *feeds = list_failed_feeds(tab, deadline);
    return json_object_new("osssdsibooo", "mocks", mocks_export(tab), "context", tab->context_id,
                           "tab", tab->target_id, "unanswered",
                           outlook ? outlook->unanswered : NULL, "fresh_until_us", fresh_until_us,
                           "requested_url", tab->requested_url, "status", tab->status, "unsent",
                           tab->has_unsent_input || tab->unsent_word, "failed_feeds", feeds,
                           "console_errors", json_from_lines(tab->log.console_errors),
                           "failed_requests", json_from_lines(tab->log.failed_requests));
}

static void add_frames(Tab *tab, const cJSON *tree) {
    const cJSON *facts = json_get(tree, "frame"), *child = NULL;
    Frame *frame = frame_ensure(tab, json_text(facts, "id"), json_string(facts, "parentId"));
    g_free(frame->url);
    frame->url = g_strconcat(json_text(facts, "url"), json_text(facts, "urlFragment"), NULL);
    cJSON_ArrayForEach (child, json_get(tree, "childFrames"))
        add_frames(tab, child);
}

static void find_frames(Tab *tab, const char *session) {
    g_autoptr(cJSON) found = cdp_call(tab->browser->cdp, session, "Page.getFrameTree", NULL,
                                      tab_answer_deadline(tab), NULL);
    if (found)
        add_frames(tab, json_get(found, "frameTree"));
}

static void add_lines(GPtrArray *log, const cJSON *lines) {
    const cJSON *line = NULL;
    cJSON_ArrayForEach (line, lines)
        if (cJSON_IsString(line))
            log_add_line(log, line->valuestring);
}

Tab *browser_resume_tab(Browser *browser, const cJSON *left, GError **error) {
    mocks_import(browser, json_get(left, "mocks"));
    Tab *tab =
        browser_attach_tab(browser, json_text(left, "context"), json_text(left, "tab"), error);
    if (!tab)
        return NULL;
    tab->is_left = tab->had_input = TRUE;
    browser_confine_mocks(browser);
    if (tab->documents++ == 0) {
        tab->status = (int)json_number(left, "status");
        g_free(tab->requested_url);
        tab->requested_url = g_strdup(json_string(left, "requested_url"));
        tab->has_unsent_input = json_flag(left, "unsent");
        tab->failed_feeds = cJSON_Duplicate(json_get(left, "failed_feeds"), TRUE);
        add_lines(tab->log.console_errors, json_get(left, "console_errors"));
        add_lines(tab->log.failed_requests, json_get(left, "failed_requests"));
    }
    /* No event tells of the documents that were there before. */
    find_frames(tab, tab->session);
    g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter sessions;
    g_hash_table_iter_init(&sessions, browser->sessions);
    for (gpointer session, owner; g_hash_table_iter_next(&sessions, &session, &owner);)
        if (owner == tab && !g_str_equal(session, tab->session))
            g_ptr_array_add(others, g_strdup(session));
    for (guint i = 0; i < others->len; i++)
        find_frames(tab, others->pdata[i]);
    return tab;
}
