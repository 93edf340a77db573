#include "cli/command.h"

#include "cli/console.h"
#include "launcher/draft/draft.h"
#include "launcher/project/scenario_text.h"
#include "lib/base/text.h"
#include "protocol/proposal.h"

#define REVIEW_NOTICE                                                                              \
    "# Suggested from the page on which the recording ended. Keep what proves that the flow\n"     \
    "# worked, and add what is missing. `roadbook prove` shows which hold without the flow.\n"

static char *goal;
static gboolean no_login;

/* The recording is the exploration of a scenario that has only a goal, in a private folder. */
static const Scenario *enlist_recording(Launch *launch, const char *name, const char *title,
                                        GError **error) {
    g_autofree char *folder = workspace_make_folder(launch->workspace, "recording", error);
    g_autofree char *intent = g_strdup_printf("%s## Goal\nRecord: %s\n",
                                              no_login ? "---\nlogin: none\n---\n" : "", title);
    if (!folder || !file_write(folder, "intent.md", intent, error))
        return NULL;
    Scenario *scenario = g_new0(Scenario, 1);
    *scenario = (Scenario){.name = g_strdup(name), .folder = g_steal_pointer(&folder)};
    g_ptr_array_add(launch->catalog, scenario);
    return scenario;
}

/* The runner's whole playbook, or else the steps that it had journalled when it was cut short. */
static Playbook *find_playbook(const Trial *trial, gboolean *is_whole) {
    for (guint i = 0; i < 2 * trial->scratch->len; i++) {
        *is_whole = i < trial->scratch->len;
        g_autofree char *path = g_build_filename(
            trial->scratch->pdata[i % trial->scratch->len], "scenarios", trial->scenario->name,
            *is_whole ? PROPOSED_PLAYBOOK : JOURNALLED_PLAYBOOK, NULL);
        Playbook *playbook = playbook_load(path, NULL);
        if (playbook && playbook->steps->len)
            return playbook;
        g_clear_pointer(&playbook, playbook_free);
    }
    return NULL;
}

static char *finish_playbook(Playbook *playbook) {
    guint last = playbook->steps->len - 1;
    for (guint i = 0; i <= last; i++)
        playbook_set_unconfirmed(playbook, i, FALSE);
    playbook_insert_step(playbook, last + 1);
    playbook_set_field(playbook, last + 1, FIELD_PURPOSE, "Tell the judge where the flow ended");
    playbook_set_field(playbook, last + 1, FIELD_ACTION, "remember the address as " LAST_ADDRESS);
    return playbook_to_bytes(playbook);
}

static void show_saved(const char *name, const char *folder, const cJSON *recorded,
                       const cJSON *drafted) {
    terminal_print(stdout, INK_PASS, "Saved ");
    terminal_print(stdout, INK_PLAIN, "%s\n", folder);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, json_get(recorded, "parameters"))
        terminal_print(stdout, INK_PLAIN, "  %s: %s%s\n", item->string, item->valuestring,
                       g_str_has_prefix(item->valuestring, "{env.") ? "  (export it to replay)"
                       : g_str_has_prefix(item->valuestring, "{totp.")
                           ? "  (export the authenticator's secret to replay)"
                           : "");
    cJSON_ArrayForEach (item, json_get(recorded, "checks"))
        terminal_print(stdout, INK_PLAIN, "  suggested check: %s\n", item->valuestring);
    cJSON_ArrayForEach (item, json_get(drafted, "uncovered"))
        terminal_print(stdout, INK_PLAIN, "  no check for {%s}: %s\n", json_text(item, "parameter"),
                       json_text(item, "why"));
    terminal_print(stdout, INK_PLAIN, "%s %s/expect.yaml, then: roadbook run %s\n",
                   json_get(recorded, "checks")->child ? "Review" : "Write", folder, name);
}

