#include "cli/console.h"

#include "lib/base/text.h"
#include "report/terminal.h"

#include <poll.h>
#include <unistd.h>

/* How the runner announces a move, which here is the person's own. */
#define MOVE_NOTE "exploring: "

Console *console_new(Options *options, GError **error) {
    if (!isatty(STDIN_FILENO) || !isatty(STDERR_FILENO)) {
        rb_fail(error, RB_ERROR_INPUT,
                "this needs a person at a terminal, and there is no terminal; a coding agent can "
                "use `roadbook mcp`");
        return NULL;
    }
    options->headed |=
        !text_is_empty(g_getenv("DISPLAY")) || !text_is_empty(g_getenv("WAYLAND_DISPLAY"));
    Console console = {.has_window = options->headed, .typed = g_string_new(NULL)};
    return g_memdup2(&console, sizeof console);
}

void console_free(Console *console) {
    cJSON_Delete(console->question);
    cJSON_Delete(console->recorded);
    g_string_free(console->typed, TRUE);
    g_free(console);
}

static void show_choice(const char *input, const char *meaning) {
    terminal_print(stderr, INK_PLAIN, "  %-12s", input);
    terminal_print(stderr, INK_FAINT, "%s\n", meaning);
}

static void show_help(const Console *console) {
    const cJSON *question = console->question;
    gboolean once = json_flag(question, "answers_once");
    if (console->has_window)
        terminal_print(stderr, INK_PLAIN, "%s in the window, or type:\n",
                       once ? "Click the right element" : "Use the app");
    if (cJSON_GetArraySize(json_get(question, "candidates")))
        show_choice("NUMBER", "do that");
    show_choice("ACTION", "as in a playbook: click \"Save\", or several joined by ->");
    show_choice("look", "list the page's controls");
    if (json_get(question, "atom")) {
        show_choice("correct N", "do number N, and put it in place of what the atom remembers");
        show_choice("forget", "drop what the atom remembers");
    }
    show_choice(once ? "more" : "done", once ? "it takes several actions; end them with done"
                                        : console->records ? "save the recording"
                                                           : "that was all");
    show_choice("quit", console->records ? "save nothing" : "give up");
}

static void show_controls(const cJSON *page) {
    terminal_print(stderr, INK_BOLD, "%s", json_text(page, "title"));
    terminal_print(stderr, INK_PLAIN, "  %s\n", json_text(page, "url"));
    const cJSON *control = NULL;
    cJSON_ArrayForEach (control, json_get(page, "controls")) {
        terminal_print(stderr, INK_FAINT, "  %-11s", json_text(control, "role"));
        terminal_print(stderr, INK_PLAIN, "%s\n",
                       json_text(control, json_string(control, "target") ? "target" : "name"));
    }
}

static void show_task(const Console *console) {
    const cJSON *question = console->question, *atom = json_get(question, "atom");
    const char *step = json_string(question, "step");
    const char *why = json_string(question, json_string(question, "lost") ? "lost" : "tried");
    terminal_print(stderr, INK_BLOCK, "\n%s %s",
                   console->records && !step ? "Recording" : "Lost in",
                   json_text(question, "scenario"));
    if (step || !console->records)
        terminal_print(stderr, INK_BOLD, ": %s", step ? step : json_text(question, "goal"));
    terminal_print(stderr, INK_PLAIN, "\n%s%s%s", why ? "  " : "", why ? why : "", why ? "\n" : "");
    if (atom)
        terminal_print(stderr, INK_FAINT, "  atoms/%s.yaml remembers %s\n", json_text(atom, "name"),
                       json_text(atom, "remembers"));
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, json_get(question, "parameters"))
        terminal_print(stderr, INK_FAINT, "  {%s} is %s\n", item->string, item->valuestring);
}

static void prompt(void) {
    terminal_print(stderr, INK_BOLD, "> ");
    (void)fflush(stderr);
}

