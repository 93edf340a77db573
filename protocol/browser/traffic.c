#include "protocol/browser/traffic.h"

#include "protocol/base/deadline.h"
#include "protocol/base/url.h"

/* A request is polling once it has been answered this often with no input in between, and stays
 * polling across inputs from the second number on. */
#define POLLING_REPEATS 2
#define LASTING_POLLING_REPEATS 4

/* Only its address tells a long poll from a slow answer. One that names a polling transport is
 * soon left to itself. One that merely may be a feed is waited for longer, and then counts as
 * failed, so that nothing is concluded from an absence. */
#define LONG_POLL_MS 700
#define LONG_POLL "\\b(long.?)?poll(ing)?\\b|\\b(cometd?|socket\\.io|sockjs|signalr|message-bus)\\b"
#define FEED_MS 4000
#define FEED "\\b(events?|stream|wait|watch|listen|subscribe|updates|changes|notifications|live)\\b"
#define SILENT_SOCKET_MS 2000
/* The end of a shared worker's script is reported to the worker alone. */
#define WORKER_SCRIPT_MS 700

#define STREAM_TYPE "event-stream|x-mixed-replace|stream\\+json"
#define CACHE_BUSTER "\\d{9,}|0\\.\\d{6,}"
#define GRAPHQL_QUERY                                                                              \
    "^\\W*(?!.*\"query\"\\s*:\\s*\"[^\"]*\\bmutation\\b).*\"query\"\\s*:\\s*\"(\\s|\\\\n)*("       \
    "query\\b|\\{)"

typedef struct {
    char *method, *url, *type;
    char *key; /* the same for repeats of one request */
    char *session, *frame_id, *loader_id;
    RequestWeight weight;
    int status;
    gint64 started_us;
} Request;

struct Traffic {
    const char *const *background_patterns;
    GHashTable *open;    /* request id to Request */
    GHashTable *failed;  /* key to Request, until a repeat succeeds */
    GHashTable *repeats; /* key to how often it was answered */
    gboolean posted, posting;
    char *main_frame_id;
};

static void request_free(Request *request) {
    g_free(request->method);
    g_free(request->url);
    g_free(request->type);
    g_free(request->key);
    g_free(request->session);
    g_free(request->frame_id);
    g_free(request->loader_id);
    g_free(request);
}

static gboolean matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_DOTALL, 0);
}

static gboolean is_one_of(const char *text, const char *const *choices) {
    return g_strv_contains(choices, text);
}

static gboolean carries_data(const Request *request) {
    return is_one_of(request->type, (const char *[]){"XHR", "Fetch", NULL});
}

Traffic *traffic_new(const char *const *background_patterns) {
    Traffic *traffic = g_new0(Traffic, 1);
    GDestroyNotify free_request = (GDestroyNotify)request_free;
    traffic->background_patterns = background_patterns;
    traffic->open = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_request);
    traffic->failed = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_request);
    traffic->repeats = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return traffic;
}

void traffic_free(Traffic *traffic) {
    g_hash_table_unref(traffic->open);
    g_hash_table_unref(traffic->failed);
    g_hash_table_unref(traffic->repeats);
    g_free(traffic->main_frame_id);
    g_free(traffic);
}

gboolean request_is_write(const cJSON *request) {
    const char *method = json_text(request, "method");
    return !is_one_of(method, (const char *[]){"GET", "HEAD", "OPTIONS", NULL}) &&
           !matches(GRAPHQL_QUERY, json_text(request, "postData"));
}

gboolean traffic_is_background(const Traffic *traffic, const char *url) {
    const char *path = url_after_origin(url);
    g_autofree char *bare_path = g_strndup(path, strcspn(path, "?#"));
    for (const char *const *pattern = traffic->background_patterns; *pattern; pattern++)
        if (g_pattern_match_simple(*pattern, url) || g_pattern_match_simple(*pattern, path) ||
            g_pattern_match_simple(*pattern, bare_path))
            return TRUE;
    return FALSE;
}

static char *repeat_key(const cJSON *sent) {
    const char *url = json_text(sent, "url");
    int path_length = (int)strcspn(url, "?");
    g_autofree char *rest = g_strconcat(url + path_length, json_text(sent, "postData"), NULL);
    g_auto(GStrv) parts = g_regex_split_simple(CACHE_BUSTER, rest, 0, 0);
    g_autofree char *steady = g_strjoinv("", parts);
    return g_strdup_printf("%s %.*s%s", json_text(sent, "method"), path_length, url, steady);
}

