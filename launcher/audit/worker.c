#include "launcher/audit/worker.h"

#include "audit/matrix.h"
#include "audit/merge.h"
#include "launcher/trial/trial.h"
#include "lib/base/secrets.h"
#include "lib/base/url.h"
#include "report/terminal.h"

typedef struct {
    const AuditWork *work;
    Trial *trial;
    int task;       /* the one under way, or -1 */
    cJSON *screens; /* of that task */
    GError *refusal;
} Worker;

static void hand_back(Worker *worker, const GError *failure) {
    if (worker->task < 0)
        return;
    failure = worker->refusal ? worker->refusal : failure;
    g_autoptr(cJSON) account = json_object_new("os", "screens", g_steal_pointer(&worker->screens),
                                               "error", failure ? failure->message : NULL);
    secrets_mask_messages(account);
    g_autofree char *name = g_strdup_printf("%d.json", worker->task);
    g_autofree char *text = json_print(account);
    file_write(worker->work->outbox, name, text, NULL);
    g_clear_error(&worker->refusal);
    worker->task = -1;
}

static char *find_url(const Worker *worker, GError **error) {
    const AuditTask *task = worker->work->plan->tasks->pdata[worker->task];
    return url_resolve(app_get_base_url(worker->work->launch->app), task->name, error);
}

static cJSON *give_next_address(Worker *worker) {
    const AuditWork *work = worker->work;
    for (;;) {
        hand_back(worker, NULL);
        int task = g_atomic_int_add(work->next_address, 1);
        if (task >= (int)work->plan->address_count)
            return cJSON_CreateObject();
        worker->task = task;
        worker->screens = cJSON_CreateArray();
        g_autofree char *url = find_url(worker, &worker->refusal);
        if (!url)
            continue;
        /* Ids do not depend on where the app runs. */
        gboolean is_own =
            url_is_on(url, (const char *[]){app_get_base_url(work->launch->app), NULL});
        g_autofree char *prefix = g_strdup_printf("%d", task + 1);
        return json_object_new("sss", "url", url, "scope", is_own ? url_after_origin(url) : url,
                               "prefix", prefix);
    }
}

static gboolean keep_images(const Worker *worker, const cJSON *screen, GError **error) {
    const GPtrArray *folders = worker->trial->scratch;
    const cJSON *image = NULL;
    cJSON_ArrayForEach (image, json_get(screen, "images")) {
        g_autofree char *from =
            g_build_filename(folders->pdata[folders->len - 1], image->valuestring, NULL);
        g_autofree char *to = g_build_filename(worker->work->gallery, image->valuestring, NULL);
        if (!file_copy(from, to, error))
            return FALSE;
    }
    return TRUE;
}

static void name_screen(const Worker *worker, cJSON *screen) {
    const AuditTask *task = worker->work->plan->tasks->pdata[worker->task];
    g_autofree char *url = task->scenario ? NULL : find_url(worker, NULL);
    g_autofree char *name = task->scenario
                                ? g_strjoin(", ", task->name, json_text(screen, "state"), NULL)
                                : g_strdup(*task->name ? task->name : url_after_origin(url));
    json_set(screen, "screen", cJSON_CreateString(name));
    json_set(screen, "module", cJSON_CreateString(task->module));
    if (url)
        json_set(screen, "url", cJSON_CreateString(url));
}

static void take_screen(Worker *worker, const cJSON *message) {
    if (worker->task < 0 || worker->refusal || !merge_validate_screen(message, &worker->refusal) ||
        !keep_images(worker, message, &worker->refusal))
        return;
    cJSON *screen = cJSON_Duplicate(message, TRUE);
    name_screen(worker, screen);
    cJSON_AddItemToArray(worker->screens, screen);
    int count = cJSON_GetArraySize(json_get(screen, "issues"));
    terminal_print(stderr, INK_FAINT, "%s: %d issue%s\n", json_text(screen, "screen"), count,
                   count == 1 ? "" : "s");
}

static cJSON *on_message(gpointer data, const cJSON *message) {
    Worker *worker = data;
    const char *type = json_text(message, "type");
    if (g_str_equal(type, "next_screen") && !worker->trial->scenario)
        return give_next_address(worker);
    if (g_str_equal(type, "screen"))
        take_screen(worker, message);
    return NULL;
}

static gboolean drive(Worker *worker, const Scenario *scenario, GError **error) {
    Launch *launch = worker->work->launch;
    launch->observer = on_message;
    launch->observer_data = worker;
    /* With no folder, nothing that the runner proposes lands in the project. */
    Trial *trial = worker->trial = trial_new(launch, scenario, "audit", NULL);
    g_autofree char *prefix = g_strdup_printf("%d", worker->task + 1);
    gboolean done =
        trial_load(trial, FALSE, NULL, error) && trial_set_up(trial, TRUE, error) &&
        trial_drive(trial,
                    json_object_new("osb", "audit", matrix_to_json(worker->work->plan->matrix),
                                    "prefix", prefix, "starts_blank",
                                    !scenario && !trial->cast->login),
                    error);
    g_autoptr(cJSON) result = trial_finish(trial, NULL);
    const cJSON *note = NULL;
    cJSON_ArrayForEach (note, json_get(result, "notes"))
        terminal_print(stderr, INK_FAINT, "%s\n", note->valuestring);
    launch->observer = NULL;
    return done;
}

gboolean audit_worker_take_addresses(const AuditWork *work, GError **error) {
    while (g_atomic_int_get(work->next_address) < (int)work->plan->address_count) {
        Worker worker = {work, .task = -1};
        g_autoptr(GError) failure = NULL;
        drive(&worker, NULL, &failure);
        if (failure && worker.task < 0) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return FALSE;
        }
        /* A screen that took the browser or the runner down is given up, and both start again. */
        hand_back(&worker, failure);
        if (!interrupt_check(error))
            return FALSE;
    }
    return TRUE;
}

void audit_worker_play(const AuditWork *work, guint task) {
    Worker worker = {work, .task = (int)task, .screens = cJSON_CreateArray()};
    g_autoptr(GError) failure = NULL;
    drive(&worker, ((const AuditTask *)work->plan->tasks->pdata[task])->scenario, &failure);
    hand_back(&worker, failure);
}
