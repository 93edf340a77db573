#include "launcher/host/launch.h"

#include "launcher/host/contexts.h"
#include "launcher/project/variables.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>

#define BROWSER_START_MS 60000
#define RUN_NAME "^\\d{8}-\\d{6}-\\d{3}(-\\d+)?$"
/* Another run may still be at work in a folder this young. */
#define YOUNGEST_PRUNED_S 3600

static gboolean read_sets(Launch *launch, GError **error) {
    for (char **set = launch->options->sets; set && *set; set++) {
        const char *sign = strchr(*set, '=');
        if (!sign || sign == *set || !g_utf8_validate(*set, -1, NULL))
            return rb_fail(error, RB_ERROR_INPUT, "--set takes KEY=VALUE, as in --set title=Milk");
        g_hash_table_replace(launch->sets, g_strndup(*set, (gsize)(sign - *set)),
                             g_strdup(sign + 1));
    }
    return TRUE;
}

static void add_private(Launch *launch, const char *folder) {
    g_autofree char *real = realpath(folder, NULL);
    if (!real)
        return;
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    if (launch->isolation.private_folders)
        g_strv_builder_addv(all, (const char **)launch->isolation.private_folders);
    g_strv_builder_add(all, real);
    g_strfreev(launch->isolation.private_folders);
    launch->isolation.private_folders = g_strv_builder_end(all);
}

static gboolean make_workspace(Launch *launch, GError **error) {
    launch->workspace = workspace_new(error);
    if (launch->workspace)
        add_private(launch, workspace_get_path(launch->workspace));
    return launch->workspace &&
           file_write(workspace_get_path(launch->workspace), "forbidden", "", error);
}

Launch *launch_new_for_reading(const Options *options, GError **error) {
    g_autoptr(Launch) launch = g_new0(Launch, 1);
    *launch = (Launch){.options = options,
                       .sets = string_table_new(),
                       .isolation.enabled = !options->no_isolation};
    launch->settings = settings_load(options->environment, options->base_url, error);
    if (!launch->settings || !read_sets(launch, error))
        return NULL;
    launch->catalog = catalog_load(launch->settings->root);
    variables_add_secrets(launch->catalog);
    return g_steal_pointer(&launch);
}

Launch *launch_new(const Options *options, GError **error) {
    (void)signal(SIGPIPE, SIG_IGN);
    interrupt_watch();
    g_autoptr(Launch) launch = launch_new_for_reading(options, error);
    if (!launch || !make_workspace(launch, error))
        return NULL;
    g_autofree char *scenarios = g_build_filename(launch->settings->root, "scenarios", NULL);
    add_private(launch, launch->settings->root);
    add_private(launch, scenarios);
    if (options->out && g_mkdir_with_parents(options->out, 0777) == 0)
        add_private(launch, options->out);
    return g_steal_pointer(&launch);
}

gboolean launch_become_worker(Launch *launch, GError **error) {
    return make_workspace(launch, error);
}

void launch_prepare_context(Launch *launch) {
    /* On a screen its window would cover the one at work. */
    if (launch->more_follow && !launch->next_context && !launch->options->headed &&
        !launch->settings->cdp_url)
        launch->next_context = contexts_prepare(launch->cdp);
}

void launch_stop_browser(Launch *launch) {
    g_clear_pointer(&launch->next_context, cJSON_Delete);
    g_clear_pointer(&launch->cdp, cdp_free);
    g_clear_pointer(&launch->chromium, chromium_free);
}

void launch_free(Launch *launch) {
    launch_stop_browser(launch);
    g_clear_pointer(&launch->app, app_free);
    g_clear_pointer(&launch->workspace, workspace_free);
    g_clear_pointer(&launch->catalog, g_ptr_array_unref);
    g_clear_pointer(&launch->settings, settings_free);
    g_hash_table_unref(launch->sets);
    g_strfreev(launch->isolation.private_folders);
    cJSON_Delete(launch->extra_order);
    cJSON_Delete(launch->sign_ins);
    g_free(launch->run_folder);
    g_free(launch);
}

