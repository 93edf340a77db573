/* The judge's and the scorer's half of a trial. */
#include "launcher/trial/trial.h"

#include "launcher/trial/local_copy.h"
#include "launcher/trial/mocked.h"
#include "lib/base/secrets.h"
#include "protocol/judgment.h"
#include "report/result.h"

#define SCORER_MS 60000
#define MAIN_PERSONA ""
#define JUDGES_VISITOR "the judge's visitor"

/* One run of the judge and the scorer. */
typedef struct {
    Inheritance inheritance;
    gboolean first_look_only;
    cJSON *result; /* gets the verdict and "judged" */
    char *outage;
    int sign_in_pages;
} Judging;

gboolean trial_start_judge(Trial *trial, GError **error) {
    if (trial->judge)
        return TRUE;
    g_free(trial->judge_folder);
    trial->judge_folder = g_strdup(trial_make_folder(trial, "judge", error));
    trial->judge = trial->judge_folder ? child_start("roadbook-judge", NULL, trial->judge_folder,
                                                     &trial->launch->isolation, error)
                                       : NULL;
    return trial->judge != NULL;
}

static gboolean stage_inputs(Trial *trial, const char *folder, GError **error) {
    g_autofree char *context = g_build_filename(folder, "context.yaml", NULL);
    return file_write(folder, "expect.yaml", trial->cast->expect->source->bytes, error) &&
           context_save(trial->context, context, error);
}

/* context.yaml holds these masked, so they go by the channel. */
static cJSON *list_secret_values(const Trial *trial) {
    g_autoptr(GHashTable) values = context_values_new(trial->context);
    cJSON *secret = cJSON_CreateObject();
    GHashTableIter all;
    gpointer name = NULL, value = NULL;
    g_hash_table_iter_init(&all, values);
    while (g_hash_table_iter_next(&all, &name, &value))
        if (secrets_found_in(value))
            cJSON_AddStringToObject(secret, name, value);
    return secret;
}

static gboolean add_context(Trial *trial, const Judging *judging, cJSON *holder, const char *key,
                            const char *persona, GError **error) {
    cJSON *context = contexts_hand_over(trial->contexts, persona, judging->inheritance, error);
    if (context)
        json_set(holder, key, context);
    return context != NULL;
}

/* The members of the judge's job that say where each persona looks. */
static cJSON *hand_over_contexts(Trial *trial, const Judging *judging, GError **error) {
    mocked_quarantine(trial);
    const Cast *cast = trial->cast;
    g_autoptr(cJSON) order = cJSON_CreateObject();
    cJSON *personas = cJSON_AddObjectToObject(order, "personas");
    if (!add_context(trial, judging, order, "main", MAIN_PERSONA, error) ||
        (cast->needs_visitor &&
         !add_context(trial, judging, order, "visitor", JUDGES_VISITOR, error)))
        return NULL;
    for (guint i = 0; i < cast->personas->len; i++) {
        const char *written = cast->personas->pdata[i],
                   *name = g_hash_table_lookup(cast->names, written);
        gboolean is_main = cast->login && g_str_equal(name, cast->login->scenario->name);
        if (!add_context(trial, judging, personas, written, is_main ? MAIN_PERSONA : name, error))
            return NULL;
    }
    return g_steal_pointer(&order);
}

/* A judge that stays on the page asks for the contexts once it has read that. */
static cJSON *make_order(Trial *trial, const Judging *judging, GError **error) {
    g_autoptr(cJSON) order =
        trial_make_order(trial, (const char *[]){"intent.md", "playbook.md", NULL});
    cJSON_AddBoolToObject(order, "first_look_only", judging->first_look_only);
    cJSON_AddItemToObject(order, "secret_values", list_secret_values(trial));
    g_autoptr(cJSON) places =
        trial->left_page
            ? json_object_new("o", "left_page", cJSON_Duplicate(trial->left_page, TRUE))
            : hand_over_contexts(trial, judging, error);
    json_merge(order, places);
    return places ? g_steal_pointer(&order) : NULL;
}

/* The scorer gets its own copies of expect.yaml and context.yaml, which the judge could not touch.
 */
