#include "launcher/land/landing.h"

#include "launcher/land/atom_merge.h"
#include "lib/base/error.h"
#include "lib/base/secrets.h"
#include "lib/base/source.h"
#include "protocol/proposal.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

/* A project's file, and what it held when the runner was given its copy. */
typedef struct {
    char *path, *staged_folder;
    GBytes *as_read; /* NULL if there was no such file */
} Watched;

struct Landing {
    char *root, *private_folder;
    const char *run_folder; /* lent while files land */
    GPtrArray *playbooks;   /* Watched */
    GHashTable *atoms;      /* a file's name to its GBytes as read */
};

/* NULL unless it is a plain file of a sane size: the runner's folder is not trusted. */
static GBytes *read_plain_file(const char *path) {
    GStatBuf status;
    char *content = NULL;
    gsize length = 0;
    if (g_lstat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size > SOURCE_MAX_BYTES || !g_file_get_contents(path, &content, &length, NULL))
        return NULL;
    return g_bytes_new_take(content, length);
}

static GBytes *read_in(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return read_plain_file(path);
}

static gboolean same_bytes(GBytes *a, GBytes *b) {
    return a && b ? g_bytes_equal(a, b) : a == b;
}

/* A launcher that is killed while it writes leaves the unfinished file in `draft_folder`, not among
 * the project's. Across file systems it has to be written in place. */
static gboolean write_bytes(const char *path, GBytes *bytes, const char *draft_folder,
                            GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777);
    gsize length = 0;
    const char *content = g_bytes_get_data(bytes, &length);
    GStatBuf status;
    int mode = g_stat(path, &status) == 0 ? (int)(status.st_mode & 0777) : 0666;
    g_autofree char *draft = draft_folder ? g_build_filename(draft_folder, "draft", NULL) : NULL;
    GFileSetContentsFlags flags =
        G_FILE_SET_CONTENTS_CONSISTENT | (draft ? G_FILE_SET_CONTENTS_DURABLE : 0);
    if (!g_file_set_contents_full(draft ? draft : path, content ? content : "", (gssize)length,
                                  flags, mode, error))
        return FALSE;
    if (!draft || g_rename(draft, path) == 0)
        return TRUE;
    g_unlink(draft);
    return write_bytes(path, bytes, NULL, error);
}

static int compare_names(gconstpointer a, gconstpointer b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *list_atoms(const char *folder) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (g_str_has_suffix(name, ".yaml") || g_str_has_suffix(name, ".png") ||
            g_str_equal(name, LABELLED_FIELDS))
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    return names;
}

static void watched_free(Watched *watched) {
    g_free(watched->path);
    g_free(watched->staged_folder);
    g_bytes_unref(watched->as_read);
    g_free(watched);
}

/* The runner passes over an atom that it cannot read, and would go on without what that one knows.
 */
static gboolean check_merged(const char *name, GBytes *bytes, GError **error) {
    g_autofree char *path = g_build_filename(ATOMS_FOLDER, name, NULL);
    g_autoptr(GError) failure = NULL;
    g_autoptr(Source) source =
        g_str_has_suffix(name, ".png")
            ? NULL
            : source_new(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &failure);
    return !g_error_matches(failure, RB_ERROR, RB_ERROR_CONFLICT) ||
           rb_fail(error, RB_ERROR_CONFLICT, "%s", failure->message);
}

Landing *landing_new(const char *root, const char *private_folder, GError **error) {
    g_autoptr(Landing) landing = g_new0(Landing, 1);
    landing->root = g_canonicalize_filename(root, NULL);
    landing->private_folder = g_strdup(private_folder);
    landing->playbooks = g_ptr_array_new_with_free_func((GDestroyNotify)watched_free);
    landing->atoms =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_autofree char *folder = g_build_filename(root, ATOMS_FOLDER, NULL);
    g_autoptr(GPtrArray) names = list_atoms(folder);
    g_autofree char *staged = g_build_filename(private_folder, ATOMS_FOLDER, NULL);
    if (names->len > 0)
        g_mkdir_with_parents(staged, 0700);
    for (guint i = 0; i < names->len; i++) {
        GBytes *bytes = read_in(folder, names->pdata[i]);
        if (!bytes)
            continue;
        g_hash_table_insert(landing->atoms, g_strdup(names->pdata[i]), bytes);
        if (!check_merged(names->pdata[i], bytes, error))
            return NULL;
        g_autofree char *copy = g_build_filename(staged, names->pdata[i], NULL);
        if (!g_file_set_contents_full(copy, g_bytes_get_data(bytes, NULL),
                                      (gssize)g_bytes_get_size(bytes), G_FILE_SET_CONTENTS_NONE,
                                      0600, error))
            return NULL;
    }
    return g_steal_pointer(&landing);
}

