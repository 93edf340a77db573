#include "lib/browser/traffic.h"

#include "lib/base/deadline.h"
#include "lib/base/url.h"

/* A request may be polling once it has been answered this often with no input in between, and
 * across inputs from the second number on. Settling leaves such a repeat out; the judge tests
 * whether its answer changes anything. */
#define POLLING_REPEATS 2
#define LASTING_POLLING_REPEATS 4

/* A socket's first frame often brings what the page is to show. */
#define SILENT_SOCKET_MS 1000

#define STREAM_TYPE "event-stream|x-mixed-replace|stream\\+json"
#define GRAPHQL_QUERY                                                                              \
    "^\\W*(?!.*\"query\"\\s*:\\s*\"[^\"]*\\bmutation\\b).*\"query\"\\s*:\\s*\"(\\s|\\\\n)*("       \
    "query\\b|\\{)"

typedef struct {
    char *method, *url, *type;
    char *key;      /* the same for repeats of one request */
    char *path_key; /* the same without the query */
    char *session, *frame_id, *loader_id;
    RequestWeight weight;
    gboolean is_repeat; /* it may be polling */
    gboolean is_stream; /* it stays open, and speaks when it likes */
    gboolean has_spoken;
    gboolean is_mocked;
    int status;
    gint64 started_us;
} Request;

struct Traffic {
    const char *const *background_patterns;
    GHashTable *open;          /* request id to Request */
    GHashTable *failed;        /* key to Request, until a repeat succeeds */
    GHashTable *repeats;       /* key to how often it was answered */
    GHashTable *left_open;     /* path keys */
    GHashTable *failed_writes; /* key to {"url", "text"}, across documents */
    GHashTable *stopped;       /* the ids of the requests that the guard kept from leaving */
    TrafficCounts counts;
    guint repeats_answered, streamed;
    gboolean posted, posting;
    char *main_frame_id;
};

static void request_free(Request *request) {
    g_free(request->method);
    g_free(request->url);
    g_free(request->type);
    g_free(request->key);
    g_free(request->path_key);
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

/* It has no loader, and its end is reported to the worker alone. */
static gboolean is_worker_script(const Request *request) {
    return g_str_equal(request->type, "Script") && !*request->loader_id;
}

Traffic *traffic_new(const char *const *background_patterns) {
    Traffic *traffic = g_new0(Traffic, 1);
    GDestroyNotify free_request = (GDestroyNotify)request_free;
    traffic->background_patterns = background_patterns;
    traffic->open = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_request);
    traffic->failed = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_request);
    traffic->repeats = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    traffic->left_open = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    traffic->failed_writes =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)cJSON_Delete);
    traffic->stopped = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return traffic;
}

void traffic_free(Traffic *traffic) {
    g_hash_table_unref(traffic->open);
    g_hash_table_unref(traffic->failed);
    g_hash_table_unref(traffic->repeats);
    g_hash_table_unref(traffic->left_open);
    g_hash_table_unref(traffic->failed_writes);
    g_hash_table_unref(traffic->stopped);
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

/* The address is cut at the first of `ends`. */
static char *make_key(const cJSON *sent, const char *ends) {
    const char *url = json_text(sent, "url");
    return g_strdup_printf("%s %.*s %s", json_text(sent, "method"), (int)strcspn(url, ends), url,
                           json_text(sent, "postData"));
}

static guint count_repeats(const Traffic *traffic, const Request *request) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(traffic->repeats, request->key));
}

static RequestWeight weigh(const Traffic *traffic, const Request *request, const cJSON *sent) {
    gboolean is_document = g_str_equal(request->type, "Document");
    if (!is_document && traffic_is_background(traffic, request->url))
        return REQUEST_IGNORED;
    if (request->is_repeat)
        return REQUEST_IGNORED;
    if (request_is_write(sent))
        return REQUEST_WRITES;
    if (is_worker_script(request))
        return REQUEST_IGNORED;
    gboolean awaited = is_document || carries_data(request) ||
                       is_one_of(request->type, (const char *[]){"Script", "Stylesheet", NULL});
    return awaited ? REQUEST_READS : REQUEST_IGNORED;
}

static gboolean may_bring_data(const Traffic *traffic, const Request *request) {
    return (carries_data(request) || request->is_stream ||
            is_one_of(request->type, (const char *[]){"Document", "Script", NULL})) &&
           !traffic_is_background(traffic, request->url);
}

