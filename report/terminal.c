#include "report/terminal.h"

#include "lib/base/secrets.h"
#include "lib/base/text.h"

#include <unistd.h>

#define QUOTE_CHARACTERS 240

void terminal_print(FILE *stream, Ink ink, const char *format, ...) {
    static const char *const codes[] = {[INK_FAINT] = "2",
                                        [INK_BOLD] = "1",
                                        [INK_PASS] = "1;32",
                                        [INK_FAIL] = "1;31",
                                        [INK_BLOCK] = "1;33"};
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(GString) safe = g_string_new(NULL);
    g_autofree char *printable = text_for_terminal(text);
    /* GitHub Actions obeys any line that starts with these. */
    g_string_replace(g_string_append(safe, printable), "##[", "## [", 0);
    if (g_getenv("GITHUB_ACTIONS"))
        g_string_replace(safe, "::", ": :", 0);
    gboolean coloured = ink && isatty(fileno(stream)) && text_is_empty(g_getenv("NO_COLOR")) &&
                        g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    if (coloured)
        (void)fprintf(stream, "\033[%sm%s\033[0m", codes[ink], safe->str);
    else
        (void)fputs(safe->str, stream);
    if (g_str_has_suffix(safe->str, "\n"))
        (void)fflush(stream);
}

Ink terminal_ink_for(Outcome outcome) {
    return INK_PASS + (int)outcome;
}

int terminal_complain(const GError *error) {
    g_autofree char *valid = g_utf8_make_valid(error->message, -1);
    g_autofree char *masked = secrets_mask_message(valid);
    terminal_print(stderr, INK_BLOCK, "roadbook: ");
    terminal_print(stderr, INK_PLAIN, "%s\n", masked);
    return OUTCOME_BLOCK;
}

cJSON *terminal_follow(G_GNUC_UNUSED gpointer unused, const cJSON *message) {
    const char *type = json_text(message, "type"), *purpose = json_string(message, "purpose");
    if (g_str_equal(type, "step")) {
        terminal_print(stderr, INK_FAINT, "  %s %.0f. ", json_text(message, "flow"),
                       json_number(message, "number"));
        terminal_print(stderr, INK_PLAIN, "%s%s", purpose ? purpose : "",
                       purpose && json_string(message, "action") ? ": " : "");
        terminal_print(stderr, purpose ? INK_FAINT : INK_PLAIN, "%s\n",
                       json_text(message, "action"));
    } else if (g_str_equal(type, "note") || g_str_equal(type, "heal")) {
        terminal_print(stderr, INK_BLOCK, "    %s ", *type == 'n' ? "!" : "~");
        terminal_print(stderr, INK_PLAIN, "%s\n", json_text(message, "text"));
    }
    return NULL;
}

static void show_detail(FILE *stream, const char *label, const char *text) {
    if (text_is_empty(text))
        return;
    g_autoptr(GString) line = g_string_new(text);
    g_string_replace(line, "\t", " · ", 0);
    g_string_replace(line, "\n", " / ", 0);
    g_autofree char *brief =
        text_shorten(line->str, *label == 'w' ? 4 * QUOTE_CHARACTERS : QUOTE_CHARACTERS);
    terminal_print(stream, INK_FAINT, "      %-9s", label);
    terminal_print(stream, INK_PLAIN, "%s\n", brief);
}

/* A cure is to be pasted, so it stands alone on its line, and is never shortened. */
static void show_cures(FILE *stream, const cJSON *blocked) {
    const cJSON *text = NULL, *results = json_get(blocked, "cure_results");
    int index = 0;
    cJSON_ArrayForEach (text, json_get(blocked, "cures")) {
        terminal_print(stream, INK_FAINT, "      %-9s", index ? "or" : "write");
        terminal_print(stream, INK_BOLD, "%s\n", text->valuestring);
        const char *result = cJSON_GetStringValue(cJSON_GetArrayItem(results, index++));
        if (result)
            terminal_print(stream, INK_FAINT, "%17s(which here %s)\n", "", result);
    }
    cJSON_ArrayForEach (text, json_get(blocked, "forms")) {
        terminal_print(stream, INK_FAINT, "      %-9s", index++ ? "" : "forms");
        terminal_print(stream, INK_PLAIN, "%s\n", text->valuestring);
        if (!text->next)
            terminal_print(stream, INK_FAINT, "%15s(" RESULT_MANUAL " has them all)\n", "");
    }
}

