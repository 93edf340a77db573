/* The judge takes scripts, styles, fonts and images from the cache, but no document and no data. */
#include "lib/base/url.h"
#include "lib/browser/internal.h"

static gboolean is_data(const char *type) {
    return g_str_equal(type, "XHR") || g_str_equal(type, "Fetch");
}

void cache_add_patterns(const Browser *browser, cJSON *patterns) {
    static const char *const types[] = {"XHR", "Fetch"};
    for (gsize i = 0; browser->manner == BROWSER_LOOKS && i < G_N_ELEMENTS(types); i++)
        cJSON_AddItemToArray(patterns,
                             json_object_new("ss", "urlPattern", "*", "resourceType", types[i]));
}

cJSON *cache_list_headers(const Tab *tab, const cJSON *params) {
    const cJSON *request = json_get(params, "request");
    const char *type = json_text(params, "resourceType");
    const Frame *frame = frame_find(tab, json_text(params, "frameId"));
    /* Towards another origin the header would need that origin's consent. */
    gboolean is_own_data = is_data(type) && frame &&
                           url_is_on(json_text(request, "url"), (const char *[]){frame->url, NULL});
    if (tab->browser->manner != BROWSER_LOOKS || !(is_own_data || g_str_equal(type, "Document")))
        return NULL;
    cJSON *headers = cJSON_CreateArray();
    const cJSON *header = NULL;
    cJSON_ArrayForEach (header, json_get(request, "headers"))
        if (cJSON_IsString(header) && g_ascii_strcasecmp(header->string, "Cache-Control") != 0)
            cJSON_AddItemToArray(headers, json_object_new("ss", "name", header->string, "value",
                                                          header->valuestring));
    cJSON_AddItemToArray(headers,
                         json_object_new("ss", "name", "Cache-Control", "value", "no-cache"));
    return headers;
}

void cache_on_response(Tab *tab, const cJSON *params) {
    const cJSON *response = json_get(params, "response");
    const char *type = json_text(params, "type");
    /* <link rel=preload as=fetch> has no type of its own, and nor has an icon. */
    gboolean may_be_data =
        is_data(type) ||
        (g_str_equal(type, "Other") &&
         !g_regex_match_simple("^image/|script", json_text(response, "mimeType"), 0, 0));
    tab->read_cached_data |= may_be_data && json_flag(response, "fromDiskCache");
}

gboolean tab_distrust_cache(Tab *tab) {
    Browser *browser = tab->browser;
    if (!tab->read_cached_data || browser->bypasses_cache)
        return FALSE;
    browser->bypasses_cache = TRUE;
    g_autoptr(GList) sessions = g_hash_table_get_keys(browser->sessions);
    for (const GList *session = sessions; session; session = session->next)
        cdp_post(browser->cdp, session->data, "Network.setCacheDisabled",
                 json_object_new("b", "cacheDisabled", TRUE));
    return TRUE;
}