static guint count_repeats(const Traffic *traffic, const Request *request) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(traffic->repeats, request->key));
}

static RequestWeight weigh(const Traffic *traffic, const Request *request, const cJSON *sent) {
    gboolean is_document = g_str_equal(request->type, "Document");
    if (!is_document && traffic_is_background(traffic, request->url))
        return REQUEST_IGNORED;
    if (carries_data(request) && count_repeats(traffic, request) >= POLLING_REPEATS)
        return REQUEST_IGNORED;
    if (request_is_write(sent))
        return REQUEST_WRITES;
    /* A worker's script has no loader, and its end is reported to the worker alone. */
    if (g_str_equal(request->type, "Script") && !*request->loader_id)
        return REQUEST_IGNORED;
    gboolean awaited = is_document || carries_data(request) ||
                       is_one_of(request->type, (const char *[]){"Script", "Stylesheet", NULL});
    return awaited ? REQUEST_READS : REQUEST_IGNORED;
}

static Request *add_request(Traffic *traffic, const char *session, const cJSON *params,
                            const cJSON *sent, const char *type) {
    Request *request = g_new0(Request, 1);
    *request = (Request){
        .method = g_strdup(json_text(sent, "method")),
        .url = g_strdup(json_text(sent, "url")),
        .type = g_strdup(type),
        .key = repeat_key(sent),
        .session = g_strdup(session),
        .frame_id = g_strdup(json_text(params, "frameId")),
        .loader_id = g_strdup(json_text(params, "loaderId")),
        .started_us = g_get_monotonic_time(),
    };
    g_hash_table_replace(traffic->open, g_strdup(json_text(params, "requestId")), request);
    return request;
}

RequestWeight traffic_on_request(Traffic *traffic, const char *session, const cJSON *params) {
    const cJSON *sent = json_get(params, "request");
    if (!g_str_has_prefix(json_text(sent, "url"), "http"))
        return REQUEST_IGNORED;
    Request *request = add_request(traffic, session, params, sent, json_text(params, "type"));
    request->weight = weigh(traffic, request, sent);
    if (g_str_equal(request->type, "Document")) {
        /* A tab's first document is its main frame's. */
        if (!traffic->main_frame_id)
            traffic->main_frame_id = g_strdup(request->frame_id);
        if (g_str_equal(request->frame_id, traffic->main_frame_id))
            traffic->posting = request->weight == REQUEST_WRITES;
    }
    return request->weight;
}

RequestWeight traffic_on_socket(Traffic *traffic, const char *session, const cJSON *params) {
    Request *request = add_request(traffic, session, params, params, "WebSocket");
    gboolean aside = traffic_is_background(traffic, request->url) ||
                     count_repeats(traffic, request) >= POLLING_REPEATS;
    request->weight = aside ? REQUEST_IGNORED : REQUEST_READS;
    return request->weight;
}

char *traffic_on_response(Traffic *traffic, const char *session, const cJSON *params) {
    Request *request = g_hash_table_lookup(traffic->open, json_text(params, "requestId"));
    if (!request)
        return NULL;
    const cJSON *response = json_get(params, "response");
    request->status = (int)json_number(response, "status");
    g_free(request->session);
    request->session = g_strdup(session);
    if (carries_data(request) && matches(STREAM_TYPE, json_text(response, "mimeType")))
        request->weight = REQUEST_IGNORED;
    if (request->status < 400)
        return NULL;
    return g_strdup_printf("%s %s: %d", request->method, request->url, request->status);
}

static gboolean could_feed_page(const Traffic *traffic, const Request *request) {
    gboolean is_frame = g_str_equal(request->type, "Document") &&
                        g_strcmp0(request->frame_id, traffic->main_frame_id) != 0;
    return (carries_data(request) || is_frame || g_str_equal(request->type, "Script")) &&
           !traffic_is_background(traffic, request->url);
}

char *traffic_on_end(Traffic *traffic, const cJSON *params) {
    g_autofree gpointer id = NULL;
    gpointer found = NULL;
    if (!g_hash_table_steal_extended(traffic->open, json_text(params, "requestId"), &id, &found))
        return NULL;
    Request *request = found;
    const char *cause = json_flag(params, "canceled") ? NULL : json_string(params, "errorText");
    char *line = cause ? g_strdup_printf("%s %s: %s", request->method, request->url, cause) : NULL;
    /* A request that the page gave up on, perhaps at its own time limit, brought no data either. */
    gboolean failed =
        cause || request->status >= 400 || (!request->status && carries_data(request));
    if (!json_flag(params, "canceled"))
        g_hash_table_replace(traffic->repeats, g_strdup(request->key),
                             GUINT_TO_POINTER(count_repeats(traffic, request) + 1));
    g_hash_table_remove(traffic->failed, request->key);
    if (failed && could_feed_page(traffic, request)) {
        request->status = request->status >= 400 ? request->status : 0;
        g_hash_table_insert(traffic->failed, request->key, request);
    } else {
        request_free(request);
    }
    return line;
}

