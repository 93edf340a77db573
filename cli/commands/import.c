#include "cli/command.h"

#include "launcher/cases/case.h"

static char *name;

/* Every folder is known to be free before the first is written. */
static GPtrArray *choose_folders(const GPtrArray *cases, const char *root, GError **error) {
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < cases->len; i++) {
        const char *slug = ((const Case *)cases->pdata[i])->slug;
        g_autofree char *path = g_build_filename(root, "scenarios", name ? name : "",
                                                 name && cases->len == 1 ? NULL : slug, NULL);
        g_autofree char *folder = path_for_display(path);
        for (guint twin = 2; g_ptr_array_find_with_equal_func(folders, folder, g_str_equal, NULL);
             twin++) {
            g_autofree char *other = g_strdup_printf("%s-%u", path, twin);
            g_free(folder);
            folder = path_for_display(other);
        }
        if (g_file_test(folder, G_FILE_TEST_EXISTS)) {
            rb_fail(error, RB_ERROR_INPUT,
                    "%s is already there; remove it, or choose another name with --name", folder);
            return NULL;
        }
        g_ptr_array_add(folders, g_steal_pointer(&folder));
    }
    return g_steal_pointer(&folders);
}

static int run(char **arguments, G_GNUC_UNUSED Options *options, GError **error) {
    if (name && !scenario_name_check(name, error))
        return OUTCOME_BLOCK;
    g_autofree char *root = settings_find_root();
    g_autoptr(GPtrArray) cases = cases_load(arguments[0], error);
    g_autoptr(GPtrArray) folders = cases ? choose_folders(cases, root, error) : NULL;
    for (guint i = 0; folders && i < cases->len; i++) {
        const Case *made = cases->pdata[i];
        if (!case_save(made, folders->pdata[i], error))
            return OUTCOME_BLOCK;
        terminal_print(stdout, INK_PLAIN, "%s\n", (char *)folders->pdata[i]);
        for (guint j = 0; j < made->notes->len; j++)
            terminal_print(stderr, INK_FAINT, "  note: %s\n", (char *)made->notes->pdata[j]);
    }
    return folders ? 0 : OUTCOME_BLOCK;
}

static const GOptionEntry flags[] = {
    {"name", 0, 0, G_OPTION_ARG_FILENAME, &name,
     "The scenario's name; for a file of several cases, their group", "NAME"},
    {0}};

const Command import_command = {
    .name = "import",
    .arguments = "CASE.json",
    .summary = "Split a JSON test case into a scenario's three files",
    .examples = "  roadbook import case.json\n  roadbook import export.json --name checkout",
    .least = 1,
    .most = 1,
    .flags = flags,
    .run = run,
};
