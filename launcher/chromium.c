#include "launcher/chromium.h"

#include "launcher/http.h"
#include "launcher/process.h"
#include "protocol/base/error.h"
#include "protocol/base/json.h"

#include <sys/statvfs.h>
#include <unistd.h>

#define PORT_POLL_MS 2
#define ROOMY_SHARED_MEMORY (2ULL << 30)

struct Chromium {
    Process *process;
    char *folder, *uploads, *url;
    const char *unconfined;
    int log;
};

static const char *const windowless[] = {"chromium-headless-shell", "chrome-headless-shell", NULL};
static const char *const windowed[] = {"chromium",
                                       "google-chrome-stable",
                                       "google-chrome",
                                       "chromium-browser",
                                       "chrome",
                                       "microsoft-edge",
                                       NULL};
static const char *const flags[] = {
    "--remote-debugging-port=0",
    "--no-first-run",
    "--no-default-browser-check",
    "--no-startup-window",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-default-apps",
    "--disable-extensions",
    "--disable-breakpad",
    "--disable-crash-reporter",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-back-forward-cache",
    "--disable-popup-blocking",
    "--disable-hang-monitor",
    "--disable-ipc-flooding-protection",
    "--disable-search-engine-choice-screen",
    "--disable-field-trial-config",
    "--disable-smooth-scrolling",
    "--password-store=basic",
    "--force-color-profile=srgb",
    "--mute-audio",
    "--enable-automation",
    ("--disable-features=Translate,OptimizationHints,MediaRouter,AutofillServerCommunication,"
     "PaintHolding,HttpsUpgrades,RenderDocument"),
    NULL,
};
static const char *const headless_flags[] = {
    "--headless",
    "--hide-scrollbars",
    "--disable-gpu",
    /* Each process that the browser need not start saves about 50 ms. Contexts still get their own.
     */
    "--in-process-gpu",
    "--no-unsandboxed-zygote",
    "--enable-features=NetworkServiceInProcess2",
    "--renderer-process-limit=1",
    /* The default profile is never used, and writing and removing it takes 100 ms. */
    "--incognito",
    "--disable-gpu-shader-disk-cache",
    /* With no screen the browser would tell pages that nothing can hover. */
    ("--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,"
     "availablePointerTypes=4"),
    NULL,
};

static char *find_among(const char *const *names) {
    char *path = NULL;
    for (; *names && !path; names++)
        path = g_find_program_in_path(*names);
    return path;
}

char *chromium_find(const Settings *settings, gboolean headed, GError **error) {
    const char *chosen =
        settings->browser_path ? settings->browser_path : g_getenv("ROADBOOK_BROWSER");
    char *path = chosen ? g_find_program_in_path(chosen) : headed ? NULL : find_among(windowless);
    path = path || chosen ? path : find_among(windowed);
    if (!path && settings->browser_fault)
        g_propagate_error(error, g_error_copy(settings->browser_fault));
    else if (!path && chosen)
        rb_fail(error, RB_ERROR_UNAVAILABLE, "there is no browser %s; correct $ROADBOOK_BROWSER",
                chosen);
    else if (!path)
        rb_fail(error, RB_ERROR_UNAVAILABLE,
                "no browser was found; install chromium (`sudo apt install chromium`), or set "
                "`browser: {path: …}` in roadbook.yaml");
    return path;
}

static gboolean is_snap(const char *path) {
    g_autofree char *real = realpath(path, NULL);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    gsize length = file ? g_mapped_file_get_length(file) : 0;
    return g_str_has_prefix(path, "/snap/") || (real && g_str_has_suffix(real, "/snap")) ||
           (length > 0 && length < 16384 &&
            memmem(g_mapped_file_get_contents(file), length, "/snap/bin/", 10));
}

/* Every frame passes through shared memory, which is slower as files under /tmp. But a container's
 * /dev/shm may hold only 64 MB, and a tab crashes when it is full. */
