#include "lib/browser/cdp.h"

#include "lib/base/error.h"

#include <libwebsockets.h>

#define CHUNK_BYTES 65536
/* A signal does not wake libwebsockets, so no single wait is longer. */
#define LONGEST_WAIT_MS 200

struct Cdp {
    struct lws_context *context;
    struct lws *socket;
    lws_sorted_usec_list_t alarm;
    gboolean connected;
    char *lost;      /* why the connection ended */
    GQueue outgoing; /* GString, each with LWS_PRE spare bytes in front */
    GString *partial;
    GQueue incoming;     /* cJSON */
    GHashTable *replies; /* id of a wanted reply to its message, or to NULL until it comes */
    int last_id;
    CdpListener listener;
    gpointer listener_data;
};

static int lose(Cdp *cdp, const char *reason) {
    if (!cdp->lost)
        cdp->lost = g_strdup(reason);
    cdp->socket = NULL;
    return -1;
}

static int receive(Cdp *cdp, struct lws *socket, const char *bytes, size_t length) {
    if (cdp->partial->len + length > CDP_MAX_MESSAGE)
        return lose(cdp, "it sent a message larger than 128 MiB");
    g_string_append_len(cdp->partial, bytes, (gssize)length);
    if (!lws_is_final_fragment(socket))
        return 0;
    cJSON *message = json_parse(cdp->partial->str, cdp->partial->len, NULL);
    if (!message)
        return lose(cdp, "it sent a message that is not JSON");
    g_queue_push_tail(&cdp->incoming, message);
    g_string_truncate(cdp->partial, 0);
    return 0;
}

static int transmit(Cdp *cdp, struct lws *socket) {
    g_autoptr(GString) frame = g_queue_pop_head(&cdp->outgoing);
    if (frame && lws_write(socket, (unsigned char *)frame->str + LWS_PRE, frame->len - LWS_PRE,
                           LWS_WRITE_TEXT) < 0)
        return lose(cdp, "a write failed");
    if (!g_queue_is_empty(&cdp->outgoing))
        lws_callback_on_writable(socket);
    return 0;
}

static int on_socket(struct lws *socket, enum lws_callback_reasons reason, G_GNUC_UNUSED void *user,
                     void *in, size_t length) {
    Cdp *cdp = lws_context_user(lws_get_context(socket));
    switch (reason) {
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        cdp->connected = TRUE;
        return 0;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        return receive(cdp, socket, in, length);
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return transmit(cdp, socket);
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        return lose(cdp, in ? in : "the connection failed");
    case LWS_CALLBACK_CLIENT_CLOSED:
        return lose(cdp, "it closed the connection");
    default:
        return 0;
    }
}

static const struct lws_protocols protocols[] = {
    {.name = "cdp",
     .callback = on_socket,
     .rx_buffer_size = CHUNK_BYTES,
     .tx_packet_size = CHUNK_BYTES},
    {0},
};

/* A due timer alone does not make lws_service return. */
static void on_alarm(lws_sorted_usec_list_t *alarm) {
    lws_cancel_service(lws_container_of(alarm, Cdp, alarm)->context);
}

static void open_socket(Cdp *cdp, GUri *uri, const char *host_header) {
    gboolean secure = g_str_equal(g_uri_get_scheme(uri), "wss");
    struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = protocols,
        .options = secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0,
        .gid = -1,
        .uid = -1,
        .user = cdp,
        .fd_limit_per_thread = 16,
        .http_proxy_address = "",
    };
    lws_set_log_level(0, NULL);
    cdp->context = lws_create_context(&info);
    const char *query = g_uri_get_query(uri);
    g_autofree char *path = g_strconcat(*g_uri_get_path(uri) ? g_uri_get_path(uri) : "/",
                                        query ? "?" : NULL, query, NULL);
    struct lws_client_connect_info peer = {
        .context = cdp->context,
        .address = g_uri_get_host(uri),
        .host = host_header,
        .port = g_uri_get_port(uri) > 0 ? g_uri_get_port(uri)
                : secure                ? 443
                                        : 80,
        .path = path,
        .ssl_connection = secure ? LCCSCF_USE_SSL : 0,
        .local_protocol_name = protocols[0].name,
        .pwsi = &cdp->socket,
    };
    if (!cdp->context || !lws_client_connect_via_info(&peer))
        lose(cdp, "the connection failed");
}

static Cdp *connect_as(GUri *uri, const char *host_header, Deadline deadline, GError **error) {
    g_autoptr(Cdp) cdp = g_new0(Cdp, 1);
    cdp->partial = g_string_new(NULL);
    cdp->replies = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cJSON_Delete);
    open_socket(cdp, uri, host_header);
    while (!cdp->connected) {
        if (deadline_passed(deadline))
            lose(cdp, "it did not accept the connection in time");
        if (!cdp_pump(cdp, deadline, error))
            return NULL;
    }
    return g_steal_pointer(&cdp);
}

