#include "launcher/host/remote_browser.h"

#include "lib/base/error.h"
#include "lib/base/http.h"
#include "lib/base/json.h"
#include "lib/base/text.h"

/* With no proxy, as the WebSocket takes none. `host` replaces that of `uri`. */
static HttpReply *ask_version(GUri *uri, const char *host, Deadline deadline, GError **error) {
    g_autofree char *url =
        g_uri_join(G_URI_FLAGS_ENCODED, g_uri_get_scheme(uri), g_uri_get_userinfo(uri), host,
                   g_uri_get_port(uri), "/json/version", NULL, NULL);
    return http_send(&(HttpRequest){.url = url, .is_probe = TRUE, .deadline = deadline}, error);
}

static char *read_socket(const HttpReply *reply, GError **error) {
    g_autoptr(cJSON) version = json_parse(reply->body->str, reply->body->len, NULL);
    const char *socket = json_string(version, "webSocketDebuggerUrl");
    if (socket)
        return g_strdup(socket);
    g_autofree char *valid = g_utf8_make_valid(reply->body->str, -1);
    g_autofree char *line = text_squeeze(valid);
    g_autofree char *brief = text_shorten(line, 120);
    rb_fail(error, RB_ERROR_UNAVAILABLE, "%s (HTTP %ld: %s)",
            reply->status == 200 || reply->status == 404 ? "it is no browser's debugging port"
                                                         : "it refuses the request",
            reply->status, brief);
    return NULL;
}

char *remote_browser_find_socket(const char *url, Deadline deadline, GError **error) {
    g_autoptr(GUri) uri = g_uri_parse(url, G_URI_FLAGS_ENCODED, error);
    g_autoptr(HttpReply) reply =
        uri ? ask_version(uri, g_uri_get_host(uri), deadline, error) : NULL;
    /* Chromium answers 500 to any Host but localhost or an IP address, and names its socket after
     * the Host. The name is tried first, as a proxy in front may route by it. */
    if (reply && reply->status == 500 && g_str_equal(g_uri_get_scheme(uri), "http")) {
        g_autoptr(HttpReply) refusal = reply;
        reply = ask_version(uri, refusal->peer, deadline, error);
    }
    char *socket = reply ? read_socket(reply, error) : NULL;
    if (!socket)
        g_prefix_error(error, "`cdp_url` %s: ", url);
    return socket;
}