static gboolean collect(Trial *trial, const char *folder, gboolean keeps, GError **error) {
    g_autoptr(GDir) entries = g_dir_open(trial->judge_folder, 0, error);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *from = g_build_filename(trial->judge_folder, name, NULL);
        g_autofree char *to = g_build_filename(folder, name, NULL);
        if ((g_str_equal(name, "judgment.yaml") || g_str_has_prefix(name, "page")) &&
            !(file_copy(from, to, error) && (!keeps || trial_keep(trial, folder, name, error))))
            return FALSE;
    }
    return entries && stage_inputs(trial, folder, error) &&
           trial_keep(trial, folder, "context.yaml", error) &&
           trial_keep(trial, folder, "expect.yaml", error);
}

static gboolean score(Trial *trial, const char *folder, cJSON *result, GError **error) {
    g_autoptr(Child) scorer = child_start("roadbook-score", (const char *[]){".", NULL}, folder,
                                          &trial->launch->isolation, error);
    Deadline deadline = deadline_in_ms(SCORER_MS);
    g_autoptr(cJSON) said =
        scorer ? channel_receive(child_get_channel(scorer), deadline, NULL) : NULL;
    int code = scorer && interrupt_check(error) ? child_wait(scorer, deadline, error) : -1;
    if (code < 0)
        return FALSE;
    if (code > OUTCOME_BLOCK || !g_str_equal(json_text(said, "verdict"), outcome_name(code)))
        return rb_fail(error, RB_ERROR_UNAVAILABLE, "roadbook-score crashed, with exit code %d",
                       code);
    result_set_verdict(result, code, json_text(said, "reason"));
    return TRUE;
}

static cJSON *describe_step(const JudgedStep *step, const ExpectStep *expected) {
    static const char *const results[] = {"pass", "fail", "blocked"};
    cJSON *checks = cJSON_CreateArray();
    for (guint i = 0; i < step->checks->len; i++) {
        const Answer *answer = step->checks->pdata[i];
        const Sentence *sentence =
            expected && i < expected->checks->len ? expected->checks->pdata[i] : NULL;
        cJSON *check = json_object_new(
            "ssssssssii", "fact", answer->fact, "result", results[answer->result], "evidence",
            answer->evidence, "note", answer->note, "expected", answer->expected, "found",
            answer->found, "read_as", answer->read_as, "by", answer->by, "line",
            sentence ? sentence->mark.line : 0, "column", sentence ? sentence->mark.column : 0);
        answer_add_advice(answer, check);
        cJSON_AddItemToArray(checks, check);
    }
    return json_object_new("ssbbssso", "go", step->go, "restated", step->restated, "reached",
                           step->reached, "reloaded", step->reloaded, "how", step->how, "page",
                           step->page, "screenshot", step->screenshot, "checks", checks);
}

static void take_judgment(Trial *trial, const char *folder, cJSON *result) {
    g_autofree char *path = g_build_filename(folder, "judgment.yaml", NULL);
    g_autoptr(Judgment) judgment = judgment_load(path, NULL);
    const GPtrArray *expected = trial->cast->expect->steps;
    cJSON *judged = cJSON_CreateArray();
    for (guint i = 0; judgment && i < judgment->steps->len; i++)
        cJSON_AddItemToArray(judged, describe_step(judgment->steps->pdata[i],
                                                   i < expected->len ? expected->pdata[i] : NULL));
    json_set(result, "judged", judged);
}

/* What the page did while the judge read it is still the flow's doing. */
static cJSON *on_close_page(Trial *trial, const cJSON *message, const Judging *judging) {
    const cJSON *effect = NULL;
    cJSON_ArrayForEach (effect, json_get(message, "effects"))
        if (trial->flow_effects && effect->string && !cJSON_IsFalse(effect))
            json_set(trial->flow_effects, effect->string, cJSON_Duplicate(effect, TRUE));
    g_clear_pointer(&trial->left_page, cJSON_Delete);
    g_autoptr(GError) error = NULL;
    cJSON *contexts = contexts_close_tabs(trial->contexts, trial->front_tabs, &error)
                          ? hand_over_contexts(trial, judging, &error)
                          : NULL;
    return contexts ? contexts : json_object_new("s", "error", error->message);
}

static cJSON *on_download(Trial *trial, const cJSON *message) {
    Downloads *downloads = contexts_get_downloads(trial->contexts);
    if (!downloads)
        return json_object_new("s", "error", "downloads are refused unless a check names one");
    g_autofree char *copy = g_build_filename(trial->judge_folder, "download", NULL);
    guint since = (guint)CLAMP(json_number(message, "since"), 0, G_MAXINT);
    cJSON *state = downloads_describe(downloads, since, copy);
    cJSON_AddStringToObject(state, "copy", copy);
    return state;
}