static gboolean has_roomy_shared_memory(void) {
    struct statvfs volume;
    return access("/dev/shm", W_OK) == 0 && statvfs("/dev/shm", &volume) == 0 &&
           (guint64)volume.f_bavail * volume.f_frsize >= ROOMY_SHARED_MEMORY;
}

static GStrv make_command(const char *path, const Settings *settings, gboolean headed,
                          const char *folder) {
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_autofree char *profile = g_strdup_printf("--user-data-dir=%s/profile", folder);
    g_strv_builder_add_many(command, path, profile, NULL);
    g_strv_builder_addv(command, (const char **)flags);
    /* A tab that starts at its size is not laid out and painted twice. */
    g_autofree char *size =
        g_strdup_printf("--window-size=%d,%d", settings->viewport_width, settings->viewport_height);
    if (!headed) {
        g_strv_builder_addv(command, (const char **)headless_flags);
        g_strv_builder_add(command, size);
    }
    if (!has_roomy_shared_memory())
        g_strv_builder_add(command, "--disable-dev-shm-usage");
    /* Chromium's own sandbox refuses to run as root. */
    if (geteuid() == 0)
        g_strv_builder_add(command, "--no-sandbox");
    g_strv_builder_addv(command, (const char **)settings->browser_args);
    return g_strv_builder_end(command);
}

static GStrv make_environment(const char *folder, gboolean headed) {
    static const char *const passed[] = {
        "PATH",        "DISPLAY",  "XAUTHORITY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "http_proxy",
        "https_proxy", "no_proxy", NULL};
    GStrv environment = g_environ_setenv(NULL, "HOME", folder, TRUE);
    environment = g_environ_setenv(environment, "TMPDIR", folder, TRUE);
    environment = g_environ_setenv(environment, "LANG", "C.UTF-8", TRUE);
    /* The in-process GPU thread sets this. Adding a variable moves the environment and can crash a
     * thread that is reading it; replacing one does not. */
    if (!headed)
        environment = g_environ_setenv(environment, "VK_ICD_FILENAMES", "none", TRUE);
    for (const char *const *name = passed; *name; name++)
        if (g_getenv(*name))
            environment = g_environ_setenv(environment, *name, g_getenv(*name), TRUE);
    return environment;
}

static gboolean launch(Chromium *chromium, const char *path, const Settings *settings,
                       gboolean headed, const Isolation *isolation, GError **error) {
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *home = g_path_get_dirname(real ? real : path);
    g_autofree char *resources = g_build_filename(home, "icudtl.dat", NULL);
    /* The folder of a mere start script may hold anything. */
    const char *own[] = {g_file_test(resources, G_FILE_TEST_EXISTS) ? home : path,
                         g_getenv("XAUTHORITY"), NULL};
    int ruleset = chromium->unconfined
                      ? -1
                      : sandbox_prepare(isolation, SANDBOX_BROWSER, chromium->folder, own, error);
    if (!chromium->unconfined && ruleset < 0)
        return FALSE;
    g_autofree char *profile = g_build_filename(chromium->folder, "profile", NULL);
    g_mkdir_with_parents(profile, 0700);
    g_auto(GStrv) command = make_command(path, settings, headed, chromium->folder);
    g_auto(GStrv) environment = make_environment(chromium->folder, headed);
    chromium->process = process_start(
        &(ProcessPlan){(const char *const *)command, (const char *const *)environment,
                       chromium->folder, -1, chromium->log, chromium->log, ruleset, TRUE},
        error);
    if (ruleset >= 0)
        close(ruleset);
    return chromium->process != NULL;
}

/* A snap has a /tmp of its own, and may write only below its folder in the user's home. */
static char *make_snap_folder(void) {
    g_autofree char *parent =
        g_build_filename(g_get_home_dir(), "snap", "chromium", "common", NULL);
    g_mkdir_with_parents(parent, 0700);
    char *folder = g_build_filename(parent, "roadbook-XXXXXX", NULL);
    g_mkdtemp(folder);
    return folder;
}

