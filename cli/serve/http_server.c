#include "cli/serve/http_server.h"

#include "protocol/base/error.h"

#include <libwebsockets.h>

#define MOST_CONNECTIONS 256
#define PATIENCE_S 30
#define SHORTEST_TURN_US 1000
#define CHUNK_BYTES 32768
/* Closing on an unread body resets the connection, and the client may never see the 413. */
#define MOST_DRAINED_BYTES (64 * HTTP_MOST_BODY_BYTES)

struct HttpServer {
    struct lws_context *context;
    lws_sorted_usec_list_t alarm;
    HttpHandler handler;
    gpointer data;
    GHashTable *exchanges; /* by number */
    guint last_number;
};

typedef struct {
    struct lws *client;
    guint number;
    const char *method;
    char *path, *host, *authorization;
    guint64 length;
    gboolean unsized, handled;
    GString *body, *reply;
    gsize sent;
} Exchange;

static void exchange_free(Exchange *exchange) {
    g_free(exchange->path);
    g_free(exchange->host);
    g_free(exchange->authorization);
    g_string_free(exchange->body, TRUE);
    if (exchange->reply)
        g_string_free(exchange->reply, TRUE);
    g_free(exchange);
}

static char *copy_header(struct lws *client, enum lws_token_indexes header) {
    int size = lws_hdr_total_length(client, header) + 1;
    char *value = g_malloc0((gsize)size);
    lws_hdr_copy(client, value, size, header);
    return value;
}

static void handle(HttpServer *server, Exchange *exchange) {
    if (exchange->handled)
        return;
    exchange->handled = TRUE;
    lws_set_timeout(exchange->client, NO_PENDING_TIMEOUT, 0);
    server->handler(server->data,
                    &(HttpRequest){exchange->number, exchange->method, exchange->path,
                                   exchange->host, exchange->authorization, exchange->body,
                                   exchange->length > HTTP_MOST_BODY_BYTES, exchange->unsized});
}

static void begin(HttpServer *server, struct lws *client, guint *number, const char *path) {
    g_autofree char *length = copy_header(client, WSI_TOKEN_HTTP_CONTENT_LENGTH);
    gboolean posts = lws_hdr_total_length(client, WSI_TOKEN_POST_URI) > 0;
    Exchange *exchange = g_new0(Exchange, 1);
    *exchange = (Exchange){
        .client = client,
        .number = *number = ++server->last_number,
        .method = posts                                             ? "POST"
                  : lws_hdr_total_length(client, WSI_TOKEN_GET_URI) ? "GET"
                                                                    : "",
        .path = g_strdup(path),
        .host = copy_header(client, WSI_TOKEN_HOST),
        .authorization = copy_header(client, WSI_TOKEN_HTTP_AUTHORIZATION),
        .body = g_string_new(NULL),
    };
    exchange->unsized =
        posts && !g_ascii_string_to_unsigned(length, 10, 0, G_MAXUINT64, &exchange->length, NULL);
    g_hash_table_insert(server->exchanges, GUINT_TO_POINTER(*number), exchange);
    gboolean waits = lws_hdr_total_length(client, WSI_TOKEN_HTTP_EXPECT) > 0;
    if (exchange->length == 0 ||
        exchange->length > (waits ? HTTP_MOST_BODY_BYTES : MOST_DRAINED_BYTES))
        handle(server, exchange);
}

/* Returns -1 once all is sent, which closes the connection. */
static int send_more(Exchange *exchange) {
    gsize length = MIN(exchange->reply->len - exchange->sent, CHUNK_BYTES);
    unsigned char chunk[LWS_PRE + CHUNK_BYTES];
    memcpy(chunk + LWS_PRE, exchange->reply->str + exchange->sent, length);
    if (length == 0 || lws_write(exchange->client, chunk + LWS_PRE, length, LWS_WRITE_RAW) < 0)
        return -1;
    exchange->sent += length;
    lws_set_timeout(exchange->client, PENDING_TIMEOUT_HTTP_CONTENT, PATIENCE_S);
    lws_callback_on_writable(exchange->client);
    return 0;
}

/* libwebsockets can take an upgrade or end the connection, but not ignore it. */
static int refuse_upgrade(struct lws *client) {
    lws_return_http_status(client, HTTP_STATUS_BAD_REQUEST, "Use HTTP/1.1, with no Upgrade header");
    return -1;
}

