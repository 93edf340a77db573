#include "launcher/host/contexts.h"

#include "lib/base/error.h"

#define ANSWER_MS 15000
/* A page that is stuck, or shows a dialog, gives no answer. */
#define PAGE_ANSWER_MS 2000
#define CLOSING_POLL_MS 2
#define READ_TAB_STORAGE "({[location.origin]: {sessionStorage: {...sessionStorage}}})"
#define READ_ALL_STORAGE                                                                           \
    "({[location.origin]: {sessionStorage: {...sessionStorage}, localStorage: "                    \
    "{...localStorage}}})"

struct Contexts {
    Cdp *cdp;
    GHashTable *blank_tabs; /* a context's id, to the target id of the tab that awaits the judge */
    GHashTable *current;    /* persona to id */
    cJSON *storage; /* every context's id, to the sessionStorage that its tab had by origin */
    cJSON *prepared;
    cJSON *login_storage; /* persona to storage by origin */
    Downloads *downloads;
    cJSON *clean; /* persona to {"cookies", "storage", "is_quarantined"} */
};

static cJSON *call(Cdp *cdp, const char *method, cJSON *params, GError **error) {
    return cdp_call(cdp, NULL, method, params, deadline_in_ms(ANSWER_MS), error);
}

static cJSON *create_context(Cdp *cdp, GError **error) {
    g_autoptr(cJSON) made = call(cdp, "Target.createBrowserContext",
                                 json_object_new("b", "disposeOnDetach", TRUE), error);
    const char *id = json_text(made, "browserContextId");
    /* Without the events here, those of the other contexts would end too. */
    g_autoptr(cJSON) denied =
        made ? call(cdp, "Browser.setDownloadBehavior",
                    json_object_new("ssb", "behavior", "deny", "browserContextId", id,
                                    "eventsEnabled", TRUE),
                    error)
             : NULL;
    return denied ? json_object_new("s", "id", id) : NULL;
}

/* Returns its target id, or NULL. */
static char *create_blank_tab(Cdp *cdp, const char *context_id) {
    g_autoptr(cJSON) made =
        call(cdp, "Target.createTarget",
             json_object_new("ss", "url", "about:blank", "browserContextId", context_id), NULL);
    return g_strdup(json_string(made, "targetId"));
}

cJSON *contexts_prepare(Cdp *cdp) {
    cJSON *context = create_context(cdp, NULL);
    g_autofree char *tab = context ? create_blank_tab(cdp, json_text(context, "id")) : NULL;
    if (tab)
        cJSON_AddStringToObject(context, "tab", tab);
    return context;
}

Contexts *contexts_new(Cdp *cdp, cJSON *prepared, Downloads *downloads) {
    Contexts *contexts = g_new0(Contexts, 1);
    *contexts =
        (Contexts){cdp,      string_table_new(),   string_table_new(), cJSON_CreateObject(),
                   prepared, cJSON_CreateObject(), downloads,          cJSON_CreateObject()};
    if (prepared)
        cJSON_AddObjectToObject(contexts->storage, json_text(prepared, "id"));
    return contexts;
}

void contexts_free(Contexts *contexts) {
    const cJSON *context = NULL;
    cJSON_ArrayForEach (context, contexts->storage) {
        cdp_post(contexts->cdp, NULL, "Target.disposeBrowserContext",
                 json_object_new("s", "browserContextId", context->string));
        cdp_pump(contexts->cdp, deadline_in_ms(0), NULL);
    }
    g_clear_pointer(&contexts->downloads, downloads_free);
    g_hash_table_unref(contexts->blank_tabs);
    g_hash_table_unref(contexts->current);
    cJSON_Delete(contexts->storage);
    cJSON_Delete(contexts->prepared);
    cJSON_Delete(contexts->login_storage);
    cJSON_Delete(contexts->clean);
    g_free(contexts);
}

cJSON *contexts_open(Contexts *contexts, const char *persona, GError **error) {
    g_autoptr(cJSON) context = contexts->prepared ? g_steal_pointer(&contexts->prepared)
                                                  : create_context(contexts->cdp, error);
    if (!context)
        return NULL;
    json_set(contexts->storage, json_text(context, "id"), cJSON_CreateObject());
    g_hash_table_replace(contexts->current, g_strdup(persona), g_strdup(json_text(context, "id")));
    if (contexts->downloads &&
        !downloads_allow(contexts->downloads, json_text(context, "id"), error))
        return NULL;
    return g_steal_pointer(&context);
}

