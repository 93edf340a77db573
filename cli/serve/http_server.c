#include "cli/serve/http_server.h"

#include "lib/base/error.h"

#include <arpa/inet.h>
#include <microhttpd.h>

#define MOST_CONNECTIONS 256U
#define PATIENCE_S 30U
/* Closing on an unread body resets the connection, and the client may never see the 413. */
#define MOST_DRAINED_BYTES (64 * HTTP_MOST_BODY_BYTES)

struct HttpServer {
    struct MHD_Daemon *daemon;
    HttpHandler handler;
    gpointer data;
    GHashTable *exchanges; /* by number */
    guint last_number;
};

/* A request and its answer. From when it is handled until it has a reply, it is suspended. */
typedef struct {
    struct MHD_Connection *client;
    guint number;
    guint64 length; /* of the body so far, which is kept only up to the limit */
    GString *body;
    gboolean handled, suspended;
    guint status;
    char *reply;
} Exchange;

static void exchange_free(Exchange *exchange) {
    g_string_free(exchange->body, TRUE);
    g_free(exchange->reply);
    g_free(exchange);
}

static const char *get_header(const Exchange *exchange, const char *name) {
    const char *value = MHD_lookup_connection_value(exchange->client, MHD_HEADER_KIND, name);
    return value ? value : "";
}

static enum MHD_Result send_reply(const Exchange *exchange) {
    static const struct {
        guint status; /* 0 for any */
        const char *name, *value;
    } headers[] = {{0, "Content-Type", "application/json"},
                   {0, "Cache-Control", "no-store"},
                   {0, "Connection", "close"},
                   {401, "WWW-Authenticate", "Bearer"},
                   {405, "Allow", "POST"},
                   {429, "Retry-After", "5"}};
    struct MHD_Response *response = MHD_create_response_from_buffer(
        strlen(exchange->reply), exchange->reply, MHD_RESPMEM_MUST_COPY);
    for (gsize i = 0; i < G_N_ELEMENTS(headers); i++)
        if (!headers[i].status || headers[i].status == exchange->status)
            MHD_add_response_header(response, headers[i].name, headers[i].value);
    enum MHD_Result queued = MHD_queue_response(exchange->client, exchange->status, response);
    MHD_destroy_response(response);
    return queued;
}

static Exchange *begin(HttpServer *server, struct MHD_Connection *client) {
    Exchange *exchange = g_new0(Exchange, 1);
    *exchange = (Exchange){client, ++server->last_number, .body = g_string_new(NULL)};
    g_hash_table_insert(server->exchanges, GUINT_TO_POINTER(exchange->number), exchange);
    return exchange;
}

static gboolean is_refused_unread(const Exchange *exchange) {
    gboolean waits = *get_header(exchange, "Expect") != '\0';
    return g_ascii_strtoull(get_header(exchange, "Content-Length"), NULL, 10) >
           (waits ? HTTP_MOST_BODY_BYTES : MOST_DRAINED_BYTES);
}

/* Called once for the headers, once for each piece of the body, and then until it is answered. */
static enum MHD_Result on_request(void *data, struct MHD_Connection *client, const char *path,
                                  const char *method, G_GNUC_UNUSED const char *version,
                                  const char *piece, size_t *length, void **state) {
    HttpServer *server = data;
    gboolean is_new = !*state;
    Exchange *exchange = *state = is_new ? begin(server, client) : *state;
    if (is_new && !is_refused_unread(exchange))
        return MHD_YES;
    if (*length > 0) {
        exchange->length += *length;
        if (exchange->length <= HTTP_MOST_BODY_BYTES)
            g_string_append_len(exchange->body, piece, (gssize)*length);
        *length = 0;
        return exchange->length <= MOST_DRAINED_BYTES ? MHD_YES : MHD_NO;
    }
    if (exchange->handled)
        return exchange->reply ? send_reply(exchange) : MHD_NO;
    exchange->handled = TRUE;
    server->handler(server->data,
                    &(HttpIncoming){exchange->number, method, path, get_header(exchange, "Host"),
                                    get_header(exchange, "Authorization"), exchange->body,
                                    is_new || exchange->length > HTTP_MOST_BODY_BYTES});
    if (exchange->reply)
        return send_reply(exchange);
    exchange->suspended = TRUE;
    MHD_suspend_connection(client);
    return MHD_YES;
}

static void on_ended(void *data, G_GNUC_UNUSED struct MHD_Connection *client, void **state,
                     G_GNUC_UNUSED enum MHD_RequestTerminationCode reason) {
    const HttpServer *server = data;
    const Exchange *exchange = g_steal_pointer(state);
    if (exchange)
        g_hash_table_remove(server->exchanges, GUINT_TO_POINTER(exchange->number));
}

static void resume(Exchange *exchange) {
    if (exchange->suspended)
        MHD_resume_connection(exchange->client);
    exchange->suspended = FALSE;
}

void http_server_reply(HttpServer *server, guint number, int status, cJSON *body) {
    g_autoptr(cJSON) taken = body;
    Exchange *exchange = g_hash_table_lookup(server->exchanges, GUINT_TO_POINTER(number));
    if (!exchange || exchange->reply)
        return;
    exchange->status = (guint)status;
    exchange->reply = json_print(taken);
    resume(exchange);
}

void http_server_turn(HttpServer *server, int milliseconds) {
    MHD_run_wait(server->daemon, milliseconds);
}

HttpServer *http_server_new(const char *host, int *port, HttpHandler handler, gpointer data,
                            GError **error) {
    g_autoptr(HttpServer) server = g_new0(HttpServer, 1);
    server->handler = handler;
    server->data = data;
    server->exchanges = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)exchange_free);
    struct sockaddr_in address = {AF_INET, htons((guint16)*port), {inet_addr(host)}};
    server->daemon =
        MHD_start_daemon(MHD_ALLOW_SUSPEND_RESUME, (guint16)*port, NULL, NULL, on_request, server,
                         MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_CONNECTION_LIMIT,
                         MOST_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT, PATIENCE_S,
                         MHD_OPTION_NOTIFY_COMPLETED, on_ended, server, MHD_OPTION_END);
    if (!server->daemon) {
        rb_fail(error, RB_ERROR_UNAVAILABLE,
                "cannot listen on %s:%d; choose another with --port or --host", host, *port);
        return NULL;
    }
    *port = MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    return g_steal_pointer(&server);
}

void http_server_free(HttpServer *server) {
    /* The daemon cannot stop while a connection is suspended. */
    g_autoptr(GList) open = g_hash_table_get_values(server->exchanges);
    for (const GList *each = open; each; each = each->next)
        resume(each->data);
    g_clear_pointer(&server->daemon, MHD_stop_daemon);
    g_hash_table_unref(server->exchanges);
    g_free(server);
}