Cdp *cdp_connect(const char *url, Deadline deadline, GError **error) {
    g_autoptr(GUri) uri = g_uri_parse(url, G_URI_FLAGS_ENCODED, error);
    if (!uri)
        return NULL;
    const char *host = g_uri_get_host(uri);
    /* Chromium's own port refuses any Host but localhost or an IP address. The name is tried first,
     * as a proxy in front may route by it. */
    gboolean may_be_refused = host && !g_hostname_is_ip_address(host) &&
                              g_str_has_prefix(url, "ws://") &&
                              g_str_has_prefix(g_uri_get_path(uri), "/devtools/");
    Cdp *cdp = connect_as(uri, host, deadline, may_be_refused ? NULL : error);
    return cdp || !may_be_refused ? cdp : connect_as(uri, "localhost", deadline, error);
}

void cdp_free(Cdp *cdp) {
    if (cdp->context) {
        lws_sul_schedule(cdp->context, 0, &cdp->alarm, on_alarm, LWS_SET_TIMER_USEC_CANCEL);
        lws_context_destroy(cdp->context);
    }
    while (!g_queue_is_empty(&cdp->outgoing))
        g_string_free(g_queue_pop_head(&cdp->outgoing), TRUE);
    g_queue_clear_full(&cdp->incoming, (GDestroyNotify)cJSON_Delete);
    g_string_free(cdp->partial, TRUE);
    g_hash_table_unref(cdp->replies);
    g_free(cdp->lost);
    g_free(cdp);
}

void cdp_listen(Cdp *cdp, CdpListener listener, gpointer data) {
    cdp->listener = listener;
    cdp->listener_data = data;
}

void cdp_post(Cdp *cdp, const char *session, const char *method, cJSON *params) {
    g_autoptr(cJSON) message = json_object_new("isso", "id", ++cdp->last_id, "sessionId", session,
                                               "method", method, "params", params);
    g_autofree char *text = json_print(message);
    GString *frame = g_string_set_size(g_string_new(NULL), LWS_PRE);
    g_queue_push_tail(&cdp->outgoing, g_string_append(frame, text));
    if (cdp->socket)
        lws_callback_on_writable(cdp->socket);
}

int cdp_request(Cdp *cdp, const char *session, const char *method, cJSON *params) {
    cdp_post(cdp, session, method, params);
    g_hash_table_insert(cdp->replies, GINT_TO_POINTER(cdp->last_id), NULL);
    return cdp->last_id;
}

gboolean cdp_has_reply(const Cdp *cdp, int id) {
    return g_hash_table_lookup(cdp->replies, GINT_TO_POINTER(id)) != NULL;
}

void cdp_forget(Cdp *cdp, int id) {
    g_hash_table_remove(cdp->replies, GINT_TO_POINTER(id));
}

cJSON *cdp_take_reply(Cdp *cdp, int id, GError **error) {
    cJSON *reply = g_hash_table_lookup(cdp->replies, GINT_TO_POINTER(id));
    cJSON *result = cJSON_DetachItemFromObjectCaseSensitive(reply, "result");
    if (!result)
        rb_fail(error, RB_ERROR_STALE, "%s", json_text(json_get(reply, "error"), "message"));
    cdp_forget(cdp, id);
    return result;
}

static void dispatch(Cdp *cdp, cJSON *taken) {
    g_autoptr(cJSON) message = taken;
    gpointer id = GINT_TO_POINTER((int)json_number(message, "id"));
    if (g_hash_table_contains(cdp->replies, id))
        g_hash_table_insert(cdp->replies, id, g_steal_pointer(&message));
    else if (!id && cdp->listener)
        cdp->listener(cdp->listener_data, json_string(message, "sessionId"),
                      json_text(message, "method"), json_get(message, "params"));
}

gboolean cdp_pump(Cdp *cdp, Deadline deadline, GError **error) {
    if (cdp->lost)
        return rb_fail(error, RB_ERROR_UNAVAILABLE, "the browser is gone: %s", cdp->lost);
    lws_usec_t wait_us = 1000L * MIN(deadline_left_ms(deadline), LONGEST_WAIT_MS);
    lws_sul_schedule(cdp->context, 0, &cdp->alarm, on_alarm, MAX(wait_us, 1));
    if (lws_service(cdp->context, 0) < 0)
        lose(cdp, "the connection failed");
    while (!g_queue_is_empty(&cdp->incoming))
        dispatch(cdp, g_queue_pop_head(&cdp->incoming));
    return interrupt_check(error);
}

cJSON *cdp_call(Cdp *cdp, const char *session, const char *method, cJSON *params, Deadline deadline,
                GError **error) {
    int id = cdp_request(cdp, session, method, params);
    while (!cdp_has_reply(cdp, id)) {
        if (deadline_passed(deadline))
            rb_fail(error, RB_ERROR_TIMEOUT, "the browser did not answer %s in time", method);
        else if (cdp_pump(cdp, deadline, error))
            continue;
        cdp_forget(cdp, id);
        return NULL;
    }
    return cdp_take_reply(cdp, id, error);
}
