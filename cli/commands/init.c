#include "cli/command.h"

#include "cli/ci_file.h"
#include "launcher/trial/inspection.h"
#include "launcher/trial/trial.h"
#include "lib/base/text.h"
#include "lib/base/url.h"

#define USUAL_ADDRESS "http://localhost:3000"
#define FIRST_SCENARIO "home"
#define MOST_CHECKS 3
#define MOST_CANDIDATES 12
#define LONGEST_NAME 40

extern const char agent_skill[];

static gboolean with_skill;
static char *ci_service;

static const char config[] =
    "base_url: %s\n"
    "judge_inherits: auto   # a copy in the browser's storage cannot stand in for the server\n"
    "# start: npm run dev   # run when base_url does not answer\n"
    "# login: sign-in       # a scenario that is played before each other\n"
    "# timeout: 10s         # for one action or check\n";
static const char intent[] = "---\n"
                             "description: The first page opens.\n"
                             "tags: [smoke]\n"
                             "%s"
                             "---\n"
                             "## Goal\n"
                             "Open the first page.\n";
static const char playbook[] = "# " FIRST_SCENARIO "\n\n"
                               "1. Purpose: Open the page\n"
                               "   Action: open %s\n";
static const char expect[] = "goal: The first page is there\n"
                             "steps:\n"
                             "  - go: open %s\n"
                             "    check:\n";

static void say(const char *verb, const char *path) {
    g_autofree char *shown = path_for_display(path);
    terminal_print(stdout, INK_FAINT, "%-6s", verb);
    terminal_print(stdout, INK_PLAIN, "%s\n", shown);
}

static gboolean write_scenario(const char *folder, const char *path, const GPtrArray *checks,
                               const Settings *settings, GError **error) {
    /* Checks that were found signed out must not start to fail when a login is added. */
    g_autofree char *goal = g_strdup_printf(intent, settings->login ? "" : "login: none\n");
    g_autofree char *route = g_strdup_printf(playbook, path);
    g_autoptr(GString) expected = g_string_new(NULL);
    g_string_printf(expected, expect, path);
    for (guint i = 0; i < checks->len; i++)
        g_string_append_printf(expected, "      - %s\n", (const char *)checks->pdata[i]);
    g_mkdir_with_parents(folder, 0777);
    return file_write(folder, "intent.md", goal, error) &&
           file_write(folder, "playbook.md", route, error) &&
           file_write(folder, "expect.yaml", expected->str, error);
}

/* Figures are left out, as they tend to change from one day to the next. */
static void add_candidate(GPtrArray *checks, const char *start, const char *name) {
    if (text_is_empty(name) || g_utf8_strlen(name, -1) > LONGEST_NAME ||
        strpbrk(name, G_CSET_DIGITS "{") || checks->len >= MOST_CANDIDATES)
        return;
    g_autoptr(Value) value = value_new_literal(name);
    g_autofree char *quoted = value_format(value, LANGUAGE_ENGLISH);
    g_autofree char *check = g_strdup_printf("%s %s", start, quoted);
    if (!g_ptr_array_find_with_equal_func(checks, check, g_str_equal, NULL))
        g_ptr_array_add(checks, g_steal_pointer(&check));
}

static GPtrArray *list_candidates(const cJSON *outline) {
    GPtrArray *checks = g_ptr_array_new_with_free_func(g_free);
    add_candidate(checks, "the title is", json_text(outline, "title"));
    for (const char *const *role = (const char *[]){"button", "link", NULL}; *role; role++) {
        g_autofree char *start = g_strconcat("there is a ", *role, NULL);
        const cJSON *control = NULL;
        cJSON_ArrayForEach (control, json_get(outline, "controls"))
            if (g_str_equal(json_text(control, "role"), *role))
                add_candidate(checks, start, json_text(control, "name"));
    }
    g_ptr_array_add(checks, g_strdup("the status is 200"));
    /* First, since without it no other check may be made on such a page. */
    g_ptr_array_insert(checks, 0, g_strdup("the page asks to sign in"));
    return checks;
}

