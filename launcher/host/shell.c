#include "launcher/host/shell.h"

#include "launcher/host/process.h"
#include "lib/base/error.h"
#include "lib/base/source.h"

#include <unistd.h>

#define INTERRUPT_POLL_MS 100

static GStrv make_environment(GHashTable *values, const char *output) {
    GStrv environment = g_get_environ();
    GHashTableIter all;
    gpointer name = NULL, value = NULL;
    g_hash_table_iter_init(&all, values);
    while (g_hash_table_iter_next(&all, &name, &value)) {
        g_autofree char *upper = g_ascii_strup(name, -1);
        g_autofree char *variable =
            g_strconcat("ROADBOOK_", g_strdelimit(upper, "-.+=", '_'), NULL);
        environment = g_environ_setenv(environment, variable, value, TRUE);
    }
    return g_environ_setenv(environment, "ROADBOOK_OUTPUT", output, TRUE);
}

static gboolean read_output(const char *path, GHashTable *output, GError **error) {
    g_autoptr(Source) source = g_file_test(path, G_FILE_TEST_EXISTS)
                                   ? source_load(path, error)
                                   : source_new(path, "", 0, error);
    for (guint i = 0; source && i < source->line_count; i++) {
        const char *line = source->lines[i], *sign = strchr(line, '=');
        if (sign && sign > line)
            g_hash_table_replace(output, g_strstrip(g_strndup(line, (gsize)(sign - line))),
                                 g_strdup(sign + 1));
        else if (line[strspn(line, " \t")])
            return rb_fail(error, RB_ERROR_INPUT, "line %u of $ROADBOOK_OUTPUT is not NAME=value",
                           i + 1);
    }
    return source != NULL;
}

static gboolean await_end(Process *process, int log, gboolean interruptible, Deadline deadline,
                          GError **error) {
    while (!process_wait(process, deadline_in_ms(INTERRUPT_POLL_MS))) {
        if (interruptible && !interrupt_check(error))
            return FALSE;
        if (deadline_passed(deadline))
            return rb_fail(error, RB_ERROR_TIMEOUT, "it did not end in time");
    }
    g_autofree char *tail = log_tail(log);
    return process_get_status(process) == 0 ||
           rb_fail(error, RB_ERROR_FAILED, "it ended with status %d%s", process_get_status(process),
                   tail);
}

gboolean shell_run(const char *script, const char *folder, GHashTable *values, GHashTable *output,
                   Workspace *workspace, GPtrArray *lingering, Deadline deadline, GError **error) {
    g_autofree char *own = workspace_make_folder(workspace, "shell", error);
    if (!own)
        return FALSE;
    g_autofree char *path = g_build_filename(own, "output", NULL);
    g_auto(GStrv) environment = make_environment(values, path);
    int log = log_open(own);
    Process *process = process_start(&(ProcessPlan){(const char *[]){"sh", "-ec", script, NULL},
                                                    (const char *const *)environment, folder, -1,
                                                    log, log, -1, TRUE},
                                     error);
    gboolean done = process && await_end(process, log, output != NULL, deadline, error) &&
                    (!output || read_output(path, output, error));
    if (done)
        g_ptr_array_add(lingering, process);
    else if (process)
        process_free(process);
    close(log);
    folder_remove(own);
    return done;
}
