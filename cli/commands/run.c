#include "cli/publish.h"

#include "cli/console.h"
#include "cli/stepper.h"
#include "launcher/cases/case.h"
#include "launcher/suite/suite.h"
#include "lib/base/secrets.h"
#include "report/progress.h"

#define MOST_JOBS 256
#define MOST_SHARDS 10000

static Outputs outputs;
static char **tags;
static char *shard;
static int jobs = 1, retries;
static gboolean quiet, attended, strict, stepped;

static gboolean check_numbers(GError **error) {
    if (jobs < 1 || jobs > MOST_JOBS)
        return rb_fail(error, RB_ERROR_INPUT, "--jobs takes a number from 1 to %d", MOST_JOBS);
    if ((attended || stepped) && jobs > 1)
        return rb_fail(error, RB_ERROR_INPUT, "%s asks about one run at a time; leave --jobs out",
                       attended ? "--attended" : "--step");
    return retries >= 0 || rb_fail(error, RB_ERROR_INPUT, "--retries takes a number from 0");
}

/* The result names the whole suite, so that `merge` can tell what is missing. */
static gboolean keep_shard(GPtrArray *entries, cJSON *run, GError **error) {
    g_auto(GStrv) parts = g_strsplit(shard, "/", 2);
    guint64 index = 0, count = 0;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, MOST_SHARDS, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &index, NULL))
        return rb_fail(error, RB_ERROR_INPUT,
                       "--shard takes I/N with I from 1 to N, as in --shard 1/4");
    cJSON *names = cJSON_CreateArray();
    for (guint i = 0; i < entries->len; i++)
        cJSON_AddItemToArray(names, cJSON_CreateString(((Entry *)entries->pdata[i])->name));
    json_set(run, "shard",
             json_object_new("iio", "index", (int)index, "count", (int)count, "suite", names));
    suite_keep_shard(entries, (guint)index, (guint)count);
    return TRUE;
}

static void on_progress(gpointer progress, const Entry *entry, const cJSON *result) {
    if (result)
        progress_end(progress, result);
    else if (!stepped)
        progress_begin(progress, entry->name);
}

static cJSON *run_entries(Suite *suite, FILE *stream) {
    if (suite->flat) {
        if (!suite->launch->observer && !quiet)
            suite->launch->observer = terminal_follow;
        return suite_run(suite);
    }
    g_autoptr(Progress) progress = progress_new(stream, suite->entries->len, quiet);
    suite->on_progress = on_progress;
    suite->data = progress;
    return suite_run(suite);
}

static void show_alone(FILE *stream, const cJSON *scenario, const char *folder) {
    const cJSON *reason = NULL;
    cJSON_ArrayForEach (reason, json_get(scenario, "retried"))
        terminal_print(stream, INK_FAINT, "  retried after: %s\n", reason->valuestring);
    if (!quiet || result_get_verdict(scenario) != OUTCOME_PASS)
        terminal_show_checks(stream, scenario);
    terminal_show_verdict(stream, scenario, folder);
}

/* An address may carry a user and a password. */
static void describe_app(cJSON *run, const Launch *launch) {
    const char *url = launch->app ? app_get_base_url(launch->app) : launch->settings->base_url;
    g_autoptr(GRegex) user = g_regex_new("(?<=://)[^/?#]*@", 0, 0, NULL);
    g_autofree char *bare = url ? g_regex_replace_literal(user, url, -1, 0, "", 0, NULL) : NULL;
    g_autofree char *masked = secrets_mask(bare);
    g_autoptr(cJSON) app =
        json_object_new("ss", "base_url", masked, "environment", launch->options->environment);
    json_merge(run, app);
}

static cJSON *run_suite(char **arguments, Options *options, GError **error) {
    gint64 started_us = g_get_monotonic_time();
    g_autoptr(cJSON) run = run_result_new(NULL);
    options->frozen |= shard != NULL;
    options->strict = strict;
    options->headed |= stepped;
    Stepper stepper = {0};
    g_autoptr(Console) console = attended ? console_new(options, error) : NULL;
    g_autoptr(Launch) launch = !*error && check_numbers(error) ? launch_new(options, error) : NULL;
    if (launch && console)
        console_attend(console, launch);
    if (launch && stepped && !stepper_attend(&stepper, launch, error))
        return NULL;
    g_autoptr(GPtrArray) entries = launch && cases_enlist_files(arguments, launch, error)
                                       ? suite_plan(launch, arguments, tags, error)
                                       : NULL;
    if (!entries || (shard && !keep_shard(entries, run, error)) ||
        !launch_get_run_folder(launch, error))
        return NULL;

    /* Connections to one browser see each other's tabs, so a runner would see a judge's. */
    if (jobs > 1 && launch->settings->cdp_url) {
        terminal_print(stderr, INK_FAINT, "cdp_url is one browser, so there is one job.\n");
        jobs = 1;
    }
    FILE *stream = outputs.json ? stderr : stdout;
    Suite suite = {launch, entries, (guint)jobs, (guint)retries, entries->len == 1 && !shard};
    json_set(run, "folder", cJSON_CreateString(launch->run_folder));
    json_set(run, "scenarios", run_entries(&suite, stream));
    describe_app(run, launch);
    run_result_conclude(run, elapsed_ms(started_us));
    if (suite.flat)
        show_alone(stream, json_get(run, "scenarios")->child, launch->run_folder);
    else
        progress_show_summary(stream, run);
    return g_steal_pointer(&run);
}

static int run(char **arguments, Options *options, GError **error) {
    publish_begin(&outputs, options->out);
    g_autoptr(cJSON) result = run_suite(arguments, options, error);
    return result ? publish(&outputs, result, error) : publish_failure(&outputs, *error);
}

static const GOptionEntry flags[] = {
    {"tag", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &tags,
     "Only scenarios with this tag; given twice, with either", "TAG"},
    {"jobs", 0, 0, G_OPTION_ARG_INT, &jobs, "Run this many at once, each in its own browser", "N"},
    {"retries", 0, 0, G_OPTION_ARG_INT, &retries,
     "Repeat a BLOCK that wrote nothing, at most this often", "N"},
    {"shard", 0, 0, G_OPTION_ARG_FILENAME, &shard,
     "Run one part of the suite, for `roadbook merge`; implies --frozen", "I/N"},
    {"junit", 0, 0, G_OPTION_ARG_FILENAME, &outputs.junit, "Write JUnit XML", "FILE"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &outputs.json, "Print the result as JSON"},
    {"attended", 0, 0, G_OPTION_ARG_NONE, &attended,
     "Where the runner is lost, ask in the terminal"},
    {"step", 0, 0, G_OPTION_ARG_NONE, &stepped,
     "Wait for Enter before each action; implies --headed"},
    {"strict", 0, 0, G_OPTION_ARG_NONE, &strict,
     "BLOCK instead of any heal, exploration or missed sign"},
    {"quiet", 'q', 0, G_OPTION_ARG_NONE, &quiet, "Leave out the checks of scenarios that passed"},
    {0},
};

const Command run_command = {
    "run",
    "[SCENARIO…]",
    "Replay scenarios and judge them: all, or by name, group or glob",
    "  roadbook run\n"
    "  roadbook run add-note --headed --step\n"
    "  roadbook run shop 'admin/user-*' --tag smoke --jobs 4\n"
    "  roadbook run case.json\n"
    "  roadbook run --frozen --junit results.xml",
    0,
    -1,
    TRUE,
    flags,
    run,
};
