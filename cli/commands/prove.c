#include "cli/command.h"

#include "launcher/trial/trial.h"

/* Lists the checks that held, and returns whether all did. */
static gboolean show_already_held(const cJSON *judged) {
    guint held = 0, total = 0;
    const cJSON *step = NULL, *check = NULL;
    cJSON_ArrayForEach (step, judged) {
        cJSON_ArrayForEach (check, json_get(step, "checks")) {
            total++;
            if (!g_str_equal(json_text(check, "result"), "pass"))
                continue;
            held++;
            terminal_print(stdout, INK_BLOCK, "  already held before the flow: ");
            terminal_print(stdout, INK_PLAIN, "%s\n", json_text(check, "fact"));
        }
    }
    terminal_print(stdout, INK_PLAIN, "  %u of %u checks held before the flow\n", held, total);
    return held == total;
}

static gboolean judge_twice(Trial *trial, cJSON **before, GError **error) {
    if (!trial_load(trial, TRUE, NULL, error) || !trial_set_up(trial, TRUE, error) ||
        !trial_drive(trial, NULL, error) || !trial_judge(trial, TRUE, error))
        return FALSE;
    *before = cJSON_Duplicate(json_get(trial->result, "judged"), TRUE);
    json_set(trial->result, "judged", cJSON_CreateArray());
    return trial_drive(trial, json_object_new("b", "plays", TRUE), error) &&
           trial_judge(trial, FALSE, error);
}

static int run(char **arguments, Options *options, GError **error) {
    /* A PASS that proves nothing must teach nothing. */
    options->frozen = TRUE;
    g_autoptr(Launch) launch = launch_new(options, error);
    Trial *trial = launch ? trial_new_alone(launch, arguments[0], error) : NULL;
    if (!trial)
        return OUTCOME_BLOCK;
    launch->observer = terminal_follow;
    g_autoptr(GError) failure = NULL;
    g_autoptr(cJSON) before = NULL;
    judge_twice(trial, &before, &failure);
    g_autoptr(cJSON) result = trial_finish(trial, failure);
    terminal_show_checks(stdout, result);
    if (before && show_already_held(before) && !failure)
        result_set_verdict(
            result, OUTCOME_BLOCK,
            "every check held before the flow ran, so yesterday's data can pass it; check "
            "something that the flow changes, such as a value with {unique}");
    terminal_show_verdict(stdout, result, launch->run_folder);
    return result_get_verdict(result);
}

const Command prove_command = {
    "prove",
    "SCENARIO",
    "Show which checks already hold before the flow runs",
    "  roadbook prove add-note",
    1,
    1,
    TRUE,
    NULL,
    run,
};
