#include "lib/browser/tab.h"

#include "lib/browser/internal.h"

#define LEAST_LOAD_MS 5000
#define LEAST_ANSWER_MS 5000

Tab *tab_new(Browser *browser, const cJSON *target, const char *session) {
    Tab *tab = g_new0(Tab, 1);
    *tab = (Tab){
        .browser = browser,
        .target_id = g_strdup(json_text(target, "targetId")),
        .context_id = g_strdup(json_text(target, "browserContextId")),
        .session = g_strdup(session),
        .raised_us = g_get_monotonic_time(),
        .frames = g_ptr_array_new_with_free_func((GDestroyNotify)frame_free),
        .traffic = traffic_new((const char *const *)browser->background_requests),
        .own_inputs = g_ptr_array_new_with_free_func(g_free),
        .log = {g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)},
    };
    /* The main frame has its target's id. */
    frame_ensure(tab, tab->target_id, NULL);
    return tab;
}

void native_dialog_free(NativeDialog *dialog) {
    g_free(dialog->type);
    g_free(dialog->message);
    g_free(dialog->default_text);
    g_free(dialog->session);
    g_free(dialog);
}

void tab_free(Tab *tab) {
    g_free(tab->target_id);
    g_free(tab->context_id);
    g_free(tab->session);
    g_ptr_array_unref(tab->frames);
    traffic_free(tab->traffic);
    g_ptr_array_unref(tab->log.console_errors);
    g_ptr_array_unref(tab->log.failed_requests);
    g_ptr_array_unref(tab->own_inputs);
    cJSON_Delete(tab->failed_feeds);
    g_free(tab->requested_url);
    g_free(tab->load_error);
    g_free(tab->exception);
    g_free(tab->unsent_word);
    g_free(tab->refusal);
    g_free(tab->last_challenge);
    g_clear_pointer(&tab->dialog, native_dialog_free);
    cJSON_Delete(tab->dialog_answer);
    cJSON_Delete(tab->watch_script);
    cJSON_Delete(tab->chooser);
    cJSON_Delete(tab->drag);
    cJSON_Delete(tab->stylesheets);
    g_free(tab);
}

const char *tab_get_id(const Tab *tab) {
    return tab->target_id;
}

const char *tab_get_url(const Tab *tab) {
    return ((const Frame *)tab->frames->pdata[0])->url;
}

const PageLog *tab_get_log(const Tab *tab) {
    return &tab->log;
}

guint tab_count_requests(const Tab *tab) {
    TrafficCounts counts = traffic_get_counts(tab->traffic);
    return counts.new_addresses + counts.repeats;
}

guint tab_count_documents(const Tab *tab) {
    return tab->documents;
}

Deadline tab_answer_deadline(const Tab *tab) {
    return deadline_in_ms(
        MAX((gint64)json_number(tab->browser->options, "timeout_ms"), LEAST_ANSWER_MS));
}

/* One round of any wait on this tab. */
static gboolean pump(Tab *tab, Deadline deadline, GError **error) {
    if (tab->crashed)
        return rb_fail(error, RB_ERROR_UNAVAILABLE, "the tab crashed");
    if (tab->closed)
        return rb_fail(error, RB_ERROR_STALE, "the tab was closed");
    if (tab->dialog)
        return rb_fail(error, RB_ERROR_STALE, "a native %s is open", tab->dialog->type);
    if (deadline_passed(deadline))
        return rb_fail(error, RB_ERROR_TIMEOUT, "the page did not answer in time");
    return cdp_pump(tab->browser->cdp, deadline, error);
}

cJSON *tab_await(Tab *tab, int id, Deadline deadline, GError **error) {
    Cdp *cdp = tab->browser->cdp;
    while (!cdp_has_reply(cdp, id)) {
        if (!pump(tab, deadline, error)) {
            cdp_forget(cdp, id);
            return NULL;
        }
    }
    return cdp_take_reply(cdp, id, error);
}

static cJSON *call(Tab *tab, const char *method, cJSON *params, Deadline deadline, GError **error) {
    return tab_await(tab, cdp_request(tab->browser->cdp, tab->session, method, params), deadline,
                     error);
}

gboolean tab_command(Tab *tab, const char *session, const char *method, cJSON *params,
                     Deadline deadline, GError **error) {
    g_autoptr(cJSON) result =
        tab_await(tab, cdp_request(tab->browser->cdp, session, method, params), deadline, error);
    return result != NULL;
}

static gboolean await_document(Tab *tab, guint before, Deadline deadline, GError **error) {
    while (tab->documents == before && !tab->refusal && !tab->dialog)
        if (!pump(tab, deadline, error))
            return FALSE;
    return tab_check_guard(tab, error);
}

