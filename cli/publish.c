#include "cli/publish.h"

#include "lib/base/secrets.h"
#include "report/github.h"
#include "report/html.h"
#include "report/junit.h"

#include <glib/gstdio.h>

static void remove_report(const char *path) {
    GStatBuf status;
    if (path && g_lstat(path, &status) == 0 && S_ISREG(status.st_mode))
        g_unlink(path);
}

void publish_begin(const Outputs *outputs, const char *folder) {
    remove_report(outputs->junit);
    for (const char *const *name = (const char *[]){"result.json", "report.html", NULL};
         folder && *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        remove_report(path);
    }
}

int publish(const Outputs *outputs, cJSON *run, GError **error) {
    const char *folder = json_text(run, "folder");
    gboolean written = run_result_save(run, folder, error) && html_write(run, folder, error) &&
                       (!outputs->junit || junit_write(run, outputs->junit, error));
    /* The merge speaks for its shards. */
    if (!json_get(run, "shard"))
        github_publish(run, outputs->json ? stderr : stdout);
    if (outputs->json)
        print_json(run);
    return (int)(written ? result_get_verdict(run) : OUTCOME_BLOCK);
}

int publish_failure(const Outputs *outputs, const GError *failure) {
    g_autoptr(cJSON) run = run_result_new(NULL);
    g_autofree char *valid = g_utf8_make_valid(failure->message, -1);
    g_autofree char *reason = secrets_mask_message(valid);
    run_result_add_problem(run, reason);
    run_result_conclude(run, 0);
    if (outputs->junit)
        junit_write(run, outputs->junit, NULL);
    github_publish(run, outputs->json ? stderr : stdout);
    if (outputs->json)
        print_json(run);
    return OUTCOME_BLOCK;
}