void landing_free(Landing *landing) {
    g_free(landing->root);
    g_free(landing->private_folder);
    g_ptr_array_unref(landing->playbooks);
    g_hash_table_unref(landing->atoms);
    g_free(landing);
}

void landing_watch(Landing *landing, const char *scenario_folder, const char *staged_folder) {
    Watched *watched = g_new0(Watched, 1);
    g_autofree char *folder = g_canonicalize_filename(scenario_folder, NULL);
    watched->path = g_build_filename(folder, "playbook.md", NULL);
    watched->staged_folder = g_strdup(staged_folder);
    watched->as_read = read_in(staged_folder, "playbook.md");
    g_ptr_array_add(landing->playbooks, watched);
}

static const char *shown_path(const Landing *landing, const char *path) {
    gsize length = strlen(landing->root);
    return g_str_has_prefix(path, landing->root) && path[length] == '/' ? path + length + 1 : path;
}

/* In the form that `git apply` takes. Both sides are private copies, so an edit made meanwhile is
 * not mixed in. */
static char *make_diff(const Landing *landing, const Watched *watched, const char *proposal,
                       GError **error) {
    const char *name = shown_path(landing, watched->path);
    g_autofree char *old_label = watched->as_read ? g_strconcat("a/", name, NULL) : NULL;
    g_autofree char *new_label = g_strconcat("b/", name, NULL);
    g_autofree char *old = g_build_filename(watched->staged_folder, "playbook.md", NULL);
    g_autofree char *new = g_build_filename(watched->staged_folder, proposal, NULL);
    const char *argv[] = {"diff",    "-u",      "--label", old_label ? old_label : "/dev/null",
                          "--label", new_label, "--",      old_label ? old : "/dev/null",
                          new,       NULL};
    g_autofree char *output = NULL;
    if (!g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL,
                      NULL, error))
        return NULL;
    return g_steal_pointer(&output);
}

