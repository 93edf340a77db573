#include "launcher/host/chromium.h"

#include "launcher/host/browser_search.h"
#include "launcher/host/process.h"
#include "launcher/host/remote_browser.h"
#include "lib/base/error.h"
#include "lib/base/proxy.h"

#include <sys/statvfs.h>
#include <unistd.h>

#define PORT_POLL_MS 2
#define ROOMY_SHARED_MEMORY (2ULL << 30)
/* Chromium now and then crashes as it starts, when nothing has been done in it yet. */
#define STARTS_OF_EACH 2
/* Chromium binds a socket in TMPDIR. Its path may have 107 bytes, and up to 46 are Chromium's. */
#define LONGEST_TMPDIR 60

struct Chromium {
    const Settings *settings;
    gboolean headed;
    const Isolation *isolation;
    Workspace *workspace;
    GStrv paths;   /* the browsers to try; NULL for a remote one */
    guint current; /* of `paths` */
    guint starts;  /* of that one */
    GString *complaints;
    Process *process;
    char *folder, *uploads, *url;
    const char *unconfined;
    int log;
};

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

static GStrv add_proxy(GStrv environment, const char *variable) {
    const char *proxy = proxy_for(variable);
    if (!proxy)
        return environment;
    /* Chromium does not know curl's socks5h, but its socks5 leaves names to the proxy too. */
    g_autoptr(GString) address = g_string_new(proxy);
    g_string_replace(address, "socks5h://", "socks5://", 1);
    g_autofree char *direct = proxy_list_exceptions();
    environment = g_environ_setenv(environment, "no_proxy", direct, TRUE);
    return g_environ_setenv(environment, variable, address->str, TRUE);
}

