#include "lib/browser/browser.h"

#include "lib/base/url.h"
#include "lib/browser/internal.h"

extern const char driver_script[], main_world_script[];

static cJSON *auto_attach(const char *const *types) {
    cJSON *filter = cJSON_CreateArray();
    for (; *types; types++)
        cJSON_AddItemToArray(filter, json_object_new("s", "type", *types));
    return json_object_new("bbbo", "autoAttach", TRUE, "waitForDebuggerOnStart", TRUE, "flatten",
                           TRUE, "filter", filter);
}

static void prepare_network(Browser *browser, const char *session, const cJSON *target) {
    Cdp *cdp = browser->cdp;
    /* No response is ever asked for, so the page need not keep copies. */
    cdp_post(cdp, session, "Network.enable",
             json_object_new("iii", "maxPostDataSize", 65536, "maxTotalBufferSize", 0,
                             "maxResourceBufferSize", 0));
    if (browser->manner != BROWSER_LOOKS)
        return;
    /* A worker has few scripts, and cache.c cannot tell the origin of its requests. */
    gboolean bypasses = browser->bypasses_cache || strstr(json_text(target, "type"), "worker");
    cdp_post(cdp, session, "Network.setCacheDisabled",
             json_object_new("b", "cacheDisabled", bypasses));
    cdp_post(cdp, session, "Network.setBypassServiceWorker",
             json_object_new("b", "bypass", !json_flag(browser->options, "service_workers")));
}

static void prepare_emulation(Browser *browser, const char *session) {
    Cdp *cdp = browser->cdp;
    const char *locale = json_string(browser->options, "locale");
    const char *zone = json_string(browser->options, "timezone");
    if (locale) {
        cdp_post(cdp, session, "Emulation.setLocaleOverride",
                 json_object_new("s", "locale", locale));
        /* An empty agent leaves the browser's own, and with it the Client Hints. */
        cdp_post(cdp, session, "Emulation.setUserAgentOverride",
                 json_object_new("ss", "userAgent", "", "acceptLanguage", locale));
    }
    if (zone)
        cdp_post(cdp, session, "Emulation.setTimezoneOverride",
                 json_object_new("s", "timezoneId", zone));
    cdp_post(cdp, session, "Emulation.setFocusEmulationEnabled",
             json_object_new("b", "enabled", TRUE));
}

/* For a tab's own session and for that of each out-of-process frame. */
static void prepare_documents(Tab *tab, const char *session) {
    Browser *browser = tab->browser;
    Cdp *cdp = browser->cdp;
    /* A popup or a frame may have its document already. Our own blank tab is never read. */
    gboolean at_once = g_strcmp0(browser->entering, tab->target_id) != 0;
    cdp_post(cdp, session, "Page.enable", NULL);
    cdp_post(cdp, session, "Runtime.enable", NULL);
    cdp_post(
        cdp, session, "Page.addScriptToEvaluateOnNewDocument",
        json_object_new("sb", "source", browser->main_world_script, "runImmediately", at_once));
    cdp_post(cdp, session, "Page.addScriptToEvaluateOnNewDocument",
             json_object_new("ssb", "source", browser->world_script, "worldName", WORLD_NAME,
                             "runImmediately", at_once));
    cdp_post(cdp, session, "Page.setInterceptFileChooserDialog",
             json_object_new("b", "enabled", TRUE));
    cdp_post(cdp, session, "DOMStorage.enable", NULL);
    prepare_emulation(browser, session);
    guard_enable(browser, tab, session);
    cdp_post(cdp, session, "Target.setAutoAttach",
             auto_attach((const char *[]){"iframe", "worker", NULL}));
}

static Tab *adopt_tab(Browser *browser, const cJSON *target, const char *session) {
    Tab *tab = tab_new(browser, target, session);
    Tab *opener = NULL;
    for (guint i = 0; i < browser->tabs->len; i++) {
        Tab *other = browser->tabs->pdata[i];
        if (g_str_equal(other->target_id, json_text(target, "openerId")))
            opener = other;
    }
    if (opener) {
        /* The wait for the popup becomes the wait for its first document. */
        opener->expected = deadline_in_ms(0);
        tab->expected = deadline_in_ms(ANNOUNCEMENT_MS);
        tab->writes_forbidden = opener->writes_forbidden;
    }
    g_ptr_array_add(browser->tabs, tab);
    cdp_post(browser->cdp, session, "Emulation.setDeviceMetricsOverride",
             json_object_new("ddib", "width", json_number(browser->options, "width"), "height",
                             json_number(browser->options, "height"), "deviceScaleFactor", 1,
                             "mobile", FALSE));
    return tab;
}

