#include "report/progress.h"

#include "lib/base/text.h"

#include <sys/ioctl.h>
#include <unistd.h>

struct Progress {
    FILE *stream;
    guint total, counts[3];
    gboolean quiet, live;
    GPtrArray *running; /* names */
};

Progress *progress_new(FILE *stream, guint total, gboolean quiet) {
    Progress *progress = g_new0(Progress, 1);
    *progress = (Progress){
        .stream = stream,
        .total = total,
        .quiet = quiet,
        .live = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0,
        .running = g_ptr_array_new_with_free_func(g_free),
    };
    return progress;
}

static void erase(const Progress *progress) {
    if (progress->live)
        (void)fputs("\r\033[K", stderr);
}

void progress_free(Progress *progress) {
    erase(progress);
    g_ptr_array_unref(progress->running);
    g_free(progress);
}

static void draw(const Progress *progress) {
    if (!progress->live || progress->running->len == 0)
        return;
    const guint *counts = progress->counts;
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "[%u/%u] %u failed, %u blocked; running",
                    counts[0] + counts[1] + counts[2], progress->total, counts[1], counts[2]);
    for (guint i = 0; i < progress->running->len; i++)
        g_string_append_printf(line, "%s %s", i ? "," : "", (char *)progress->running->pdata[i]);
    /* A line that wrapped could not be erased. */
    struct winsize size = {0};
    int room = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
    const char *end = line->str;
    while (*end && (room -= 1 + g_unichar_iswide(g_utf8_get_char(end))) > 0)
        end = g_utf8_next_char(end);
    erase(progress);
    terminal_print(stderr, INK_FAINT, "%.*s", (int)(end - line->str), line->str);
}

void progress_begin(Progress *progress, const char *name) {
    g_ptr_array_add(progress->running, g_strdup(name));
    draw(progress);
}

static void show_each(FILE *stream, const char *label, const cJSON *texts) {
    const cJSON *text = NULL;
    cJSON_ArrayForEach (text, texts) {
        terminal_print(stream, INK_BLOCK, "  %s: ", label);
        terminal_print(stream, INK_PLAIN, "%s\n", text->valuestring);
    }
}

void progress_end(Progress *progress, const cJSON *scenario) {
    guint at = 0;
    if (g_ptr_array_find_with_equal_func(progress->running, json_text(scenario, "name"),
                                         g_str_equal, &at))
        g_ptr_array_remove_index(progress->running, at);
    progress->counts[result_get_verdict(scenario)]++;
    erase(progress);
    terminal_show_verdict(progress->stream, scenario, NULL);
    show_each(progress->stream, "retried after", json_get(scenario, "retried"));
    show_each(progress->stream, result_label_heals(scenario), json_get(scenario, "heals"));
    const cJSON *step = NULL;
    cJSON_ArrayForEach (step, json_get(scenario, "steps"))
        show_each(progress->stream, "note", json_get(step, "notes"));
    if (!progress->quiet || result_get_verdict(scenario) != OUTCOME_PASS)
        terminal_show_checks(progress->stream, scenario);
    draw(progress);
}

void progress_show_summary(FILE *stream, const cJSON *run) {
    terminal_print(stream, INK_PLAIN, "\n");
    const cJSON *scenario = NULL;
    cJSON_ArrayForEach (scenario, json_get(run, "scenarios")) {
        Outcome verdict = result_get_verdict(scenario);
        if (verdict == OUTCOME_PASS)
            continue;
        terminal_print(stream, terminal_ink_for(verdict), "  %-8s",
                       verdict == OUTCOME_FAIL ? "failed" : "blocked");
        terminal_print(stream, INK_PLAIN, "%s\n", json_text(scenario, "name"));
    }
    terminal_show_verdict(stream, run, json_string(run, "folder"));
}
