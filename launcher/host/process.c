#include "launcher/host/process.h"

#include "launcher/host/sandbox.h"
#include "lib/base/secrets.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define TAIL_BYTES 16384
#define TAIL_LINES 12
#define GROUP_END_MS 2000
#define POLL_MS 50
#define BLIND_POLL_MS 2

struct Process {
    GPid id, group;
    int descriptor; /* a pidfd, or -1 where seccomp denies those: then each poll runs its time */
    int status;
    gboolean ended;
};

typedef struct {
    const ProcessPlan *plan;
    GPid warden; /* whose group it joins; 0 for one of its own */
} Birth;

static void in_child(gpointer data) {
    const ProcessPlan *plan = ((const Birth *)data)->plan;
    if (setpgid(0, ((const Birth *)data)->warden) != 0)
        _exit(126);
    (void)signal(SIGPIPE, SIG_DFL);
    if (plan->ruleset >= 0)
        sandbox_enter(plan->ruleset);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

/* The death signal reaches a child, but not what that child started. The warden leads the
 * group and is there first, so the launcher cannot die at a moment when nobody watches. */
static GPid start_warden(void) {
    GPid launcher = getpid(), warden = fork();
    if (warden != 0) {
        setpgid(warden, warden);
        return warden;
    }
    setpgid(0, 0);
    closefrom(0);
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    prctl(PR_SET_PDEATHSIG, SIGHUP);
    while (getppid() == launcher)
        sigwaitinfo(&all, NULL);
    kill(0, SIGKILL);
    _exit(0);
}

Process *process_start(const ProcessPlan *plan, GError **error) {
    GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH | G_SPAWN_CLOEXEC_PIPES |
                        (plan->output < 0 ? G_SPAWN_STDOUT_TO_DEV_NULL : 0);
    GPid id = 0;
    /* Orphans of the group become ours to reap, so none outlives the run as a zombie. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    Birth birth = {plan, plan->has_children ? start_warden() : 0};
    gboolean started = g_spawn_async_with_fds(plan->folder, (char **)plan->arguments,
                                              (char **)plan->environment, flags, in_child, &birth,
                                              &id, plan->input, plan->output, plan->errors, error);
    if (!started && birth.warden > 0) {
        kill(birth.warden, SIGKILL);
        waitpid(birth.warden, NULL, 0);
    }
    if (!started)
        return NULL;
    Process *process = g_new0(Process, 1);
    *process =
        (Process){id, birth.warden > 0 ? birth.warden : id, (int)syscall(SYS_pidfd_open, id, 0)};
    return process;
}

gboolean process_wait(Process *process, Deadline deadline) {
    while (!process->ended) {
        /* It stays unreaped, so that its group's number cannot be reused before process_free. */
        siginfo_t info = {0};
        waitid(P_PID, (id_t)process->id, &info, WEXITED | WNOHANG | WNOWAIT);
        process->ended = info.si_pid != 0;
        process->status = info.si_code == CLD_EXITED ? info.si_status : -info.si_status;
        if (process->ended || deadline_passed(deadline))
            break;
        poll(&(struct pollfd){process->descriptor, POLLIN, 0}, 1,
             MIN(deadline_left_ms(deadline), process->descriptor < 0 ? BLIND_POLL_MS : POLL_MS));
    }
    return process->ended;
}

int process_get_status(const Process *process) {
    return process->status;
}

void process_stop(Process *process, gint64 grace_ms) {
    kill(-process->group, SIGTERM);
    process_wait(process, deadline_in_ms(grace_ms));
}

void process_free(Process *process) {
    kill(-process->group, SIGKILL);
    /* It may have left the group. */
    kill(process->id, SIGKILL);
    waitpid(process->id, NULL, 0);
    for (Deadline end = deadline_in_ms(GROUP_END_MS); !deadline_passed(end);) {
        GPid reaped = waitpid(-process->group, NULL, WNOHANG);
        if (reaped < 0)
            break;
        if (reaped == 0)
            g_usleep(500);
    }
    if (process->descriptor >= 0)
        close(process->descriptor);
    g_free(process);
}

int log_open(const char *folder) {
    g_autofree char *path = g_build_filename(folder, "log-XXXXXX", NULL);
    int log = g_mkstemp_full(path, O_RDWR | O_APPEND | O_CLOEXEC, 0600);
    unlink(path);
    return log;
}

char *log_tail(int log) {
    char bytes[TAIL_BYTES];
    off_t size = lseek(log, 0, SEEK_END);
    ssize_t length = pread(log, bytes, sizeof bytes, MAX(size - TAIL_BYTES, 0));
    g_autofree char *valid = g_strstrip(g_utf8_make_valid(bytes, MAX(length, 0)));
    g_autofree char *masked = secrets_mask(valid);
    g_auto(GStrv) lines = g_strsplit(masked, "\n", -1);
    GString *tail = g_string_new(NULL);
    guint count = g_strv_length(lines);
    for (guint i = count > TAIL_LINES ? count - TAIL_LINES : 0; i < count; i++)
        g_string_append_printf(tail, "\n    %s", lines[i]);
    return g_string_free(tail, FALSE);
}
