/* Stops, before they are sent, the requests that a tab must not make. */
#include "protocol/browser/internal.h"

void guard_enable(Tab *tab, const char *session) {
    /* Only paused requests can be given credentials. */
    gboolean authenticates = json_string(tab->browser->options, "user") != NULL;
    gboolean everything = authenticates || tab->writes_forbidden;
    cJSON *patterns = cJSON_CreateArray();
    cJSON_AddItemToArray(patterns, json_object_new("ss", "urlPattern", "*", "resourceType",
                                                   everything ? NULL : "Document"));
    cdp_post(tab->browser->cdp, session, "Fetch.enable",
             json_object_new("ob", "patterns", patterns, "handleAuthRequests", authenticates));
}

void tab_forbid_writes(Tab *tab, gboolean forbidden) {
    tab->writes_forbidden = forbidden;
    GHashTableIter sessions;
    gpointer session = NULL, owner = NULL;
    g_hash_table_iter_init(&sessions, tab->browser->sessions);
    while (g_hash_table_iter_next(&sessions, &session, &owner))
        if (owner == tab)
            guard_enable(tab, session);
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
    gboolean only_looks = tab->writes_forbidden || tab->browser->manner == BROWSER_LOOKS;
    if ((is_document && only_looks && !g_str_equal(method, "GET")) ||
        (tab->writes_forbidden && request_is_write(request)))
        return g_strdup_printf("%s %s was stopped, since it could change something", method, url);
    return NULL;
}

void guard_on_request(Tab *tab, const char *session, const cJSON *params) {
    g_autofree char *objection = find_objection(tab, params);
    /* "Aborted" leaves the page where it is, with no error page. */
    cdp_post(tab->browser->cdp, session, objection ? "Fetch.failRequest" : "Fetch.continueRequest",
             json_object_new("ss", "requestId", json_text(params, "requestId"), "errorReason",
                             objection ? "Aborted" : NULL));
    const char *url = json_text(json_get(params, "request"), "url");
    gboolean is_aside = g_str_equal(json_text(params, "resourceType"), "Ping") ||
                        traffic_is_background(tab->traffic, url);
    if (objection && !is_aside && !tab->refusal)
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
