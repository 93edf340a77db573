/* The man page and the shells' completion, all made from the table of commands. */
#include "cli/command.h"

static GPtrArray *list_flags(const Command *command) {
    GPtrArray *flags = g_ptr_array_new();
    for (const GOptionEntry *flag = command->flags; flag && flag->long_name; flag++)
        g_ptr_array_add(flags, (gpointer)flag);
    for (const GOptionEntry *flag = launch_flags; command->launches && flag->long_name; flag++)
        g_ptr_array_add(flags, (gpointer)flag);
    return flags;
}

static gboolean takes_path(const GOptionEntry *flag) {
    return flag->arg_description &&
           g_strv_contains((const char *[]){"FILE", "DIR", NULL}, flag->arg_description);
}

static gboolean takes_scenarios(const Command *command) {
    return strstr(command->arguments, "SCENARIO") != NULL;
}

static void print_bash_case(const Command *command) {
    g_autoptr(GPtrArray) flags = list_flags(command);
    g_autoptr(GString) all = g_string_new("--help");
    g_autoptr(GString) valued = g_string_new(NULL);
    for (guint i = 0; i < flags->len; i++) {
        const GOptionEntry *flag = flags->pdata[i];
        g_string_append_printf(all, " --%s", flag->long_name);
        if (flag->arg != G_OPTION_ARG_NONE)
            g_string_append_printf(valued, " --%s", flag->long_name);
    }
    printf("    %s) flags='%s' valued='%s ' scenarios=%s ;;\n", command->name, all->str,
           valued->str, takes_scenarios(command) ? "yes" : "");
}

static void print_bash(void) {
    printf("_roadbook() {\n"
           "    local word=${COMP_WORDS[COMP_CWORD]} flags='' valued='' scenarios='' name\n"
           "    COMPREPLY=()\n"
           "    if ((COMP_CWORD == 1)); then\n"
           "        mapfile -t COMPREPLY < <(compgen -W '--help --version");
    for (const Command *const *command = commands; *command; command++)
        printf(" %s", (*command)->name);
    puts("' -- \"$word\")\n        return\n    fi\n    case ${COMP_WORDS[1]} in");
    for (const Command *const *command = commands; *command; command++)
        print_bash_case(*command);
    puts("    esac\n"
         "    if [[ $valued == *\" ${COMP_WORDS[COMP_CWORD - 1]} \"* ]]; then\n"
         "        return\n"
         "    elif [[ $word == -* ]]; then\n"
         "        mapfile -t COMPREPLY < <(compgen -W \"$flags\" -- \"$word\")\n"
         "    elif [[ $scenarios ]]; then\n"
         "        # Not through compgen, which would expand what a folder is called.\n"
         "        while IFS= read -r name; do\n"
         "            [[ $name != \"$word\"* ]] || COMPREPLY+=(\"${name//[^[:alnum:]\\/._-]/?}\")\n"
         "        done < <(\"${COMP_WORDS[0]}\" list --names 2>/dev/null)\n"
         "    fi\n"
         "}\n"
         "complete -o default -F _roadbook roadbook");
}

static char *for_zsh(const char *text) {
    GString *escaped = g_string_new(NULL);
    for (; *text; text++) {
        if (strchr("[]:", *text))
            g_string_append_c(escaped, '\\');
        if (*text == '\'')
            g_string_append(escaped, "'\\'");
        g_string_append_c(escaped, *text);
    }
    return g_string_free(escaped, FALSE);
}

static void print_zsh_case(const Command *command) {
    g_autoptr(GPtrArray) flags = list_flags(command);
    printf("%s) _arguments '--help[Show help]' \\\n", command->name);
    for (guint i = 0; i < flags->len; i++) {
        const GOptionEntry *flag = flags->pdata[i];
        g_autofree char *help = for_zsh(flag->description);
        if (flag->arg == G_OPTION_ARG_NONE)
            printf("    '--%s[%s]' \\\n", flag->long_name, help);
        else
            printf("    '*--%s=[%s]:value:%s' \\\n", flag->long_name, help,
                   takes_path(flag) ? "_files" : " ");
    }
    printf("    '*:argument:%s' ;;\n", takes_scenarios(command) ? "_roadbook_scenarios" : "_files");
}