/* The judge itself says which of the candidates hold. */
static GPtrArray *keep_holding(Launch *launch, const char *path, const GPtrArray *candidates,
                               GError **error) {
    g_autofree char *folder = workspace_make_folder(launch->workspace, "init", error);
    if (!folder || !write_scenario(folder, path, candidates, launch->settings, error))
        return NULL;
    Scenario scenario = {FIRST_SCENARIO, folder};
    Trial *trial = trial_new(launch, &scenario, scenario.name, NULL);
    gboolean judged = trial_load(trial, TRUE, NULL, error) && trial_set_up(trial, TRUE, error) &&
                      trial_drive(trial, NULL, error) && trial_judge(trial, TRUE, error);
    g_autoptr(cJSON) result = trial_finish(trial, NULL);
    g_autoptr(GPtrArray) holding = g_ptr_array_new_with_free_func(g_free);
    const cJSON *check = NULL;
    cJSON_ArrayForEach (check, json_get(json_get(result, "judged")->child, "checks"))
        if (result_of_check(check) == OUTCOME_PASS && holding->len < MOST_CHECKS)
            g_ptr_array_add(holding, g_strdup(json_text(check, "fact")));
    if (judged && holding->len == 0)
        rb_fail(error, RB_ERROR_FAILED, "no check holds on that page: %s",
                json_text(result, "reason"));
    return holding->len > 0 ? g_steal_pointer(&holding) : NULL;
}

static GPtrArray *find_checks(Launch *launch, const char *path, GError **error) {
    g_autoptr(cJSON) outline = inspection_run(launch, NULL, path, error);
    g_autoptr(GPtrArray) candidates = outline ? list_candidates(outline) : NULL;
    return candidates ? keep_holding(launch, path, candidates, error) : NULL;
}

static gboolean ignore_runs(const char *root, GError **error) {
    g_autofree char *path = g_build_filename(root, ".gitignore", NULL);
    g_autofree char *old = NULL;
    if (g_file_get_contents(path, &old, NULL, NULL) &&
        g_regex_match_simple("^/?runs/?\\s*$", old, G_REGEX_MULTILINE | G_REGEX_RAW, 0))
        return TRUE;
    const char *end = old && strstr(old, "\r\n") ? "\r\n" : "\n";
    FILE *file = fopen(path, "ae");
    gboolean ends_line = text_is_empty(old) || g_str_has_suffix(old, "\n");
    gboolean written = file && fprintf(file, "%s/runs/%s", ends_line ? "" : end, end) > 0;
    if (!file || fclose(file) != 0 || !written)
        return rb_fail(error, RB_ERROR_FAILED, "cannot add a line to %s", path);
    say("wrote", path);
    return TRUE;
}

static gboolean write_config(const char *root, const char *address, GError **error) {
    g_autofree char *path = g_build_filename(root, "roadbook.yaml", NULL);
    g_autoptr(cJSON) text = cJSON_CreateString(address);
    g_autofree char *quoted = json_print(text);
    g_autofree char *content = g_strdup_printf(config, quoted);
    gboolean exists = g_file_test(path, G_FILE_TEST_EXISTS);
    if (!exists && !file_write(root, "roadbook.yaml", content, error))
        return FALSE;
    say(exists ? "kept" : "wrote", path);
    return TRUE;
}

/* Claude Code reads the first folder, and most other agents the second. */
static gboolean install_skill(const char *root, GError **error) {
    for (const char *const *home = (const char *[]){".claude", ".agents", NULL}; *home; home++) {
        g_autofree char *folder = g_build_filename(root, *home, "skills", "roadbook", NULL);
        g_autofree char *path = g_build_filename(folder, "SKILL.md", NULL);
        g_autofree char *old = NULL;
        gboolean exists = g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
        g_mkdir_with_parents(folder, 0777);
        if (!exists && !file_write(folder, "SKILL.md", agent_skill, error))
            return FALSE;
        say(exists ? "kept" : "wrote", path);
        if (exists &&
            !(g_file_get_contents(path, &old, NULL, NULL) && g_str_equal(old, agent_skill)))
            terminal_print(stdout, INK_FAINT,
                           "        it differs from this version's; remove it to get that\n");
    }
    return TRUE;
}

