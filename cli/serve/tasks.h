/* The server's runs: one at a time, a bounded queue before it, and the latest that have ended. */
#pragma once

#include "cli/subprocess.h"

typedef enum { TASK_SUBMITTED, TASK_WORKING, TASK_COMPLETED, TASK_FAILED, TASK_CANCELED } TaskState;

typedef struct {
    char *id, *context_id;
    TaskState state;
    char *changed;  /* when the state last did, in ISO 8601 */
    cJSON *request; /* for subprocess_start; NULL once it is started */
    cJSON *end;     /* the subprocess's last message, or NULL */
} Task;

typedef struct Tasks Tasks;
/* Called once for each task, when its state becomes final. */
typedef void (*TaskEnded)(gpointer data, const Task *task);

Tasks *tasks_new(const Options *options, guint most_waiting, TaskEnded ended, gpointer data);
void tasks_free(Tasks *tasks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tasks, tasks_free)

/* NULL if the queue is full. `context_id` may be NULL. */
Task *tasks_submit(Tasks *tasks, const cJSON *request, const char *context_id);
Task *tasks_find(const Tasks *tasks, const char *id);
/* FALSE if it has already ended. */
gboolean tasks_cancel(Tasks *tasks, Task *task);
void tasks_cancel_all(Tasks *tasks);
/* Hears the running task and starts the next, without waiting. Returns whether one runs. */
gboolean tasks_turn(Tasks *tasks);
