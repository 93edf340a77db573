#include "lib/browser/mocks.h"

#include "lib/base/url.h"
#include "lib/browser/internal.h"

struct Mocks {
    GPtrArray *all;
    GHashTable *answered; /* ids of contexts */
    GHashTable *confines; /* the same; NULL while there are no bounds */
};

static void mock_free(Mock *mock) {
    g_free(mock->text);
    g_free(mock->method);
    g_free(mock->url);
    g_free(mock->type);
    g_free(mock->base64_body);
    g_free(mock);
}

static GHashTable *id_set_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

Mocks *mocks_new(void) {
    Mocks mocks = {g_ptr_array_new_with_free_func((GDestroyNotify)mock_free), id_set_new()};
    return g_memdup2(&mocks, sizeof mocks);
}

void mocks_free(Mocks *mocks) {
    g_ptr_array_unref(mocks->all);
    g_hash_table_unref(mocks->answered);
    g_clear_pointer(&mocks->confines, g_hash_table_unref);
    g_free(mocks);
}

void browser_add_mock(Browser *browser, Mock *mock) {
    g_ptr_array_add(browser->mocks->all, mock);
    GHashTableIter sessions;
    g_hash_table_iter_init(&sessions, browser->sessions);
    for (gpointer session, tab; g_hash_table_iter_next(&sessions, &session, &tab);)
        guard_enable(browser, tab, session);
}

const GPtrArray *browser_get_mocks(const Browser *browser) {
    return browser->mocks->all;
}

void browser_confine_mocks(Browser *browser) {
    Mocks *mocks = browser->mocks;
    g_clear_pointer(&mocks->confines, g_hash_table_unref);
    mocks->confines = id_set_new();
    for (guint i = 0; i < browser->tabs->len; i++)
        g_hash_table_add(mocks->confines, g_strdup(((Tab *)browser->tabs->pdata[i])->context_id));
}

gboolean tab_was_mocked(const Tab *tab) {
    return g_hash_table_contains(tab->browser->mocks->answered, tab->context_id);
}

cJSON *mocks_export(Tab *tab) {
    Mocks *mocks = tab->browser->mocks;
    cJSON *exported = cJSON_CreateArray();
    for (guint i = 0; i < mocks->all->len; i++) {
        const Mock *mock = mocks->all->pdata[i];
        cJSON_AddItemToArray(exported, json_object_new("ssiss", "method", mock->method, "url",
                                                       mock->url, "status", mock->status, "type",
                                                       mock->type, "body", mock->base64_body));
        g_hash_table_add(mocks->answered, g_strdup(tab->context_id));
    }
    return exported;
}

void mocks_import(Browser *browser, const cJSON *exported) {
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, exported) {
        Mock mock = {NULL,
                     g_strdup(json_text(entry, "method")),
                     g_strdup(json_text(entry, "url")),
                     (int)json_number(entry, "status"),
                     g_strdup(json_text(entry, "type")),
                     g_strdup(json_text(entry, "body"))};
        browser_add_mock(browser, g_memdup2(&mock, sizeof mock));
    }
}

/* The path, then each pair of the query, decoded. */
static GStrv split_address(const char *url) {
    const char *rest = url_after_origin(url);
    g_autofree char *sent = g_strndup(rest, strcspn(rest, "#"));
    GStrv parts = g_strsplit_set(*sent ? sent : "/", "?&", -1);
    for (char **part = parts; *part; part++) {
        char *decoded =
            g_uri_unescape_string(part > parts ? g_strdelimit(*part, "+", ' ') : *part, "*?");
        g_autofree char *written = *part;
        *part = g_utf8_make_valid(decoded ? decoded : written, -1);
        g_free(decoded);
    }
    return parts;
}

static gboolean fits_address(const Mock *mock, const char *url) {
    g_auto(GStrv) wanted = split_address(mock->url), found = split_address(url);
    gboolean fits = url_is_on(url, (const char *[]){mock->url, NULL}) &&
                    g_pattern_match_simple(wanted[0], found[0]);
    for (char **pair = wanted + 1; fits && *pair; pair++) {
        fits = FALSE;
        for (char **own = found + 1; *own; own++)
            fits |= g_pattern_match_simple(*pair, *own);
    }
    return fits;
}

static Mock *find_mock(const Mocks *mocks, const char *method, const char *url) {
    for (guint i = mocks->all->len; i-- > 0;) {
        Mock *mock = mocks->all->pdata[i];
        if (g_str_equal(mock->method, method) && fits_address(mock, url))
            return mock;
    }
    return NULL;
}

static const char *get_header(const cJSON *request, const char *name) {
    return cJSON_GetStringValue(cJSON_GetObjectItem(json_get(request, "headers"), name));
}

/* They let a page of another origin read the answer. */
static cJSON *list_headers(const Mock *mock, const cJSON *request) {
    const char *const pairs[][2] = {
        {MOCK_HEADER, "1"},
        {"Content-Type", mock->type},
        {"Access-Control-Allow-Origin", get_header(request, "Origin")},
        {"Access-Control-Allow-Credentials", "true"},
        {"Access-Control-Allow-Methods", mock->method},
        {"Access-Control-Allow-Headers", get_header(request, "Access-Control-Request-Headers")},
    };
    cJSON *headers = cJSON_CreateArray();
    for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++)
        if (pairs[i][1])
            cJSON_AddItemToArray(headers,
                                 json_object_new("ss", "name", pairs[i][0], "value", pairs[i][1]));
    return headers;
}

/* The browser refuses a status that it has no phrase for. */
static const char *find_phrase(int status) {
    return status <= 417 || (status >= 500 && status <= 505) ? NULL : "Error";
}

gboolean mocks_answer(Tab *tab, const char *session, const cJSON *params) {
    Mocks *mocks = tab->browser->mocks;
    const cJSON *request = json_get(params, "request");
    const char *method = json_text(request, "method");
    const char *preflown = g_str_equal(method, "OPTIONS")
                               ? get_header(request, "Access-Control-Request-Method")
                               : NULL;
    Mock *mock = find_mock(mocks, preflown ? preflown : method, json_text(request, "url"));
    if (!mock || (mocks->confines && !g_hash_table_contains(mocks->confines, tab->context_id)))
        return FALSE;
    int status = preflown ? 204 : mock->status;
    mock->answers += !preflown;
    g_hash_table_add(mocks->answered, g_strdup(tab->context_id));
    cdp_post(tab->browser->cdp, session, "Fetch.fulfillRequest",
             json_object_new("sisos", "requestId", json_text(params, "requestId"), "responseCode",
                             status, "responsePhrase", find_phrase(status), "responseHeaders",
                             list_headers(mock, request), "body",
                             preflown ? "" : mock->base64_body));
    return TRUE;
}