static void show_question(Console *console) {
    const cJSON *question = console->question, *candidate = NULL;
    gboolean is_first = json_flag(question, "is_first");
    const char *trouble = json_string(question, "complaint")
                              ? json_string(question, "complaint")
                              : json_string(json_get(question, "last_move"), "failure");
    if (is_first)
        show_task(console);
    if (trouble)
        terminal_print(stderr, INK_BLOCK, "Not done: %s\n", trouble);
    if (json_string(question, "dialog"))
        terminal_print(stderr, INK_PLAIN,
                       "The page asks \"%s\": `accept the dialog` or `dismiss the dialog`\n",
                       json_string(question, "dialog"));
    int number = 0;
    cJSON_ArrayForEach (candidate, json_get(question, "candidates"))
        terminal_print(stderr, INK_PLAIN, "  %d) %s\n", ++number, candidate->valuestring);
    if (is_first)
        show_help(console);
    prompt();
}

/* NULL if no whole line has been typed yet. The end of input is the last word. */
static char *read_line(Console *console) {
    GString *typed = console->typed;
    if (!strchr(typed->str, '\n') && poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) > 0) {
        char bytes[4096];
        ssize_t length = read(STDIN_FILENO, bytes, sizeof bytes);
        if (length <= 0)
            return g_strdup(console->records && !json_get(console->question, "complaint") ? "done"
                                                                                          : "quit");
        g_autofree char *valid = g_utf8_make_valid(bytes, length);
        g_string_append(typed, valid);
    }
    const char *end = strchr(typed->str, '\n');
    char *line = end ? g_strstrip(g_strndup(typed->str, (gsize)(end - typed->str))) : NULL;
    if (end)
        g_string_erase(typed, 0, end - typed->str + 1);
    return line;
}

static gboolean says(const char *line, const char *words) {
    g_autofree char *pattern = g_strdup_printf("^(%s)$", words);
    return g_regex_match_simple(pattern, line, G_REGEX_CASELESS, 0);
}

/* NULL for a line that is dealt with here. */
static cJSON *interpret(Console *console, const char *line) {
    if (says(line, "(correct +)?[0-9]{1,4}"))
        return json_object_new("db", "pick", g_ascii_strtod(strpbrk(line, G_CSET_DIGITS), NULL),
                               "corrects", !g_ascii_isdigit(*line));
    if (says(line, "q|quit|give up|exit")) {
        console->gave_up = TRUE;
        return json_object_new("s", "give_up", "");
    }
    g_autofree char *word = g_ascii_strdown(line, -1);
    if (says(line, "done|more|forget"))
        return json_object_new("b", word, TRUE);
    if (!says(line, "|look|help|\\?"))
        return json_object_new("s", "action", line);
    if (says(line, "look"))
        show_controls(json_get(console->question, "page"));
    else if (*line)
        show_help(console);
    prompt();
    return NULL;
}

static void keep(cJSON **place, const cJSON *message) {
    cJSON_Delete(*place);
    *place = cJSON_Duplicate(message, TRUE);
}

static cJSON *observe(gpointer data, const cJSON *message) {
    Console *console = data;
    const char *type = json_text(message, "type");
    if (g_str_equal(type, "recorded"))
        keep(&console->recorded, message);
    const char *text = json_text(message, "text");
    if (console->question && g_str_has_prefix(text, MOVE_NOTE)) {
        terminal_print(stderr, INK_PASS, "→ %s\n", text + strlen(MOVE_NOTE));
        return NULL;
    }
    if (!g_str_has_prefix(type, "mentor_"))
        return terminal_follow(NULL, message);
    if (g_str_equal(type, "mentor_question")) {
        keep(&console->question, message);
        show_question(console);
    }
    g_autofree char *line = read_line(console);
    cJSON *answer = line ? interpret(console, line) : NULL;
    return answer ? answer : json_object_new("b", "wait", TRUE);
}

void console_attend(Console *console, Launch *launch) {
    launch->observer = observe;
    launch->observer_data = console;
    g_autoptr(cJSON) order =
        json_object_new("sbbb", "mentor", "a person", "window", console->has_window, "records",
                        console->records, "answers_once", TRUE);
    if (!launch->extra_order)
        launch->extra_order = cJSON_CreateObject();
    json_merge(launch->extra_order, order);
}
