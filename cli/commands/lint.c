#include "cli/command.h"

#include "launcher/project/lint.h"
#include "lib/base/secrets.h"

static gboolean json, strict;
static char *environment;
static char **sets;

static int run(char **arguments, Options *options, GError **error) {
    options->environment = environment;
    options->sets = sets;
    g_autoptr(Launch) launch = launch_new_for_reading(options, error);
    if (!launch)
        return OUTCOME_BLOCK;
    g_autoptr(GPtrArray) chosen = *arguments ? g_ptr_array_new() : NULL;
    for (gboolean exactly = FALSE; *arguments; arguments++)
        if (!catalog_select(launch->catalog, *arguments, chosen, &exactly, error))
            return OUTCOME_BLOCK;
    if (launch->catalog->len == 0)
        return rb_fail(error, RB_ERROR_INPUT,
                       "there is no scenario under scenarios/; `roadbook init URL` writes one");
    g_autoptr(cJSON) findings =
        lint_project(launch->settings, launch->catalog, launch->sets, chosen);
    secrets_mask_messages(findings);
    FILE *stream = json ? stderr : stdout;
    int errors = 0, all = cJSON_GetArraySize(findings);
    const cJSON *finding = NULL;
    cJSON_ArrayForEach (finding, findings) {
        gboolean is_error = g_str_equal(json_text(finding, "severity"), "error");
        errors += is_error;
        terminal_print(stream, is_error ? INK_FAIL : INK_BLOCK,
                       "%s: ", json_text(finding, "severity"));
        terminal_print(stream, INK_PLAIN, "%s\n\n", json_text(finding, "message"));
    }
    guint checked = (chosen ? chosen : launch->catalog)->len;
    terminal_print(stream, INK_PLAIN, "%u scenario%s: %d error%s, %d warning%s\n", checked,
                   checked == 1 ? "" : "s", errors, errors == 1 ? "" : "s", all - errors,
                   all - errors == 1 ? "" : "s");
    if (json)
        print_json(findings);
    return (strict ? all : errors) > 0 ? OUTCOME_BLOCK : 0;
}

static const GOptionEntry flags[] = {
    {"strict", 0, 0, G_OPTION_ARG_NONE, &strict, "Exit with 2 for warnings too"},
    {"env", 0, 0, G_OPTION_ARG_FILENAME, &environment, "An environment of roadbook.yaml", "NAME"},
    {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &sets, "A parameter that runs will be given",
     "KEY=VALUE"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print the findings as JSON"},
    {0},
};

const Command lint_command = {
    "lint",
    "[SCENARIO…]",
    "Check the project's files, with no browser",
    "  roadbook lint\n  roadbook lint shop --strict",
    0,
    -1,
    FALSE,
    flags,
    run,
};
