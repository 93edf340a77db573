#include "lib/browser/chronicle.h"

#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/browser/internal.h"

#define MOST_ITEMS 1000
#define LONGEST_TEXT 1000

struct Chronicle {
    GPtrArray *complete; /* cJSON */
    GHashTable *open;    /* request id to cJSON */
    int left_out;
};

void browser_keep_chronicle(Browser *browser) {
    browser->chronicle = g_new0(Chronicle, 1);
    *browser->chronicle = (Chronicle){
        g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)cJSON_Delete)};
}

void chronicle_free(Chronicle *chronicle) {
    if (!chronicle)
        return;
    g_ptr_array_unref(chronicle->complete);
    g_hash_table_unref(chronicle->open);
    g_free(chronicle);
}

/* The launcher masks what it keeps, but would not recognise a secret that was cut short. */
static char *shorten(const char *text) {
    if (strlen(text) <= LONGEST_TEXT)
        return g_strdup(text);
    g_autofree char *masked = secrets_mask(text);
    return text_shorten(masked, LONGEST_TEXT);
}

static void add(Chronicle *chronicle, cJSON *item) {
    if (chronicle->complete->len < MOST_ITEMS) {
        g_ptr_array_add(chronicle->complete, item);
        return;
    }
    chronicle->left_out++;
    cJSON_Delete(item);
}

/* `response` is NULL for a request that failed. */
static void end_request(Chronicle *chronicle, const cJSON *params, const cJSON *response) {
    g_autofree gpointer id = NULL;
    gpointer item = NULL;
    if (!g_hash_table_steal_extended(chronicle->open, json_text(params, "requestId"), &id, &item))
        return;
    if (response)
        cJSON_AddNumberToObject(item, "status", json_number(response, "status"));
    else
        cJSON_AddStringToObject(item, "error", json_text(params, "errorText"));
    if (cJSON_GetObjectItem(json_get(response, "headers"), MOCK_HEADER))
        cJSON_AddTrueToObject(item, "mocked");
    cJSON_AddNumberToObject(item, "ms", (double)elapsed_ms((gint64)json_number(item, "at_us")));
    add(chronicle, item);
}

static void begin_request(Chronicle *chronicle, const cJSON *params, const char *method,
                          const char *url) {
    static const char *const assets[] = {"Script", "Stylesheet", "Font", "Image", "Media", NULL};
    if (!g_str_has_prefix(url, "http") && !g_str_has_prefix(url, "ws"))
        return;
    g_autofree char *brief = shorten(url);
    cJSON *item = json_object_new("dss", "at_us", (double)g_get_monotonic_time(), "method", method,
                                  "url", brief);
    if (g_strv_contains(assets, json_text(params, "type")))
        cJSON_AddTrueToObject(item, "asset");
    g_hash_table_replace(chronicle->open, g_strdup(json_text(params, "requestId")), item);
}

static void add_line(Chronicle *chronicle, const char *level, const char *text) {
    g_autofree char *brief = shorten(text);
    add(chronicle, json_object_new("dss", "at_us", (double)g_get_monotonic_time(), "level", level,
                                   "text", brief));
}

void chronicle_on_event(Chronicle *chronicle, const char *method, const cJSON *params) {
    if (!chronicle)
        return;
    if (g_str_equal(method, "Network.requestWillBeSent")) {
        const cJSON *request = json_get(params, "request");
        if (json_get(params, "redirectResponse"))
            end_request(chronicle, params, json_get(params, "redirectResponse"));
        begin_request(chronicle, params, json_text(request, "method"), json_text(request, "url"));
    } else if (g_str_equal(method, "Network.webSocketCreated")) {
        begin_request(chronicle, params, "GET", json_text(params, "url"));
    } else if (g_str_equal(method, "Network.responseReceived") ||
               g_str_equal(method, "Network.webSocketHandshakeResponseReceived") ||
               g_str_equal(method, "Network.loadingFailed")) {
        end_request(chronicle, params, json_get(params, "response"));
    } else if (g_str_equal(method, "Runtime.consoleAPICalled")) {
        g_autofree char *text = console_call_to_text(params);
        add_line(chronicle, json_text(params, "type"), text);
    } else if (g_str_equal(method, "Runtime.exceptionThrown")) {
        add_line(chronicle, "exception", exception_get_text(params));
    }
}

cJSON *browser_take_chronicle(Browser *browser, gboolean with_open) {
    Chronicle *chronicle = browser->chronicle;
    cJSON *items = cJSON_CreateArray();
    gsize count = 0;
    g_autofree gpointer *complete = g_ptr_array_steal(chronicle->complete, &count);
    for (gsize i = 0; i < count; i++)
        cJSON_AddItemToArray(items, complete[i]);
    g_autoptr(GList) open = with_open ? g_hash_table_get_values(chronicle->open) : NULL;
    for (const GList *item = open; item; item = item->next)
        cJSON_AddItemToArray(items, cJSON_Duplicate(item->data, TRUE));
    if (chronicle->left_out)
        cJSON_AddItemToArray(items, json_object_new("di", "at_us", (double)g_get_monotonic_time(),
                                                    "left_out", chronicle->left_out));
    chronicle->left_out = 0;
    return items;
}
