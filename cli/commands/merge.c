#include "cli/publish.h"

#include "launcher/suite/merge.h"
#include "report/progress.h"

static Outputs outputs;
static char *out;

/* It may be that of an earlier merge, but a shard's own result would be lost. */
static gboolean check_out(GError **error) {
    g_autoptr(cJSON) there = run_result_load(out, NULL);
    if (there && !json_flag(there, "merged"))
        return rb_fail(error, RB_ERROR_INPUT, "%s holds a run; give --out another folder", out);
    return g_mkdir_with_parents(out, 0777) == 0 ||
           rb_fail(error, RB_ERROR_INPUT, "cannot make the folder %s", out);
}

static int run(char **arguments, Options *options, GError **error) {
    /* With --out no project is needed. */
    g_autoptr(Launch) launch = out ? NULL : launch_new(options, error);
    const char *folder = out      ? (check_out(error) ? out : NULL)
                         : launch ? launch_get_run_folder(launch, error)
                                  : NULL;
    if (!folder)
        return publish_failure(&outputs, *error);
    g_autoptr(cJSON) merged = suite_merge(arguments, folder);
    progress_show_summary(outputs.json ? stderr : stdout, merged);
    return publish(&outputs, merged, error);
}

static const GOptionEntry flags[] = {
    {"out", 0, 0, G_OPTION_ARG_FILENAME, &out, "The run folder, in place of a new one under runs/",
     "DIR"},
    {"junit", 0, 0, G_OPTION_ARG_FILENAME, &outputs.junit, "Write JUnit XML", "FILE"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &outputs.json, "Print the result as JSON"},
    {0},
};

const Command merge_command = {
    "merge",
    "FOLDER…",
    "Join the run folders of shards into one report and exit code",
    "  roadbook merge shard-1 shard-2 --junit results.xml\n"
    "  roadbook merge downloaded-shards --out merged",
    1,
    -1,
    FALSE,
    flags,
    run,
};
