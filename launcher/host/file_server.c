#include "launcher/host/file_server.h"

#include "lib/base/error.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <microhttpd.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/stat.h>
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

/* Takes the response. */
static enum MHD_Result respond(struct MHD_Connection *client, guint status,
                               struct MHD_Response *response, const char *header,
                               const char *value) {
    MHD_add_response_header(response, header, value);
    MHD_add_response_header(response, "Cache-Control", "no-store");
    enum MHD_Result queued = MHD_queue_response(client, status, response);
    MHD_destroy_response(response);
    return queued;
}

static struct MHD_Response *say(guint status) {
    g_autofree char *text = g_strdup_printf("%u %s", status, MHD_get_reason_phrase_for(status));
    return MHD_create_response_from_buffer(strlen(text), text, MHD_RESPMEM_MUST_COPY);
}

static enum MHD_Result refuse(struct MHD_Connection *client, guint status) {
    return respond(client, status, say(status), "Content-Type", type_of(".txt"));
}

static enum MHD_Result answer(struct MHD_Connection *client, const char *folder,
                              const char *asked) {
    /* Two slashes at the start would survive, and get past WITHHELD. */
    g_autofree char *rooted = g_strconcat("/./", asked, NULL);
    g_autofree char *address = g_canonicalize_filename(rooted, NULL);
    g_autofree char *inner =
        g_build_filename(address, g_str_has_suffix(asked, "/") ? "index.html" : NULL, NULL);
    g_autofree char *path = g_build_filename(folder, inner, NULL);
    if (!g_utf8_validate(inner, -1, NULL) || g_regex_match_simple(WITHHELD, inner, 0, 0))
        return refuse(client, MHD_HTTP_NOT_FOUND);
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_autofree char *escaped = g_uri_escape_string(inner, "/", FALSE);
        g_autofree char *location = g_strconcat(escaped, "/", NULL);
        return respond(client, MHD_HTTP_FOUND, say(MHD_HTTP_FOUND), "Location", location);
    }
    struct stat status;
    int file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? open(path, O_RDONLY) : -1;
    return file < 0 ? refuse(client, MHD_HTTP_NOT_FOUND)
                    : respond(client, MHD_HTTP_OK,
                              MHD_create_response_from_fd64((uint64_t)status.st_size, file),
                              "Content-Type", type_of(path));
}

/* A request that is answered at its first call loses its connection, and one with a body could be
 * reset before the answer is read. */
static enum MHD_Result on_request(void *folder, struct MHD_Connection *client, const char *address,
                                  const char *method, G_GNUC_UNUSED const char *version,
                                  G_GNUC_UNUSED const char *piece, size_t *length, void **state) {
    gboolean has_more = !*state || *length > 0;
    *state = client;
    *length = 0;
    if (has_more)
        return MHD_YES;
    return g_str_equal(method, "GET") || g_str_equal(method, "HEAD")
               ? answer(client, folder, address)
               : refuse(client, MHD_HTTP_METHOD_NOT_ALLOWED);
}

static G_NORETURN void serve(const char *folder, int port, int report) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setpgid(0, 0);
    dup2(report, STDOUT_FILENO);
    closefrom(STDERR_FILENO + 1);
    (void)signal(SIGPIPE, SIG_IGN);
    struct sockaddr_in address = {AF_INET, htons((guint16)port), {htonl(INADDR_LOOPBACK)}};
    struct MHD_Daemon *daemon =
        MHD_start_daemon(MHD_NO_FLAG, (guint16)port, NULL, NULL, on_request, (void *)folder,
                         MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_END);
    port = daemon ? MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port : 0;
    if (write(STDOUT_FILENO, &port, sizeof port) == sizeof port && port > 0)
        while (MHD_run_wait(daemon, -1) == MHD_YES)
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
