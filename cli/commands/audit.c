#include "cli/command.h"

#include "audit/merge.h"
#include "launcher/audit/audit.h"

static AuditFlags chosen;
static char *fail_on;
static gboolean json;

static void show_issue(const cJSON *issue) {
    const cJSON *cause = json_get(issue, "root_cause");
    int others = cJSON_GetArraySize(json_get(issue, "occurrences")) - 1;
    g_autofree char *worst = setting_describe(setting_from_json(issue_get_worst(issue)));
    g_autofree char *more = others > 0 ? g_strdup_printf(" and %d more", others) : g_strdup("");
    terminal_print(stdout, issue_get_severity(issue) == SEVERITY_MINOR ? INK_BOLD : INK_FAIL, "%s",
                   json_text(issue, "severity"));
    terminal_print(stdout, INK_PLAIN, " %s  %s\n", json_text(issue, "category"),
                   json_text(issue, "summary"));
    terminal_print(stdout, INK_FAINT, "  %s  %s  %s%s\n", json_text(issue, "id"),
                   json_text(issue, "screen"), worst, more);
    g_autofree char *declaration = cJSON_IsObject(cause) ? issue_describe_cause(cause) : NULL;
    if (declaration)
        terminal_print(stdout, INK_FAINT, "  probable cause: %s\n", declaration);
}

static void show(const cJSON *result) {
    const cJSON *summary = json_get(result, "summary"), *issue = NULL;
    cJSON_ArrayForEach (issue, json_get(result, "issues"))
        show_issue(issue);
    terminal_print(stdout, INK_BOLD, "%.0f critical, %.0f major, %.0f minor, %d accepted",
                   json_number(summary, "critical"), json_number(summary, "major"),
                   json_number(summary, "minor"), cJSON_GetArraySize(json_get(result, "accepted")));
    terminal_print(stdout, INK_PLAIN, " in %.0f screenshots\nReport: %s\n",
                   json_number(summary, "screenshots"), json_text(result, "report"));
}

static int run(char **arguments, Options *options, GError **error) {
    int threshold = fail_on ? audit_name_index(severity_names, fail_on) : SEVERITY_MINOR;
    if (threshold < 0) {
        rb_fail(error, RB_ERROR_INPUT, "--fail-on takes minor, major or critical");
        return OUTCOME_BLOCK;
    }
    g_autoptr(Launch) launch = launch_new(options, error);
    g_autoptr(AuditPlan) plan = launch ? audit_plan_new(launch, arguments, &chosen, error) : NULL;
    g_autoptr(cJSON) result = plan ? audit_run(launch, plan, error) : NULL;
    if (!result)
        return OUTCOME_BLOCK;
    const cJSON *errors = json_get(result, "errors"), *failure = NULL;
    cJSON_ArrayForEach (failure, errors)
        terminal_print(stderr, INK_PLAIN, "Not audited in full: %s\n", failure->valuestring);
    if (json)
        print_json(result);
    else
        show(result);
    if (merge_count_from(result, (Severity)threshold) > 0)
        return OUTCOME_FAIL;
    return errors->child ? OUTCOME_BLOCK : OUTCOME_PASS;
}

static const GOptionEntry flags[] = {
    {"scenario", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &chosen.scenarios,
     "Audit each state that this scenario's playbook passes through", "NAME"},
    {"sizes", 0, 0, G_OPTION_ARG_FILENAME, &chosen.sizes, "Screen sizes (320x640,360x800,412x915)",
     "WxH,…"},
    {"font-scales", 0, 0, G_OPTION_ARG_FILENAME, &chosen.font_scales, "Text sizes (1.0,1.3,1.5)",
     "F,…"},
    {"fail-on", 0, 0, G_OPTION_ARG_FILENAME, &fail_on,
     "The least severity that gives exit code 1: minor (the default), major or critical",
     "SEVERITY"},
    {"jobs", 0, 0, G_OPTION_ARG_INT, &chosen.jobs, "How many browsers work at once", "N"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print the result as JSON"},
    {0},
};

const Command audit_command = {
    "audit",
    "[URL|MODULE…]",
    "Find layout faults across screen sizes and font scales",
    "  roadbook audit / /orders\n  roadbook audit --scenario checkout --sizes 320x640 --fail-on "
    "major",
    0,
    -1,
    TRUE,
    flags,
    run,
};
