#include "cli/command.h"

#include "launcher/project/cast.h"
#include "launcher/suite/plan.h"
#include "lib/base/text.h"

#define WIDEST_NAME 36
#define LONGEST_DESCRIPTION 160

static gboolean json, names_only;
static char **tags;

static cJSON *describe(const Scenario *scenario, guint rows, gboolean is_helper) {
    g_autofree char *path = scenario_path(scenario, "intent.md");
    g_autoptr(Intent) intent = intent_load(path, NULL);
    g_autofree char *description =
        text_squeeze(!intent               ? "(its intent.md cannot be read; see `roadbook lint`)"
                     : intent->description ? intent->description
                                           : intent->goal);
    return json_object_new(
        "sssoib", "name", scenario->name, "folder", scenario->folder, "description", description,
        "tags", intent ? json_from_strv((const char *const *)intent->tags) : cJSON_CreateArray(),
        "rows", rows, "helper", is_helper);
}

static cJSON *describe_all(const Launch *launch, const GPtrArray *entries, gboolean with_helpers) {
    cJSON *all = cJSON_CreateArray();
    for (guint i = 0, next = 0; i < launch->catalog->len; i++) {
        const Scenario *scenario = launch->catalog->pdata[i];
        guint first = next, rows = 0;
        for (; next < entries->len && ((Entry *)entries->pdata[next])->scenario == scenario; next++)
            rows += ((Entry *)entries->pdata[next])->row != NULL;
        if (next > first || with_helpers)
            cJSON_AddItemToArray(all, describe(scenario, rows, next == first));
    }
    return all;
}

static int width_of(const char *text) {
    int width = 0;
    for (; *text; text = g_utf8_next_char(text))
        width += 1 + g_unichar_iswide(g_utf8_get_char(text));
    return width;
}

static void show(const cJSON *scenario, int width) {
    const char *name = json_text(scenario, "name");
    g_autofree char *brief = text_shorten(json_text(scenario, "description"), LONGEST_DESCRIPTION);
    terminal_print(stdout, INK_BOLD, "%s", name);
    terminal_print(stdout, INK_PLAIN, "%*s  %s", MAX(width - width_of(name), 0), "", brief);
    const cJSON *tag = NULL;
    cJSON_ArrayForEach (tag, json_get(scenario, "tags"))
        terminal_print(stdout, INK_FAINT, " #%s", tag->valuestring);
    if (json_number(scenario, "rows") > 0)
        terminal_print(stdout, INK_FAINT, " (rows: %.0f)", json_number(scenario, "rows"));
    if (json_flag(scenario, "helper"))
        terminal_print(stdout, INK_FAINT, " (helper)");
    terminal_print(stdout, INK_PLAIN, "\n");
}

static int run(char **arguments, Options *options, GError **error) {
    g_autoptr(Launch) launch = launch_new_for_reading(options, error);
    if (!launch)
        return OUTCOME_BLOCK;
    /* A project may so far have nothing but its sign-in. */
    gboolean all = !*arguments && !tags && launch->catalog->len > 0;
    GPtrArray *planned = suite_plan(launch, arguments, tags, all ? NULL : error);
    g_autoptr(GPtrArray) entries = planned || !all ? planned : g_ptr_array_new();
    if (!entries)
        return OUTCOME_BLOCK;
    g_autoptr(cJSON) scenarios = describe_all(launch, entries, all);
    if (json) {
        print_json(scenarios);
        return 0;
    }
    int width = 0;
    const cJSON *scenario = NULL;
    cJSON_ArrayForEach (scenario, scenarios)
        width = CLAMP(width_of(json_text(scenario, "name")), width, WIDEST_NAME);
    cJSON_ArrayForEach (scenario, scenarios)
        if (names_only)
            terminal_print(stdout, INK_PLAIN, "%s\n", json_text(scenario, "name"));
        else
            show(scenario, width);
    return 0;
}

static const GOptionEntry flags[] = {
    {"tag", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &tags,
     "Only scenarios with this tag; given twice, with either", "TAG"},
    {"names", 0, 0, G_OPTION_ARG_NONE, &names_only, "Print only the names"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print them as JSON"},
    {0},
};

const Command list_command = {
    "list",
    "[SCENARIO…]",
    "Show each scenario with its description",
    "  roadbook list\n  roadbook list shop --tag smoke",
    0,
    -1,
    FALSE,
    flags,
    run,
};
