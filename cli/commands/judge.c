#include "cli/command.h"

#include "launcher/trial/trial.h"
#include "lib/base/secrets.h"

static char *context_path;
static gboolean json;

/* A saved context holds secrets masked, so the parameters of today stand in for those. */
static void take_values(Trial *trial, const Context *given) {
    g_autoptr(GHashTable) values = context_values_new(given);
    GHashTableIter all;
    gpointer name = NULL, value = NULL;
    g_hash_table_iter_init(&all, values);
    while (g_hash_table_iter_next(&all, &name, &value))
        if (!g_hash_table_contains(trial->launch->sets, name) &&
            !(strstr(value, "{env.") && g_hash_table_contains(trial->context->parameters, name)))
            g_hash_table_replace(trial->context->parameters, g_strdup(name), secrets_unmask(value));
}

static gboolean judge_alone(Trial *trial, GError **error) {
    g_autoptr(Context) given = context_path ? context_load(context_path, error) : NULL;
    if ((context_path && !given) || !trial_load(trial, TRUE, NULL, error))
        return FALSE;
    if (given && !given->finished)
        return rb_fail(error, RB_ERROR_INPUT, "%s is of a flow that did not finish", context_path);
    gboolean signs_in = trial->cast->login || trial->cast->personas->len > 0;
    if (!trial_set_up(trial, FALSE, error) || (signs_in && !trial_drive(trial, NULL, error)))
        return FALSE;
    if (given)
        take_values(trial, given);
    trial->context->finished = TRUE;
    return trial_judge(trial, FALSE, error);
}

static int run(char **arguments, Options *options, GError **error) {
    options->frozen = TRUE;
    g_autoptr(Launch) launch = launch_new(options, error);
    Trial *trial = launch ? trial_new_alone(launch, arguments[0], error) : NULL;
    if (!trial)
        return OUTCOME_BLOCK;
    launch->observer = terminal_follow;
    g_autoptr(GError) failure = NULL;
    judge_alone(trial, &failure);
    g_autoptr(cJSON) result = trial_finish(trial, failure);
    if (json) {
        print_json(result);
    } else {
        terminal_show_checks(stdout, result);
        terminal_show_verdict(stdout, result, launch->run_folder);
    }
    return result_get_verdict(result);
}

static const GOptionEntry flags[] = {
    {"context", 0, 0, G_OPTION_ARG_FILENAME, &context_path,
     "A run's context.yaml, or a file of `name: value` lines", "FILE"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print the result as JSON"},
    {0},
};

const Command judge_command = {
    "judge",
    "SCENARIO",
    "Judge a scenario's expectations without playing its flow",
    "  roadbook judge add-note --set title=Milk\n"
    "  roadbook judge add-note --context runs/20300101-120000-000/context.yaml",
    1,
    1,
    TRUE,
    flags,
    run,
};
