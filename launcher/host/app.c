#include "launcher/host/app.h"

#include "launcher/host/file_server.h"
#include "launcher/host/process.h"
#include "lib/base/error.h"
#include "lib/base/http.h"
#include "lib/base/secrets.h"

#include <unistd.h>

#define READY_POLL_MS 50
#define STOP_GRACE_MS 3000

struct App {
    char *base_url;
    GPid server;
    Process *process;
    int log;
};

static gboolean serve(App *app, const Settings *settings, GError **error) {
    if (!g_file_test(settings->serve, G_FILE_TEST_IS_DIR))
        return rb_fail(error, RB_ERROR_INPUT,
                       "`serve` in roadbook.yaml names %s, which is not a folder", settings->serve);
    const char *given = settings->base_url ? settings->base_url : "/";
    g_autoptr(GUri) uri = g_uri_parse(given, G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED, NULL);
    int port = uri ? MAX(g_uri_get_port(uri), 0) : 0;
    app->server = file_server_start(settings->serve, &port, error);
    if (app->server < 0)
        return FALSE;
    const char *rest = uri ? strpbrk(strstr(given, "//") + 2, "/?#") : given;
    app->base_url = g_strdup_printf("http://%s:%d%s%s", uri ? g_uri_get_host(uri) : "127.0.0.1",
                                    port, rest && *rest == '/' ? "" : "/", rest ? rest : "");
    return TRUE;
}

/* A proxy in front of an app that is still starting answers 502 to 504. */
static gboolean answers(const App *app, Deadline deadline, GError **error) {
    long status = http_probe(app->base_url, deadline, error);
    return status && (status < 502 || status > 504 ||
                      rb_fail(error, RB_ERROR_UNAVAILABLE, "HTTP %ld", status));
}

static gboolean start(App *app, const Settings *settings, GError **error) {
    app->process =
        process_start(&(ProcessPlan){(const char *[]){"sh", "-c", settings->start, NULL}, NULL,
                                     settings->root, -1, app->log, app->log, -1, TRUE},
                      error);
    Deadline deadline = deadline_in_ms(settings->start_timeout_ms);
    while (app->process && interrupt_check(error)) {
        if (answers(app, deadline_earlier(deadline, deadline_in_ms(settings->timeout_ms)), NULL))
            return TRUE;
        /* A command that ends well may have left the app running behind it. */
        gboolean failed =
            process_wait(app->process, deadline_in_ms(0)) && process_get_status(app->process) != 0;
        if (failed || deadline_passed(deadline)) {
            g_autofree char *tail = log_tail(app->log);
            g_autofree char *command = secrets_mask(settings->start);
            return rb_fail(
                error, RB_ERROR_UNAVAILABLE,
                "the app is down: `%s` %s %s answered; check `start`%s in roadbook.yaml%s", command,
                failed ? "failed before" : "ran out of time before", app->base_url,
                failed ? "" : ", `base_url` and `start_timeout`", tail);
        }
        g_usleep(READY_POLL_MS * 1000L);
    }
    return FALSE;
}

App *app_start(const Settings *settings, Workspace *workspace, GError **error) {
    g_autoptr(App) app = g_new0(App, 1);
    app->log = log_open(workspace_get_path(workspace));
    if (settings->serve)
        return serve(app, settings, error) ? g_steal_pointer(&app) : NULL;
    if (!settings->base_url || !g_str_has_prefix(settings->base_url, "http")) {
        rb_fail(error, RB_ERROR_INPUT,
                "the app's address is not known; pass --base-url, set `base_url` or `serve` in "
                "roadbook.yaml, or run `roadbook init URL`");
        return NULL;
    }
    app->base_url = g_uri_resolve_relative(NULL, settings->base_url,
                                           G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED, error);
    /* With nothing to start, the browser's first load tells whether the app is up. */
    if (app->base_url &&
        (!settings->start || answers(app, deadline_in_ms(settings->timeout_ms), NULL) ||
         start(app, settings, error)))
        return g_steal_pointer(&app);
    return NULL;
}

const char *app_get_base_url(const App *app) {
    return app->base_url;
}

void app_free(App *app) {
    file_server_stop(app->server);
    if (app->process) {
        process_stop(app->process, STOP_GRACE_MS);
        process_free(app->process);
    }
    close(app->log);
    g_free(app->base_url);
    g_free(app);
}
