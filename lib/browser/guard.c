/* Stops, before they are sent, the requests that a tab must not make. */
#include "lib/browser/internal.h"

extern const char sockets_script[];

void guard_enable(Browser *browser, const Tab *tab, const char *session) {
    /* Only paused requests can be given credentials. */
    gboolean authenticates = json_string(browser->options, "user") != NULL;
    gboolean mocks = browser_get_mocks(browser)->len > 0;
    /* What the page has in its memory cache is never requested. */
    if (mocks)
        cdp_post(browser->cdp, session, "Network.setCacheDisabled",
                 json_object_new("b", "cacheDisabled", TRUE));
    /* A worker's requests can be paused only if that was asked for before it began. */
    gboolean everything =
        authenticates || mocks || !tab || tab->writes_forbidden || browser->pauses_outgoing;
    cJSON *patterns = cJSON_CreateArray();
    cJSON_AddItemToArray(patterns, json_object_new("ss", "urlPattern", "*", "resourceType",
                                                   everything ? NULL : "Document"));
    /* A shared worker's script is of this type. Unless that waits for us, a busy machine has it
     * loaded before the worker is attached, and then none of its requests can be paused. */
    cJSON_AddItemToArray(patterns,
                         json_object_new("ss", "urlPattern", "*", "resourceType", "Other"));
    cache_add_patterns(browser, patterns);
    cdp_post(browser->cdp, session, "Fetch.enable",
             json_object_new("ob", "patterns", patterns, "handleAuthRequests", authenticates));
}

void tab_forbid_writes(Tab *tab, gboolean forbidden) {
    tab->writes_forbidden = forbidden;
    GHashTableIter sessions;
    gpointer session = NULL, owner = NULL;
    g_hash_table_iter_init(&sessions, tab->browser->sessions);
    while (g_hash_table_iter_next(&sessions, &session, &owner))
        if (owner == tab)
            guard_enable(tab->browser, tab, session);
}

void browser_watch_outgoing(Browser *browser, OutgoingWatcher watcher, gpointer data) {
    browser->watcher = watcher;
    browser->watcher_data = data;
}

void browser_pause_outgoing(Browser *browser, gboolean pauses) {
    if (browser->pauses_outgoing == pauses)
        return;
    browser->pauses_outgoing = pauses;
    GHashTableIter sessions;
    g_hash_table_iter_init(&sessions, browser->sessions);
    for (gpointer session, tab; g_hash_table_iter_next(&sessions, &session, &tab);)
        guard_enable(browser, tab, session);
}

void browser_leave_pages(Browser *browser) {
    for (guint i = 0; i < browser->tabs->len; i++) {
        Tab *tab = browser->tabs->pdata[i];
        if (!tab->closed)
            tab_command(tab, tab->session, "Page.navigate",
                        json_object_new("s", "url", "about:blank"), deadline_in_ms(ANNOUNCEMENT_MS),
                        NULL);
    }
}

guint tab_use_sockets(Tab *tab, SocketOrder order) {
    static const char *const names[] = {"keepBack", "count", "release"};
    g_autofree char *expression =
        g_strdup_printf("{\n%s\nkeptSocketMessages('%s')}", sockets_script, names[order]);
    int id = cdp_request(tab->browser->cdp, tab->session, "Runtime.evaluate",
                         json_object_new("s", "expression", expression));
    g_autoptr(cJSON) reply = tab_await(tab, id, tab_answer_deadline(tab), NULL);
    return (guint)json_number(json_get(reply, "result"), "value");
}

/* `type` is the resource's. */
static char *ask_watcher(const Tab *tab, const cJSON *params, const char *type) {
    const cJSON *request = json_get(params, "request");
    gboolean is_document = g_str_equal(type, "Document");
    gboolean is_redirect =
        json_get(params, "redirectedRequestId") || json_get(params, "redirectResponse");
    if (!tab->browser->watcher || is_redirect || g_str_equal(type, "CSPViolationReport") ||
        (!is_document && traffic_is_background(tab->traffic, json_text(request, "url"))))
        return NULL;
    if (request_is_write(request))
        return tab->browser->watcher(tab->browser->watcher_data, request,
                                     g_str_equal(type, "Ping") ? OUTGOING_BEACON : OUTGOING_WRITE);
    return is_document && g_str_equal(json_text(params, "frameId"), tab->target_id)
               ? tab->browser->watcher(tab->browser->watcher_data, request, OUTGOING_PAGE)
               : NULL;
}

