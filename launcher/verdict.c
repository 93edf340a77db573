/* The judge's and the scorer's half of a trial. */
#include "launcher/trial.h"

#include "protocol/base/secrets.h"
#include "protocol/files/judgment.h"
#include "report/result.h"

#define SCORER_MS 60000
#define MAIN_PERSONA ""
#define JUDGES_VISITOR "the judge's visitor"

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

static gboolean add_context(Trial *trial, cJSON *holder, const char *key, const char *persona,
                            GError **error) {
    cJSON *context = contexts_hand_over(
        trial->contexts, persona, trial->launch->settings->judge_inherits_cookies_only, error);
    if (context)
        json_set(holder, key, context);
    return context != NULL;
}

static cJSON *make_order(Trial *trial, gboolean first_look_only, GError **error) {
    const Cast *cast = trial->cast;
    g_autoptr(cJSON) order =
        trial_make_order(trial, (const char *[]){"intent.md", "playbook.md", NULL});
    cJSON_AddBoolToObject(order, "first_look_only", first_look_only);
    cJSON_AddItemToObject(order, "secret_values", list_secret_values(trial));
    cJSON *personas = cJSON_AddObjectToObject(order, "personas");
    if (!add_context(trial, order, "main", MAIN_PERSONA, error) ||
        (cast->needs_visitor && !add_context(trial, order, "visitor", JUDGES_VISITOR, error)))
        return NULL;
    for (guint i = 0; i < cast->personas->len; i++) {
        const char *written = cast->personas->pdata[i],
                   *name = g_hash_table_lookup(cast->names, written);
        gboolean is_main = cast->login && g_str_equal(name, cast->login->scenario->name);
        if (!add_context(trial, personas, written, is_main ? MAIN_PERSONA : name, error))
            return NULL;
    }
    return g_steal_pointer(&order);
}

/* The scorer gets its own copies of expect.yaml and context.yaml, which the judge could not touch.
 */
static gboolean collect(Trial *trial, const char *folder, GError **error) {
    g_autoptr(GDir) entries = g_dir_open(trial->judge_folder, 0, error);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *from = g_build_filename(trial->judge_folder, name, NULL);
        g_autofree char *to = g_build_filename(folder, name, NULL);
        if ((g_str_equal(name, "judgment.yaml") || g_str_has_prefix(name, "page")) &&
            !(file_copy(from, to, error) && trial_keep(trial, folder, name, error)))
            return FALSE;
    }
    return entries && stage_inputs(trial, folder, error) &&
           trial_keep(trial, folder, "context.yaml", error) &&
           trial_keep(trial, folder, "expect.yaml", error);
}

static gboolean score(Trial *trial, const char *folder, GError **error) {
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
    result_set_verdict(trial->result, code, json_text(said, "reason"));
    return TRUE;
}

static cJSON *describe_step(const JudgedStep *step, const ExpectStep *expected) {
    static const char *const results[] = {"pass", "fail", "blocked"};
    cJSON *checks = cJSON_CreateArray();
    for (guint i = 0; i < step->checks->len; i++) {
        const Answer *answer = step->checks->pdata[i];
        const Sentence *sentence =
            expected && i < expected->checks->len ? expected->checks->pdata[i] : NULL;
        cJSON_AddItemToArray(checks,
                             json_object_new("sssssssii", "fact", answer->fact, "result",
                                             results[answer->result], "evidence", answer->evidence,
                                             "note", answer->note, "expected", answer->expected,
                                             "found", answer->found, "by", answer->by, "line",
                                             sentence ? sentence->mark.line : 0, "column",
                                             sentence ? sentence->mark.column : 0));
    }
    return json_object_new("ssbssso", "go", step->go, "restated", step->restated, "reached",
                           step->reached, "how", step->how, "page", step->page, "screenshot",
                           step->screenshot, "checks", checks);
}

static void take_judgment(Trial *trial, const char *folder) {
    g_autofree char *path = g_build_filename(folder, "judgment.yaml", NULL);
    g_autoptr(Judgment) judgment = judgment_load(path, NULL);
    const GPtrArray *expected = trial->cast->expect->steps;
    cJSON *judged = cJSON_CreateArray();
    for (guint i = 0; judgment && i < judgment->steps->len; i++)
        cJSON_AddItemToArray(judged, describe_step(judgment->steps->pdata[i],
                                                   i < expected->len ? expected->pdata[i] : NULL));
    json_set(trial->result, "judged", judged);
}

static cJSON *note_outage(G_GNUC_UNUSED Trial *trial, const cJSON *message, gpointer data) {
    char **outage = data;
    if (!*outage && g_str_equal(json_text(message, "type"), "outage"))
        *outage = g_strdup(json_text(message, "text"));
    return NULL;
}

gboolean trial_judge(Trial *trial, gboolean first_look_only, GError **error) {
    if (!trial->contexts) {
        Cdp *cdp = launch_get_cdp(trial->launch, error);
        trial->contexts = cdp ? contexts_new(cdp, NULL) : NULL;
    }
    if (!trial->contexts || !trial_start_judge(trial, error) ||
        !stage_inputs(trial, trial->judge_folder, error))
        return FALSE;
    g_autoptr(Child) judge = g_steal_pointer(&trial->judge);
    cJSON *order = make_order(trial, first_look_only, error);
    launch_prepare_context(trial->launch);
    g_autofree char *outage = NULL;
    if (!order || !trial_converse(trial, judge, order, note_outage, &outage, error))
        return FALSE;
    g_clear_pointer(&judge, child_free);
    const char *folder = trial_make_folder(trial, "score", error);
    if (!folder || !collect(trial, folder, error) || !score(trial, folder, error))
        return FALSE;
    take_judgment(trial, folder);
    if (outage)
        result_set_verdict(trial->result, OUTCOME_BLOCK, outage);
    if (result_get_verdict(trial->result) == OUTCOME_PASS && json_flag(trial->result, "stored") &&
        json_number(trial->result, "writes") == 0 &&
        !trial->launch->settings->judge_inherits_cookies_only)
        trial_note(
            trial,
            "the flow changed only browser storage and sent no write; `judge_inherits: cookies` "
            "shows what a second device would see");
    return TRUE;
}
