#include "cli/command.h"

#include "lib/base/text.h"

#include <locale.h>

extern const Command run_command;
extern const Command judge_command;
extern const Command prove_command;
extern const Command draft_command;
extern const Command inspect_command;
extern const Command audit_command;
extern const Command reword_command;
extern const Command report_command;
extern const Command merge_command;
extern const Command init_command;
extern const Command list_command;
extern const Command lint_command;
extern const Command doctor_command;
extern const Command generate_command;
extern const Command import_command;
extern const Command serve_command;
extern const Command record_command;
extern const Command mcp_command;

const Command *const commands[] = {
    &run_command,
    &judge_command,
    &prove_command,
    &draft_command,
    &inspect_command,
    &audit_command,
    &reword_command,
    &report_command,
    &merge_command,
    &init_command,
    &list_command,
    &lint_command,
    &doctor_command,
    &import_command,
    &serve_command,
    &record_command,
    &mcp_command,
    &generate_command,
    NULL,
};

static Options options;

/* Values are taken as bytes, so that they mean the same in every locale. */
const GOptionEntry launch_flags[] = {
    {"base-url", 0, 0, G_OPTION_ARG_FILENAME, &options.base_url,
     "The app's address, or a path or query on it", "URL"},
    {"env", 0, 0, G_OPTION_ARG_FILENAME, &options.environment, "An environment of roadbook.yaml",
     "NAME"},
    {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.sets, "Override a parameter", "KEY=VALUE"},
    {"out", 0, 0, G_OPTION_ARG_FILENAME, &options.out,
     "The run folder, in place of a new one under runs/", "DIR"},
    {"frozen", 0, 0, G_OPTION_ARG_NONE, &options.frozen, "Write nothing outside the run folder"},
    {"headed", 0, 0, G_OPTION_ARG_NONE, &options.headed, "Show the browser's window"},
    {"no-isolation", 0, 0, G_OPTION_ARG_NONE, &options.no_isolation,
     "Run without Landlock; the verdict says so"},
    {0},
};

void print_json(const cJSON *json) {
    g_autofree char *text = json_print(json);
    puts(text);
}

static void show_usage(FILE *stream) {
    terminal_print(
        stream, INK_PLAIN,
        "Usage: roadbook COMMAND [OPTION…]\n\n"
        "UI regression tests in plain sentences, with a judge that the driver cannot reach.\n\n");
    for (const Command *const *command = commands; *command; command++)
        terminal_print(stream, INK_PLAIN, "  %-11s%s\n", (*command)->name, (*command)->summary);
    terminal_print(stream, INK_PLAIN,
                   "\nExit codes: 0 PASS, 1 FAIL, 2 BLOCK. `roadbook COMMAND --help` has more.\n");
}

static const Command *find_command(const char *name, GError **error) {
    const char *names[G_N_ELEMENTS(commands)] = {0};
    for (gsize i = 0; commands[i]; i++) {
        if (g_str_equal(commands[i]->name, name))
            return commands[i];
        names[i] = commands[i]->name;
    }
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    const char *meant = text_suggest(valid, names);
    rb_fail(error, RB_ERROR_INPUT, "there is no command \"%s\"; try `roadbook %s`", valid,
            meant ? meant : "--help");
    return NULL;
}

static int run(const Command *command, char **given, GError **error) {
    g_autofree char *program = g_strconcat("roadbook ", command->name, NULL);
    g_autofree char *examples = g_strconcat("Examples:\n", command->examples, "\n", NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(command->arguments);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, examples);
    if (command->flags)
        g_option_context_add_main_entries(context, command->flags, NULL);
    if (command->launches)
        g_option_context_add_main_entries(context, launch_flags, NULL);
    g_auto(GStrv) arguments = g_strdupv(given);
    g_autoptr(GError) failure = NULL;
    gboolean parsed = g_option_context_parse_strv(context, &arguments, &failure);
    int count = (int)g_strv_length(arguments) - 1;
    if (!parsed)
        rb_fail(error, RB_ERROR_INPUT, "%s; see `%s --help`", failure->message, program);
    else if (count < command->least || (command->most >= 0 && count > command->most))
        rb_fail(error, RB_ERROR_INPUT, "usage: %s %s", program, command->arguments);
    else
        return command->run(arguments + 1, &options, error);
    return OUTCOME_BLOCK;
}

int main(int count, char **arguments) {
    (void)setlocale(LC_CTYPE, "C.UTF-8");
    const char *first = count > 1 ? arguments[1] : "";
    if (g_str_equal(first, "--version"))
        return puts("roadbook " ROADBOOK_VERSION) < 0;
    gboolean wants_help = g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, first);
    if (!*first || (wants_help && count == 2)) {
        show_usage(wants_help ? stdout : stderr);
        return wants_help ? 0 : OUTCOME_BLOCK;
    }
    g_autoptr(GError) error = NULL;
    const Command *command = find_command(wants_help ? arguments[2] : first, &error);
    int code =
        command ? run(command, wants_help ? (char *[]){"", "--help", NULL} : arguments + 1, &error)
                : OUTCOME_BLOCK;
    return error ? terminal_complain(error) : code;
}