static gboolean is_project(const char *root) {
    g_autofree char *path = g_build_filename(root, "roadbook.yaml", NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static char *read_address(const char *given, GError **error) {
    g_autofree char *address = g_strconcat(strstr(given, "://") ? "" : "http://", given, NULL);
    g_autofree char *origin = g_utf8_validate(address, -1, NULL) ? url_origin(address) : NULL;
    if (g_regex_match_simple("^[^/]*//[^/?#]*@", address, G_REGEX_RAW, 0))
        rb_fail(error, RB_ERROR_INPUT,
                "leave the user and password out of the address; they go in `http_credentials`");
    else if (!origin)
        rb_fail(error, RB_ERROR_INPUT, "give the app's address, as in `roadbook init %s`",
                USUAL_ADDRESS);
    else
        return url_resolve(address, address, error);
    return NULL;
}

static gboolean add_first_scenario(Launch *launch, const char *folder, GError **error) {
    const Settings *settings = launch->settings;
    g_autoptr(GString) path =
        g_string_new(!settings->base_url ? "" : url_after_origin(settings->base_url));
    if (*path->str != '/')
        g_string_prepend_c(path, '/');
    g_autoptr(GPtrArray) checks = NULL;
    if (settings->base_url || settings->serve) {
        checks = find_checks(launch, path->str, error);
    } else {
        checks = g_ptr_array_new();
        g_ptr_array_add(checks, "the status is 200");
    }
    if (!checks || !write_scenario(folder, path->str, checks, settings, error))
        return FALSE;
    say("wrote", folder);
    for (guint i = 0; i < checks->len; i++)
        terminal_print(stdout, INK_FAINT, "        - %s\n", (const char *)checks->pdata[i]);
    return TRUE;
}

static gboolean add_extras(const char *root, GError **error) {
    return (!with_skill || install_skill(root, error)) &&
           (!ci_service || ci_file_write(ci_service, root, error));
}

static int run(char **arguments, Options *options, GError **error) {
    g_autofree char *address = NULL;
    const char *given = arguments[0] ? arguments[0] : options->base_url;
    if ((given && !(address = read_address(given, error))) ||
        (ci_service && !ci_file_check_service(ci_service, error)))
        return OUTCOME_BLOCK;
    g_autofree char *root = settings_find_root();
    if ((with_skill || ci_service) && !address && is_project(root))
        return add_extras(root, error) ? 0 : OUTCOME_BLOCK;
    options->base_url = address;
    options->frozen = TRUE;
    g_autoptr(Launch) launch = launch_new(options, error);
    if (!launch)
        return OUTCOME_BLOCK;
    const Settings *settings = launch->settings;
    g_autofree char *folder = g_build_filename(settings->root, "scenarios", FIRST_SCENARIO, NULL);
    if (g_file_test(folder, G_FILE_TEST_EXISTS))
        say("kept", folder);
    else if (!add_first_scenario(launch, folder, error))
        return OUTCOME_BLOCK;
    if (!write_config(settings->root, address ? address : USUAL_ADDRESS, error) ||
        !ignore_runs(settings->root, error) || !add_extras(settings->root, error))
        return OUTCOME_BLOCK;
    terminal_print(stdout, INK_PLAIN,
                   "\nNext: %s`roadbook run`. For a flow of your own, write an intent.md in a\n"
                   "new folder under scenarios/; `roadbook draft NAME` proposes its expect.yaml.\n"
                   "`roadbook inspect PATH` shows what the things on a page are called.\n",
                   settings->base_url || settings->serve ? "" : "set base_url, then ");
    return 0;
}

static const GOptionEntry flags[] = {
    {"skill", 0, 0, G_OPTION_ARG_NONE, &with_skill, "Install the skill for coding agents"},
    {"ci", 0, 0, G_OPTION_ARG_FILENAME, &ci_service, "Write the CI file for github or gitlab",
     "SERVICE"},
    {0},
};

const Command init_command = {
    "init",
    "[URL]",
    "Start a project here, with a first scenario that passes on that page",
    "  roadbook init http://localhost:3000\n  roadbook init --skill\n  roadbook init --ci github",
    0,
    1,
    TRUE,
    flags,
    run,
};