/* Returns whether the page answered. */
static gboolean keep_storage(Contexts *contexts, const char *target_id, const char *expression,
                             cJSON *storage) {
    g_autoptr(cJSON) attached =
        call(contexts->cdp, "Target.attachToTarget",
             json_object_new("sb", "targetId", target_id, "flatten", TRUE), NULL);
    if (!attached)
        return FALSE;
    g_autoptr(cJSON) read =
        cdp_call(contexts->cdp, json_text(attached, "sessionId"), "Runtime.evaluate",
                 json_object_new("sb", "expression", expression, "returnByValue", TRUE),
                 deadline_in_ms(PAGE_ANSWER_MS), NULL);
    const cJSON *value = json_get(json_get(read, "result"), "value");
    if (cJSON_IsObject(value) && value->child)
        json_set(storage, value->child->string, cJSON_Duplicate(value->child, TRUE));
    cdp_post(contexts->cdp, NULL, "Target.detachFromTarget",
             json_object_new("s", "sessionId", json_text(attached, "sessionId")));
    return read != NULL;
}

void contexts_keep_login_storage(Contexts *contexts, const char *persona, const char *target_id) {
    cJSON *storage = cJSON_CreateObject();
    keep_storage(contexts, target_id, READ_ALL_STORAGE, storage);
    json_set(contexts->login_storage, persona, storage);
}

/* Opened before the runner's is closed, it keeps the warm renderer process from ending. */
static void open_blank_tab(Contexts *contexts, const char *context_id) {
    char *tab = create_blank_tab(contexts->cdp, context_id);
    if (tab)
        g_hash_table_replace(contexts->blank_tabs, g_strdup(context_id), tab);
}

/* Returns how many tabs were still open, or -1. */
static int close_open_tabs(Contexts *contexts, const char *const *front_tabs, GError **error) {
    g_autoptr(cJSON) targets = call(contexts->cdp, "Target.getTargets", NULL, error);
    int open = targets ? 0 : -1;
    const cJSON *target = NULL;
    cJSON_ArrayForEach (target, json_get(targets, "targetInfos")) {
        cJSON *storage = json_get(contexts->storage, json_text(target, "browserContextId"));
        const char *id = json_text(target, "targetId");
        if (!storage || !g_str_equal(json_text(target, "type"), "page") ||
            g_strcmp0(g_hash_table_lookup(contexts->blank_tabs, storage->string), id) == 0)
            continue;
        if (front_tabs && g_strv_contains(front_tabs, id) &&
            keep_storage(contexts, id, READ_TAB_STORAGE, storage) &&
            !g_hash_table_contains(contexts->blank_tabs, storage->string))
            open_blank_tab(contexts, storage->string);
        if (front_tabs)
            cdp_post(contexts->cdp, NULL, "Target.closeTarget",
                     json_object_new("s", "targetId", id));
        open++;
    }
    return open;
}

gboolean contexts_close_tabs(Contexts *contexts, const cJSON *front_tabs, GError **error) {
    g_auto(GStrv) ids = json_to_strv(front_tabs);
    Deadline deadline = deadline_in_ms(ANSWER_MS);
    int open = close_open_tabs(contexts, (const char *const *)ids, error);
    while (open > 0 && !deadline_passed(deadline)) {
        open = close_open_tabs(contexts, NULL, error);
        if (open > 0)
            g_usleep(CLOSING_POLL_MS * 1000L);
    }
    return open == 0 ||
           (open > 0 && rb_fail(error, RB_ERROR_TIMEOUT, "the flow's tabs would not close"));
}

Downloads *contexts_get_downloads(const Contexts *contexts) {
    return contexts ? contexts->downloads : NULL;
}

cJSON *contexts_get_cookies(Contexts *contexts, const char *persona, GError **error) {
    g_autoptr(cJSON) read = call(
        contexts->cdp, "Storage.getCookies",
        json_object_new("s", "browserContextId", g_hash_table_lookup(contexts->current, persona)),
        error);
    return cJSON_DetachItemFromObjectCaseSensitive(read, "cookies");
}