static int on_client(struct lws *client, enum lws_callback_reasons reason, void *user, void *in,
                     size_t length) {
    HttpServer *server = lws_context_user(lws_get_context(client));
    guint *number = user;
    gboolean is_ours =
        reason == LWS_CALLBACK_HTTP || reason == LWS_CALLBACK_HTTP_BODY ||
        reason == LWS_CALLBACK_HTTP_BODY_COMPLETION || reason == LWS_CALLBACK_HTTP_WRITEABLE ||
        reason == LWS_CALLBACK_CLOSED_HTTP || reason == LWS_CALLBACK_HTTP_DROP_PROTOCOL;
    if (!is_ours || !number)
        return reason == LWS_CALLBACK_HTTP_CONFIRM_UPGRADE ? refuse_upgrade(client) : 0;
    Exchange *exchange = g_hash_table_lookup(server->exchanges, GUINT_TO_POINTER(*number));
    if (reason == LWS_CALLBACK_HTTP && !exchange)
        begin(server, client, number, in);
    else if (!exchange)
        return 0;
    else if (reason == LWS_CALLBACK_HTTP_BODY && exchange->length <= HTTP_MOST_BODY_BYTES)
        g_string_append_len(exchange->body, in,
                            (gssize)MIN(length, exchange->length - exchange->body->len));
    else if (reason == LWS_CALLBACK_HTTP_BODY_COMPLETION)
        handle(server, exchange);
    else if (reason == LWS_CALLBACK_HTTP_WRITEABLE && exchange->reply)
        return send_more(exchange);
    else if (reason == LWS_CALLBACK_CLOSED_HTTP || reason == LWS_CALLBACK_HTTP_DROP_PROTOCOL)
        g_hash_table_remove(server->exchanges, GUINT_TO_POINTER(*number));
    return 0;
}

static const char *describe_status(int status) {
    static const struct {
        int status;
        const char *line;
    } lines[] = {{200, "OK"},
                 {401, "Unauthorized\r\nWWW-Authenticate: Bearer"},
                 {404, "Not Found"},
                 {405, "Method Not Allowed\r\nAllow: POST"},
                 {411, "Length Required"},
                 {413, "Content Too Large"},
                 {429, "Too Many Requests\r\nRetry-After: 5"}};
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++)
        if (lines[i].status == status)
            return lines[i].line;
    return "Bad Request";
}

void http_server_reply(HttpServer *server, guint number, int status, cJSON *body) {
    g_autoptr(cJSON) taken = body;
    Exchange *exchange = g_hash_table_lookup(server->exchanges, GUINT_TO_POINTER(number));
    if (!exchange || exchange->reply)
        return;
    g_autofree char *text = json_print(taken);
    exchange->reply = g_string_new(NULL);
    g_string_printf(exchange->reply,
                    "HTTP/1.1 %d %s\r\nContent-Type: application/json\r\nContent-Length: %zu\r\n"
                    "Cache-Control: no-store\r\nConnection: close\r\n\r\n%s",
                    status, describe_status(status), strlen(text), text);
    lws_set_timeout(exchange->client, PENDING_TIMEOUT_HTTP_CONTENT, PATIENCE_S);
    lws_callback_on_writable(exchange->client);
}

static void on_alarm(lws_sorted_usec_list_t *alarm) {
    lws_cancel_service(lws_container_of(alarm, HttpServer, alarm)->context);
}

void http_server_turn(HttpServer *server, int milliseconds) {
    lws_sul_schedule(server->context, 0, &server->alarm, on_alarm, milliseconds * LWS_US_PER_MS);
    gint64 started_us = g_get_monotonic_time();
    lws_service(server->context, 0);
    /* A request that is pipelined behind an unanswered one makes each turn return at once. */
    if (g_get_monotonic_time() - started_us < SHORTEST_TURN_US)
        g_usleep(SHORTEST_TURN_US);
}

HttpServer *http_server_new(const char *host, int *port, HttpHandler handler, gpointer data,
                            GError **error) {
    static const struct lws_protocols protocols[] = {
        {.name = "http", .callback = on_client, .per_session_data_size = sizeof(guint)}, {0}};
    g_autoptr(HttpServer) server = g_new0(HttpServer, 1);
    server->handler = handler;
    server->data = data;
    server->exchanges = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)exchange_free);
    lws_set_log_level(0, NULL);
    struct lws_context_creation_info info = {
        .port = *port,
        .iface = g_str_equal(host, "0.0.0.0") ? NULL : host,
        .protocols = protocols,
        .gid = -1,
        .uid = -1,
        .user = server,
        .options = LWS_SERVER_OPTION_DISABLE_IPV6 | LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND,
        .fd_limit_per_thread = MOST_CONNECTIONS,
        .pt_serv_buf_size = 65536,
        .max_http_header_data = 16384,
        .timeout_secs = PATIENCE_S,
    };
    server->context = lws_create_context(&info);
    struct lws_vhost *bound =
        server->context ? lws_get_vhost_by_name(server->context, "default") : NULL;
    if (!bound || lws_get_vhost_listen_port(bound) <= 0) {
        rb_fail(error, RB_ERROR_UNAVAILABLE,
                "cannot listen on %s:%d; choose another with --port or --host", host, *port);
        return NULL;
    }
    *port = lws_get_vhost_listen_port(bound);
    return g_steal_pointer(&server);
}

void http_server_free(HttpServer *server) {
    if (server->context)
        lws_context_destroy(server->context);
    g_hash_table_unref(server->exchanges);
    g_free(server);
}