static gboolean replace_if_unchanged(const Landing *landing, const char *path, GBytes *as_read,
                                     GBytes *proposed, GError **error) {
    g_autoptr(GBytes) now = read_plain_file(path);
    if (same_bytes(now, proposed))
        return TRUE;
    if (!now && g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return rb_fail(error, RB_ERROR_REFUSED, "it is not a plain file of at most 4 MiB");
    if (!same_bytes(now, as_read))
        return rb_fail(error, RB_ERROR_REFUSED, "it was changed during the run");
    return write_bytes(path, proposed, landing->run_folder, error);
}

static void note(Landed *landed, char *text) {
    g_ptr_array_add(landed->notes, text);
}

/* Its own words, such as a step's purpose, may be those of a weak password. */
static gboolean holds_secret(GBytes *file) {
    const char *text = g_bytes_get_data(file, NULL);
    g_autofree char *masked = secrets_mask_message(text);
    return g_strcmp0(masked, text) != 0;
}

/* The runner masks what it writes; this is the second lock on that door. A person's own text may
 * hold a secret's letters by chance, so only a file that had none is held to it. */
static gboolean adds_secret(GBytes *as_read, GBytes *proposed) {
    return holds_secret(proposed) && !(as_read && holds_secret(as_read));
}

static void land_playbook(const Landing *landing, const Watched *watched, gboolean passed,
                          const char *held_back, Landed *landed) {
    const char *proposal = passed ? PROPOSED_PLAYBOOK : JOURNALLED_PLAYBOOK;
    g_autoptr(GBytes) proposed = read_in(watched->staged_folder, proposal);
    if (!proposed || same_bytes(proposed, watched->as_read))
        return;
    const char *name = shown_path(landing, watched->path);
    if (adds_secret(watched->as_read, proposed)) {
        note(landed, g_strdup_printf("%s is left as it is: the change holds a secret", name));
        return;
    }
    g_autoptr(GError) failure = NULL;
    g_autofree char *diff = make_diff(landing, watched, proposal, &failure);
    if (diff) {
        g_autofree char *earlier = landed->diff;
        g_autofree char *masked = secrets_mask_message(diff);
        landed->diff = g_strconcat(earlier ? earlier : "", masked, NULL);
    } else {
        note(landed, g_strdup_printf("there is no diff of %s: %s", name, failure->message));
        g_clear_error(&failure);
    }
    gboolean is_written = !held_back && replace_if_unchanged(landing, watched->path,
                                                             watched->as_read, proposed, &failure);
    landed->is_applied |= is_written;
    if (!is_written)
        note(landed, g_strdup_printf("%s is left as it is, since %s; see playbook.diff", name,
                                     held_back ? held_back : failure->message));
    else
        note(landed,
             g_strdup_printf(passed ? "%s is updated" : "%s keeps the unconfirmed steps", name));
}

static gboolean land_atom(const Landing *landing, const char *path, GBytes *as_read,
                          GBytes *proposed, GError **error) {
    g_autoptr(GBytes) now = read_plain_file(path);
    g_autoptr(GBytes) merged = same_bytes(now, as_read) ? NULL : atom_merge(as_read, now, proposed);
    return merged ? replace_if_unchanged(landing, path, now, merged, error)
                  : replace_if_unchanged(landing, path, as_read, proposed, error);
}

static void land_atoms(const Landing *landing, Landed *landed) {
    g_autofree char *folder = g_build_filename(landing->private_folder, ATOMS_FOLDER, NULL);
    g_autoptr(GPtrArray) names = list_atoms(folder);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autoptr(GBytes) proposed = read_in(folder, name);
        GBytes *as_read = g_hash_table_lookup(landing->atoms, name);
        if (!proposed || same_bytes(proposed, as_read))
            continue;
        g_autofree char *path = g_build_filename(landing->root, ATOMS_FOLDER, name, NULL);
        g_autoptr(GError) failure = NULL;
        if (g_str_has_suffix(name, ".yaml") && adds_secret(as_read, proposed))
            rb_fail(&failure, RB_ERROR_REFUSED, "the change holds a secret");
        else
            land_atom(landing, path, as_read, proposed, &failure);
        if (failure)
            note(landed, g_strdup_printf("%s is left as it is, since %s", shown_path(landing, path),
                                         failure->message));
    }
}

/* The lock is on the project's folder itself, so it leaves no file behind. */
static int lock_project(const Landing *landing) {
    int lock = open(landing->root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (lock >= 0 && flock(lock, LOCK_EX) != 0)
        if (errno != EINTR) {
            close(lock);
            return -1;
        }
    return lock;
}

Landed *landing_finish(Landing *landing, gboolean passed, gboolean frozen, const char *run_folder) {
    Landed *landed = g_new0(Landed, 1);
    landed->notes = g_ptr_array_new_with_free_func(g_free);
    landing->run_folder = run_folder;
    int lock = frozen ? -1 : lock_project(landing);
    const char *held_back = frozen     ? "the run is frozen"
                            : lock < 0 ? "the project's folder cannot be locked"
                                       : NULL;
    for (guint i = 0; i < landing->playbooks->len; i++)
        land_playbook(landing, landing->playbooks->pdata[i], passed, held_back, landed);
    if (passed && !held_back)
        land_atoms(landing, landed);
    if (lock >= 0)
        close(lock);

    g_autofree char *path = g_build_filename(run_folder, "playbook.diff", NULL);
    g_autoptr(GError) failure = NULL;
    if (landed->diff && !g_file_set_contents(path, landed->diff, -1, &failure))
        note(landed, g_strdup(failure->message));
    return landed;
}

void landed_free(Landed *landed) {
    g_ptr_array_unref(landed->notes);
    g_free(landed->diff);
    g_free(landed);
}
