#include "runner/session/session.h"

#include "lib/base/url.h"
#include "lib/browser/mocks.h"
#include "runner/session/timeline.h"

#define RESTLESS_WAIT_MS 1500
#define MAX_UNANSWERED_DIALOGS 10
/* No older than reading a page makes a snapshot in any case. */
#define SPARE_SNAPSHOT_MS 10

Session *session_new(Job *job, GError **error) {
    g_autoptr(Session) session = g_new0(Session, 1);
    *session = (Session){
        .job = job,
        .models = models_new(json_get(job->order, "models"), job_relay, job),
        .base_url = json_text(job->order, "base_url"),
        .timeout_ms = (gint64)json_number(job->order, "timeout_ms"),
        .flows = g_ptr_array_new_with_free_func((GDestroyNotify)flow_free),
        .names = json_to_table(json_get(job->order, "names")),
        .tabs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .remembered = string_table_new(),
        .codes = string_table_new(),
        .missed_signs = g_ptr_array_new_with_free_func(g_free),
        .rewrites = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_strfreev),
    };
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, json_get(job->order, "flows")) {
        Flow *flow = flow_load(entry, error);
        if (!flow)
            return NULL;
        g_ptr_array_add(session->flows, flow);
    }
    session->browser = browser_connect(json_get(job->order, "browser"), BROWSER_DRIVES, error);
    if (!session->browser)
        return NULL;
    session->timeline = timeline_new(session);
    return g_steal_pointer(&session);
}

void session_free(Session *session) {
    g_clear_pointer(&session->browser, browser_free);
    g_clear_pointer(&session->timeline, timeline_free);
    g_ptr_array_unref(session->flows);
    g_hash_table_unref(session->names);
    g_hash_table_unref(session->tabs);
    g_hash_table_unref(session->remembered);
    g_hash_table_unref(session->codes);
    models_free(session->models);
    g_hash_table_unref(session->rewrites);
    g_clear_pointer(&session->atoms, atoms_free);
    g_ptr_array_unref(session->missed_signs);
    g_free(session->unproven_route);
    g_clear_pointer(&session->spare, snapshot_free);
    g_free(session);
}

Flow *session_find_flow(const Session *session, const char *name, GError **error) {
    const char *full_name = g_hash_table_lookup(session->names, name);
    for (guint i = 0; i < session->flows->len; i++) {
        Flow *flow = session->flows->pdata[i];
        if (g_str_equal(flow->name, full_name ? full_name : name))
            return flow;
    }
    rb_fail(error, RB_ERROR_INPUT, "there is no scenario \"%s\" in this run", name);
    return NULL;
}

Tab *session_get_tab(const Session *session) {
    return tab_front(session->tab);
}

GHashTable *session_get_values(const Session *session) {
    return session->call->values;
}

gboolean session_begin_persona(Session *session, const char *persona, GError **error) {
    g_autoptr(cJSON) context =
        job_ask(session->job, "context", json_object_new("s", "persona", persona), error);
    Tab *tab = context ? browser_enter_context(session->browser, context, error) : NULL;
    if (!tab)
        return FALSE;
    g_hash_table_replace(session->tabs, g_strdup(persona), tab);
    session->tab = tab;
    session->untouched = FALSE;
    if (json_flag(session->job->order, "starts_blank"))
        return TRUE;
    if (!session_open(session, session->base_url, error))
        return FALSE;
    session->untouched = TRUE;
    return TRUE;
}

void session_keep_login_storage(Session *session, const char *persona) {
    if (json_flag(session->job->order, "keeps_login_storage") && !tab_was_mocked(session->tab))
        cJSON_Delete(job_ask(
            session->job, "login_storage",
            json_object_new("ss", "persona", persona, "tab", tab_get_id(session_get_tab(session))),
            NULL));
}

gboolean session_open(Session *session, const char *address, GError **error) {
    g_autofree char *url = url_resolve(session->base_url, address, error);
    if (!url)
        return FALSE;
    Tab *tab = session_get_tab(session);
    session->starts_over = FALSE;
    if (session->untouched && g_str_equal(url, tab_get_url(tab)))
        return TRUE;
    if (!session_drain(session, error))
        return FALSE;
    session->settled = session->restless = session->untouched = FALSE;
    gint64 started_us = g_get_monotonic_time();
    gboolean opened = tab_open(tab, url, deadline_in_ms(session->timeout_ms), error);
    timeline_load(session, url, started_us, opened);
    return opened;
}

void session_remember(Session *session, const char *name, const char *value) {
    g_hash_table_replace(session->remembered, g_strdup(name), g_strdup(value));
    for (Call *call = session->call; call; call = call->caller)
        g_hash_table_replace(call->values, g_strdup(name), g_strdup(value));
}

