#include "launcher/host/sandbox.h"

#include "lib/base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The headers of older systems lack these. */
#define ACCESS_REFER (1ULL << 13)
#define ACCESS_TRUNCATE (1ULL << 14)
#define SCOPE_SIGNAL (1ULL << 1)

#define READ_FILE (LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE)
#define READ (READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR)
#define FILE_RIGHTS (READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE | ACCESS_TRUNCATE)

typedef struct {
    int descriptor;
    guint64 handled;
    const char *const *private_folders;
} Ruleset;

static const char *const system_files[] = {
    "/lib*",
    "/usr/lib*",
    "/usr/local/lib",
    "/etc/ld.so.*",
    "/etc/ssl",
    "/etc/pki",
    /* Landlock goes by where a link leads, and the CA bundle may lead out of those two. */
    "/etc/ssl/certs",
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/ssl/*.pem",
    "/etc/pki/tls/certs/ca-bundle.crt",
    "/etc/hosts",
    "/etc/resolv.conf",
    "/etc/nsswitch.conf",
    "/etc/host.conf",
    "/etc/gai.conf",
    "/etc/localtime",
    "/usr/share/ca-certificates",
    "/usr/share/zoneinfo",
    "/usr/share/locale",
    "/dev/urandom",
    "/dev/random",
    NULL,
};
/* A distribution's browser starts from a shell script. */
static const char *const browser_files[] = {
    "/bin",
    "/usr/bin",
    "/etc/alternatives",
    "/etc/chromium*",
    "/etc/opt/chrome",
    "/etc/fonts",
    "/etc/passwd",
    "/etc/group",
    "/etc/machine-id",
    "/etc/*-release",
    "/etc/debian_version",
    "/etc/gtk-*",
    "/etc/timezone",
    "/usr/share/chromium*",
    "/usr/share/font*",
    "/usr/local/share/fonts",
    "/usr/share/X11",
    "/usr/share/icons",
    "/usr/share/themes",
    "/usr/share/mime",
    "/usr/share/glib-2.0",
    "/usr/share/vulkan",
    "/usr/share/glvnd",
    "/usr/share/drirc.d",
    "/usr/share/icu",
    "/var/cache/fontconfig",
    "/sys",
    "/opt/google",
    "/opt/microsoft",
    NULL,
};
/* The browser's own sandbox writes its user maps in /proc. */
static const char *const browser_devices[] = {"/proc", "/dev/shm", "/dev/zero", NULL};

int sandbox_abi(void) {
    long abi = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    return abi < 0 ? 0 : (int)abi;
}

static void add_rule(const Ruleset *ruleset, const char *path, guint64 rights) {
    struct landlock_path_beneath_attr rule = {.parent_fd = open(path, O_PATH | O_CLOEXEC)};
    struct stat status;
    if (rule.parent_fd < 0)
        return;
    gboolean is_folder = fstat(rule.parent_fd, &status) == 0 && S_ISDIR(status.st_mode);
    rule.allowed_access = rights & ruleset->handled & (is_folder ? ~0ULL : FILE_RIGHTS);
    syscall(SYS_landlock_add_rule, ruleset->descriptor, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
}

static gboolean is_within(const char *path, const char *folder) {
    gsize length = strlen(folder);
    return g_str_has_prefix(path, folder) && (!path[length] || path[length] == '/' || length == 1);
}

/* Landlock cannot take a grant back, so a folder that holds a private one is granted piece by
 * piece. */
static void grant(const Ruleset *ruleset, const char *path, guint64 rights) {
    gboolean holds_private = FALSE;
    for (const char *const *closed = ruleset->private_folders; *closed; closed++) {
        if (g_str_equal(*closed, path))
            return;
        holds_private |= is_within(*closed, path);
    }
    if (!holds_private) {
        add_rule(ruleset, path, rights);
        return;
    }
    /* Fonts are found by listing their folder. That shows names, and opens no file. */
    add_rule(ruleset, path, LANDLOCK_ACCESS_FS_READ_DIR);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        if (!g_file_test(inner, G_FILE_TEST_IS_SYMLINK))
            grant(ruleset, inner, rights);
    }
}

static void grant_all(const Ruleset *ruleset, const char *const *patterns, guint64 rights) {
    for (; *patterns; patterns++) {
        glob_t found = {0};
        glob(*patterns, GLOB_NOCHECK, NULL, &found);
        for (gsize i = 0; i < found.gl_pathc; i++) {
            g_autofree char *path = realpath(found.gl_pathv[i], NULL);
            if (path)
                grant(ruleset, path, rights);
        }
        globfree(&found);
    }
}

int sandbox_prepare(const Isolation *isolation, SandboxKind kind, const char *folder,
                    const char *const *programs, GError **error) {
    int abi = sandbox_abi();
    guint64 handled =
        (ACCESS_REFER - 1) | (abi >= 2 ? ACCESS_REFER : 0) | (abi >= 3 ? ACCESS_TRUNCATE : 0);
    guint64 attributes[] = {handled, 0, abi >= 6 ? SCOPE_SIGNAL : 0};
    Ruleset ruleset = {(int)syscall(SYS_landlock_create_ruleset, attributes, sizeof attributes, 0),
                       handled, (const char *const *)isolation->private_folders};
    if (ruleset.descriptor < 0) {
        rb_fail(
            error, RB_ERROR_UNAVAILABLE,
            "this kernel cannot keep the runner and the judge apart (Landlock: %s); use Linux 5.13 "
            "or later with Landlock on, or pass --no-isolation",
            g_strerror(errno));
        return -1;
    }
    grant_all(&ruleset, system_files, READ);
    grant_all(&ruleset, programs, READ);
    add_rule(&ruleset, "/dev/null", FILE_RIGHTS);
    add_rule(&ruleset, folder, handled);
    if (kind == SANDBOX_BROWSER) {
        grant_all(&ruleset, browser_files, READ);
        grant_all(&ruleset, browser_devices, handled);
    }
#ifdef __SANITIZE_ADDRESS__
    add_rule(&ruleset, "/proc", READ);
#endif
    return ruleset.descriptor;
}

void sandbox_enter(int ruleset) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct none[2] = {0};
    /* Root would regain at exec whatever its bounding set still holds. */
    for (int capability = 0; prctl(PR_CAPBSET_DROP, capability, 0, 0, 0) == 0; capability++)
        continue;
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || syscall(SYS_capset, &header, none) != 0 ||
        syscall(SYS_landlock_restrict_self, ruleset, 0) != 0)
        _exit(126);
}
