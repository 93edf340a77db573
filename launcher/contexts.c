#include "launcher/contexts.h"

#include "protocol/base/error.h"

#define ANSWER_MS 15000
/* A page that is stuck, or shows a dialog, gives no answer. */
#define PAGE_ANSWER_MS 2000
#define CLOSING_POLL_MS 2

struct Contexts {
    Cdp *cdp;
    GHashTable *blank_tabs; /* a context's id, to the target id of the tab that awaits the judge */
    GHashTable *current;    /* persona to id */
    cJSON *storage; /* every context's id, to the sessionStorage that its tab had by origin */
    cJSON *prepared;
};

static cJSON *call(Cdp *cdp, const char *method, cJSON *params, GError **error) {
    return cdp_call(cdp, NULL, method, params, deadline_in_ms(ANSWER_MS), error);
}

static cJSON *create_context(Cdp *cdp, GError **error) {
    g_autoptr(cJSON) made = call(cdp, "Target.createBrowserContext",
                                 json_object_new("b", "disposeOnDetach", TRUE), error);
    const char *id = json_text(made, "browserContextId");
    g_autoptr(cJSON) denied =
        made ? call(cdp, "Browser.setDownloadBehavior",
                    json_object_new("ss", "behavior", "deny", "browserContextId", id), error)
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

Contexts *contexts_new(Cdp *cdp, cJSON *prepared) {
    Contexts *contexts = g_new0(Contexts, 1);
    *contexts =
        (Contexts){cdp, string_table_new(), string_table_new(), cJSON_CreateObject(), prepared};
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
    g_hash_table_unref(contexts->blank_tabs);
    g_hash_table_unref(contexts->current);
    cJSON_Delete(contexts->storage);
    cJSON_Delete(contexts->prepared);
    g_free(contexts);
}

cJSON *contexts_open(Contexts *contexts, const char *persona, GError **error) {
    cJSON *context = contexts->prepared ? g_steal_pointer(&contexts->prepared)
                                        : create_context(contexts->cdp, error);
    if (!context)
        return NULL;
    json_set(contexts->storage, json_text(context, "id"), cJSON_CreateObject());
    g_hash_table_replace(contexts->current, g_strdup(persona), g_strdup(json_text(context, "id")));
    return context;
}

/* Returns whether the page answered. */
static gboolean keep_session_storage(Contexts *contexts, const char *target_id, cJSON *storage) {
    g_autoptr(cJSON) attached =
        call(contexts->cdp, "Target.attachToTarget",
             json_object_new("sb", "targetId", target_id, "flatten", TRUE), NULL);
    if (!attached)
        return FALSE;
    g_autoptr(cJSON) read =
        cdp_call(contexts->cdp, json_text(attached, "sessionId"), "Runtime.evaluate",
                 json_object_new("sb", "expression", "({[location.origin]: {...sessionStorage}})",
                                 "returnByValue", TRUE),
                 deadline_in_ms(PAGE_ANSWER_MS), NULL);
    const cJSON *value = json_get(json_get(read, "result"), "value");
    if (cJSON_IsObject(value) && value->child)
        cJSON_AddItemToObject(storage, value->child->string, cJSON_Duplicate(value->child, TRUE));
    return read != NULL;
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
            keep_session_storage(contexts, id, storage) &&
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

cJSON *contexts_hand_over(Contexts *contexts, const char *persona, gboolean cookies_only,
                          GError **error) {
    const char *id = g_hash_table_lookup(contexts->current, persona);
    g_autoptr(cJSON) cookies =
        id && cookies_only ? contexts_get_cookies(contexts, persona, error) : NULL;
    if (id && cookies_only && !cookies)
        return NULL;
    g_autoptr(cJSON) opened = !id || cookies ? contexts_open(contexts, persona, error) : NULL;
    if (!id || cookies)
        id = json_string(opened, "id");
    if (!id || (cookies && !contexts_set_cookies(contexts, persona, cookies, error)))
        return NULL;
    return json_object_new("sso", "id", id, "tab", g_hash_table_lookup(contexts->blank_tabs, id),
                           "session_storage",
                           cJSON_Duplicate(json_get(contexts->storage, id), TRUE));
}
