#include "cli/stepper.h"

#include "lib/base/text.h"
#include "report/terminal.h"

#include <poll.h>
#include <signal.h>
#include <unistd.h>

static void prompt(const char *action) {
    terminal_print(stderr, INK_BOLD, "    next: %s\n", action);
    terminal_print(stderr, INK_FAINT, "    Enter does it, c goes on without pauses, q quits");
    terminal_print(stderr, INK_BOLD, "\n> ");
    (void)fflush(stderr);
}

/* A terminal gives one line at a time. Returns whether the pause is over. */
static gboolean hear(Stepper *stepper, const char *action) {
    if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) <= 0)
        return FALSE;
    char line[4096] = "";
    gboolean has_ended = read(STDIN_FILENO, line, sizeof line - 1) <= 0;
    g_autofree char *word = g_ascii_strdown(g_strstrip(line), -1);
    stepper->has_quit = has_ended || g_strv_contains((const char *[]){"q", "quit", NULL}, word);
    stepper->goes_on = g_strv_contains((const char *[]){"c", "continue", NULL}, word);
    if (stepper->has_quit || stepper->goes_on || !*word)
        return TRUE;
    prompt(action);
    return FALSE;
}

static cJSON *observe(gpointer data, const cJSON *message) {
    Stepper *stepper = data;
    const char *type = json_text(message, "type");
    /* The runner has told all that it saw. No retry and no other scenario is to follow. */
    if (stepper->has_quit && g_str_equal(type, "hand_over"))
        (void)raise(SIGINT);
    if (!g_str_equal(type, "pause"))
        return stepper->next(stepper->next_data, message);
    gboolean is_over = stepper->goes_on || stepper->has_quit;
    if (!is_over && json_flag(message, "is_first"))
        prompt(json_text(message, "action"));
    is_over = is_over || hear(stepper, json_text(message, "action"));
    return json_object_new("bbb", "wait", !is_over, "go_on", stepper->goes_on, "quit",
                           stepper->has_quit);
}

gboolean stepper_attend(Stepper *stepper, Launch *launch, GError **error) {
    if (!isatty(STDIN_FILENO) || !isatty(STDERR_FILENO))
        return rb_fail(error, RB_ERROR_INPUT,
                       "--step waits for Enter before each action, and there is no terminal; "
                       "`screenshots: always` in roadbook.yaml pictures each action instead");
    if (!launch->settings->cdp_url && text_is_empty(g_getenv("DISPLAY")) &&
        text_is_empty(g_getenv("WAYLAND_DISPLAY")))
        return rb_fail(error, RB_ERROR_INPUT,
                       "--step shows the browser's window, and there is no display ($DISPLAY and "
                       "$WAYLAND_DISPLAY are not set); `screenshots: always` in roadbook.yaml "
                       "pictures each action instead");
    stepper->next = launch->observer ? launch->observer : terminal_follow;
    stepper->next_data = launch->observer_data;
    launch->observer = observe;
    launch->observer_data = stepper;
    if (!launch->extra_order)
        launch->extra_order = cJSON_CreateObject();
    json_set(launch->extra_order, "stepped", cJSON_CreateTrue());
    return TRUE;
}
