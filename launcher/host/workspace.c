#include "launcher/host/workspace.h"

#include "lib/base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#define PREFIX "roadbook-work-"

struct Workspace {
    char *path;
    int lock; /* held for as long as the launcher lives, however it ends */
};

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *walk) {
    (void)remove(path);
    return 0;
}

void folder_remove(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void remove_stale(const char *parent) {
    g_autoptr(GDir) folder = g_dir_open(parent, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (!g_str_has_prefix(name, PREFIX))
            continue;
        g_autofree char *path = g_build_filename(parent, name, NULL);
        int lock = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        struct stat status;
        if (lock < 0)
            continue;
        if (fstat(lock, &status) == 0 && status.st_uid == getuid() &&
            flock(lock, LOCK_EX | LOCK_NB) == 0)
            folder_remove(path);
        close(lock);
    }
}

Workspace *workspace_new(GError **error) {
    remove_stale(g_get_tmp_dir());
    for (;;) {
        g_autofree char *made = g_dir_make_tmp(PREFIX "XXXXXX", error);
        if (!made)
            return NULL;
        int lock = open(made, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        flock(lock, LOCK_EX);
        /* Until it was locked, another launcher could take it for stale. */
        if (g_file_test(made, G_FILE_TEST_IS_DIR))
            return g_memdup2(&(Workspace){g_canonicalize_filename(made, NULL), lock},
                             sizeof(Workspace));
        close(lock);
    }
}

void workspace_free(Workspace *workspace) {
    folder_remove(workspace->path);
    close(workspace->lock);
    g_free(workspace->path);
    g_free(workspace);
}

const char *workspace_get_path(const Workspace *workspace) {
    return workspace->path;
}

char *workspace_make_folder(Workspace *workspace, const char *prefix, GError **error) {
    g_autofree char *path = g_strdup_printf("%s/%s-XXXXXX", workspace->path, prefix);
    if (g_mkdtemp(path))
        return g_steal_pointer(&path);
    rb_fail(error, RB_ERROR_FAILED, "cannot make a folder in %s: %s", workspace->path,
            g_strerror(errno));
    return NULL;
}

gboolean file_copy(const char *from, const char *to, GError **error) {
    g_autofree char *folder = g_path_get_dirname(to);
    struct stat status = {0};
    int in = open(from, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    gboolean plain = in >= 0 && fstat(in, &status) == 0 && S_ISREG(status.st_mode);
    int out = plain && g_mkdir_with_parents(folder, 0777) == 0
                  ? open(to, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666)
                  : -1;
    ssize_t sent = out < 0 ? -1 : 1;
    while (sent > 0)
        sent = sendfile(out, in, NULL, 1L << 30);
    const char *cause = in >= 0 && !plain ? "it is not a plain file" : g_strerror(errno);
    if (in >= 0)
        close(in);
    if (out >= 0)
        close(out);
    return sent == 0 ||
           rb_fail(error, RB_ERROR_FAILED, "cannot copy %s to %s: %s", from, to, cause);
}

gboolean file_write(const char *folder, const char *name, const char *text, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, error);
}
