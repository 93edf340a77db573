#include "launcher/audit/audit.h"

#include "audit/accepted.h"
#include "audit/merge.h"
#include "audit/report_html.h"
#include "launcher/audit/worker.h"
#include "lib/base/secrets.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define FAILURE_FILE "failure"
#define REAP_INTERVAL_US 10000

/* Scenarios write, so they are played one after another, by the first worker. */
G_GNUC_NORETURN static void be_worker(const AuditWork *work, gboolean plays_scenarios) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    Launch *launch = work->launch;
    g_autoptr(GError) error = NULL;
    gboolean has_workspace = launch_become_worker(launch, &error);
    for (guint i = work->plan->address_count;
         has_workspace && plays_scenarios && i < work->plan->tasks->len; i++)
        audit_worker_play(work, i);
    if (!has_workspace || !audit_worker_take_addresses(work, &error)) {
        g_autofree char *message = secrets_mask_message(error->message);
        file_write(work->outbox, FAILURE_FILE, message, NULL);
    }
    launch_stop_browser(launch);
    if (has_workspace)
        workspace_free(launch->workspace);
    _exit(0);
}

static void await_workers(GArray *workers) {
    gboolean passed_on = FALSE;
    while (workers->len > 0) {
        gboolean passes_on = !passed_on && !interrupt_check(NULL);
        passed_on |= passes_on;
        for (guint i = workers->len; i-- > 0;) {
            pid_t worker = g_array_index(workers, pid_t, i);
            if (waitpid(worker, NULL, WNOHANG) != 0)
                g_array_remove_index(workers, i);
            else if (passes_on)
                kill(worker, SIGTERM);
        }
        g_usleep(REAP_INTERVAL_US);
    }
}

static gboolean run_workers(AuditWork work, GError **error) {
    work.next_address =
        mmap(NULL, sizeof(gint), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (work.next_address == MAP_FAILED)
        return rb_fail(error, RB_ERROR_FAILED, "cannot start the workers: %s", g_strerror(errno));
    g_autoptr(GArray) workers = g_array_new(FALSE, FALSE, sizeof(pid_t));
    (void)fflush(NULL);
    for (guint i = 0; i < work.plan->workers; i++) {
        pid_t worker = fork();
        if (worker == 0)
            be_worker(&work, workers->len == 0);
        if (worker > 0)
            g_array_append_val(workers, worker);
    }
    await_workers(workers);
    munmap(work.next_address, sizeof(gint));
    return interrupt_check(error);
}

static char *read_in(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : NULL;
}

/* Adds the task's screens to `screens`, and says what went wrong, if anything. */
static char *collect_task(const char *outbox, guint task, GPtrArray *screens) {
    g_autofree char *name = g_strdup_printf("%u.json", task);
    g_autofree char *text = read_in(outbox, name);
    g_autoptr(cJSON) account = text ? json_parse(text, strlen(text), NULL) : NULL;
    if (!account) {
        char *failure = read_in(outbox, FAILURE_FILE);
        return failure ? failure : g_strdup("its worker ended without an answer");
    }
    const cJSON *screen = NULL;
    cJSON_ArrayForEach (screen, json_get(account, "screens")) {
        g_autoptr(GError) error = NULL;
        if (!merge_validate_screen(screen, &error))
            return g_strdup(error->message);
        g_ptr_array_add(screens, cJSON_Duplicate(screen, TRUE));
    }
    return g_strdup(json_string(account, "error"));
}

static void add_from_git(cJSON *result, const char *key, const char *root, const char *command) {
    const char *arguments[] = {"git", command, "--short", "HEAD", NULL};
    g_autofree char *output = NULL;
    int status = 0;
    if (g_spawn_sync(root, (char **)arguments, NULL,
                     G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &output, NULL,
                     &status, NULL) &&
        status == 0 && g_utf8_validate(output, -1, NULL))
        cJSON_AddStringToObject(result, key, g_strchomp(output));
}

/* GitHub Actions and GitLab CI check out a commit, not its branch, and name that in a variable. */
static void add_branch(cJSON *result, const char *root) {
    static const char *const variables[] = {"GITHUB_HEAD_REF", "GITHUB_REF_NAME",
                                            "CI_COMMIT_REF_NAME", NULL};
    add_from_git(result, "branch", root, "symbolic-ref");
    for (const char *const *name = variables; *name && !json_get(result, "branch"); name++) {
        const char *branch = g_getenv(*name);
        if (branch && *branch && g_utf8_validate(branch, -1, NULL))
            cJSON_AddStringToObject(result, "branch", branch);
    }
}

static gboolean save(cJSON *result, const Launch *launch, GError **error) {
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format(now, "%FT%TZ");
    g_autofree char *report = g_build_filename(launch->run_folder, AUDIT_REPORT_FILE, NULL);
    cJSON_AddStringToObject(result, "time", time);
    add_branch(result, launch->settings->root);
    add_from_git(result, "commit", launch->settings->root, "rev-parse");
    cJSON_AddStringToObject(result, "report", report);
    g_autofree char *json = json_print(result);
    g_autofree char *html = audit_report_html(result, launch->run_folder);
    return file_write(launch->run_folder, AUDIT_RESULT_FILE, json, error) &&
           file_write(launch->run_folder, AUDIT_REPORT_FILE, html, error);
}

static GHashTable *load_accepted(const Settings *settings, GError **error) {
    g_autofree char *path = g_build_filename(settings->root, ACCEPTED_FILE, NULL);
    g_autofree char *shown = path_for_display(path);
    return accepted_load(shown, error);
}

/* An app that is down has no layout faults to report. */
static gboolean check_any_was_seen(const GPtrArray *screens, const GPtrArray *errors,
                                   GError **error) {
    for (guint i = 0; i < screens->len; i++)
        if (cJSON_GetArraySize(json_get(screens->pdata[i], "screenshots")) > 0)
            return TRUE;
    return rb_fail(error, RB_ERROR_UNAVAILABLE, "nothing could be audited: %s",
                   errors->len    ? (const char *)errors->pdata[0]
                   : screens->len ? json_text(screens->pdata[0], "error")
                                  : "no screen was reached");
}

cJSON *audit_run(Launch *launch, const AuditPlan *plan, GError **error) {
    g_autoptr(GHashTable) accepted = load_accepted(launch->settings, error);
    if (!accepted || !launch_start_app(launch, error) || !launch_get_run_folder(launch, error))
        return NULL;
    g_autofree char *gallery = g_build_filename(launch->run_folder, SCREENSHOT_FOLDER, NULL);
    g_autofree char *outbox = workspace_make_folder(launch->workspace, "audit", error);
    if (!outbox || !run_workers((AuditWork){launch, plan, NULL, outbox, gallery}, error))
        return NULL;

    g_autoptr(GPtrArray) screens = g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete);
    g_autoptr(GPtrArray) errors = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < plan->tasks->len; i++) {
        const char *name = ((const AuditTask *)plan->tasks->pdata[i])->name;
        g_autofree char *failure = collect_task(outbox, i, screens);
        if (failure)
            g_ptr_array_add(errors, g_strconcat(name, *name ? ": " : "", failure, NULL));
    }
    if (!check_any_was_seen(screens, errors, error))
        return NULL;
    g_autoptr(cJSON) result = merge_screens(screens, accepted);
    cJSON_AddItemToObject(result, "matrix", matrix_to_json(plan->matrix));
    cJSON_AddItemToObject(result, "errors", json_from_lines(errors));
    return save(result, launch, error) ? g_steal_pointer(&result) : NULL;
}
