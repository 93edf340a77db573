#include "protocol/job.h"

#include "lib/base/error.h"
#include "lib/base/outcome.h"
#include "lib/base/secrets.h"
#include "lib/language/selectors.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <unistd.h>

/* A child dies with its launcher, so it can wait for it without a limit of its own. */
#define NO_DEADLINE ((Deadline){G_MAXINT64 / 2})

static gboolean prove_isolation(const cJSON *forbidden, GError **error) {
    const cJSON *path = NULL;
    cJSON_ArrayForEach (path, forbidden) {
        int descriptor = open(path->valuestring, O_RDONLY | O_CLOEXEC);
        if (descriptor < 0 && errno == EACCES)
            continue;
        if (descriptor >= 0)
            close(descriptor);
        return rb_fail(error, RB_ERROR_REFUSED,
                       "the isolation is not in force: nothing forbids reading %s; to run without "
                       "it, pass --no-isolation",
                       path->valuestring);
    }
    return TRUE;
}

static void job_free(Job *job) {
    channel_free(job->channel);
    cJSON_Delete(job->order);
    g_free(job);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

static Job *job_receive(void) {
    signal(SIGPIPE, SIG_IGN);
    g_autoptr(Job) job = g_new0(Job, 1);
    job->channel = channel_new(dup(STDIN_FILENO), dup(STDOUT_FILENO));
    job->order = channel_receive(job->channel, NO_DEADLINE, NULL);
    if (!job->order)
        return NULL;
    secrets_import(json_get(job->order, "secrets"));
    names_import(json_get(job->order, "selectors"));
    return g_steal_pointer(&job);
}

void job_tell(Job *job, const char *type, cJSON *fields) {
    cJSON *message = fields ? fields : cJSON_CreateObject();
    cJSON_AddStringToObject(message, "type", type);
    channel_send(job->channel, message, NULL);
}

void job_relay(gpointer job, const char *type, cJSON *fields) {
    job_tell(job, type, fields);
}

cJSON *job_ask(Job *job, const char *type, cJSON *fields, GError **error) {
    fields = fields ? fields : cJSON_CreateObject();
    cJSON_AddTrueToObject(fields, "asks");
    job_tell(job, type, fields);
    g_autoptr(cJSON) answer = channel_receive(job->channel, NO_DEADLINE, error);
    if (json_string(answer, "error")) {
        rb_fail(error, RB_ERROR_REFUSED, "%s", json_string(answer, "error"));
        return NULL;
    }
    return g_steal_pointer(&answer);
}

int job_main(gboolean (*work)(Job *job, GError **error)) {
    /* Fast bins take three times as long to free the million JSON items of a large page. */
    mallopt(M_MXFAST, 0);
    g_autoptr(GError) error = NULL;
    g_autoptr(Job) job = isatty(STDIN_FILENO) ? NULL : job_receive();
    if (!job) {
        g_printerr("This program is started by `roadbook`, which gives it its job.\n");
        return OUTCOME_BLOCK;
    }
    if (prove_isolation(json_get(job->order, "forbidden"), &error))
        work(job, &error);
    job_tell(job, "end", json_object_new("s", "error", error ? error->message : NULL));
    return 0;
}
