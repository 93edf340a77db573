#include "cli/command.h"

#include "launcher/trial/inspection.h"
#include "lib/base/text.h"

static char *after;
static gboolean json;

static char *join(const cJSON *texts, const char *separator) {
    g_auto(GStrv) parts = json_to_strv(texts);
    return g_strjoinv(separator, parts);
}

static void show_control(const cJSON *control) {
    const char *target = json_string(control, "target"), *topic = json_string(control, "topic");
    g_autofree char *states = join(json_get(control, "states"), ", ");
    g_autofree char *value = text_shorten(json_text(control, "value"), 60);
    terminal_print(stdout, INK_FAINT, "  %-10s ", json_text(control, "role"));
    terminal_print(stdout, INK_PLAIN, "%s", target ? target : json_text(control, "name"));
    terminal_print(stdout, INK_FAINT, "%s%s%s%s%s%s\n", *value ? "  = " : "", value,
                   *states ? "  " : "", states, topic ? "  topic: " : "", topic ? topic : "");
}

static void show_list(const cJSON *list) {
    g_autofree char *columns = join(json_get(list, "columns"), " | ");
    terminal_print(stdout, INK_PLAIN, "  %s has %.0f%s%s\n", json_text(list, "region"),
                   json_number(list, "count"), *columns ? "; columns: " : "", columns);
    const char *doubt = json_string(list, "doubt");
    terminal_print(stdout, INK_FAINT, "    read as %s%s%s\n", json_text(list, "read_as"),
                   doubt ? "; " : "", doubt ? doubt : "");
    if (json_string(list, "more"))
        terminal_print(stdout, INK_FAINT,
                       "    it holds more (\"%s\"): say `the whole …` or `… on this page`\n",
                       json_text(list, "more"));
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, json_get(list, "cells")) {
        g_autofree char *cells = join(item, " | "), *start = text_shorten(cells, 160);
        terminal_print(stdout, INK_FAINT, "    - %s\n", start);
    }
}

static void show_value(const cJSON *value) {
    terminal_print(stdout, INK_PLAIN, "  \"%s\" is \"%s\"", json_text(value, "label"),
                   json_text(value, "value"));
    terminal_print(stdout, INK_FAINT, "  %s\n", json_text(value, "read_as"));
}

static void show_test_id(const cJSON *entry) {
    terminal_print(stdout, INK_PLAIN, "  the test id \"%s\"", json_text(entry, "id"));
    terminal_print(stdout, INK_FAINT, "  %s\n", json_text(entry, "text"));
}

/* Quoted as roadbook.yaml takes it. */
static void show_clock(const cJSON *clock) {
    g_autofree char *quoted = json_print(clock);
    terminal_print(stdout, INK_PLAIN, "  - %s\n", quoted);
}

static void show_part(const char *title, const cJSON *items, void (*show)(const cJSON *item)) {
    if (cJSON_GetArraySize(items) > 0)
        terminal_print(stdout, INK_BOLD, "\n%s\n", title);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, items)
        show(item);
}

static int run(char **arguments, Options *options, GError **error) {
    if (!after && !arguments[0]) {
        rb_fail(error, RB_ERROR_INPUT, "usage: roadbook inspect URL, or --after NAME[:STEP]");
        return OUTCOME_BLOCK;
    }
    g_autoptr(Launch) launch = launch_new(options, error);
    if (!launch)
        return OUTCOME_BLOCK;
    launch->observer = terminal_follow;
    if (!after)
        inspection_aim(launch, arguments[0]);
    g_autoptr(cJSON) outline = inspection_run(launch, after, arguments[0], error);
    if (!outline)
        return OUTCOME_BLOCK;
    if (json_string(outline, "stopped"))
        rb_fail(error, RB_ERROR_FAILED, "the flow stopped on that page: %s",
                json_text(outline, "stopped"));
    if (json) {
        print_json(outline);
        return 0;
    }
    g_autofree char *regions = join(json_get(outline, "regions"), ", ");
    terminal_print(stdout, INK_BOLD, "%s", json_text(outline, "title"));
    terminal_print(stdout, INK_PLAIN, "  %s\n%s%s%s", json_text(outline, "url"),
                   *regions ? "Regions: " : "", regions, *regions ? "\n" : "");
    show_part("Controls", json_get(outline, "controls"), show_control);
    show_part("Lists", json_get(outline, "lists"), show_list);
    show_part("Values", json_get(outline, "values"), show_value);
    show_part("Test ids", json_get(outline, "test_ids"), show_test_id);
    show_part("Clocks", json_get(outline, "clocks"), show_clock);
    return 0;
}

static const GOptionEntry flags[] = {{"after", 0, 0, G_OPTION_ARG_FILENAME, &after,
                                      "First play this scenario, to its end or through that step",
                                      "NAME[:STEP]"},
                                     {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print it as JSON"},
                                     {0}};

const Command inspect_command = {
    "inspect",
    "[URL]",
    "Show a page's controls, lists and values as a scenario would name them",
    "  roadbook inspect /orders\n  roadbook inspect http://localhost:3000/login --json\n"
    "  roadbook inspect --after add-note:2",
    0,
    1,
    TRUE,
    flags,
    run,
};
