#include "protocol/expect.h"

#define STEP "steps:\n  - go: open /a\n"
#define CHECKS STEP "    check:\n"

static Expect *parse(const char *text, GError **error) {
    return expect_parse(source_new("expect.yaml", text, strlen(text), NULL), error);
}

/* `expected` is "go|check|check" for each step, joined by newlines. */
static void assert_reads(const char *text, const char *expected) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Expect) expect = parse(text, &error);
    g_assert_no_error(error);
    g_autoptr(GString) read = g_string_new(NULL);
    for (guint i = 0; i < expect->steps->len; i++) {
        const ExpectStep *step = expect->steps->pdata[i];
        g_string_append_printf(read, "%s%s", i ? "\n" : "", step->go.text);
        for (guint j = 0; j < step->checks->len; j++)
            g_string_append_printf(read, "|%s", ((Sentence *)step->checks->pdata[j])->text);
    }
    g_assert_cmpstr(read->str, ==, expected);
}

static void assert_refused(const char *text, const char *pattern) {
    g_autoptr(GError) error = NULL;
    g_assert_null(parse(text, &error));
    if (!g_pattern_match_simple(pattern, error->message))
        g_error("expected %s, got %s", pattern, error->message);
}

static void test_sentences_are_taken_as_typed(void) {
    const char *sentences[] = {
        "\"Status\" is \"Draft\"",      "the page shows \"Note #1: saved\"",
        "the page shows \"a  # b\"",    "\"Issue\" #12 is \"open\"",
        "the page shows Order # 12",    "'Status' is 'Draft'",
        "{title} comes before {other}", "Status: Draft",
        "\"Status\": \"Draft\"",        "the page shows \"a \\\" # b\"",
        "the page shows \"C:\\temp\"",  "the user's list shows 'it's  # 1'",
        "“Status” is “Draft”",          "「库存」等于 3",
        "页面显示：「已保存」",         "@ada comes before *bob*",
        "!important is shown",          "& more is shown",
        "> 3 rows, [all] of them:",     "the page shows \"a\u2028b\"",
        "the page shows a 5\" disk",    "3",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(sentences); i++) {
        const char *s = sentences[i];
        g_autofree char *text = g_strdup_printf(
            CHECKS "      - %s\n      - last\n  - go: %s\n    check: %s\n", s, s, s);
        g_autofree char *expected = g_strdup_printf("open /a|%s|last\n%s|%s", s, s, s);
        assert_reads(text, expected);
    }
}

static void test_yaml_still_works(void) {
    assert_reads(CHECKS "      - '\"A\" is ''b'''  # why\n      - \"\\\"A\\\" is\n          #1\"\n",
                 "open /a|\"A\" is 'b'|\"A\" is #1");
    assert_reads(CHECKS "    - >-\n      one: #1\n      - two\n    - |\n      \"A\" is 1\n",
                 "open /a|one: #1 - two|\"A\" is 1");
    assert_reads(STEP "    check: [\"A\" is \"b, c\", {n} is 1,000,\n      'x: y', z #1]\n",
                 "open /a|\"A\" is \"b, c\"|{n} is 1,000|x: y|z #1");
    assert_reads("steps: [{go: open /a/{id}, check: [one, two]}]", "open /a/{id}|one|two");
    assert_reads("{\n \"steps\": [\n  {\"go\":\"/a\", \"check\": [\"one\"]}\n ]\n}", "/a|one");
    assert_reads("---\n" STEP
                 "    check: &same\n      - \"A\" is 1\n  - go: /b\n    check: *same\n",
                 "open /a|\"A\" is 1\n/b|\"A\" is 1");
}

static void test_comments_and_wrapped_lines(void) {
    assert_reads(CHECKS "      # first\n      - one  # why\n# - off\n\n      - is \"b\" # why\n"
                        "        # deeper\n      - the page shows \"Note\n        #1\" and\n"
                        "        Total: 3\n      - 页面显示「已\n        保存」\n",
                 "open /a|one|is \"b\"|the page shows \"Note #1\" and Total: 3|页面显示「已保存」");
    assert_reads(CHECKS "      \"A\" is 1\n", "open /a|\"A\" is 1");
}