static Request *add_request(Traffic *traffic, const char *session, const cJSON *params,
                            const cJSON *sent, const char *type) {
    Request *request = g_new0(Request, 1);
    *request = (Request){
        .method = g_strdup(json_text(sent, "method")),
        .url = g_strdup(json_text(sent, "url")),
        .type = g_strdup(type),
        .key = make_key(sent, ""),
        .path_key = make_key(sent, "?"),
        .is_stream = is_one_of(type, (const char *[]){"WebSocket", "EventSource", NULL}),
        .session = g_strdup(session),
        .frame_id = g_strdup(json_text(params, "frameId")),
        .loader_id = g_strdup(json_text(params, "loaderId")),
        .started_us = g_get_monotonic_time(),
    };
    guint answers = count_repeats(traffic, request);
    request->is_repeat = carries_data(request) && answers >= POLLING_REPEATS;
    if (may_bring_data(traffic, request)) {
        traffic->counts.repeats += answers > 0;
        traffic->counts.new_addresses += answers == 0;
    }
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
    request->is_mocked = cJSON_GetObjectItem(json_get(response, "headers"), MOCK_HEADER) != NULL;
    g_free(request->session);
    request->session = g_strdup(session);
    if (carries_data(request) && matches(STREAM_TYPE, json_text(response, "mimeType"))) {
        request->is_stream = TRUE;
        request->weight = REQUEST_IGNORED;
    }
    if (request->status < 400)
        return NULL;
    return g_strdup_printf("%s %s: %d", request->method, request->url, request->status);
}

void traffic_on_stop(Traffic *traffic, const char *id) {
    g_hash_table_add(traffic->stopped, g_strdup(id));
}

void traffic_on_data(Traffic *traffic, const cJSON *params) {
    Request *request = g_hash_table_lookup(traffic->open, json_text(params, "requestId"));
    if (!request || !request->is_stream)
        return;
    request->has_spoken = TRUE;
    /* The page script counts the messages of the other kinds. */
    traffic->streamed += carries_data(request) && may_bring_data(traffic, request);
}

static gboolean could_feed_page(const Traffic *traffic, const Request *request) {
    gboolean is_frame = g_str_equal(request->type, "Document") &&
                        g_strcmp0(request->frame_id, traffic->main_frame_id) != 0;
    return (carries_data(request) || is_frame || g_str_equal(request->type, "Script")) &&
           !traffic_is_background(traffic, request->url);
}

static void note_write_outcome(Traffic *traffic, const Request *request) {
    if (request->is_mocked)
        return;
    if (request->status > 0 && request->status < 500) {
        g_hash_table_remove(traffic->failed_writes, request->key);
    } else if (request->weight == REQUEST_WRITES && !g_str_equal(request->type, "Ping")) {
        g_autofree char *text =
            request->status
                ? g_strdup_printf("%s %s got %d", request->method, request->url, request->status)
                : g_strdup_printf("%s %s got no answer", request->method, request->url);
        g_hash_table_replace(traffic->failed_writes, g_strdup(request->key),
                             json_object_new("ss", "url", request->url, "text", text));
    }
}

char *traffic_find_failed_write(const Traffic *traffic, const char *const *sites) {
    g_autoptr(GList) writes = g_hash_table_get_values(traffic->failed_writes);
    for (const GList *item = writes; item; item = item->next)
        if (url_is_on_site(json_text(item->data, "url"), sites))
            return g_strdup(json_text(item->data, "text"));
    return NULL;
}

void traffic_forget_failed_writes(Traffic *traffic) {
    g_hash_table_remove_all(traffic->failed_writes);
}