static cJSON *on_message(Trial *trial, const cJSON *message, gpointer data) {
    Judging *judging = data;
    if (trial->left_page && g_str_equal(json_text(message, "type"), "close_page"))
        return on_close_page(trial, message, judging);
    if (g_str_equal(json_text(message, "type"), "download"))
        return on_download(trial, message);
    if (!judging->outage && g_str_equal(json_text(message, "type"), "outage"))
        judging->outage = g_strdup(json_text(message, "text"));
    if (!g_str_equal(json_text(message, "type"), "sign_in_page"))
        return NULL;
    judging->sign_in_pages++;
    return cJSON_CreateObject();
}

static gboolean judge_and_score(Trial *trial, Judging *judging, GError **error) {
    if (!trial_start_judge(trial, error) || !stage_inputs(trial, trial->judge_folder, error))
        return FALSE;
    g_autoptr(Child) judge = g_steal_pointer(&trial->judge);
    cJSON *order = make_order(trial, judging, error);
    launch_prepare_context(trial->launch);
    gboolean heard = order && trial_converse(trial, judge, order, on_message, judging, error);
    g_autofree char *outage = g_steal_pointer(&judging->outage);
    g_clear_pointer(&judge, child_free);
    const char *folder = heard ? trial_make_folder(trial, "score", error) : NULL;
    if (!folder || !collect(trial, folder, judging->result == trial->result, error) ||
        !score(trial, folder, judging->result, error))
        return FALSE;
    take_judgment(trial, folder, judging->result);
    if (outage)
        result_set_verdict(judging->result, OUTCOME_BLOCK, outage);
    return TRUE;
}

cJSON *trial_judge_aside(Trial *trial, GError **error) {
    g_autoptr(cJSON) result = cJSON_CreateObject();
    Judging judging = {INHERIT_AS_SIGNED_IN, .result = result};
    if (!judge_and_score(trial, &judging, error))
        return NULL;
    cJSON_AddNumberToObject(result, "sign_in_pages", judging.sign_in_pages);
    return g_steal_pointer(&result);
}

static cJSON *on_surveyed(G_GNUC_UNUSED Trial *trial, const cJSON *message, gpointer pages) {
    if (g_str_equal(json_text(message, "type"), "surveyed"))
        cJSON_AddItemToArray(pages, cJSON_Duplicate(message, TRUE));
    return NULL;
}

cJSON *trial_survey(Trial *trial, cJSON *order, GError **error) {
    g_autoptr(cJSON) wishes = json_object_new("o", "survey", order);
    if (!trial_start_judge(trial, error))
        return NULL;
    g_autoptr(Child) judge = g_steal_pointer(&trial->judge);
    g_autofree char *context = g_build_filename(trial->judge_folder, "context.yaml", NULL);
    gboolean cookies_only = trial->launch->settings->judge_inherits == INHERITS_COOKIES;
    Judging judging = {cookies_only ? INHERIT_COOKIES : INHERIT_CONTEXT};
    cJSON *job =
        context_save(trial->context, context, error) ? make_order(trial, &judging, error) : NULL;
    if (!job)
        return NULL;
    json_merge(job, wishes);
    g_autoptr(cJSON) pages = cJSON_CreateArray();
    return trial_converse(trial, judge, job, on_surveyed, pages, error) ? g_steal_pointer(&pages)
                                                                        : NULL;
}

static void mark_not_reloaded(Trial *trial) {
    g_autofree char *reason =
        g_strconcat(json_text(trial->result, "reason"), "; step 1 was not reloaded", NULL);
    result_set_verdict(trial->result, result_get_verdict(trial->result), reason);
    trial_note(trial, "%s", RESULT_NOT_RELOADED);
}

gboolean trial_judge(Trial *trial, gboolean first_look_only, GError **error) {
    if (!trial->contexts && !trial_renew_contexts(trial, error))
        return FALSE;
    gboolean cookies_only = trial->launch->settings->judge_inherits == INHERITS_COOKIES;
    Judging judging = {cookies_only ? INHERIT_COOKIES : INHERIT_CONTEXT, first_look_only,
                       trial->result};
    gboolean stays = trial->left_page != NULL;
    if (!judge_and_score(trial, &judging, error))
        return FALSE;
    mocked_weigh_verdict(trial);
    if (stays)
        mark_not_reloaded(trial);
    return result_get_verdict(trial->result) != OUTCOME_PASS || local_copy_rule_out(trial, error);
}