static void print_zsh(void) {
    puts("#compdef roadbook\n"
         "_roadbook_scenarios() {\n"
         "    compadd -- ${(f)\"$(roadbook list --names 2>/dev/null)\"}\n"
         "}\n"
         "if ((CURRENT == 2)); then\n"
         "    local -a known=(");
    for (const Command *const *command = commands; *command; command++) {
        g_autofree char *summary = for_zsh((*command)->summary);
        printf("        '%s:%s'\n", (*command)->name, summary);
    }
    puts("    )\n    _describe command known\n    return\nfi\n"
         "shift words\n((CURRENT--))\ncase $words[1] in");
    for (const Command *const *command = commands; *command; command++)
        print_zsh_case(*command);
    puts("esac");
}

/* One line of text, after `request` if that is not empty. */
static void print_roff(const char *request, const char *text) {
    printf("%s\\&", request);
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (character == '\n')
            printf("\n\\&");
        else if (character == '-')
            printf("\\-");
        else if (character == '\'')
            printf("\\(aq");
        else if (character > 127 || character == '\\' || character == '`')
            printf("\\[u%04X]", character);
        else
            putchar((int)character);
    }
    putchar('\n');
}

static void print_man_flags(const GOptionEntry *flag) {
    for (; flag && flag->long_name; flag++) {
        g_autofree char *usage =
            g_strjoin(" ", flag->long_name, flag->arg_description, (const char *)NULL);
        print_roff(".TP\n.B \\-\\-", usage);
        print_roff("", flag->description);
    }
}

static void print_man(void) {
    puts(".TH ROADBOOK 1 \"\" \"roadbook " ROADBOOK_VERSION "\"\n"
         ".SH NAME\nroadbook \\- UI regression tests in plain sentences\n"
         ".SH SYNOPSIS\n.B roadbook\n.I COMMAND\n.RI [ OPTION ...]\n"
         ".SH DESCRIPTION\n"
         "A runner replays a scenario's playbook in a browser, and heals the steps that have gone\n"
         "stale. A separate judge, which the runner cannot reach, then loads each page itself and\n"
         "quotes it for every expectation.\n"
         ".SH COMMANDS");
    for (const Command *const *command = commands; *command; command++) {
        g_autofree char *usage = g_strjoin(" ", (*command)->name, (*command)->arguments, NULL);
        print_roff(".SS ", usage);
        print_roff("", (*command)->summary);
        if ((*command)->launches)
            puts(".br\nIt also takes the common options.");
        print_man_flags((*command)->flags);
        print_roff(".PP\n.nf\n", (*command)->examples);
        puts(".fi");
    }
    puts(".SH COMMON OPTIONS");
    print_man_flags(launch_flags);
    puts(".SH EXIT STATUS\n"
         ".TP\n.B 0\nPASS: every check holds.\n"
         ".TP\n.B 1\nFAIL: quoted page text contradicts a check.\n"
         ".TP\n.B 2\nBLOCK: it could not be decided, or a file or option is invalid.\n"
         ".SH FILES\n"
         ".TP\n.I roadbook.yaml\nThe settings, in the current folder or above.\n"
         ".TP\n.I scenarios/NAME/\nintent.md, playbook.md and expect.yaml.\n"
         ".TP\n.I atoms/\nWhat the runner has learned about elements.\n"
         ".TP\n.I runs/\nA folder for each run, with report.html and result.json.\n"
         ".SH ENVIRONMENT\n"
         ".TP\n.B ROADBOOK_BROWSER\nThe browser to start, unless roadbook.yaml names one.\n"
         ".TP\n.B BROWSER\nThe program that opens a report.\n"
         ".TP\n.B NO_COLOR\nTurns colours off.\n"
         ".SH SEE ALSO\nThe README and docs/ in /usr/share/doc/roadbook.");
}

static int run(char **arguments, G_GNUC_UNUSED Options *options, GError **error) {
    if (g_str_equal(arguments[0], "bash"))
        print_bash();
    else if (g_str_equal(arguments[0], "zsh"))
        print_zsh();
    else if (g_str_equal(arguments[0], "man"))
        print_man();
    else
        rb_fail(error, RB_ERROR_INPUT, "usage: roadbook generate bash|zsh|man");
    return 0;
}

const Command generate_command = {
    "generate",
    "bash|zsh|man",
    "Print completion for a shell, or the man page",
    "  source <(roadbook generate bash)\n  roadbook generate man | man -l -",
    1,
    1,
    FALSE,
    NULL,
    run,
};
