#include "protocol/judgment.h"

#include "lib/base/secrets.h"
#include "lib/base/tree.h"

static const char *const result_names[] = {
    [OUTCOME_PASS] = "pass", [OUTCOME_FAIL] = "fail", [OUTCOME_BLOCK] = "blocked"};

void answer_clear(Answer *answer) {
    g_free(answer->fact);
    g_free(answer->evidence);
    g_free(answer->note);
    g_free(answer->expected);
    g_free(answer->found);
    g_free(answer->read_as);
    g_free(answer->by);
    g_strfreev(answer->cures);
    g_strfreev(answer->cure_results);
    g_strfreev(answer->forms);
}

static void answer_free(gpointer answer) {
    answer_clear(answer);
    g_free(answer);
}

static void judged_step_free(gpointer data) {
    JudgedStep *step = data;
    g_free(step->go);
    g_free(step->restated);
    g_free(step->how);
    g_free(step->page);
    g_free(step->screenshot);
    g_ptr_array_unref(step->checks);
    g_free(step);
}

Judgment *judgment_new(void) {
    Judgment *judgment = g_new0(Judgment, 1);
    judgment->steps = g_ptr_array_new_with_free_func(judged_step_free);
    return judgment;
}

void judgment_free(Judgment *judgment) {
    g_ptr_array_unref(judgment->steps);
    g_free(judgment);
}

JudgedStep *judgment_add_step(Judgment *judgment, const char *go) {
    JudgedStep *step = g_new0(JudgedStep, 1);
    step->go = g_strdup(go);
    step->reloaded = TRUE;
    step->checks = g_ptr_array_new_with_free_func(answer_free);
    g_ptr_array_add(judgment->steps, step);
    return step;
}

Answer *judged_step_add_answer(JudgedStep *step, const char *fact) {
    Answer *answer = g_new0(Answer, 1);
    answer->fact = g_strdup(fact);
    answer->result = OUTCOME_BLOCK;
    g_ptr_array_add(step->checks, answer);
    return answer;
}

static gboolean read_result(const Tree *answer, Outcome *result, GError **error) {
    const Tree *node = tree_get(answer, "result");
    for (gsize i = 0; node != NULL && i < G_N_ELEMENTS(result_names); i++) {
        if (g_str_equal(node->text, result_names[i])) {
            *result = (Outcome)i;
            return TRUE;
        }
    }
    return source_fail(answer->source, node ? node->mark : answer->mark, error,
                       "run the judge again", "\"result\" must be pass, fail or blocked");
}

static gboolean read_answer(const Tree *node, Answer *answer, GError **error) {
    static const char *const keys[] = {"fact",     "result",       "evidence", "note",
                                       "expected", "found",        "read_as",  "by",
                                       "cures",    "cure_results", "forms",    NULL};
    return tree_check_keys(node, keys, error) && read_result(node, &answer->result, error) &&
           tree_read_text(tree_get(node, "fact"), &answer->fact, error) &&
           tree_read_text(tree_get(node, "evidence"), &answer->evidence, error) &&
           tree_read_text(tree_get(node, "note"), &answer->note, error) &&
           tree_read_text(tree_get(node, "expected"), &answer->expected, error) &&
           tree_read_text(tree_get(node, "found"), &answer->found, error) &&
           tree_read_text(tree_get(node, "read_as"), &answer->read_as, error) &&
           tree_read_text(tree_get(node, "by"), &answer->by, error) &&
           tree_read_texts(tree_get(node, "cures"), &answer->cures, error) &&
           tree_read_texts(tree_get(node, "cure_results"), &answer->cure_results, error) &&
           tree_read_texts(tree_get(node, "forms"), &answer->forms, error);
}

static const Tree *get_list(const Tree *map, const char *key, GError **error) {
    const Tree *list = tree_get(map, key);
    if (list != NULL && list->kind == TREE_LIST)
        return list;
    source_fail(map->source, list ? list->mark : map->mark, error, "run the judge again",
                "\"%s\" must be a list", key);
    return NULL;
}

