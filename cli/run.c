#include "cli/command.h"

#include "launcher/trial.h"

static gboolean json;

static int run(char **arguments, Options *options, GError **error) {
    g_autoptr(Launch) launch = launch_new(options, error);
    const Scenario *scenario =
        launch ? catalog_find(launch->catalog, arguments[0] ? arguments[0] : "flow", error) : NULL;
    const char *folder = scenario ? launch_get_run_folder(launch, error) : NULL;
    if (!folder)
        return OUTCOME_BLOCK;
    launch->observer = terminal_follow;
    g_autoptr(cJSON) result = trial_run(launch, scenario, scenario->name, folder, NULL);
    terminal_show_checks(stdout, result);
    terminal_show_verdict(stdout, result, folder);
    return result_get_verdict(result);
}

const Command run_command = {
    "run",
    "[SCENARIO…]",
    "Replay scenarios and judge them",
    "  roadbook run todo-persistence",
    0,
    -1,
    TRUE,
    (const GOptionEntry[]){{"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print the result as JSON"},
                           {0}},
    run};