void traffic_drop_frame(Traffic *traffic, const char *frame_id, const char *except_loader_id) {
    GHashTableIter open;
    gpointer value = NULL;
    g_hash_table_iter_init(&open, traffic->open);
    while (g_hash_table_iter_next(&open, NULL, &value)) {
        const Request *request = value;
        if (g_str_equal(request->frame_id, frame_id) &&
            g_strcmp0(request->loader_id, except_loader_id) != 0)
            g_hash_table_iter_remove(&open);
    }
}

static gboolean is_of_session(G_GNUC_UNUSED gpointer id, gpointer request, gpointer session) {
    return g_str_equal(((Request *)request)->session, session);
}

void traffic_drop_session(Traffic *traffic, const char *session) {
    g_hash_table_foreach_remove(traffic->open, is_of_session, (gpointer)session);
}

void traffic_begin_document(Traffic *traffic) {
    traffic->posted = traffic->posting;
    g_hash_table_remove_all(traffic->failed);
    g_hash_table_remove_all(traffic->repeats);
}

static gboolean is_not_lasting(G_GNUC_UNUSED gpointer key, gpointer count,
                               G_GNUC_UNUSED gpointer data) {
    return GPOINTER_TO_UINT(count) < LASTING_POLLING_REPEATS;
}

void traffic_note_input(Traffic *traffic) {
    g_hash_table_foreach_remove(traffic->repeats, is_not_lasting, NULL);
}

static gboolean is_silent_feed(const Traffic *traffic, const Request *request) {
    return request->weight == REQUEST_READS && carries_data(request) &&
           elapsed_ms(request->started_us) > FEED_MS &&
           !matches(LONG_POLL, url_after_origin(request->url)) &&
           (count_repeats(traffic, request) > 0 || matches(FEED, url_after_origin(request->url)));
}

static gboolean is_awaited(const Traffic *traffic, const Request *request) {
    gint64 age_ms = elapsed_ms(request->started_us);
    if (request->weight == REQUEST_IGNORED)
        return FALSE;
    if (g_str_equal(request->type, "WebSocket"))
        return age_ms < SILENT_SOCKET_MS;
    if (g_str_equal(request->type, "Script") && !*request->loader_id && *request->frame_id)
        return age_ms < WORKER_SCRIPT_MS;
    if (carries_data(request) && age_ms > LONG_POLL_MS && request->weight == REQUEST_READS &&
        matches(LONG_POLL, url_after_origin(request->url)))
        return FALSE;
    return !is_silent_feed(traffic, request);
}

char *traffic_find_pending(const Traffic *traffic, gboolean writes_only) {
    GHashTableIter open;
    gpointer value = NULL;
    g_hash_table_iter_init(&open, traffic->open);
    while (g_hash_table_iter_next(&open, NULL, &value)) {
        const Request *request = value;
        /* A beacon may be a save, but no answer to it changes the page. */
        gboolean wanted =
            writes_only ? request->weight == REQUEST_WRITES : !g_str_equal(request->type, "Ping");
        if (wanted && is_awaited(traffic, request))
            return g_strdup_printf("%s %s has not been answered%s",
                                   *request->method ? request->method : request->type, request->url,
                                   carries_data(request) ? " (if it is meant to stay open, list it "
                                                           "under `background_requests`)"
                                                         : "");
    }
    return NULL;
}

void traffic_report_failures(const Traffic *traffic, Snapshot *snapshot) {
    g_autoptr(GList) failed = g_hash_table_get_values(traffic->failed);
    for (const GList *item = failed; item; item = item->next) {
        const Request *request = item->data;
        snapshot_add_failed_request(snapshot, request->method, request->url, request->status);
    }
    g_autoptr(GList) open = g_hash_table_get_values(traffic->open);
    for (const GList *item = open; item; item = item->next) {
        const Request *request = item->data;
        if (is_silent_feed(traffic, request))
            snapshot_add_failed_request(snapshot, request->method, request->url, 0);
    }
}

gboolean traffic_document_was_posted(const Traffic *traffic) {
    return traffic->posted;
}
