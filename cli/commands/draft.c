#include "cli/command.h"

#include "launcher/draft/draft.h"

static DraftFlags given;
static gboolean json;

/* The file alone goes to standard output, so that it can be redirected. */
static void show(const cJSON *draft) {
    const cJSON *note = NULL;
    cJSON_ArrayForEach (note, json_get(draft, "notes"))
        terminal_print(stderr, INK_FAINT, "  note: %s\n", note->valuestring);
    terminal_print(stdout, INK_PLAIN, "%s", json_text(draft, "expect"));
    if (json_string(draft, "written"))
        terminal_print(stderr, INK_PLAIN, "Wrote %s. Review it, then: roadbook run %s\n",
                       json_text(draft, "written"), json_text(draft, "name"));
    else
        terminal_print(stderr, INK_FAINT,
                       "Nothing was written; --write saves a new expect.yaml.\n");
}

static int run(char **arguments, Options *options, GError **error) {
    g_autoptr(Launch) launch = launch_new(options, error);
    if (!launch)
        return OUTCOME_BLOCK;
    launch->observer = terminal_follow;
    g_autoptr(cJSON) draft = draft_run(launch, arguments[0], &given, error);
    if (draft)
        (json ? print_json : show)(draft);
    return draft ? 0 : OUTCOME_BLOCK;
}

static const GOptionEntry flags[] = {
    {"write", 0, 0, G_OPTION_ARG_NONE, &given.writes, "Save it, if there is no expect.yaml yet"},
    {"page", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.pages,
     "Look at this page too, though the flow does not visit it", "PATH"},
    {"once", 0, 0, G_OPTION_ARG_NONE, &given.plays_once,
     "Play the flow once and not twice, which proves less"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print it as JSON"},
    {0},
};

const Command draft_command = {
    .name = "draft",
    .arguments = "SCENARIO",
    .summary = "Propose checks that are false before a flow and true after it",
    .examples = "  roadbook draft add-note --write\n  roadbook draft add-note --page /archive",
    .least = 1,
    .most = 1,
    .launches = TRUE,
    .flags = flags,
    .run = run,
};