static void test_files_as_saved(void) {
    const char *files[] = {
        "\uFEFFsteps:\r\n- go: open /a\r\n  check:\r\n  - one\r\n  - two",
        ("My notes\n========\n\nGoal: [WIP] it: works\nSTEPS:\n  * Go: open /a\n    Check:\n"
         "      * one  \n      • two\n"),
        "steps：\n\u00A0 - go：open /a\n    check:\n      1. one\n      2. two\n",
        "steps:\n  - check:\n      - “one”\n      - ‘two’\n    go:\n      open /a\n",
        "steps:\n  go: open /a\n  check: [one, two]\n---\n",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++)
        assert_reads(files[i], "open /a|one|two");
}

static void test_marks(void) {
    g_autoptr(Expect) expect = parse("steps:\n- go：打开\n  check: [\"甲\" is 1, b]\n", NULL);
    const ExpectStep *step = expect->steps->pdata[0];
    const Sentence *second = step->checks->pdata[1];
    g_assert_cmpuint(step->go.mark.line, ==, 2);
    g_assert_cmpuint(step->go.mark.column, ==, 6);
    g_assert_cmpuint(second->mark.line, ==, 3);
    g_assert_cmpuint(second->mark.column, ==, 21);
}

static void test_no_check_is_dropped(void) {
    assert_refused("", "expect.yaml:1:1: there are no steps*");
    assert_refused("goal: x\nsteps: []\n", "expect.yaml:2:1: there are no steps*");
    assert_refused(STEP, "expect.yaml:2:5: this step has no checks*");
    assert_refused(CHECKS "      # - one\n", "expect.yaml:3:5: this step has no checks*");
    assert_refused(CHECKS "      - one\n      -\n", "expect.yaml:5:*missing*");
    assert_refused(STEP "    checks:\n      - \"A\" is 1\n", "*:3:5: unknown key*mean \"check\"?");
    assert_refused(STEP "    check: a\n    check: b\n", "*:4:5: *repeated*line 3*");
    assert_refused(STEP "    check: a\n    Check: b\n", "*:4:5: *repeated*line 3*");
    assert_refused(STEP "    check: a\n---\n" STEP "    check: b\n", "*:4:1: *second*");
    assert_refused(CHECKS "      - one\n        - two\n", "*:4:9: *where this sentence ends*");
    assert_refused(STEP "    check: one\n      - two\n", "*:3:12: *where this sentence ends*");
    assert_refused(CHECKS "      - one\n      two\n", "*:5:7: broken YAML*");
    assert_refused(CHECKS "      - one\n  - two\n", "*:5:5: a step must stand here*");
    assert_refused(CHECKS "      - one\n      - go: /b\n        check: two\n", "*:5:9: *indent*");
    assert_refused(CHECKS "\t- one\n", "*:4:1: broken YAML*spaces*");
    assert_refused(STEP "    check: [one, two\n", "*:3:12: broken YAML*close*");
    assert_refused(STEP "    check: \"one\\0two\"\n", "*:3:12: *not valid text*");
    assert_refused("steps:\n  - check: one\n", "*:2:5: this step has no \"go\"*");
}

static void test_limits(void) {
    g_autofree char *brackets = g_strnfill(100000, '[');
    g_autofree char *deep = g_strconcat("steps: ", brackets, NULL);
    assert_refused(deep, "*at most 32 deep*");
    g_autoptr(GString) bomb = g_string_new("steps:\n- &a0\n  - x\n");
    for (int i = 1; i < 30; i++)
        g_string_append_printf(bomb, "- &a%d\n  - *a%d\n  - *a%d\n", i, i - 1, i - 1);
    assert_refused(bomb->str, "*aliases may expand to at most 1 MiB*");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/expect/as-typed", test_sentences_are_taken_as_typed);
    g_test_add_func("/expect/yaml", test_yaml_still_works);
    g_test_add_func("/expect/comments-and-wrapping", test_comments_and_wrapped_lines);
    g_test_add_func("/expect/as-saved", test_files_as_saved);
    g_test_add_func("/expect/marks", test_marks);
    g_test_add_func("/expect/nothing-dropped", test_no_check_is_dropped);
    g_test_add_func("/expect/limits", test_limits);
    return g_test_run();
}