gboolean session_drain(Session *session, GError **error) {
    /* The longest timer that is drained must not use up the time for the write that it starts. */
    return browser_drain(session->browser, deadline_in_ms(session->timeout_ms + 2000), error);
}

static gboolean settle(Session *session, gboolean briefly, GError **error) {
    if (session->starts_over && !session_open(session, session->base_url, error))
        return FALSE;
    if (session->settled && (briefly || !session->hurried))
        return TRUE;
    session->hurried = briefly;
    g_clear_pointer(&session->spare, snapshot_free);
    g_autoptr(GError) failure = NULL;
    gint64 wait_ms = session->restless ? RESTLESS_WAIT_MS : session->timeout_ms;
    session->settled = (briefly ? tab_settle_briefly
                                : tab_settle)(session->tab, deadline_in_ms(wait_ms), &failure);
    const GPtrArray *refusals = browser_get_log(session->browser)->refusals;
    while (session->refusals_told < refusals->len)
        session_note(session, "the browser did not send the form, because of the field %s",
                     (const char *)refusals->pdata[session->refusals_told++]);
    if (g_error_matches(failure, RB_ERROR, RB_ERROR_TIMEOUT)) {
        /* A restless corner need not stop a flow, but going on past an unanswered write would. */
        if (!session_drain(session, error))
            return FALSE;
        tab_leave_requests_open(session->tab);
        if (!session->restless)
            session_note(session, "%s; going on", failure->message);
        session->settled = session->restless = TRUE;
        session->hurried = FALSE;
    } else if (failure) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    return tab_check_guard(session->tab, error);
}

static gboolean prepare(Session *session, gboolean briefly, GError **error) {
    for (int count = 0; count <= MAX_UNANSWERED_DIALOGS; count++) {
        if (!settle(session, briefly, error))
            return FALSE;
        Tab *tab = session_get_tab(session);
        const NativeDialog *dialog = tab_get_dialog(tab);
        if (!dialog)
            return TRUE;
        session_note(session, "the %s \"%s\" was dismissed, as the playbook does not answer it",
                     dialog->type, dialog->message);
        tab_answer_dialog(tab, FALSE, NULL);
        session->settled = FALSE;
    }
    return rb_fail(error, RB_ERROR_FAILED, "the page opens one native dialog after another");
}

gboolean session_settle(Session *session, GError **error) {
    return settle(session, FALSE, error);
}

gboolean session_settle_briefly(Session *session, GError **error) {
    return settle(session, TRUE, error);
}

gboolean session_prepare(Session *session, GError **error) {
    return prepare(session, FALSE, error);
}

gboolean session_prepare_briefly(Session *session, GError **error) {
    return prepare(session, TRUE, error);
}

void session_spare_snapshot(Session *session, Snapshot *snapshot) {
    g_clear_pointer(&session->spare, snapshot_free);
    session->spare = snapshot;
    session->spare_until = deadline_in_ms(SPARE_SNAPSHOT_MS);
}

Snapshot *session_snapshot(Session *session, Deadline deadline, GError **error) {
    g_autoptr(Snapshot) spare = g_steal_pointer(&session->spare);
    if (spare && session->settled && !deadline_passed(session->spare_until)) {
        timeline_see(session, spare);
        return g_steal_pointer(&spare);
    }
    for (;;) {
        g_autoptr(GError) failure = NULL;
        Snapshot *snapshot = tab_snapshot(session_get_tab(session), deadline, &failure);
        if (snapshot) {
            timeline_see(session, snapshot);
            return snapshot;
        }
        if (!g_error_matches(failure, RB_ERROR, RB_ERROR_STALE) || deadline_passed(deadline)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return NULL;
        }
        session->settled = FALSE;
        if (!session_prepare(session, error))
            return NULL;
    }
}

gboolean session_may_change(const Session *session, GError **error, const char *format, ...) {
    if (!json_flag(session->job->order, "strict"))
        return TRUE;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return rb_fail(error, RB_ERROR_REFUSED, "the run is strict, and %s", text);
}

void session_note(Session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    job_tell(session->job, "note", json_object_new("s", "text", text));
}

char *session_picture_step(Session *session, gboolean done) {
    gboolean wanted =
        !done || session->healed || json_flag(session->job->order, "screenshots_always");
    session->healed = FALSE;
    return wanted ? session_save_screenshot(session) : NULL;
}

gboolean session_save_picture(const char *name, GBytes *picture) {
    return g_file_set_contents_full(name, g_bytes_get_data(picture, NULL),
                                    (gssize)g_bytes_get_size(picture), G_FILE_SET_CONTENTS_NONE,
                                    0644, NULL);
}

char *session_save_screenshot(Session *session) {
    g_autofree char *name = g_strdup_printf("step-%u.png", ++session->screenshots);
    return session->tab && tab_save_screenshot(session_get_tab(session), name, NULL)
               ? g_steal_pointer(&name)
               : NULL;
}