static gboolean read_step(const Tree *node, JudgedStep *step, GError **error) {
    static const char *const keys[] = {"go",   "restated",   "reached", "reloaded", "how",
                                       "page", "screenshot", "check",   NULL};
    if (!tree_check_keys(node, keys, error) ||
        !tree_read_text(tree_get(node, "go"), &step->go, error) ||
        !tree_read_text(tree_get(node, "restated"), &step->restated, error) ||
        !tree_read_flag(tree_get(node, "reached"), &step->reached, error) ||
        !tree_read_flag(tree_get(node, "reloaded"), &step->reloaded, error) ||
        !tree_read_text(tree_get(node, "how"), &step->how, error) ||
        !tree_read_text(tree_get(node, "page"), &step->page, error) ||
        !tree_read_text(tree_get(node, "screenshot"), &step->screenshot, error))
        return FALSE;
    const Tree *answers = get_list(node, "check", error);
    for (guint i = 0; answers != NULL && i < answers->items->len; i++)
        if (!read_answer(tree_item(answers, i), judged_step_add_answer(step, NULL), error))
            return FALSE;
    return answers != NULL;
}

Judgment *judgment_load(const char *path, GError **error) {
    static const char *const keys[] = {"version", "steps", NULL};
    g_autoptr(Source) source = source_load(path, error);
    g_autoptr(Tree) root = source ? tree_parse(source, source->text, error) : NULL;
    if (root == NULL || !tree_check_version(root, error) || !tree_check_keys(root, keys, error))
        return NULL;
    const Tree *steps = get_list(root, "steps", error);
    if (steps == NULL)
        return NULL;
    g_autoptr(Judgment) judgment = judgment_new();
    for (guint i = 0; i < steps->items->len; i++)
        if (!read_step(tree_item(steps, i), judgment_add_step(judgment, NULL), error))
            return NULL;
    return g_steal_pointer(&judgment);
}

static void add_masked(cJSON *object, const char *key, const char *text) {
    g_autofree char *masked = secrets_mask(text);
    if (masked != NULL)
        cJSON_AddStringToObject(object, key, masked);
}

void answer_add_advice(const Answer *answer, cJSON *json) {
    const char *const keys[] = {"cures", "cure_results", "forms"};
    const GStrv lists[] = {answer->cures, answer->cure_results, answer->forms};
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        if (lists[i] != NULL && *lists[i] != NULL)
            json_set(json, keys[i], json_from_strv((const char *const *)lists[i]));
}

static cJSON *answer_to_json(const Answer *answer) {
    cJSON *json =
        json_object_new("ss", "fact", answer->fact, "result", result_names[answer->result]);
    add_masked(json, "evidence", answer->evidence);
    add_masked(json, "note", answer->note);
    add_masked(json, "expected", answer->expected);
    add_masked(json, "found", answer->found);
    add_masked(json, "read_as", answer->read_as);
    if (answer->by != NULL)
        cJSON_AddStringToObject(json, "by", answer->by);
    answer_add_advice(answer, json);
    return json;
}

static cJSON *step_to_json(const JudgedStep *step) {
    /* The file names are the judge's own; masked, they would name no file. */
    cJSON *json = json_object_new("sbss", "go", step->go, "reached", step->reached, "page",
                                  step->page, "screenshot", step->screenshot);
    if (!step->reloaded)
        cJSON_AddFalseToObject(json, "reloaded");
    add_masked(json, "restated", step->restated);
    add_masked(json, "how", step->how);
    cJSON *answers = cJSON_AddArrayToObject(json, "check");
    for (guint i = 0; i < step->checks->len; i++)
        cJSON_AddItemToArray(answers, answer_to_json(g_ptr_array_index(step->checks, i)));
    return json;
}

gboolean judgment_save(const Judgment *judgment, const char *path, GError **error) {
    cJSON *steps = cJSON_CreateArray();
    for (guint i = 0; i < judgment->steps->len; i++)
        cJSON_AddItemToArray(steps, step_to_json(g_ptr_array_index(judgment->steps, i)));
    return tree_save(json_object_new("o", "steps", steps), path, error);
}