Chromium *chromium_start(const Settings *settings, gboolean headed, const Isolation *isolation,
                         Workspace *workspace, GError **error) {
    g_autofree char *path = settings->cdp_url ? NULL : chromium_find(settings, headed, error);
    if (!path && !settings->cdp_url)
        return NULL;
    gboolean snap = path && is_snap(path);
    g_autoptr(Chromium) chromium = g_new0(Chromium, 1);
    chromium->log = log_open(workspace_get_path(workspace));
    chromium->unconfined = !path                 ? "it is remote"
                           : snap                ? "it is a snap"
                           : !isolation->enabled ? "--no-isolation"
                                                 : NULL;
    chromium->folder = snap ? make_snap_folder() : workspace_make_folder(workspace, "b", error);
    if (!chromium->folder)
        return NULL;
    chromium->uploads = g_build_filename(chromium->folder, "uploads", NULL);
    chromium->url = g_strdup(settings->cdp_url);
    return !path || launch(chromium, path, settings, headed, isolation, error)
               ? g_steal_pointer(&chromium)
               : NULL;
}

static const char *ask_remote(Chromium *chromium, Deadline deadline, GError **error) {
    g_autofree char *address =
        g_uri_resolve_relative(chromium->url, "/json/version", G_URI_FLAGS_ENCODED, error);
    g_autofree char *body = address ? http_get(address, deadline, NULL, error) : NULL;
    g_autoptr(cJSON) version = body ? json_parse(body, strlen(body), NULL) : NULL;
    const char *url = json_string(version, "webSocketDebuggerUrl");
    if (body && !url)
        rb_fail(error, RB_ERROR_UNAVAILABLE, "it is no browser's debugging port");
    if (!url) {
        g_prefix_error(error, "`cdp_url` %s: ", chromium->url);
        return NULL;
    }
    g_free(chromium->url);
    return chromium->url = g_strdup(url);
}

const char *chromium_await_url(Chromium *chromium, Deadline deadline, GError **error) {
    if (chromium->url && g_str_has_prefix(chromium->url, "http"))
        return ask_remote(chromium, deadline, error);
    g_autofree char *path =
        g_build_filename(chromium->folder, "profile", "DevToolsActivePort", NULL);
    while (!chromium->url && interrupt_check(error)) {
        g_autofree char *text = NULL;
        g_auto(GStrv) lines =
            g_file_get_contents(path, &text, NULL, NULL) ? g_strsplit(text, "\n", 3) : NULL;
        if (lines && lines[0] && lines[1] && *lines[1]) {
            chromium->url = g_strdup_printf("ws://127.0.0.1:%s%s", lines[0], lines[1]);
        } else if (process_wait(chromium->process, deadline_in_ms(PORT_POLL_MS)) ||
                   deadline_passed(deadline)) {
            g_autofree char *tail = log_tail(chromium->log);
            rb_fail(error, RB_ERROR_UNAVAILABLE,
                    "the browser did not start; `roadbook doctor` may tell why%s%s",
                    strstr(tail, "sandbox")
                        ? " (where user namespaces are off, put --no-sandbox in `browser.args`)"
                        : "",
                    tail);
            break;
        }
    }
    return chromium->url;
}

const char *chromium_get_upload_folder(const Chromium *chromium) {
    return chromium->uploads;
}

const char *chromium_get_unconfined_reason(const Chromium *chromium) {
    return chromium->unconfined;
}

void chromium_free(Chromium *chromium) {
    g_clear_pointer(&chromium->process, process_free);
    if (chromium->folder)
        folder_remove(chromium->folder);
    close(chromium->log);
    g_free(chromium->folder);
    g_free(chromium->uploads);
    g_free(chromium->url);
    g_free(chromium);
}
