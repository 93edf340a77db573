#include "cli/serve/tasks.h"

#define MOST_KEPT 100

struct Tasks {
    const Options *options;
    guint most_waiting;
    TaskEnded on_ended;
    gpointer data;
    GHashTable *all;       /* id to Task, owned */
    GQueue waiting, ended; /* oldest first */
    Task *running;         /* NULL too while a cancelled subprocess cleans up */
    Subprocess *subprocess;
};

static void task_free(Task *task) {
    g_free(task->id);
    g_free(task->context_id);
    g_free(task->changed);
    cJSON_Delete(task->request);
    cJSON_Delete(task->end);
    g_free(task);
}

Tasks *tasks_new(const Options *options, guint most_waiting, TaskEnded ended, gpointer data) {
    Tasks tasks = {options, most_waiting, ended, data,
                   g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)task_free)};
    return g_memdup2(&tasks, sizeof tasks);
}

void tasks_free(Tasks *tasks) {
    g_clear_pointer(&tasks->subprocess, subprocess_free);
    g_queue_clear(&tasks->waiting);
    g_queue_clear(&tasks->ended);
    g_hash_table_unref(tasks->all);
    g_free(tasks);
}

static void set_state(Task *task, TaskState state) {
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_free(task->changed);
    task->changed = g_date_time_format_iso8601(now);
    task->state = state;
}

/* Takes `end`. */
static void end_task(Tasks *tasks, Task *task, TaskState state, cJSON *end) {
    set_state(task, state);
    task->end = end;
    g_clear_pointer(&task->request, cJSON_Delete);
    g_queue_push_tail(&tasks->ended, task);
    if (tasks->ended.length > MOST_KEPT)
        g_hash_table_remove(tasks->all, ((Task *)g_queue_pop_head(&tasks->ended))->id);
    tasks->on_ended(tasks->data, task);
}

Task *tasks_submit(Tasks *tasks, const cJSON *request, const char *context_id) {
    if (tasks->waiting.length + (tasks->running != NULL) > tasks->most_waiting)
        return NULL;
    Task *task = g_new0(Task, 1);
    task->id = g_uuid_string_random();
    task->context_id = context_id ? g_strdup(context_id) : g_uuid_string_random();
    task->request = cJSON_Duplicate(request, TRUE);
    set_state(task, TASK_SUBMITTED);
    g_hash_table_insert(tasks->all, task->id, task);
    g_queue_push_tail(&tasks->waiting, task);
    return task;
}

Task *tasks_find(const Tasks *tasks, const char *id) {
    return g_hash_table_lookup(tasks->all, id);
}

gboolean tasks_cancel(Tasks *tasks, Task *task) {
    if (task == tasks->running) {
        subprocess_cancel(tasks->subprocess);
        tasks->running = NULL;
    } else if (!g_queue_remove(&tasks->waiting, task)) {
        return FALSE;
    }
    end_task(tasks, task, TASK_CANCELED, NULL);
    return TRUE;
}

void tasks_cancel_all(Tasks *tasks) {
    while (tasks->running || tasks->waiting.head)
        tasks_cancel(tasks, tasks->running ? tasks->running : tasks->waiting.head->data);
}

static void hear(Tasks *tasks) {
    for (cJSON *heard;
         tasks->subprocess && (heard = subprocess_receive(tasks->subprocess, deadline_in_ms(0)));) {
        g_autoptr(cJSON) message = heard;
        if (!g_str_equal(json_text(message, "type"), "end"))
            continue;
        g_clear_pointer(&tasks->subprocess, subprocess_free);
        TaskState state = json_get(message, "result") ? TASK_COMPLETED : TASK_FAILED;
        if (tasks->running)
            end_task(tasks, g_steal_pointer(&tasks->running), state, g_steal_pointer(&message));
    }
}

gboolean tasks_turn(Tasks *tasks) {
    hear(tasks);
    while (!tasks->subprocess && tasks->waiting.head) {
        Task *task = g_queue_pop_head(&tasks->waiting);
        g_autoptr(GError) error = NULL;
        tasks->subprocess = subprocess_start(tasks->options, task->request, &error);
        if (error) {
            end_task(tasks, task, TASK_FAILED, json_object_new("s", "error", error->message));
            continue;
        }
        g_clear_pointer(&task->request, cJSON_Delete);
        set_state(task, TASK_WORKING);
        tasks->running = task;
    }
    return tasks->subprocess != NULL;
}
