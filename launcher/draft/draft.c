#include "launcher/draft/draft.h"

#include "launcher/draft/choice.h"
#include "launcher/draft/expect_text.h"
#include "launcher/draft/proof.h"
#include "launcher/project/parameters.h"
#include "launcher/project/scenario_text.h"
#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "report/result.h"

#include <errno.h>
#include <stdio.h>

#define MOST_ADDRESSES 8

typedef struct {
    cJSON *trace;
    cJSON *surveyed;
    GPtrArray *pages;
    char *goal;
    gboolean is_proved;
    GPtrArray *notes;
} Draft;

static void draft_clear(Draft *draft) {
    g_clear_pointer(&draft->pages, g_ptr_array_unref);
    cJSON_Delete(draft->trace);
    cJSON_Delete(draft->surveyed);
    g_free(draft->goal);
    g_ptr_array_unref(draft->notes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, draft_clear)

static void add_address(cJSON *pages, const char *address, const char *opened, gboolean has_id,
                        gboolean with_parent) {
    const cJSON *page = NULL;
    cJSON_ArrayForEach (page, pages)
        if (g_str_equal(json_text(page, "address"), address))
            return;
    cJSON_AddItemToArray(pages, json_object_new("ssbb", "address", address, "opened", opened,
                                                "has_id", has_id, "with_parent", with_parent));
}

/* The latest first. */
static cJSON *list_addresses(const cJSON *trace, GStrv more) {
    cJSON *pages = cJSON_CreateArray();
    for (; more && *more; more++)
        add_address(pages, *more, *more, FALSE, FALSE);
    int most = cJSON_GetArraySize(pages) + MOST_ADDRESSES;
    const cJSON *all = json_get(trace, "pages");
    for (int i = cJSON_GetArraySize(all); i-- > 0 && cJSON_GetArraySize(pages) < most;) {
        const cJSON *seen = cJSON_GetArrayItem(all, i);
        const char *name = seen_has_id(seen) ? json_string(seen, "remembered_as") : NULL;
        g_autofree char *hole = name ? g_strdup_printf("{%s}", name) : NULL;
        const char *address = json_text(seen, "address");
        add_address(pages, address, hole ? hole : address, seen_has_id(seen) && !hole,
                    !seen->next || seen_has_id(seen) || strchr(address, '{'));
    }
    return pages;
}

/* Keys are searched for, so those that the flow knew a row by come first. */
static cJSON *make_survey(const cJSON *trace, GStrv more) {
    cJSON *subjects = cJSON_CreateArray(), *keys = cJSON_CreateArray();
    const cJSON *subject = NULL;
    cJSON_ArrayForEach (subject, json_get(trace, "subjects")) {
        const char *pattern = json_text(subject, "pattern");
        cJSON_AddItemToArray(subjects, cJSON_CreateString(pattern));
        if (json_flag(subject, "named"))
            cJSON_InsertItemInArray(keys, 0, cJSON_CreateString(pattern));
        else if (json_flag(subject, "entered") && strchr(pattern, '{'))
            cJSON_AddItemToArray(keys, cJSON_CreateString(pattern));
    }
    return json_object_new("oood", "pages", list_addresses(trace, more), "subjects", subjects,
                           "keys", keys, "language", json_number(trace, "language"));
}

static gboolean survey(Draft *draft, Trial *trial, GStrv more, GError **error) {
    draft->trace = g_steal_pointer(&trial->trace);
    draft->surveyed = trial_survey(trial, make_survey(draft->trace, more), error);
    if (draft->surveyed)
        draft->pages = candidates_gather(draft->surveyed, draft->trace);
    return draft->pages != NULL;
}

/* An id that the flow first met after a change is likely that of what it made. */
static gboolean has_new_id(const Draft *draft, const Page *page) {
    const cJSON *seen = NULL;
    cJSON_ArrayForEach (seen, json_get(draft->trace, "pages"))
        if (g_str_equal(json_text(seen, "address"), json_text(page->surveyed, "address")))
            return seen_has_id(seen) && !json_string(seen, "remembered_as") &&
                   json_number(seen, "changes") > 0;
    return FALSE;
}

static void do_without_proof(Draft *draft) {
    for (guint i = draft->pages->len; i-- > 0;)
        if (has_new_id(draft, draft->pages->pdata[i]))
            g_ptr_array_remove_index(draft->pages, i);
    candidates_assume(draft->pages, draft->trace);
}

static GPtrArray *list_gaps(const cJSON *uncovered) {
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    const cJSON *gap = NULL;
    cJSON_ArrayForEach (gap, uncovered)
        g_ptr_array_add(lines, g_strdup_printf("No check for {%s}: %s.",
                                               json_text(gap, "parameter"), json_text(gap, "why")));
    return lines;
}

static gboolean explain_nothing(const Draft *draft, const char *name, const GPtrArray *gaps,
                                GError **error) {
    g_autoptr(GString) text = g_string_new("there is no check to propose: ");
    gboolean changed = json_number(draft->trace, "changes") > 0;
    g_string_append(text, changed ? "the flow wrote something, but no fresh page shows a change."
                                  : "the flow sent no write and stored nothing.");
    for (guint i = 0; i < gaps->len; i++)
        g_string_append_printf(text, "\n  %s", (const char *)gaps->pdata[i]);
    if (changed && gaps->len == 0)
        g_string_append(text, "\n  If another page shows it, name that with --page. If it is the "
                              "same change each time, undo it in Setup.");
    if (!changed)
        g_string_append_printf(
            text,
            "\n  If it only looks, or is meant to be refused, check its last page "
            "with `go: stay on the page`; `roadbook inspect --after %s` shows it.",
            name);
    return rb_fail(error, RB_ERROR_MISSING, "%s", text->str);
}

static cJSON *conclude(Draft *draft, const char *name, GError **error) {
    if (!draft->is_proved)
        do_without_proof(draft);
    g_autoptr(cJSON) steps = choice_make(draft->pages, draft->trace);
    g_autoptr(cJSON) uncovered = choice_list_uncovered(draft->pages, draft->trace);
    secrets_mask_messages(uncovered);
    g_autoptr(GPtrArray) remarks = list_gaps(uncovered);
    choice_note_unreached(draft->pages, remarks);
    if (!steps->child && !explain_nothing(draft, name, remarks, error))
        return NULL;
    g_ptr_array_insert(remarks, 0,
                       g_strdup("They say what the app did. Make sure that is what it should do."));
    g_ptr_array_insert(
        remarks, 0,
        g_strdup(draft->is_proved ? "Drafted: the flow made these checks true, twice over."
                                  : "Drafted from one play, so these checks are not yet proved."));
    g_autofree char *goal = secrets_mask_message(draft->goal);
    g_autofree char *text = expect_text_write(remarks, goal, steps);
    cJSON *checks = cJSON_CreateArray();
    const cJSON *step = NULL, *check = NULL;
    cJSON_ArrayForEach (step, steps)
        cJSON_ArrayForEach (check, json_get(step, "checks"))
            cJSON_AddItemToArray(checks, cJSON_Duplicate(check, FALSE));
    cJSON *notes = json_from_lines(draft->notes);
    secrets_mask_messages(notes);
    return json_object_new("ssooob", "name", name, "expect", text, "checks", checks, "uncovered",
                           g_steal_pointer(&uncovered), "notes", notes, "proved", draft->is_proved);
}

static gboolean play_first(Draft *draft, Launch *launch, const Scenario *scenario, GStrv more,
                           GError **error) {
    Trial *trial = trial_new(launch, scenario, scenario->name, NULL);
    gboolean done =
        trial_load(trial, FALSE, NULL, error) && trial_set_up(trial, TRUE, error) &&
        trial_drive(trial, json_object_new("bb", "plays", TRUE, "traces", TRUE), error) &&
        survey(draft, trial, more, error);
    if (done) {
        const Intent *intent = trial->cast->lead->intent;
        draft->goal = text_squeeze(intent->description ? intent->description : intent->goal);
    }
    if (done && !trial->cast->lead->playbook)
        g_ptr_array_add(draft->notes,
                        g_strdup("the route was explored: make sure that its steps are the goal's. "
                                 "The first run that passes saves them"));
    g_autoptr(cJSON) result = trial_finish(trial, NULL);
    const cJSON *stop = done ? NULL : result_find_stop(result);
    g_autofree char *place = stop ? result_explain_stop(stop) : NULL;
    if (place)
        g_prefix_error(error, "%s\n", place);
    return done;
}

static gboolean play_again(Draft *draft, Launch *launch, const Scenario *scenario, GError **error) {
    g_autoptr(GError) failure = NULL;
    choice_narrow(draft->pages);
    draft->is_proved = proof_run(launch, scenario, draft->pages, draft->trace, &failure);
    if (failure)
        g_ptr_array_add(draft->notes,
                        g_strdup_printf("the flow could not be played a second time, as it would "
                                        "have to be on the next run: %s",
                                        failure->message));
    return interrupt_check(error);
}

/* Fails if the file has come meanwhile. */
static gboolean write_new(const char *path, const char *text, GError **error) {
    FILE *file = fopen(path, "wxe");
    gboolean written = file && fputs(text, file) >= 0;
    return (file && fclose(file) == 0 && written) ||
           rb_fail(error, RB_ERROR_FAILED, "cannot write %s: %s", path, g_strerror(errno));
}

static gboolean check_flags(const Launch *launch, const char *path, const DraftFlags *flags,
                            GError **error) {
    for (char **page = flags->pages; page && *page; page++)
        if (!g_utf8_validate(*page, -1, NULL) || **page != '/' || strpbrk(*page, " \t\r\n"))
            return rb_fail(error, RB_ERROR_INPUT, "a page is given as its path, such as /orders");
    if (flags->writes && launch->options->frozen)
        return rb_fail(error, RB_ERROR_INPUT, "with --frozen nothing can be written");
    return !flags->writes || !g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) ||
           rb_fail(error, RB_ERROR_INPUT,
                   "%s is already there, and is never replaced; draft without writing, and copy "
                   "what you want",
                   path);
}