/* A new target stays paused until it is told to run, so it is prepared before its first request. */
static void on_attached(Browser *browser, Tab *parent, const cJSON *params) {
    const char *session = json_text(params, "sessionId");
    const cJSON *target = json_get(params, "targetInfo");
    Tab *tab = parent;
    gboolean is_ours = FALSE;
    if (target_is_shared_worker(target))
        is_ours = workers_adopt(browser, target, session);
    else if (!tab &&
             g_hash_table_contains(browser->contexts, json_text(target, "browserContextId")))
        tab = adopt_tab(browser, target, session);
    is_ours |= tab != NULL;
    if (is_ours)
        prepare_network(browser, session, target);
    if (tab) {
        g_hash_table_insert(browser->sessions, g_strdup(session), tab);
        if (!g_str_equal(json_text(target, "type"), "worker"))
            prepare_documents(tab, session);
    }
    cdp_post(browser->cdp, session, "Runtime.runIfWaitingForDebugger", NULL);
    if (!is_ours)
        cdp_post(browser->cdp, NULL, "Target.detachFromTarget",
                 json_object_new("s", "sessionId", session));
}

static Tab *find_tab(const Browser *browser, const char *session) {
    Tab *tab = g_hash_table_lookup(browser->sessions, session);
    return tab ? tab : workers_find_tab(browser, session);
}

static void on_detached(Browser *browser, const char *session) {
    Tab *tab = find_tab(browser, session);
    g_hash_table_remove(browser->workers, session);
    if (!tab)
        return;
    tab->closed |= g_str_equal(tab->session, session);
    traffic_drop_session(tab->traffic, session);
    g_hash_table_remove(browser->sessions, session);
}

static void on_event(gpointer data, const char *session, const char *method, const cJSON *params) {
    Browser *browser = data;
    Tab *tab = session ? find_tab(browser, session) : NULL;
    if (g_str_equal(method, "Target.attachedToTarget"))
        on_attached(browser, tab, params);
    else if (g_str_equal(method, "Target.detachedFromTarget"))
        on_detached(browser, json_text(params, "sessionId"));
    else if (g_str_equal(method, "Inspector.targetReloadedAfterCrash"))
        cdp_post(browser->cdp, session, "Runtime.runIfWaitingForDebugger", NULL);
    else if (tab)
        tab_on_event(tab, session, method, params);
}

Browser *browser_connect(const cJSON *options, BrowserManner manner, GError **error) {
    Deadline deadline = deadline_in_ms(BROWSER_PATIENCE_MS);
    Cdp *cdp = cdp_connect(json_text(options, "url"), deadline, error);
    if (!cdp)
        return NULL;
    g_autoptr(Browser) browser = g_new0(Browser, 1);
    *browser = (Browser){
        .cdp = cdp,
        .options = cJSON_Duplicate(options, TRUE),
        .manner = manner,
        .origins = json_to_strv(json_get(options, "origins")),
        .background_requests = json_to_strv(json_get(options, "background_requests")),
        .background_timers = json_to_strv(json_get(options, "background_timers")),
        .world_script = g_strconcat("(() => {\nif (Object.hasOwn(globalThis, 'roadbook')) return;\n"
                                    "const roadbook = (globalThis.roadbook = {});\n",
                                    snapshot_script, "\n", driver_script, "\n})();", NULL),
        .main_world_script =
            g_strdup_printf("((onlyLooks, installed) => {\nif (installed in window) return;\n"
                            "Object.defineProperty(window, installed, {value: true});\n"
                            "%s\n})(%s, Symbol.for('roadbook.watch'));",
                            main_world_script, manner == BROWSER_LOOKS ? "true" : "false"),
        .tabs = g_ptr_array_new_with_free_func((GDestroyNotify)tab_free),
        .sessions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .workers = string_table_new(),
        .foreign_workers = string_table_new(),
        .contexts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .clocks = g_ptr_array_new_with_free_func(g_free),
        .mocks = mocks_new(),
        .log.refusals = g_ptr_array_new_with_free_func(g_free),
        .log.console_errors = g_ptr_array_new_with_free_func(g_free),
        .log.failed_requests = g_ptr_array_new_with_free_func(g_free),
    };
    cdp_listen(cdp, on_event, browser);
    if (json_flag(options, "ignore_https_errors"))
        cdp_post(cdp, NULL, "Security.setIgnoreCertificateErrors",
                 json_object_new("b", "ignore", TRUE));
    cdp_post(cdp, NULL, "Target.setAutoAttach",
             auto_attach((const char *[]){"page", "shared_worker", "service_worker", NULL}));
    g_autoptr(cJSON) version = cdp_call(cdp, NULL, "Browser.getVersion", NULL, deadline, error);
    return version ? g_steal_pointer(&browser) : NULL;
}

