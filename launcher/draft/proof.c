#include "launcher/draft/proof.h"

#include "launcher/draft/choice.h"
#include "launcher/draft/expect_text.h"
#include "launcher/trial/trial.h"
#include "report/result.h"

/* Each step begins with its status, which tells a page that is missing from one that differs. */
static Expect *expect_all(const GPtrArray *pages, Language language, GError **error) {
    g_autoptr(cJSON) steps = cJSON_CreateArray();
    g_autofree char *status = choice_format_status(language);
    for (guint i = 0; i < pages->len; i++) {
        const Page *page = pages->pdata[i];
        cJSON *checks = json_from_strv((const char *[]){status, NULL});
        for (guint j = 0; j < page->candidates->len; j++)
            cJSON_AddItemToArray(
                checks, cJSON_CreateString(((const Candidate *)page->candidates->pdata[j])->text));
        cJSON_AddItemToArray(
            steps, json_object_new("so", "go", json_text(page->surveyed, "go"), "checks", checks));
    }
    g_autofree char *text = expect_text_write(NULL, NULL, steps);
    return expect_text_read(text, error);
}

/* A remembered address is not known before the flow, so the first play's stands in for it. */
static void recall_addresses(Trial *trial, const cJSON *first) {
    const cJSON *seen = NULL;
    cJSON_ArrayForEach (seen, json_get(first, "pages"))
        if (json_string(seen, "remembered_as"))
            g_hash_table_replace(trial->context->remembered,
                                 g_strdup(json_text(seen, "remembered_as")),
                                 g_strdup(json_text(seen, "url")));
}

static cJSON *judge(Trial *trial, cJSON *order, GError **error) {
    return trial_drive(trial, order, error) && trial_judge(trial, TRUE, error)
               ? cJSON_Duplicate(json_get(trial->result, "judged"), TRUE)
               : NULL;
}

static Outcome get_outcome(const cJSON *step, guint index) {
    return result_of_check(cJSON_GetArrayItem(json_get(step, "checks"), (int)index));
}

/* A page that is remembered by name and has moved is a new one, and nothing held there before. */
static gboolean has_moved(const Page *page, const cJSON *before, const cJSON *after) {
    const char *go = json_text(page->surveyed, "go");
    return json_number(page->surveyed, "moves") == 0 && !strchr(go, '/') &&
           !g_str_equal(json_text(before, "how"), json_text(after, "how"));
}

static void take_outcomes(Page *page, const cJSON *before, const cJSON *after) {
    gboolean is_there = get_outcome(after, 0) == OUTCOME_PASS;
    gboolean is_new = has_moved(page, before, after);
    page->was_missing = is_there && !is_new && get_outcome(before, 0) == OUTCOME_FAIL;
    for (guint i = 0; i < page->candidates->len; i++) {
        Candidate *candidate = page->candidates->pdata[i];
        candidate->before = is_new ? OUTCOME_BLOCK : get_outcome(before, i + 1);
        candidate->holds_after =
            get_outcome(after, i + 1) == OUTCOME_PASS && (is_there || candidate->kind == FACT_GONE);
    }
}

gboolean proof_run(Launch *launch, const Scenario *scenario, GPtrArray *pages, const cJSON *first,
                   GError **error) {
    Trial *trial = trial_new(launch, scenario, scenario->name, NULL);
    g_autoptr(cJSON) before = NULL, after = NULL;
    if (trial_load(trial, FALSE, NULL, error) &&
        (trial->cast->expect =
             expect_all(pages, (Language)json_number(first, "language"), error)) &&
        trial_set_up(trial, TRUE, error)) {
        recall_addresses(trial, first);
        before = judge(trial, NULL, error);
    }
    if (before)
        after = judge(trial, json_object_new("bb", "plays", TRUE, "traces", TRUE), error);
    for (guint i = 0; after && i < pages->len; i++)
        take_outcomes(pages->pdata[i], cJSON_GetArrayItem(before, (int)i),
                      cJSON_GetArrayItem(after, (int)i));
    if (after)
        candidates_retrace(pages, trial->trace);
    cJSON_Delete(trial_finish(trial, NULL));
    return after != NULL;
}
