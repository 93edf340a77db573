#include "runner/memory/matcher.h"

static double similarity(const char *a, const char *b) {
    g_autoptr(Words) one = words_new(a);
    g_autoptr(Words) other = words_new(b);
    return words_similarity(one, other);
}

static Traits traits(const char *text) {
    g_autoptr(Words) words = words_new(text);
    return words->traits;
}

static void test_words(void) {
    g_assert_cmpfloat(similarity("Archived orders", "archive order"), ==, 1);
    g_assert_cmpfloat(similarity("Sign in", "Log in"), >, 0.8);
    g_assert_cmpfloat(similarity("Add task", "新建任务"), >, 0.8);
    g_assert_cmpfloat(similarity("Sign in", "Sign up"), ==, 0);
    g_assert_cmpfloat(similarity("Add task", "Add"), >, 2 * similarity("Add task", "Add user"));
    g_assert_cmpfloat(similarity("", "Save"), ==, 0);
    g_assert_true(traits("Don’t save") & TRAIT_NEGATES);
    g_assert_true(traits("不保存") & TRAIT_NEGATES);
    g_assert_true(traits("Removing") & TRAIT_HARMS);
    g_assert_false(traits("Notes") & TRAIT_NEGATES);
}

static GPtrArray *elements(const char *text) {
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    g_autoptr(cJSON) json = json_parse(quoted, strlen(quoted), NULL);
    g_assert_nonnull(json);
    GPtrArray *list = g_ptr_array_new_with_free_func((GDestroyNotify)element_free);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, json)
        g_ptr_array_add(list, element_from_json(item));
    return list;
}

/* The index of the candidate that is accepted, or -1. */
static int choose(const char *old, const char *page) {
    g_autoptr(GPtrArray) variants = elements(old);
    g_autoptr(GPtrArray) candidates = elements(page);
    ElementMatch match = match_element(variants, candidates);
    return match_is_sure(match) ? match.best : -1;
}

static void test_choice(void) {
    const char *old = "[{'name': 'Add task', 'id': 'add', 'role': 'button'}]";
    g_assert_cmpint(choose(old, "[{'name': 'Help', 'role': 'button'},"
                                " {'name': 'New task', 'role': 'button'}]"),
                    ==, 1);
    g_assert_cmpint(choose(old, "[{'name': 'Jot', 'id': 'add', 'role': 'button'}]"), ==, 0);
    g_assert_cmpint(choose(old, "[{'name': 'Add user', 'role': 'button'}]"), ==, -1);
    g_assert_cmpint(choose(old, "[]"), ==, -1);
    g_assert_cmpint(choose(old, "[{'name': 'New task', 'role': 'button'},"
                                " {'name': 'Create task', 'role': 'button'}]"),
                    ==, -1);
    g_assert_cmpint(choose("[{'name': 'Save', 'id': 'b-3'}]", "[{'name': 'Go', 'id': 'b-3'}]"), ==,
                    -1);
}

static void test_namesake_in_the_footer(void) {
    const char *old = "[{'name': 'Help', 'path': '/body[1]/nav[1]/a[1]', 'box': [9, 9, 40, 20]}]";
    g_assert_cmpint(
        choose(old,
               "[{'name': 'Help', 'path': '/body[1]/footer[1]/a[1]', 'box': [9, 900, 40, 20]}]"),
        ==, -1);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/matcher/words", test_words);
    g_test_add_func("/matcher/choice", test_choice);
    g_test_add_func("/matcher/namesake", test_namesake_in_the_footer);
    return g_test_run();
}