static gboolean navigate(Tab *tab, const char *url, Deadline deadline, GError **error) {
    guint before = tab->documents;
    if (tab->is_ahead)
        tab_forbid_writes(tab, FALSE);
    tab->is_ahead = FALSE;
    g_autoptr(cJSON) result =
        call(tab, "Page.navigate", json_object_new("s", "url", url), deadline, error);
    if (!result) {
        g_prefix_error(error, "opening %s: ", url);
        return FALSE;
    }
    if (!tab_check_guard(tab, error))
        return FALSE;
    if (json_flag(result, "isDownload"))
        return rb_fail(error, RB_ERROR_DOWNLOAD, "%s is a download, not a page", url);
    /* An error status with an empty body is still the app's answer. */
    const char *failure = json_string(result, "errorText");
    if (failure && strstr(failure, "ERR_CONNECTION_REFUSED"))
        return rb_fail(
            error, RB_ERROR_UNAVAILABLE,
            "the app is down: nothing answers at %s; start it, or set `start` in roadbook.yaml",
            url);
    if (failure && strstr(failure, "ERR_CERT_"))
        return rb_fail(error, RB_ERROR_UNAVAILABLE,
                       "%s did not load: %s; to accept its certificate, set `ignore_https_errors: "
                       "true` in roadbook.yaml",
                       url, failure);
    if (failure && !g_str_equal(failure, "net::ERR_HTTP_RESPONSE_CODE_FAILURE"))
        return rb_fail(error, RB_ERROR_UNAVAILABLE, "%s did not load: %s", url, failure);
    /* A move within the document has no loader, and no new document follows. */
    return !json_string(result, "loaderId") || await_document(tab, before, deadline, error);
}

gboolean tab_open(Tab *tab, const char *url, Deadline deadline, GError **error) {
    if (!browser_allows(tab->browser, url))
        return rb_fail(error, RB_ERROR_REFUSED,
                       "%s is not on an allowed origin; if it is meant, add it to `origins` in "
                       "roadbook.yaml",
                       url);
    /* A short timeout is meant for checks; a cold browser needs longer for its first page. */
    return navigate(tab, url, deadline_in_ms(MAX(deadline_left_ms(deadline), LEAST_LOAD_MS)),
                    error);
}

gboolean tab_open_afresh(Tab *tab, const char *url, Deadline deadline, GError **error) {
    gboolean loads = !strchr(url, '#') || g_str_equal(tab_get_url(tab), "about:blank");
    return (loads || navigate(tab, "about:blank", deadline, error)) &&
           tab_open(tab, url, deadline, error);
}

void tab_note_own_input(Tab *tab, const char *text) {
    g_ptr_array_add(tab->own_inputs, g_strdup(text));
}

gboolean tab_start_over(Tab *tab, Deadline deadline, GError **error) {
    g_ptr_array_set_size(tab->own_inputs, 0);
    if (!tab->writes_forbidden || (tab->is_ahead && !tab->had_input))
        return TRUE;
    tab->is_ahead = FALSE;
    g_autoptr(GError) failure = NULL;
    gboolean left = navigate(tab, "about:blank", deadline, &failure) ||
                    failure->code == RB_ERROR_REFUSED ||
                    rb_fail(error, failure->code, "%s", failure->message);
    tab_forbid_writes(tab, FALSE);
    return left;
}

gboolean tab_reload(Tab *tab, Deadline deadline, GError **error) {
    /* Reloading the answer to a form would send the form again. */
    if (traffic_document_was_posted(tab->traffic)) {
        g_autofree char *url = g_strdup(tab_get_url(tab));
        return tab_open_afresh(tab, url, deadline, error);
    }
    guint before = tab->documents;
    return tab_command(tab, tab->session, "Page.reload", NULL, deadline, error) &&
           await_document(tab, before, deadline, error);
}

gboolean tab_go_back(Tab *tab, Deadline deadline, GError **error) {
    g_autoptr(cJSON) history = call(tab, "Page.getNavigationHistory", NULL, deadline, error);
    if (!history)
        return FALSE;
    int index = (int)json_number(history, "currentIndex") - 1;
    const cJSON *entry = cJSON_GetArrayItem(json_get(history, "entries"), index);
    if (!browser_allows(tab->browser, json_text(entry, "url")))
        return rb_fail(error, RB_ERROR_FAILED, "there is no earlier page to go back to");
    tab->expected = deadline_in_ms(ANNOUNCEMENT_MS);
    return tab_command(tab, tab->session, "Page.navigateToHistoryEntry",
                       json_object_new("d", "entryId", json_number(entry, "id")), deadline, error);
}

void tab_close(Tab *tab) {
    cdp_post(tab->browser->cdp, NULL, "Target.closeTarget",
             json_object_new("s", "targetId", tab->target_id));
    tab->closed = TRUE;
}

void tab_seed_storage(Tab *tab, const cJSON *storage) {
    if (!cJSON_GetArraySize(storage))
        return;
    /* A script for new documents takes no arguments; JSON is a literal that cannot break out. */
    g_autofree char *literal = json_print(storage);
    g_autofree char *source = g_strdup_printf("roadbook.seedStorage(%s)", literal);
    cdp_post(tab->browser->cdp, tab->session, "Page.addScriptToEvaluateOnNewDocument",
             json_object_new("ss", "source", source, "worldName", WORLD_NAME));
}

const NativeDialog *tab_get_dialog(const Tab *tab) {
    return tab->dialog;
}

void tab_answer_dialog(Tab *tab, gboolean accept, const char *text) {
    cdp_post(tab->browser->cdp, tab->dialog->session, "Page.handleJavaScriptDialog",
             json_object_new("bs", "accept", accept, "promptText",
                             text ? text : tab->dialog->default_text));
    g_clear_pointer(&tab->dialog, native_dialog_free);
    tab->activity++;
}