char *traffic_on_end(Traffic *traffic, const cJSON *params) {
    g_autofree gpointer id = NULL;
    gpointer found = NULL;
    if (!g_hash_table_steal_extended(traffic->open, json_text(params, "requestId"), &id, &found))
        return NULL;
    Request *request = found;
    if (!g_hash_table_remove(traffic->stopped, id))
        note_write_outcome(traffic, request);
    const char *cause = json_flag(params, "canceled") ? NULL : json_string(params, "errorText");
    char *line = cause ? g_strdup_printf("%s %s: %s", request->method, request->url, cause) : NULL;
    /* A request that the page gave up on, perhaps at its own time limit, brought no data either. */
    gboolean failed =
        cause || request->status >= 400 || (!request->status && carries_data(request));
    traffic->repeats_answered += count_repeats(traffic, request) > 0 && carries_data(request);
    if (!json_flag(params, "canceled"))
        g_hash_table_replace(traffic->repeats, g_strdup(request->key),
                             GUINT_TO_POINTER(count_repeats(traffic, request) + 1));
    traffic->counts.failures += g_hash_table_remove(traffic->failed, request->key);
    if (failed && could_feed_page(traffic, request)) {
        traffic->counts.failures++;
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
    g_hash_table_remove_all(traffic->left_open);
    traffic->streamed = 0;
}

static gboolean is_not_lasting(G_GNUC_UNUSED gpointer key, gpointer count,
                               G_GNUC_UNUSED gpointer data) {
    return GPOINTER_TO_UINT(count) < LASTING_POLLING_REPEATS;
}

void traffic_note_input(Traffic *traffic) {
    g_hash_table_foreach_remove(traffic->repeats, is_not_lasting, NULL);
}

/* Nothing tells a long poll from a slow answer, so this one may yet bring something. */
static gboolean is_unanswered(const Request *request) {
    return request->weight != REQUEST_IGNORED && carries_data(request);
}

static gboolean is_left_open(const Traffic *traffic, const Request *request) {
    return is_unanswered(request) && g_hash_table_contains(traffic->left_open, request->path_key);
}

static gboolean is_awaited(const Request *request) {
    gint64 age_ms = elapsed_ms(request->started_us);
    if (request->weight == REQUEST_IGNORED)
        return FALSE;
    return !request->is_stream || (!request->has_spoken && age_ms < SILENT_SOCKET_MS);
}

static char *describe_unanswered(const Request *request) {
    return g_strdup_printf(
        "%s %s has not been answered%s", *request->method ? request->method : request->type,
        request->url,
        carries_data(request)
            ? " (if it is meant to stay open, list it under `background_requests`)"
            : "");
}

char *traffic_find_pending(const Traffic *traffic, gboolean writes_only) {
    GHashTableIter open;
    gpointer value = NULL;
    g_hash_table_iter_init(&open, traffic->open);
    while (g_hash_table_iter_next(&open, NULL, &value)) {
        const Request *request = value;
        /* A beacon may be a save, but no answer to it changes the page. */
        gboolean wanted =
            writes_only ? request->weight == REQUEST_WRITES
                        : !g_str_equal(request->type, "Ping") && !is_left_open(traffic, request);
        if (wanted && is_awaited(request))
            return describe_unanswered(request);
    }
    return NULL;
}

gboolean traffic_leave_open(Traffic *traffic) {
    gboolean any = FALSE;
    g_autoptr(GList) open = g_hash_table_get_values(traffic->open);
    for (const GList *item = open; item; item = item->next) {
        const Request *request = item->data;
        if (is_unanswered(request))
            any |= g_hash_table_add(traffic->left_open, g_strdup(request->path_key));
    }
    return any;
}

gboolean traffic_has_open_since(const Traffic *traffic, gint64 since_us) {
    g_autoptr(GList) open = g_hash_table_get_values(traffic->open);
    for (const GList *item = open; item; item = item->next) {
        const Request *request = item->data;
        if (request->started_us >= since_us && may_bring_data(traffic, request) &&
            !request->is_stream && !is_worker_script(request))
            return TRUE;
    }
    return FALSE;
}

gboolean traffic_has_script_since(const Traffic *traffic, gint64 since_us) {
    g_autoptr(GList) open = g_hash_table_get_values(traffic->open);
    for (const GList *item = open; item; item = item->next) {
        const Request *request = item->data;
        if (request->started_us >= since_us && request->weight == REQUEST_READS &&
            g_str_equal(request->type, "Script"))
            return TRUE;
    }
    return FALSE;
}

TrafficCounts traffic_get_counts(const Traffic *traffic) {
    return traffic->counts;
}

void traffic_fill_outlook(const Traffic *traffic, Outlook *outlook) {
    outlook->messages += traffic->streamed;
    g_autofree char *pending = traffic_find_pending(traffic, FALSE);
    outlook->is_loading = pending != NULL;
    outlook->has_streamed = traffic->streamed > 0;
    outlook->repeats_answered = traffic->repeats_answered;
    g_autoptr(GList) open = g_hash_table_get_values(traffic->open);
    for (const GList *item = open; item; item = item->next) {
        const Request *request = item->data;
        if (traffic_is_background(traffic, request->url) || g_str_equal(request->type, "Ping") ||
            is_worker_script(request))
            continue;
        if (request->is_stream)
            outlook->has_feed = TRUE;
        else if (request->is_repeat)
            outlook->is_repeating = TRUE;
        else if (!is_unanswered(request))
            outlook->is_working = TRUE;
        else if (!outlook->unanswered)
            outlook->unanswered = describe_unanswered(request);
    }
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
        if (is_left_open(traffic, request))
            snapshot_add_failed_request(snapshot, request->method, request->url, 0);
    }
}

gboolean traffic_document_was_posted(const Traffic *traffic) {
    return traffic->posted;
}