/* `folder` is also the browser's working directory. */
static GStrv make_environment(const char *folder, gboolean headed) {
    static const char *const passed[] = {
        "PATH", "DISPLAY", "XAUTHORITY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", NULL};
    GStrv environment = g_environ_setenv(NULL, "HOME", folder, TRUE);
    environment = g_environ_setenv(
        environment, "TMPDIR", strlen(folder) > LONGEST_TMPDIR ? "/proc/self/cwd" : folder, TRUE);
    environment = add_proxy(add_proxy(environment, "http_proxy"), "https_proxy");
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

static gboolean launch(Chromium *chromium, const char *path, GError **error) {
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *home = g_path_get_dirname(real ? real : path);
    g_autofree char *resources = g_build_filename(home, "icudtl.dat", NULL);
    /* The folder of a mere start script may hold anything. */
    const char *own[] = {g_file_test(resources, G_FILE_TEST_EXISTS) ? home : path,
                         g_getenv("XAUTHORITY"), NULL};
    int ruleset = chromium->unconfined ? -1
                                       : sandbox_prepare(chromium->isolation, SANDBOX_BROWSER,
                                                         chromium->folder, own, error);
    if (!chromium->unconfined && ruleset < 0)
        return FALSE;
    g_autofree char *profile = g_build_filename(chromium->folder, "profile", NULL);
    g_mkdir_with_parents(profile, 0700);
    g_auto(GStrv) command =
        make_command(path, chromium->settings, chromium->headed, chromium->folder);
    g_auto(GStrv) environment = make_environment(chromium->folder, chromium->headed);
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

static void stop(Chromium *chromium) {
    g_clear_pointer(&chromium->process, process_free);
    if (chromium->folder)
        folder_remove(chromium->folder);
    g_clear_pointer(&chromium->folder, g_free);
    g_clear_pointer(&chromium->uploads, g_free);
}

static gboolean start_current(Chromium *chromium, GError **error) {
    const char *path = chromium_get_path(chromium);
    gboolean snap = path && browser_is_snap(path);
    chromium->unconfined = !path                           ? "it is remote"
                           : snap                          ? "it is a snap"
                           : !chromium->isolation->enabled ? "--no-isolation"
                                                           : NULL;
    chromium->folder =
        snap ? make_snap_folder() : workspace_make_folder(chromium->workspace, "b", error);
    if (!chromium->folder)
        return FALSE;
    chromium->uploads = g_build_filename(chromium->folder, "uploads", NULL);
    chromium->starts++;
    return !path || launch(chromium, path, error);
}

Chromium *chromium_start(const Settings *settings, gboolean headed, const Isolation *isolation,
                         Workspace *workspace, GError **error) {
    GStrv paths = settings->cdp_url ? NULL : browser_search(settings, headed, error);
    if (!paths && !settings->cdp_url)
        return NULL;
    g_autoptr(Chromium) chromium = g_new0(Chromium, 1);
    *chromium = (Chromium){settings,
                           headed,
                           isolation,
                           workspace,
                           paths,
                           .complaints = g_string_new(NULL),
                           .log = log_open(workspace_get_path(workspace))};
    return start_current(chromium, error) ? g_steal_pointer(&chromium) : NULL;
}

/* NULL if the process ends first, or the time runs out, or a signal comes. */
static char *await_port(Chromium *chromium, Deadline deadline) {
    g_autofree char *path =
        g_build_filename(chromium->folder, "profile", "DevToolsActivePort", NULL);
    do {
        g_autofree char *text = NULL;
        g_auto(GStrv) lines =
            g_file_get_contents(path, &text, NULL, NULL) ? g_strsplit(text, "\n", 3) : NULL;
        if (lines && lines[0] && lines[1] && *lines[1])
            return g_strdup_printf("ws://127.0.0.1:%s%s", lines[0], lines[1]);
    } while (!process_wait(chromium->process, deadline_in_ms(PORT_POLL_MS)) &&
             !deadline_passed(deadline) && interrupt_check(NULL));
    return NULL;
}

/* After a start that failed: the same browser once more, or the next. */
static gboolean start_another(Chromium *chromium, GError **error) {
    gboolean hung = !process_wait(chromium->process, deadline_in_ms(0));
    stop(chromium);
    g_autofree char *tail = log_tail(chromium->log);
    close(chromium->log);
    chromium->log = log_open(workspace_get_path(chromium->workspace));
    if (!hung && chromium->starts < STARTS_OF_EACH)
        return start_current(chromium, error);
    g_string_append_printf(chromium->complaints, "\n  %s %s%s", chromium_get_path(chromium),
                           hung ? "opened no port in time" : "ended", tail);
    chromium->starts = 0;
    if (chromium->paths[++chromium->current])
        return start_current(chromium, error);
    g_autofree char *cure = browser_suggest_cure(chromium->complaints->str);
    return rb_fail(error, RB_ERROR_UNAVAILABLE, "the browser did not start; %s%s", cure,
                   chromium->complaints->str);
}

const char *chromium_await_url(Chromium *chromium, Deadline deadline, GError **error) {
    const char *remote = chromium->settings->cdp_url;
    if (remote && !chromium->url)
        chromium->url = g_str_has_prefix(remote, "http")
                            ? remote_browser_find_socket(remote, deadline, error)
                            : g_strdup(remote);
    while (!remote && !chromium->url) {
        /* One that hangs leaves time for the others. */
        gboolean is_last = !chromium->paths[chromium->current + 1];
        chromium->url = await_port(
            chromium, is_last ? deadline : deadline_in_ms(deadline_left_ms(deadline) / 2));
        if (!chromium->url && !(interrupt_check(error) && start_another(chromium, error)))
            break;
    }
    return chromium->url;
}

const char *chromium_get_path(const Chromium *chromium) {
    return chromium->paths ? chromium->paths[chromium->current] : NULL;
}

const char *chromium_get_upload_folder(const Chromium *chromium) {
    return chromium->uploads;
}

char *chromium_name_download_folder(const Chromium *chromium) {
    return chromium->process ? g_build_filename(chromium->folder, "downloads", NULL) : NULL;
}

const char *chromium_get_unconfined_reason(const Chromium *chromium) {
    return chromium->unconfined;
}

void chromium_free(Chromium *chromium) {
    stop(chromium);
    close(chromium->log);
    g_strfreev(chromium->paths);
    g_string_free(chromium->complaints, TRUE);
    g_free(chromium->url);
    g_free(chromium);
}
