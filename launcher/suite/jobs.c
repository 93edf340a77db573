/* --jobs: forked workers, each with a browser of its own, are handed one entry at a time. */
#include "launcher/suite/suite.h"

#include "protocol/channel.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define POLL_MS 200
#define ANSWER_MS 60000
#define IDLE_MS (7L * 24 * 3600 * 1000)

typedef struct {
    GPid id;
    int socket;
    Channel *channel;   /* NULL while there is no process */
    const Entry *entry; /* NULL while idle */
    guint index;
} Worker;

typedef struct {
    const Suite *suite;
    cJSON **results;
    gboolean *begun;
    Worker *workers;
    guint size;
} Pool;

static G_NORETURN void work(const Suite *suite, Channel *channel) {
    Launch *launch = suite->launch;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (!launch_become_worker(launch, NULL))
        _exit(1);
    for (;;) {
        g_autoptr(cJSON) order = channel_receive(channel, deadline_in_ms(IDLE_MS), NULL);
        if (!order)
            break;
        channel_send(channel, suite_run_entry(suite, (guint)json_number(order, "index")), NULL);
    }
    launch_stop_browser(launch);
    workspace_free(launch->workspace);
    _exit(0);
}

static gboolean start_worker(Pool *pool, Worker *worker) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return FALSE;
    (void)fflush(NULL);
    GPid id = fork();
    if (id == 0) {
        /* Another worker would never see the end of its channel while this one held it open. */
        for (guint i = 0; i < pool->size; i++)
            g_clear_pointer(&pool->workers[i].channel, channel_free);
        close(ends[0]);
        work(pool->suite, channel_new(ends[1], ends[1]));
    }
    close(ends[1]);
    if (id < 0)
        close(ends[0]);
    else
        *worker = (Worker){id, ends[0], channel_new(ends[0], ends[0])};
    return id > 0;
}

/* It still runs its scenario's Cleanup, which is waited for. */
static void dismiss(Worker *worker) {
    if (worker->channel)
        kill(worker->id, SIGTERM);
    g_clear_pointer(&worker->channel, channel_free);
}

static void reap(Worker *worker) {
    while (worker->id > 0 && waitpid(worker->id, NULL, 0) < 0 && errno == EINTR)
        continue;
    worker->id = 0;
}

static void tell(const Pool *pool, guint index) {
    const Suite *suite = pool->suite;
    if (suite->on_progress)
        suite->on_progress(suite->data, suite->entries->pdata[index], pool->results[index]);
}

static gboolean is_locked_out(const Pool *pool, const Entry *entry) {
    for (guint i = 0; i < pool->size; i++)
        if (pool->workers[i].entry && entries_share_lock(entry, pool->workers[i].entry))
            return TRUE;
    return FALSE;
}

static void give_work(Pool *pool, Worker *worker) {
    const GPtrArray *entries = pool->suite->entries;
    for (guint i = 0; i < entries->len && !worker->entry; i++) {
        if (pool->begun[i] || is_locked_out(pool, entries->pdata[i]))
            continue;
        pool->begun[i] = TRUE;
        if (worker->channel || start_worker(pool, worker)) {
            worker->entry = entries->pdata[i];
            worker->index = i;
            channel_send(worker->channel, json_object_new("i", "index", i), NULL);
        } else {
            pool->results[i] =
                suite_block_entry(entries->pdata[i], "no job could be started; try fewer --jobs");
        }
        tell(pool, i);
    }
}

static void take_result(Pool *pool, Worker *worker) {
    cJSON *result = channel_receive(worker->channel, deadline_in_ms(ANSWER_MS), NULL);
    if (!result && !interrupt_check(NULL))
        return;
    if (!result) {
        result = suite_block_entry(worker->entry, "the job that ran it crashed");
        dismiss(worker);
        reap(worker);
    }
    pool->results[worker->index] = result;
    worker->entry = NULL;
    tell(pool, worker->index);
}

void suite_run_in_jobs(const Suite *suite, cJSON **results) {
    guint size = MIN(suite->jobs, suite->entries->len);
    g_autofree gboolean *begun = g_new0(gboolean, suite->entries->len);
    g_autofree Worker *workers = g_new0(Worker, size);
    g_autofree struct pollfd *watched = g_new0(struct pollfd, size);
    Pool pool = {suite, results, begun, workers, size};
    for (gboolean busy = TRUE; busy && interrupt_check(NULL);) {
        busy = FALSE;
        for (guint i = 0; i < size; i++) {
            give_work(&pool, &workers[i]);
            watched[i] = (struct pollfd){workers[i].entry ? workers[i].socket : -1, POLLIN, 0};
            busy |= workers[i].entry != NULL;
        }
        poll(watched, size, busy ? POLL_MS : 0);
        for (guint i = 0; i < size; i++)
            if (watched[i].revents)
                take_result(&pool, &workers[i]);
    }
    for (guint i = 0; i < size; i++)
        dismiss(&workers[i]);
    for (guint i = 0; i < size; i++)
        reap(&workers[i]);
}
