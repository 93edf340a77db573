#include "cli/ci_file.h"

#include "launcher/host/launch.h"
#include "report/terminal.h"

#include <errno.h>

extern const char github_workflow[], gitlab_job[];

typedef struct {
    const char *name, *path, *text, *next, *secrets;
} Service;

/* Most projects on GitLab have a .gitlab-ci.yml, so the job gets a file of its own. */
static const Service services[] = {
    {"github", ".github/workflows/roadbook.yml", github_workflow,
     "set the Actions variable ROADBOOK_REPOSITORY to the OWNER/NAME of your copy of roadbook",
     "under `env:` in that file, from a secret"},
    {"gitlab", ".gitlab/roadbook.yml", gitlab_job,
     "add `include: .gitlab/roadbook.yml` to .gitlab-ci.yml, and set the CI/CD variable\n"
     "ROADBOOK_IMAGE to an image that you built from roadbook's Containerfile",
     "as a masked CI/CD variable"},
};

static const Service *find_service(const char *name, GError **error) {
    for (gsize i = 0; i < G_N_ELEMENTS(services); i++)
        if (g_str_equal(services[i].name, name))
            return &services[i];
    rb_fail(error, RB_ERROR_INPUT, "--ci takes github or gitlab");
    return NULL;
}

gboolean ci_file_check_service(const char *service, GError **error) {
    return find_service(service, error) != NULL;
}

/* The project's own folder if it is in no repository yet. */
static char *find_top(const char *root) {
    for (g_autofree char *folder = g_strdup(root); !g_str_equal(folder, "/");) {
        g_autofree char *git = g_build_filename(folder, ".git", NULL);
        if (g_file_test(git, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&folder);
        g_autofree char *inner = folder;
        folder = g_path_get_dirname(inner);
    }
    return g_strdup(root);
}

static gboolean write_new(const char *path, const char *text, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *shown = path_for_display(path);
    FILE *file = g_mkdir_with_parents(folder, 0777) == 0 ? fopen(path, "wxe") : NULL;
    gboolean written = file && fputs(text, file) >= 0;
    if (file ? fclose(file) != 0 || !written : errno != EEXIST) {
        rb_fail(error, RB_ERROR_FAILED, "cannot write %s: %s", shown, g_strerror(errno));
        /* Half a file would be kept by the next try. */
        if (file)
            (void)remove(path);
        return FALSE;
    }
    terminal_print(stdout, INK_FAINT, "%-6s", written ? "wrote" : "kept");
    terminal_print(stdout, INK_PLAIN, "%s\n", shown);
    return TRUE;
}

gboolean ci_file_write(const char *name, const char *root, GError **error) {
    const Service *service = find_service(name, error);
    if (!service)
        return FALSE;
    g_autofree char *top = find_top(root);
    const char *project = g_str_equal(root, top) ? "." : root + strlen(top) + 1;
    /* Both services expand a $, however it is quoted. */
    if (strchr(project, '$') || !g_utf8_validate(project, -1, NULL))
        return rb_fail(error, RB_ERROR_INPUT,
                       "a CI file cannot name a folder whose path has a $ or is not UTF-8");
    g_autoptr(cJSON) folder = cJSON_CreateString(project);
    g_autofree char *quoted = json_print(folder);
    g_autoptr(GString) text = g_string_new(service->text);
    g_string_replace(text, "\".\"", quoted, 1);
    g_autofree char *path = g_build_filename(top, service->path, NULL);
    if (!write_new(path, text->str, error))
        return FALSE;
    terminal_print(stdout, INK_PLAIN, "\nFor CI: %s.\n", service->next);
    terminal_print(stdout, INK_PLAIN,
                   "Unless your app is already up where the job can reach it, set `start` or "
                   "`serve` in roadbook.yaml.\n"
                   "Give the job each {env.NAME} that you use, %s.\n",
                   service->secrets);
    return TRUE;
}
