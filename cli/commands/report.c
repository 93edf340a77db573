#include "cli/command.h"

#include "lib/base/text.h"
#include "report/html.h"

static gboolean no_open;

static char *find_newest(Options *options, GError **error) {
    g_autoptr(Settings) settings = settings_load(options->environment, NULL, error);
    if (!settings)
        return NULL;
    g_autofree char *runs = g_build_filename(settings->root, "runs", NULL);
    g_autoptr(GDir) entries = g_dir_open(runs, 0, NULL);
    g_autofree char *newest = NULL;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *result = g_build_filename(runs, name, "result.json", NULL);
        if (g_ascii_isdigit(*name) && g_strcmp0(result, newest) > 0 &&
            g_file_test(result, G_FILE_TEST_EXISTS)) {
            g_free(newest);
            newest = g_steal_pointer(&result);
        }
    }
    if (!newest)
        rb_fail(error, RB_ERROR_INPUT, "there is no run in %s yet; `roadbook run` makes one", runs);
    return g_steal_pointer(&newest);
}

static void open_in_browser(const char *address) {
    const char *chosen = g_getenv("BROWSER");
    if (text_is_empty(chosen) && !g_getenv("DISPLAY") && !g_getenv("WAYLAND_DISPLAY"))
        return;
    const char *command[] = {text_is_empty(chosen) ? "xdg-open" : chosen, address, NULL};
    g_autoptr(GError) error = NULL;
    if (!g_spawn_async(NULL, (char **)command, NULL,
                       G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL |
                           G_SPAWN_STDERR_TO_DEV_NULL,
                       NULL, NULL, NULL, &error))
        terminal_print(stderr, INK_FAINT, "It was not opened: %s\n", error->message);
}

static int run(char **arguments, Options *options, GError **error) {
    g_autofree char *given = arguments[0] ? g_strdup(arguments[0]) : find_newest(options, error);
    if (!given)
        return OUTCOME_BLOCK;
    g_autofree char *folder =
        g_file_test(given, G_FILE_TEST_IS_REGULAR) ? g_path_get_dirname(given) : g_strdup(given);
    g_autofree char *path = g_build_filename(folder, "report.html", NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autoptr(cJSON) result = run_result_load(given, error);
        if (!result || !html_write(result, folder, error))
            return OUTCOME_BLOCK;
    }
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *address = g_filename_to_uri(absolute, NULL, error);
    if (!address)
        return OUTCOME_BLOCK;
    terminal_print(stdout, INK_PLAIN, "%s\n", absolute);
    if (!no_open)
        open_in_browser(address);
    return 0;
}

static const GOptionEntry flags[] = {
    {"no-open", 0, 0, G_OPTION_ARG_NONE, &no_open, "Only print its path"},
    {0},
};

const Command report_command = {
    "report",
    "[FOLDER]",
    "Open the report of the last run, or of a run folder",
    "  roadbook report\n  roadbook report merged --no-open",
    0,
    1,
    FALSE,
    flags,
    run,
};
