#include "launcher/trial/local_copy.h"

#include "report/result.h"

#define CURE                                                                                       \
    "if the browser's copy is meant to count, set `judge_inherits: all` in roadbook.yaml, and if " \
    "not, `judge_inherits: cookies`"

static const cJSON *find_unpassed(const cJSON *step) {
    const cJSON *check = NULL;
    /* The page that the flow left cannot be read a second time. */
    cJSON_ArrayForEach (check, json_get(step, "checks"))
        if (result_of_check(check) != OUTCOME_PASS && json_flag(step, "reloaded"))
            return check;
    return NULL;
}

static void block_take(Trial *trial, char *taken) {
    g_autofree char *reason = taken;
    result_set_verdict(trial->result, OUTCOME_BLOCK, reason);
}

static void leave_untested(Trial *trial, const char *note) {
    const char *failed = json_string(trial->flow_effects, "failed_write");
    if (failed)
        block_take(trial, g_strdup_printf("%s, and the checks may hold only on a copy in the "
                                          "browser's storage; " CURE,
                                          failed));
    else
        trial_note(trial, "%s", note);
}

static gboolean look_again(Trial *trial, GError **error) {
    g_autoptr(cJSON) second = trial_judge_aside(trial, error);
    if (!second || result_get_verdict(second) == OUTCOME_PASS)
        return second != NULL;
    const cJSON *step = NULL, *check = NULL;
    int unpassed_steps = 0;
    cJSON_ArrayForEach (step, json_get(second, "judged")) {
        unpassed_steps += find_unpassed(step) != NULL;
        check = check ? check : find_unpassed(step);
    }
    if (!check && trial->cast->stays && cJSON_GetArraySize(json_get(second, "judged")) > 0)
        return TRUE;
    if (check && unpassed_steps == (int)json_number(second, "sign_in_pages"))
        leave_untested(trial, "without the flow's browser storage the app asks to sign in, so it "
                              "is not known whether the server holds what was checked");
    else
        block_take(trial,
                   g_strdup_printf("the checks hold with the browser storage that the flow "
                                   "left, and not without it (%s); " CURE,
                                   check ? json_text(check, "fact") : json_text(second, "reason")));
    return TRUE;
}

gboolean local_copy_rule_out(Trial *trial, GError **error) {
    JudgeInherits inherits = trial->launch->settings->judge_inherits;
    if (inherits == INHERITS_COOKIES)
        return TRUE;
    if (json_flag(trial->result, "stored") && json_number(trial->result, "writes") == 0)
        trial_note(trial, "the flow changed only browser storage and sent no write; "
                          "`judge_inherits: cookies` shows what a second device would see");
    if (!json_flag(trial->flow_effects, "stored") || !json_flag(trial->flow_effects, "wrote"))
        return TRUE;
    if (inherits == INHERITS_UNSET)
        leave_untested(trial, "the flow sent a write and changed browser storage too, so the judge "
                              "may have seen a local copy; `judge_inherits: auto` tests that");
    return inherits != INHERITS_AUTO || look_again(trial, error);
}
