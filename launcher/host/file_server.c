#include "launcher/host/file_server.h"

#include "lib/base/error.h"

#include <fcntl.h>
#include <libwebsockets.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* With `serve: .` the browser could otherwise fetch what the kernel keeps from it. */
#define WITHHELD                                                                                   \
    "(^|/)(expect\\.yaml|intent\\.md|playbook\\.md|roadbook\\.yaml|\\.(?!well-known)[^/]+)(/"      \
    "|$)|^/(runs|atoms|scenarios)/"

static const char *const types[][2] = {
    {".html", "text/html; charset=utf-8"},
    {".htm", "text/html; charset=utf-8"},
    {".css", "text/css"},
    {".js", "text/javascript; charset=utf-8"},
    {".mjs", "text/javascript; charset=utf-8"},
    {".json", "application/json"},
    {".txt", "text/plain; charset=utf-8"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".jpg", "image/jpeg"},
    {".jpeg", "image/jpeg"},
    {".gif", "image/gif"},
    {".webp", "image/webp"},
    {".wasm", "application/wasm"},
    {".xml", "application/xml"},
};

static const char *type_of(const char *path) {
    for (gsize i = 0; i < G_N_ELEMENTS(types); i++)
        if (g_str_has_suffix(path, types[i][0]))
            return types[i][1];
    return "application/octet-stream";
}

static int redirect_into(struct lws *client, const char *address) {
    unsigned char header[LWS_PRE + 2048], *at = header + LWS_PRE;
    g_autofree char *escaped = g_uri_escape_string(address, "/", FALSE);
    g_autofree char *location = g_strconcat(escaped, "/", NULL);
    if (lws_http_redirect(client, HTTP_STATUS_FOUND, (unsigned char *)location,
                          (int)strlen(location), &at, header + sizeof header) < 0)
        return -1;
    return lws_http_transaction_completed(client);
}

/* libwebsockets has already decoded the address and resolved each "..". */
static int answer(struct lws *client, const char *address) {
    const char *folder = lws_context_user(lws_get_context(client));
    gboolean wants_index = g_str_has_suffix(address, "/");
    g_autofree char *path = g_strconcat(folder, address, wants_index ? "index.html" : "", NULL);
    gboolean is_read = lws_hdr_total_length(client, WSI_TOKEN_GET_URI) ||
                       lws_hdr_total_length(client, WSI_TOKEN_HEAD_URI);
    gboolean is_open =
        g_utf8_validate(address, -1, NULL) && !g_regex_match_simple(WITHHELD, address, 0, 0);
    if (is_read && is_open && g_file_test(path, G_FILE_TEST_IS_DIR))
        return redirect_into(client, address);
    if (!is_read || !is_open || !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        lws_return_http_status(
            client, is_read ? HTTP_STATUS_NOT_FOUND : HTTP_STATUS_METHOD_NOT_ALLOWED, NULL);
        return -1;
    }
    int sent = lws_serve_http_file(client, path, type_of(path), NULL, 0);
    return sent < 0 || (sent > 0 && lws_http_transaction_completed(client)) ? -1 : 0;
}

static int on_client(struct lws *client, enum lws_callback_reasons reason, void *user, void *in,
                     size_t length) {
    return reason == LWS_CALLBACK_HTTP ? answer(client, in)
                                       : lws_callback_http_dummy(client, reason, user, in, length);
}

static G_NORETURN void serve(const char *folder, int port, int report) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setpgid(0, 0);
    dup2(report, STDOUT_FILENO);
    closefrom(STDERR_FILENO + 1);
    lws_set_log_level(0, NULL);
    static const struct lws_protocols protocols[] = {{.name = "http", .callback = on_client}, {0}};
    struct lws_context_creation_info info = {
        .port = port,
        .iface = "127.0.0.1",
        .protocols = protocols,
        .gid = -1,
        .uid = -1,
        .user = (void *)folder,
        .options = LWS_SERVER_OPTION_DISABLE_IPV6 | LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND,
        .fd_limit_per_thread = 512,
        .pt_serv_buf_size = 65536,
        .max_http_header_data = 16384,
    };
    struct lws_context *context = lws_create_context(&info);
    struct lws_vhost *host = context ? lws_get_vhost_by_name(context, "default") : NULL;
    port = host ? lws_get_vhost_listen_port(host) : 0;
    if (write(STDOUT_FILENO, &port, sizeof port) == sizeof port && port > 0)
        while (lws_service(context, 0) >= 0)
            continue;
    _exit(1);
}

GPid file_server_start(const char *folder, int *port, GError **error) {
    int ends[2], taken = 0;
    GPid server = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (server == 0)
        serve(folder, *port, ends[1]);
    if (server > 0) {
        close(ends[1]);
        taken = read(ends[0], &taken, sizeof taken) == sizeof taken ? taken : 0;
        close(ends[0]);
    }
    if (taken > 0) {
        *port = taken;
        return server;
    }
    file_server_stop(server);
    rb_fail(
        error, RB_ERROR_UNAVAILABLE,
        "cannot serve %s on port %d; stop what uses it, or leave `base_url` out to take a free one",
        folder, *port);
    return -1;
}

void file_server_stop(GPid server) {
    if (server > 0) {
        kill(server, SIGKILL);
        waitpid(server, NULL, 0);
    }
}