static void show_stopped_step(FILE *stream, const cJSON *step) {
    terminal_print(stream, INK_BLOCK, "    ? ");
    terminal_print(stream, INK_PLAIN, "%s", json_text(step, "stopped_at"));
    terminal_print(stream, INK_FAINT, "  (%s:%.0f)\n", json_text(step, "file"),
                   json_number(step, "line"));
    show_cures(stream, step);
}

static void show_check(FILE *stream, const cJSON *scenario, const cJSON *check) {
    const char *result = json_text(check, "result"), *by = json_text(check, "by");
    Outcome outcome = *result == 'p' ? OUTCOME_PASS : *result == 'f' ? OUTCOME_FAIL : OUTCOME_BLOCK;
    terminal_print(stream, terminal_ink_for(outcome), "    %s ",
                   (const char *[]){"✓", "✗", "?"}[outcome]);
    terminal_print(stream, INK_PLAIN, "%s", json_text(check, "fact"));
    if (outcome != OUTCOME_PASS)
        terminal_print(stream, INK_FAINT, "  (%s:%.0f:%.0f)", json_text(scenario, "expect"),
                       json_number(check, "line"), json_number(check, "column"));
    terminal_print(stream, INK_PLAIN, "\n");
    show_detail(stream, "expected", json_string(check, "expected"));
    show_detail(stream, "found", json_string(check, "found"));
    gboolean says_more = !json_string(check, "expected") || !g_str_equal(by, "rules");
    show_detail(stream, "why", says_more ? json_string(check, "note") : NULL);
    show_detail(stream, "quote", json_string(check, "evidence"));
    /* That free words were taken for another sentence is worth a line on a pass too. */
    const char *read_as = json_text(check, "read_as");
    show_detail(stream, "read as", outcome != OUTCOME_PASS || *read_as == '`' ? read_as : NULL);
    show_detail(stream, "by", g_str_equal(by, "rules") ? NULL : by);
    show_cures(stream, check);
}

void terminal_show_checks(FILE *stream, const cJSON *scenario) {
    const cJSON *step = NULL, *item = NULL;
    if (result_find_stop(scenario))
        show_stopped_step(stream, result_find_stop(scenario));
    cJSON_ArrayForEach (step, json_get(scenario, "judged")) {
        terminal_print(stream, INK_FAINT, "  judge: ");
        terminal_print(stream, INK_PLAIN, "%s\n", json_text(step, "go"));
        cJSON_ArrayForEach (item, json_get(step, "checks"))
            show_check(stream, scenario, item);
    }
    cJSON_ArrayForEach (item, json_get(scenario, "mocks"))
        terminal_print(stream, INK_FAINT, "  mocked: %s\n", item->valuestring);
    cJSON_ArrayForEach (item, json_get(scenario, "notes"))
        terminal_print(stream, INK_FAINT, "  note: %s\n", item->valuestring);
}

void terminal_show_verdict(FILE *stream, const cJSON *result, const char *folder) {
    const char *reason = json_text(result, "reason"), *name = json_string(result, "name");
    const char *isolation = json_string(result, "isolation");
    int length = (int)strcspn(reason, "\n");
    /* An error that shows a file's line comes first, so that the verdict is still the last line. */
    if (reason[length])
        terminal_print(stream, INK_PLAIN, "%s\n", reason);
    terminal_print(stream, terminal_ink_for(result_get_verdict(result)), "%s ",
                   json_text(result, "verdict"));
    terminal_print(stream, INK_BOLD, "%s%s", name ? name : "", name ? ": " : "");
    terminal_print(stream, INK_PLAIN, "%.*s", length, reason);
    if (isolation && !g_str_equal(isolation, RESULT_FULL_ISOLATION))
        terminal_print(stream, INK_BLOCK, " [isolation: %s]", isolation);
    terminal_print(stream, INK_FAINT, " (%.1f s", json_number(result, "ms") / 1000);
    if (json_number(result, "tokens") > 0)
        terminal_print(stream, INK_FAINT, ", %.0f tokens", json_number(result, "tokens"));
    terminal_print(stream, INK_FAINT, ")%s%s", folder ? "  " : "", folder ? folder : "");
    terminal_print(stream, INK_PLAIN, "\n");
}