void browser_free(Browser *browser) {
    cdp_free(browser->cdp);
    g_ptr_array_unref(browser->tabs);
    g_hash_table_unref(browser->sessions);
    g_hash_table_unref(browser->workers);
    g_hash_table_unref(browser->foreign_workers);
    g_hash_table_unref(browser->contexts);
    g_ptr_array_unref(browser->clocks);
    g_ptr_array_unref(browser->log.refusals);
    g_ptr_array_unref(browser->log.console_errors);
    g_ptr_array_unref(browser->log.failed_requests);
    cJSON_Delete(browser->options);
    g_strfreev(browser->origins);
    g_strfreev(browser->background_requests);
    g_strfreev(browser->background_timers);
    mocks_free(browser->mocks);
    chronicle_free(browser->chronicle);
    g_free(browser->world_script);
    g_free(browser->main_world_script);
    g_free(browser);
}

/* A navigation would overtake the commands that prepare the tab. */
static gboolean await_preparation(Tab *tab, Deadline deadline, GError **error) {
    const char *zone = json_string(tab->browser->options, "timezone");
    g_autoptr(GError) failure = NULL;
    if (zone && !g_str_equal(zone, "UTC"))
        tab_command(tab, tab->session, "Emulation.setTimezoneOverride",
                    json_object_new("s", "timezoneId", zone), deadline, &failure);
    if (failure && strstr(failure->message, "Invalid timezone"))
        return rb_fail(
            error, RB_ERROR_INPUT,
            "`timezone`: the browser knows no \"%s\"; write it like Europe/Paris or Asia/Shanghai",
            zone);
    return tab_command(tab, tab->session, "Page.enable", NULL, deadline, error);
}

static Tab *await_tab(Browser *browser, const char *target_id, GError **error) {
    Deadline deadline = deadline_in_ms(BROWSER_PATIENCE_MS);
    do {
        for (guint i = 0; i < browser->tabs->len; i++) {
            Tab *tab = browser->tabs->pdata[i];
            if (g_str_equal(tab->target_id, target_id))
                return await_preparation(tab, deadline, error) ? tab : NULL;
        }
        if (deadline_passed(deadline)) {
            rb_fail(error, RB_ERROR_UNAVAILABLE, "the browser did not open a tab");
            break;
        }
    } while (cdp_pump(browser->cdp, deadline, error));
    return NULL;
}

static void own_context(Browser *browser, const char *context_id) {
    g_hash_table_add(browser->contexts, g_strdup(context_id));
    workers_enter_context(browser, context_id);
}

Tab *browser_open_tab(Browser *browser, const char *context_id, GError **error) {
    own_context(browser, context_id);
    g_autoptr(cJSON) created =
        cdp_call(browser->cdp, NULL, "Target.createTarget",
                 json_object_new("ss", "url", "about:blank", "browserContextId", context_id),
                 deadline_in_ms(BROWSER_PATIENCE_MS), error);
    return created ? await_tab(browser, json_text(created, "targetId"), error) : NULL;
}

Tab *browser_attach_tab(Browser *browser, const char *context_id, const char *target_id,
                        GError **error) {
    own_context(browser, context_id);
    g_autoptr(cJSON) attached =
        cdp_call(browser->cdp, NULL, "Target.attachToTarget",
                 json_object_new("sb", "targetId", target_id, "flatten", TRUE),
                 deadline_in_ms(BROWSER_PATIENCE_MS), error);
    return attached ? await_tab(browser, target_id, error) : NULL;
}

Tab *browser_enter_context(Browser *browser, const cJSON *context, GError **error) {
    const char *target_id = json_string(context, "tab");
    if (!target_id)
        return browser_open_tab(browser, json_text(context, "id"), error);
    browser->entering = target_id;
    Tab *tab = browser_attach_tab(browser, json_text(context, "id"), target_id, error);
    browser->entering = NULL;
    return tab;
}

gboolean browser_allows(const Browser *browser, const char *url) {
    return url_is_on(url, (const char *const *)browser->origins);
}

const BrowserLog *browser_get_log(const Browser *browser) {
    return &browser->log;
}

gboolean browser_linger(Browser *browser, gint64 milliseconds, GError **error) {
    for (Deadline end = deadline_in_ms(milliseconds); !deadline_passed(end);)
        if (!cdp_pump(browser->cdp, end, error))
            return FALSE;
    return TRUE;
}