cJSON *draft_run(Launch *launch, const char *name, const DraftFlags *flags, GError **error) {
    const Scenario *scenario = catalog_find(launch->catalog, name, error);
    g_autofree char *path = scenario ? scenario_path(scenario, "expect.yaml") : NULL;
    g_auto(Draft) draft = {.notes = g_ptr_array_new_with_free_func(g_free)};
    if (!scenario || !check_flags(launch, path, flags, error) ||
        !play_first(&draft, launch, scenario, flags->pages, error) ||
        (!flags->plays_once && draft.pages->len > 0 &&
         !play_again(&draft, launch, scenario, error)))
        return NULL;
    g_autoptr(cJSON) result = conclude(&draft, scenario->name, error);
    if (!result || (flags->writes && !write_new(path, json_text(result, "expect"), error)))
        return NULL;
    if (flags->writes)
        cJSON_AddStringToObject(result, "written", path);
    return g_steal_pointer(&result);
}

/* The saved playbook will remember its last address, and name what was typed as parameters. */
static void take_recorded_values(Trial *trial) {
    g_autoptr(GHashTable) values = json_to_table(json_get(trial->trace, "values"));
    table_add_all(trial->context->parameters, values);
    cJSON *pages = json_get(trial->trace, "pages"), *seen = NULL;
    const char *last = json_text(cJSON_GetArrayItem(pages, cJSON_GetArraySize(pages) - 1), "url");
    g_hash_table_replace(trial->context->remembered, g_strdup(LAST_ADDRESS), g_strdup(last));
    cJSON_ArrayForEach (seen, pages)
        if (g_str_equal(json_text(seen, "url"), last))
            json_set(seen, "remembered_as", cJSON_CreateString(LAST_ADDRESS));
}

cJSON *draft_recording(Trial *trial, const char *goal) {
    g_auto(Draft) draft = {.goal = g_strdup(goal), .notes = g_ptr_array_new()};
    g_autoptr(GError) failure = NULL;
    take_recorded_values(trial);
    return survey(&draft, trial, NULL, &failure) ? conclude(&draft, trial->scenario->name, &failure)
                                                 : NULL;
}
