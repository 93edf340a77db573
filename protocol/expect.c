#include "protocol/expect.h"

#include "lib/base/text.h"
#include "protocol/as_typed.h"

#define STEP_HINT "a step is \"- go: open /path\" with \"check:\" and its sentences below"

static void sentence_free(gpointer data) {
    g_free(((Sentence *)data)->text);
    g_free(data);
}

static void step_free(gpointer data) {
    ExpectStep *step = data;
    g_free(step->go.text);
    g_ptr_array_unref(step->checks);
    g_free(step);
}

void expect_free(Expect *expect) {
    source_free(expect->source);
    g_free(expect->goal);
    g_ptr_array_unref(expect->steps);
    g_free(expect);
}

static gboolean read_sentence(const Tree *node, Sentence *sentence, GError **error) {
    if (node->kind == TREE_LIST || node->kind == TREE_MAP)
        return source_fail(node->source, node->mark, error,
                           "write one sentence; if this is a step, indent it like the other steps",
                           "a sentence must stand here");
    g_autofree char *squeezed = text_squeeze(node->text);
    if (node->kind == TREE_NULL || text_is_empty(squeezed))
        return source_fail(node->source, node->mark, error, "write it, or remove the line",
                           "the sentence is missing");
    sentence->text = g_strstrip(g_strdelimit(g_strdup(node->text), "\n", ' '));
    sentence->mark = node->mark;
    return TRUE;
}

static gboolean add_check(const Tree *node, ExpectStep *step, GError **error) {
    Sentence *check = g_new0(Sentence, 1);
    g_ptr_array_add(step->checks, check);
    return read_sentence(node, check, error);
}

static gboolean read_checks(const Tree *node, ExpectStep *step, GError **error) {
    const Tree *checks = tree_get(node, "check");
    if (checks == NULL || checks->kind == TREE_NULL ||
        (checks->kind == TREE_LIST && checks->items->len == 0))
        return source_fail(node->source, checks ? checks->key_mark : node->mark, error,
                           "add one under \"check:\", like: - the page shows \"Saved\"",
                           "this step has no checks");
    if (checks->kind != TREE_LIST)
        return add_check(checks, step, error);
    for (guint i = 0; i < checks->items->len; i++)
        if (!add_check(tree_item(checks, i), step, error))
            return FALSE;
    return TRUE;
}

static gboolean add_step(const Tree *node, Expect *expect, GError **error) {
    static const char *const keys[] = {"go", "check", NULL};
    if (node->kind != TREE_MAP)
        return source_fail(node->source, node->mark, error, STEP_HINT, "a step must stand here");
    if (!tree_check_keys(node, keys, error))
        return FALSE;
    const Tree *go = tree_get(node, "go");
    if (go == NULL)
        return source_fail(node->source, node->mark, error, STEP_HINT, "this step has no \"go\"");
    ExpectStep *step = g_new0(ExpectStep, 1);
    step->checks = g_ptr_array_new_with_free_func(sentence_free);
    g_ptr_array_add(expect->steps, step);
    return read_sentence(go, &step->go, error) && read_checks(node, step, error);
}

static gboolean read_steps(const Tree *root, Expect *expect, GError **error) {
    const Tree *steps = tree_get(root, "steps");
    if (steps != NULL && steps->kind == TREE_MAP)
        return add_step(steps, expect, error);
    if (steps == NULL || steps->items->len == 0)
        return source_fail(root->source, steps ? steps->key_mark : root->mark, error,
                           "list them under \"steps:\"; " STEP_HINT, "there are no steps");
    for (guint i = 0; i < steps->items->len; i++)
        if (!add_step(tree_item(steps, i), expect, error))
            return FALSE;
    return TRUE;
}

Expect *expect_parse(Source *source, GError **error) {
    static const char *const keys[] = {"goal", "steps", NULL};
    g_autoptr(Expect) expect = g_new0(Expect, 1);
    expect->source = source;
    expect->steps = g_ptr_array_new_with_free_func(step_free);
    g_autoptr(Tree) root = as_typed_parse(source, error);
    if (root == NULL || !tree_check_keys(root, keys, error) ||
        !tree_read_text(tree_get(root, "goal"), &expect->goal, error) ||
        !read_steps(root, expect, error))
        return NULL;
    if (expect->goal != NULL)
        g_strstrip(expect->goal);
    return g_steal_pointer(&expect);
}

Expect *expect_load(const char *path, GError **error) {
    Source *source = source_load(path, error);
    return source ? expect_parse(source, error) : NULL;
}

const char *sentence_after_visually(const char *sentence) {
    g_autoptr(GRegex) opening =
        g_regex_new("^\\s*(visually\\s*[,:，]|看起来[,:，：]?)\\s*", G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    if (!g_regex_match(opening, sentence, 0, &match))
        return NULL;
    g_match_info_fetch_pos(match, 0, NULL, &end);
    return sentence + end;
}