/* `drafted` may be NULL, and the runner's own suggestions are then taken. */
static gboolean save(const char *folder, const char *title, Playbook *playbook, cJSON *recorded,
                     const cJSON *drafted, GError **error) {
    g_autoptr(GPtrArray) checks = g_ptr_array_new();
    const cJSON *check = NULL;
    cJSON_ArrayForEach (check, json_get(recorded, "checks"))
        g_ptr_array_add(checks, check->valuestring);
    g_autofree char *steps = finish_playbook(playbook);
    g_mkdir_with_parents(folder, 0777);
    if (!file_write(folder, "playbook.md", steps, error))
        return FALSE;
    g_autofree char *intent =
        intent_text_new(title, "", "", json_get(recorded, "parameters"), error);
    g_autofree char *own =
        intent ? g_strconcat(no_login ? "---\nlogin: none" : "---", intent + strlen("---"), NULL)
               : NULL;
    if (!own || !file_write(folder, "intent.md", own, error))
        return FALSE;
    if (drafted) {
        json_set(recorded, "checks", cJSON_Duplicate(json_get(drafted, "checks"), TRUE));
        return file_write(folder, "expect.yaml", json_text(drafted, "expect"), error);
    }
    g_autofree char *expect = checks->len ? expect_text_new(title, checks, error) : NULL;
    g_autofree char *headed = expect ? g_strconcat(REVIEW_NOTICE, expect, NULL) : NULL;
    return !checks->len || (headed && file_write(folder, "expect.yaml", headed, error));
}

static int record(Launch *launch, Console *console, const char *name, const char *folder,
                  GError **error) {
    g_autofree char *words = g_strdelimit(g_path_get_basename(name), "-_", ' ');
    g_autofree char *valid = g_utf8_make_valid(text_is_empty(goal) ? words : goal, -1);
    g_autofree char *title = text_squeeze(valid);
    const Scenario *scenario = enlist_recording(launch, name, title, error);
    if (!scenario)
        return OUTCOME_BLOCK;
    Trial *trial = trial_new(launch, scenario, name, NULL);
    g_autoptr(GError) failure = NULL;
    if (trial_load(trial, FALSE, NULL, &failure) && trial_set_up(trial, TRUE, &failure))
        trial_drive(trial, json_object_new("bb", "plays", TRUE, "traces", TRUE), &failure);
    gboolean is_whole = FALSE;
    g_autoptr(Playbook) playbook =
        console->gave_up || !console->recorded ? NULL : find_playbook(trial, &is_whole);
    g_autoptr(cJSON) drafted =
        playbook && is_whole && !failure ? draft_recording(trial, title) : NULL;
    cJSON_Delete(trial_finish(trial, failure));
    if (!playbook) {
        rb_fail(error, RB_ERROR_FAILED, "nothing was saved%s%s", failure ? ": " : "",
                failure ? failure->message : "");
        return OUTCOME_BLOCK;
    }
    if (!is_whole)
        json_set(console->recorded, "checks", cJSON_CreateArray());
    if (!save(folder, title, playbook, console->recorded, drafted, error))
        return OUTCOME_BLOCK;
    show_saved(name, folder, console->recorded, drafted);
    if (!is_whole)
        rb_fail(error, RB_ERROR_FAILED, "the recording was cut short, and lacks its last step: %s",
                failure ? failure->message : "");
    return is_whole ? 0 : OUTCOME_BLOCK;
}

static int run(char **arguments, Options *options, GError **error) {
    const char *name = arguments[0];
    g_autoptr(Console) console = console_new(options, error);
    g_autoptr(Launch) launch =
        console && scenario_name_check(name, error) ? launch_new(options, error) : NULL;
    if (!launch)
        return OUTCOME_BLOCK;
    g_autofree char *path = g_build_filename(launch->settings->root, "scenarios", name, NULL);
    g_autofree char *folder = path_for_display(path);
    if (g_file_test(folder, G_FILE_TEST_EXISTS)) {
        rb_fail(error, RB_ERROR_INPUT, "%s is already there; remove it, or choose another name",
                folder);
        return OUTCOME_BLOCK;
    }
    console->records = TRUE;
    console_attend(console, launch);
    return record(launch, console, name, folder, error);
}

static const GOptionEntry flags[] = {
    {"goal", 0, 0, G_OPTION_ARG_FILENAME, &goal, "What the flow is for, in a sentence", "TEXT"},
    {"no-login", 0, 0, G_OPTION_ARG_NONE, &no_login,
     "Start signed out, without the project's login"},
    {0}};

const Command record_command = {
    .name = "record",
    .arguments = "NAME",
    .summary = "Use the app once, and get a scenario",
    .examples = "  roadbook record add-note --goal \"Create a note\"",
    .least = 1,
    .most = 1,
    .launches = TRUE,
    .flags = flags,
    .run = run,
};
