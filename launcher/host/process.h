/* A process that the launcher starts, in a group of its own that ends with the launcher. */
#pragma once

#include "lib/base/deadline.h"

typedef struct {
    const char *const *arguments;
    const char *const *environment; /* NULL passes the launcher's on */
    const char *folder;
    int input, output, errors; /* descriptors; -1 for /dev/null, or the launcher's for `errors` */
    int ruleset;               /* from sandbox_prepare, or -1 */
    gboolean has_children;     /* which must end too if the launcher is killed */
} ProcessPlan;

typedef struct Process Process;

Process *process_start(const ProcessPlan *plan, GError **error);
/* Whether it has ended by the deadline. */
gboolean process_wait(Process *process, Deadline deadline);
/* Once it has ended: its exit code, or minus the signal. */
int process_get_status(const Process *process);
/* Asks its group to end, and gives it this long. */
void process_stop(Process *process, gint64 grace_ms);
/* Kills its whole group. */
void process_free(Process *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Process, process_free)

/* Opens a new file in `folder` for a process's output, with no name left behind. */
int log_open(const char *folder);
/* The last lines in it, indented, each after a newline. */
char *log_tail(int log);
