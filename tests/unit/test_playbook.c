#include "protocol/playbook.h"

#define ROUNDS 3000

static Playbook *parse(const char *text, GError **error) {
    return playbook_parse(source_new("playbook.md", text, strlen(text), NULL), error);
}

static void assert_actions(const char *text, const char *expected) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Playbook) playbook = parse(text, &error);
    g_assert_no_error(error);
    g_autoptr(GString) read = g_string_new(NULL);
    for (guint i = 0; i < playbook->steps->len; i++)
        g_string_append_printf(read, "%s%s", i ? "|" : "",
                               ((PlaybookStep *)playbook->steps->pdata[i])->fields[FIELD_ACTION]);
    g_assert_cmpstr(read->str, ==, expected);
}

static void test_steps_as_people_type_them(void) {
    assert_actions("\uFEFF1. Action: a\r\n2) ACTION : b", "a|b");
    assert_actions(
        "# T\n\nSome prose.\n\n1. **Purpose:** p\n   - **Action:** `a`  \n\nMore prose.\n", "a");
    assert_actions("1. Save it\n   Action: a\n", "a");
    assert_actions("1. Action: a\n   → b\n2. Action:\n   - c\n   - d\n", "a → b|c → d");
    assert_actions("* Action: a\n* Action: b\n", "a|b");
    assert_actions("- open the list\n- add a note\n", "open the list|add a note");
    assert_actions("1. open http://localhost/x\n2. add a note\n",
                   "open http://localhost/x|add a note");
    assert_actions("## Step 1\n\nAction: a\n\n## Step 2\n\nAction: b\n", "a|b");
    assert_actions("1、【目的】p\n　【动作】点击「保存」\n", "点击「保存」");
    assert_actions("<!--\n1. Action: a\n-->\n2. Action: b <!-- why -->\n", "b");
}

static void test_it_is_the_anchor(void) {
    assert_actions("1. Anchor: button \"Save\" in the dialog\n   Action: reload → Click it.\n",
                   "reload → Click the button \"Save\" in the dialog.");
    assert_actions("1. 【锚点】「添加」按钮\n   【动作】点它\n", "点按钮「添加」");
    assert_actions("1. Anchor: field \"Title\"\n   Action: type \"it\" into it if it is there\n",
                   "type \"it\" into the field \"Title\" if it is there");
    assert_actions("1. Anchor: \"A\"\n   Action: click \"B\" if it is there\n",
                   "click \"B\" if it is there");
    assert_actions("1. Anchor: field \"A\", button \"B\"\n   Action: click it\n", "click it");
}

static void test_no_control_character_is_written(void) {
    g_autoptr(Playbook) playbook = parse("1. Action: a\n", NULL);
    playbook_set_field(playbook, 0, FIELD_ACTION, "click \"Add\033[31m\u202e\nnow\a\"");
    g_autofree char *bytes = playbook_to_bytes(playbook);
    g_assert_cmpstr(bytes, ==, "1. Action: click \"Add[31m now\"\n");
}

static void test_slips_are_refused(void) {
    const char *cases[][2] = {
        {"1. Purpose: p\n   Acton: a\n", "playbook.md:2:4: unknown field*did you mean \"Action\"?"},
        {"1. Action: a\n   Action: b\n", "playbook.md:2:4: this step already has*"},
        {"1. Action: a\n=======\n1. Action: a\n", "playbook.md:2:1: this is a git conflict*"},
        {"1. Purpose: p\n", "playbook.md:1:1: this step has no action*"},
        {"1. Action: a\n\n   click \"Save\"\n", "playbook.md:3:4:*"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(parse(cases[i][0], &error));
        if (!g_pattern_match_simple(cases[i][1], error->message))
            g_error("%s", error->message);
    }
}

static void test_a_rewrite_changes_only_its_line(void) {
    g_autoptr(Playbook) playbook =
        parse("# T\r\n<!-- mine -->\r\n1. action:  a <!-- why -->\r\n2. Action: b", NULL);
    playbook_set_field(playbook, 0, FIELD_ACTION, "c");
    playbook_set_field(playbook, 1, FIELD_ARRIVED, "d");
    g_autofree char *bytes = playbook_to_bytes(playbook);
    g_assert_cmpstr(
        bytes, ==,
        "# T\r\n<!-- mine -->\r\n1. action:  c <!-- why -->\r\n2. Action: b\r\n   Arrived: d");
}

static void test_read_and_written_back_is_the_same(void) {
    const char *pieces[] = {"1. Action: a",
                            "10) 【动作】b",
                            "   Arrived: c ",
                            "   Purpose:",
                            "# T",
                            "",
                            "<!-- x -->",
                            "- Action: d",
                            "prose",
                            "   <!-- unconfirmed -->",
                            "\t",
                            "3. loose"};
    const char *ends[] = {"\n", "\n", "\r\n", "\r"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(GString) text = g_string_new(g_rand_boolean(random) ? "\uFEFF" : "");
        for (int count = g_rand_int_range(random, 1, 8); count > 0; count--)
            g_string_append_printf(
                text, "%s%s", pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))],
                count == 1 && g_rand_boolean(random) ? "" : ends[g_rand_int_range(random, 0, 4)]);
        g_autoptr(Playbook) playbook = parse(text->str, NULL);
        if (!playbook)
            continue;
        accepted++;
        g_autofree char *bytes = playbook_to_bytes(playbook);
        g_assert_cmpstr(bytes, ==, text->str);
    }
    g_assert_cmpuint(accepted, >, ROUNDS / 4);
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    g_test_add_func("/playbook/as-typed", test_steps_as_people_type_them);
    g_test_add_func("/playbook/slips", test_slips_are_refused);
    g_test_add_func("/playbook/rewrite", test_a_rewrite_changes_only_its_line);
    g_test_add_func("/playbook/round-trip", test_read_and_written_back_is_the_same);
    g_test_add_func("/playbook/it", test_it_is_the_anchor);
    g_test_add_func("/playbook/control-characters", test_no_control_character_is_written);
    return g_test_run();
}