gboolean launch_start_browser(Launch *launch, GError **error) {
    if (!launch->chromium)
        launch->chromium = chromium_start(launch->settings, launch->options->headed,
                                          &launch->isolation, launch->workspace, error);
    return launch->chromium != NULL;
}

gboolean launch_start_app(Launch *launch, GError **error) {
    if (!launch->app)
        launch->app = app_start(launch->settings, launch->workspace, error);
    return launch->app != NULL;
}

static const char *await_browser(Launch *launch, Deadline deadline, GError **error) {
    return launch_start_browser(launch, error)
               ? chromium_await_url(launch->chromium, deadline, error)
               : NULL;
}

Cdp *launch_get_cdp(Launch *launch, GError **error) {
    Deadline deadline = deadline_in_ms(BROWSER_START_MS);
    g_autoptr(cJSON) alive = launch->cdp ? cdp_call(launch->cdp, NULL, "Browser.getVersion", NULL,
                                                    deadline_in_ms(5000), NULL)
                                         : NULL;
    if (alive || !interrupt_check(error))
        return alive ? launch->cdp : NULL;
    if (launch->cdp)
        launch_stop_browser(launch);
    /* Chromium now and then crashes just after it has opened its port. */
    for (int tries_left = 1;; tries_left--) {
        const char *url = await_browser(launch, deadline, error);
        g_autoptr(GError) failure = NULL;
        launch->cdp = url ? cdp_connect(url, deadline, &failure) : NULL;
        if (launch->cdp)
            return launch->cdp;
        launch_stop_browser(launch);
        if (!url)
            return NULL;
        if (!tries_left || deadline_passed(deadline) || !interrupt_check(NULL)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return NULL;
        }
    }
}

static int compare_newest_first(gconstpointer a, gconstpointer b) {
    return strcmp(*(const char *const *)b, *(const char *const *)a);
}

/* Only folders that roadbook named are ever removed. */
static void prune_runs(const char *runs, guint kept) {
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = g_dir_open(runs, 0, NULL);
    g_autoptr(GRegex) is_run = g_regex_new(RUN_NAME, 0, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (g_regex_match(is_run, name, 0, NULL))
            g_ptr_array_add(folders, g_build_filename(runs, name, NULL));
    g_ptr_array_sort(folders, compare_newest_first);
    for (guint i = kept; i < folders->len; i++) {
        g_autofree char *result = g_build_filename(folders->pdata[i], "result.json", NULL);
        struct stat status;
        if (g_file_test(result, G_FILE_TEST_EXISTS) ||
            (stat(folders->pdata[i], &status) == 0 &&
             time(NULL) - status.st_mtime > YOUNGEST_PRUNED_S))
            folder_remove(folders->pdata[i]);
    }
}

static char *make_run_folder(const Settings *settings) {
    g_autofree char *runs = g_build_filename(settings->root, "runs", NULL);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *stamp = g_date_time_format(now, "%Y%m%d-%H%M%S-%f");
    g_autoptr(GString) path = g_string_new(NULL);
    g_string_printf(path, "%s/%.19s", runs, stamp);
    gsize length = path->len;
    if (mkdir(runs, 0777) == 0)
        file_write(runs, ".gitignore", "*\n", NULL);
    else if (errno != EEXIST)
        return NULL;
    for (int twin = 2; mkdir(path->str, 0777) != 0; twin++) {
        if (errno != EEXIST)
            return NULL;
        g_string_append_printf(g_string_truncate(path, length), "-%d", twin);
    }
    prune_runs(runs, settings->keep_runs);
    return path_for_display(path->str);
}

const char *launch_get_run_folder(Launch *launch, GError **error) {
    const char *out = launch->options->out;
    if (!launch->run_folder)
        launch->run_folder = !out ? make_run_folder(launch->settings)
                             : g_mkdir_with_parents(out, 0777) == 0 ? g_strdup(out)
                                                                    : NULL;
    if (!launch->run_folder)
        rb_fail(error, RB_ERROR_FAILED,
                "cannot make the run folder in %s: %s; name another with --out",
                out ? out : "runs/", g_strerror(errno));
    return launch->run_folder;
}