void guard_on_sent(Tab *tab, const cJSON *params) {
    if (!tab->browser->pauses_outgoing && !tab->writes_forbidden)
        g_free(ask_watcher(tab, params, json_text(params, "type")));
}

static char *find_objection(const Tab *tab, const cJSON *params) {
    const cJSON *request = json_get(params, "request");
    const char *url = json_text(request, "url");
    const char *method = json_text(request, "method");
    gboolean is_document = g_str_equal(json_text(params, "resourceType"), "Document");
    gboolean is_main = g_str_equal(json_text(params, "frameId"), tab->target_id);
    if (is_document && is_main && !browser_allows(tab->browser, url))
        return g_strdup_printf("the page tried to leave for %s, which is not on an allowed origin; "
                               "if it is meant, add it to `origins` in roadbook.yaml",
                               url);
    gboolean only_looks =
        tab->writes_forbidden || (tab->browser->manner == BROWSER_LOOKS && !tab->is_left);
    if ((is_document && only_looks && !g_str_equal(method, "GET")) ||
        (tab->writes_forbidden && request_is_write(request)))
        return g_strdup_printf("%s %s was stopped, since it could change something", method, url);
    return tab->browser->pauses_outgoing
               ? ask_watcher(tab, params, json_text(params, "resourceType"))
               : NULL;
}

void guard_on_request(Tab *tab, const char *session, const cJSON *params) {
    g_autofree char *objection = find_objection(tab, params);
    if (!objection && mocks_answer(tab, session, params))
        return;
    if (objection)
        traffic_on_stop(tab->traffic, json_text(params, "networkId"));
    /* "Aborted" leaves the page where it is, with no error page. */
    cdp_post(tab->browser->cdp, session, objection ? "Fetch.failRequest" : "Fetch.continueRequest",
             json_object_new("sos", "requestId", json_text(params, "requestId"), "headers",
                             objection ? NULL : cache_list_headers(tab, params), "errorReason",
                             objection ? "Aborted" : NULL));
    const char *url = json_text(json_get(params, "request"), "url");
    gboolean is_aside = tab->is_ahead || g_str_equal(json_text(params, "resourceType"), "Ping") ||
                        traffic_is_background(tab->traffic, url);
    if (objection && *objection && !is_aside && !tab->refusal)
        tab->refusal = g_steal_pointer(&objection);
}

void guard_on_challenge(Tab *tab, const char *session, const cJSON *params) {
    const char *id = json_text(params, "requestId");
    const cJSON *options = tab->browser->options;
    /* A second challenge for one request means that the credentials are wrong. */
    gboolean answers = g_strcmp0(tab->last_challenge, id) != 0 &&
                       browser_allows(tab->browser, json_text(json_get(params, "request"), "url"));
    g_free(tab->last_challenge);
    tab->last_challenge = g_strdup(id);
    cJSON *response = answers ? json_object_new("sss", "response", "ProvideCredentials", "username",
                                                json_text(options, "user"), "password",
                                                json_text(options, "password"))
                              : json_object_new("s", "response", "CancelAuth");
    cdp_post(tab->browser->cdp, session, "Fetch.continueWithAuth",
             json_object_new("so", "requestId", id, "authChallengeResponse", response));
}

gboolean tab_check_guard(Tab *tab, GError **error) {
    GPtrArray *tabs = tab->browser->tabs;
    for (guint i = 0; i < tabs->len; i++) {
        Tab *other = tabs->pdata[i];
        if (!other->refusal || !g_str_equal(other->context_id, tab->context_id))
            continue;
        g_autofree char *refusal = g_steal_pointer(&other->refusal);
        /* A popup that was stopped before its first page would stay in front, blank. */
        if (other != tab && other->documents == 0)
            tab_close(other);
        return rb_fail(error, RB_ERROR_REFUSED, "%s", refusal);
    }
    return TRUE;
}