gboolean contexts_set_cookies(Contexts *contexts, const char *persona, const cJSON *cookies,
                              GError **error) {
    g_autoptr(cJSON) set = call(contexts->cdp, "Storage.setCookies",
                                json_object_new("so", "browserContextId",
                                                g_hash_table_lookup(contexts->current, persona),
                                                "cookies", cJSON_Duplicate(cookies, TRUE)),
                                error);
    return set != NULL;
}

static cJSON *ensure_clean_state(Contexts *contexts, const char *persona) {
    if (!json_get(contexts->clean, persona))
        json_set(contexts->clean, persona, json_object_new("o", "storage", cJSON_CreateObject()));
    return json_get(contexts->clean, persona);
}

void contexts_keep_clean_state(Contexts *contexts, const char *persona, const char *target_id) {
    cJSON *cookies = g_hash_table_contains(contexts->current, persona)
                         ? contexts_get_cookies(contexts, persona, NULL)
                         : NULL;
    if (!cookies)
        return;
    cJSON *state = ensure_clean_state(contexts, persona);
    json_set(state, "cookies", cookies);
    keep_storage(contexts, target_id, READ_ALL_STORAGE, json_get(state, "storage"));
}

static void copy_cookies(cJSON *into, const cJSON *cookies, gboolean http_only) {
    const cJSON *cookie = NULL;
    cJSON_ArrayForEach (cookie, cookies)
        if (json_flag(cookie, "httpOnly") == http_only)
            cJSON_AddItemToArray(into, cJSON_Duplicate(cookie, TRUE));
}

/* Their expiry may differ. */
static gboolean holds_cookies(const cJSON *cookies, const cJSON *wanted) {
    g_autoptr(GHashTable) held = string_table_new();
    const cJSON *cookie = NULL;
    cJSON_ArrayForEach (cookie, cookies)
        g_hash_table_replace(
            held, g_strconcat(json_text(cookie, "name"), "=", json_text(cookie, "value"), NULL),
            NULL);
    cJSON_ArrayForEach (cookie, wanted) {
        g_autofree char *pair =
            g_strconcat(json_text(cookie, "name"), "=", json_text(cookie, "value"), NULL);
        if (!g_hash_table_contains(held, pair))
            return FALSE;
    }
    return TRUE;
}

gboolean contexts_quarantine(Contexts *contexts, const char *persona) {
    if (!g_hash_table_contains(contexts->current, persona))
        return FALSE;
    cJSON *state = ensure_clean_state(contexts, persona), *cookies = cJSON_CreateArray();
    g_autoptr(cJSON) now = contexts_get_cookies(contexts, persona, NULL);
    copy_cookies(cookies, json_get(state, "cookies"), FALSE);
    copy_cookies(cookies, now, TRUE);
    json_set(state, "cookies", cookies);
    json_set(state, "is_quarantined", cJSON_CreateTrue());
    return !now || !holds_cookies(cookies, now) || !holds_cookies(now, cookies);
}

cJSON *contexts_hand_over(Contexts *contexts, const char *persona, Inheritance inheritance,
                          GError **error) {
    const cJSON *clean = json_get(contexts->clean, persona);
    gboolean is_quarantined = json_flag(clean, "is_quarantined");
    gboolean cookies_only = inheritance != INHERIT_CONTEXT || is_quarantined;
    const char *id = g_hash_table_lookup(contexts->current, persona);
    g_autoptr(cJSON) cookies = is_quarantined ? cJSON_Duplicate(json_get(clean, "cookies"), TRUE)
                               : id && cookies_only ? contexts_get_cookies(contexts, persona, error)
                                                    : NULL;
    if (id && cookies_only && !cookies)
        return NULL;
    g_autoptr(cJSON) opened = !id || cookies ? contexts_open(contexts, persona, error) : NULL;
    if (!id || cookies)
        id = json_string(opened, "id");
    if (!id || (cookies && !contexts_set_cookies(contexts, persona, cookies, error)))
        return NULL;
    const cJSON *storage =
        inheritance == INHERIT_AS_SIGNED_IN ? json_get(contexts->login_storage, persona)
        : inheritance == INHERIT_CONTEXT && is_quarantined ? json_get(clean, "storage")
                                                           : json_get(contexts->storage, id);
    return json_object_new("sso", "id", id, "tab", g_hash_table_lookup(contexts->blank_tabs, id),
                           "storage", cJSON_Duplicate(storage, TRUE));
}
