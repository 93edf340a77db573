#include "launcher/host/child.h"

#include "launcher/host/process.h"
#include "lib/base/error.h"

#include <sys/socket.h>
#include <unistd.h>

struct Child {
    char *program;
    Process *process;
    Channel *channel;
};

static char *find_program(const char *program, GError **error) {
    g_autofree char *own = g_file_read_link("/proc/self/exe", error);
    if (!own)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(own);
    for (const char *const *place = (const char *[]){".", CHILDREN_FROM_COMMAND, NULL}; *place;
         place++) {
        g_autofree char *path = g_build_filename(folder, *place, program, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
            g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
            return g_canonicalize_filename(path, NULL);
    }
    rb_fail(error, RB_ERROR_UNAVAILABLE,
            "%s is not beside %s, or cannot be run; build or install roadbook again", program, own);
    return NULL;
}

gboolean child_check_programs(GError **error) {
    for (const char *const *name =
             (const char *[]){"roadbook-runner", "roadbook-judge", "roadbook-score", NULL};
         *name; name++) {
        g_autofree char *path = find_program(*name, error);
        if (!path)
            return FALSE;
    }
    return TRUE;
}

static GStrv make_environment(const char *folder) {
    static const char *const passed[] = {"ASAN_OPTIONS", "UBSAN_OPTIONS", "G_DEBUG",
                                         "SSL_CERT_FILE", NULL};
    GStrv environment = g_environ_setenv(NULL, "TMPDIR", folder, TRUE);
    for (const char *const *name = passed; *name; name++)
        if (g_getenv(*name))
            environment = g_environ_setenv(environment, *name, g_getenv(*name), TRUE);
    return environment;
}

Child *child_start(const char *program, const char *const *arguments, const char *folder,
                   const Isolation *isolation, GError **error) {
    g_autofree char *path = find_program(program, error);
    if (!path)
        return NULL;
    /* Beside the program lie the modules that it loads when needed, and a tarball's libraries. */
    g_autofree char *home = g_path_get_dirname(path);
    g_autofree char *modules = g_build_filename(home, "*.so", NULL);
    g_autofree char *libraries = g_build_filename(home, "bundled", NULL);
    const char *own[] = {path, modules, libraries, NULL};
    int ruleset =
        isolation->enabled ? sandbox_prepare(isolation, SANDBOX_CHILD, folder, own, error) : -1;
    if (isolation->enabled && ruleset < 0)
        return NULL;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, path);
    if (arguments)
        g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_auto(GStrv) environment = make_environment(folder);
    int ends[2] = {-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
    g_autoptr(Child) child = g_new0(Child, 1);
    child->program = g_strdup(program);
    child->channel = channel_new(ends[0], ends[0]);
    child->process =
        process_start(&(ProcessPlan){(const char *const *)command, (const char *const *)environment,
                                     folder, ends[1], ends[1], -1, ruleset},
                      error);
    close(ends[1]);
    if (ruleset >= 0)
        close(ruleset);
    return child->process ? g_steal_pointer(&child) : NULL;
}

gboolean child_take_confinement(const char *folder, const Isolation *isolation, GError **error) {
    environ = make_environment(folder);
    if (!isolation->enabled)
        return TRUE;
    int ruleset = sandbox_prepare(isolation, SANDBOX_CHILD, folder, (const char *[]){NULL}, error);
    if (ruleset < 0)
        return FALSE;
    sandbox_enter(ruleset);
    close(ruleset);
    return TRUE;
}

Channel *child_get_channel(Child *child) {
    return child->channel;
}

int child_wait(Child *child, Deadline deadline, GError **error) {
    if (!process_wait(child->process, deadline)) {
        rb_fail(error, RB_ERROR_TIMEOUT, "%s did not end in time", child->program);
        return -1;
    }
    int status = process_get_status(child->process);
    if (status < 0)
        rb_fail(error, RB_ERROR_UNAVAILABLE, "%s crashed: %s", child->program,
                g_strsignal(-status));
    return MAX(status, -1);
}

void child_free(Child *child) {
    g_clear_pointer(&child->process, process_free);
    channel_free(child->channel);
    g_free(child->program);
    g_free(child);
}
