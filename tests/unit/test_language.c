/* The examples of docs/language.md, labelled phrasings, and properties of the parser. */
#include <locale.h>
#include <string.h>

#include "lib/language/grammar.h"
#include "lib/language/sentence.h"

#define SEED 20261225
#define TRIES 300

static GStrv read_lines(const char *path) {
    g_autofree char *whole = g_build_filename(SOURCE_DIR, path, NULL), *text = NULL;
    g_assert_true(g_file_get_contents(whole, &text, NULL, NULL));
    return g_strsplit(g_strchomp(text), "\n", -1);
}

/* Each gives the exact form of a sentence of its kind, or NULL if it is refused. */
typedef char *(*Reader)(const char *text, Language language);

static char *exact_check(const char *text, Language language) {
    g_autoptr(Check) check = check_parse(text, NULL);
    return check ? check_format(check, language) : NULL;
}

static char *exact_target(const char *text, Language language) {
    g_autoptr(Target) target = target_parse(text, NULL);
    return target_format(target, language);
}

static char *exact_actions(const char *text, Language language) {
    g_auto(GStrv) parts = actions_split(text);
    for (char **part = parts; *part; part++) {
        g_autoptr(Action) action = action_parse(*part, NULL);
        if (!action)
            return NULL;
        g_free(*part);
        *part = action_format(action, language);
    }
    return g_strjoinv(" → ", parts);
}

/* The product never writes routes or red lines, so these two put their parts together here. */
static char *exact_route(const char *text, G_GNUC_UNUSED Language language) {
    g_autoptr(Route) route = route_parse(text, NULL);
    if (route && route->stays)
        return g_strdup("stay on the page");
    if (!route || !route->address)
        return NULL;
    GString *exact = g_string_new("open ");
    g_string_append(exact, route->address->pattern);
    if (route->persona || route->as_visitor)
        g_string_append_printf(exact, " as %s", route->persona ? route->persona : "a visitor");
    for (guint i = 0; i < route->moves->len; i++) {
        g_autofree char *move = action_format(route->moves->pdata[i], LANGUAGE_ENGLISH);
        g_string_append_printf(exact, ", then %s", move);
    }
    return g_string_free(exact, FALSE);
}

static char *exact_red_line(const char *text, Language language) {
    g_autoptr(RedLine) line = red_line_parse(text, NULL);
    if (!line || line->must_hold)
        return line ? check_format(line->must_hold, language) : NULL;
    g_autofree char *target = target_format(line->never_click, language);
    return target ? g_strconcat("never click ", target, NULL)
                  : g_strconcat("never open ", line->never_open->pattern, NULL);
}

static Reader reader_named(const char *name) {
    static const struct {
        const char *kind, *heading;
        Reader read;
    } readers[] = {
        {"check", "## Values", exact_check},          {"check", "## Regions", exact_check},
        {"check", "## Checks", exact_check},          {"target", "## Targets", exact_target},
        {"action", "## Actions", exact_actions},      {"go", "## Go", exact_route},
        {"red-line", "## Red lines", exact_red_line}, {"check", "## Selectors", exact_check},
        {"action", "## Windows", exact_actions},      {"action", "## Mocks", exact_actions},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(readers); i++)
        if (g_str_equal(name, readers[i].kind) || g_str_equal(name, readers[i].heading))
            return readers[i].read;
    return NULL;
}

static void expect_reading(Reader read, const char *text, const char *wanted) {
    g_autofree char *found = read(text, LANGUAGE_ENGLISH);
    if (g_strcmp0(found, wanted) == 0)
        return;
    g_printerr("%s\n  is read as: %s\n  and not as: %s\n", text, found ? found : "refused",
               wanted ? wanted : "refused");
    g_test_fail();
}

/* Gives the English exact form, which the exact form in each language must parse back to. */
static char *expect_round_trip(Reader read, const char *text) {
    char *english = read(text, LANGUAGE_ENGLISH);
    if (!english) {
        expect_reading(read, text, "anything");
        return NULL;
    }
    g_autofree char *chinese = read(text, LANGUAGE_CHINESE);
    expect_reading(read, english, english);
    expect_reading(read, chinese, english);
    return english;
}

static void test_reference(gconstpointer path) {
    g_auto(GStrv) lines = read_lines(path);
    const char *heading = "";
    guint rows = 0;
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "## ") || g_str_equal(*line, "### Refused"))
            heading = *line;
        g_auto(GStrv) parts = g_strsplit(*line, "`", -1);
        if (**line != '|' || g_strv_length(parts) == 1)
            continue;
        g_assert_cmpuint(g_strv_length(parts), ==, 5);
        rows++;
        if (g_str_equal(heading, "### Refused")) {
            expect_reading(exact_check, parts[1], NULL);
            g_free(expect_round_trip(exact_check, parts[3]));
            continue;
        }
        Reader read = reader_named(heading);
        g_assert_nonnull(read);
        g_autofree char *exact = expect_round_trip(read, parts[1]);
        expect_reading(read, parts[3], exact);
    }
    g_assert_cmpuint(rows, >, 90);
}

static void test_contract(void) {
    g_auto(GStrv) lines = read_lines("tests/sentences/contract.txt");
    for (char **line = lines + 1; *line; line++) {
        g_auto(GStrv) parts = g_strsplit(*line, " ", 2);
        g_free(expect_round_trip(reader_named(parts[0]), parts[1]));
    }
}

static void test_labelled(gconstpointer path) {
    g_auto(GStrv) lines = read_lines(path);
    for (char **line = lines; *line; line++) {
        if (**line == '#')
            continue;
        g_auto(GStrv) parts = g_strsplit(*line, " => ", 2);
        gboolean refused = g_str_equal(parts[1], "refused");
        expect_reading(exact_check, parts[0], refused ? NULL : parts[1]);
        if (!refused)
            g_free(expect_round_trip(exact_check, parts[0]));
    }
}

static void test_every_rule_is_defined(void) {
    g_autoptr(GPtrArray) undefined = grammar_list_undefined();
    g_assert_cmpstr(undefined->len ? undefined->pdata[0] : NULL, ==, NULL);
}

#define PICK(random, choices) (choices)[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))]

static char *with(const char *frame, const char *words) {
    GString *text = g_string_new(frame);
    g_string_replace(text, "@", words, 0);
    return g_string_free(text, FALSE);
}

/* Whatever a value holds, it comes out as it went in, and the sentence around it stays the same:
 * both when it is filled in, and when it is written into a sentence that is then parsed. */
static void test_values_are_data(void) {
    static const char *const frames[] = {
        "the page shows @", "the list does not show @",
        "\"Status\" is @",  "the field \"A\" is not @",
        "页面显示 @",       "「状态」不是 @",
    };
    static const char *const pieces[] = {
        "\"",    "'",  "」",  "「", "”", "\\", "\n", " not ",    " and ",     " or ",
        ",",     "不", "{v}", "{",  "}", "{{", "→",  " minus 1", "context.v", " in the footer",
        "empty", "#",  "7",
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    for (int i = 0; i < TRIES; i++) {
        g_autoptr(GString) data = g_string_new("x");
        for (int count = g_rand_int_range(random, 1, 7); count > 0; count--)
            g_string_insert(data, g_rand_boolean(random) ? 0 : -1, PICK(random, pieces));
        g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_insert(values, "v", data->str);
        g_autoptr(Value) literal = value_new_literal(data->str);
        g_autofree char *quoted = value_format(literal, (Language)(i % 2));
        const char *frame = PICK(random, frames);
        g_autofree char *plain = with(frame, "{v}"), *shape = exact_check(plain, LANGUAGE_ENGLISH);
        for (const char *const *way = (const char *[]){"{v}", "context.v", quoted, NULL}; *way;
             way++) {
            g_autofree char *text = with(frame, *way);
            g_autoptr(GError) error = NULL;
            g_autoptr(Check) check = check_parse(text, &error);
            g_assert_no_error(error);
            Claim *claim = check->claims->pdata[0];
            g_autofree char *resolved = value_resolve(claim->value, values, NULL);
            g_assert_cmpstr(resolved, ==, data->str);
            g_free(claim->value->pattern);
            claim->value->pattern = g_strdup("{v}");
            g_autofree char *found = check_format(check, LANGUAGE_ENGLISH);
            g_assert_cmpstr(found, ==, shape);
        }
    }
}

static void expect_narrowing_refused(const char *const *frames, const char *const *words) {
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    for (; *frames; frames++) {
        g_autofree char *plain = with(*frames, "");
        g_free(expect_round_trip(exact_check, plain));
        for (int i = 0; i < 12; i++) {
            int count = (int)g_strv_length((GStrv)words);
            g_autofree char *text = with(*frames, words[g_rand_int_range(random, 0, count)]);
            expect_reading(exact_check, text, NULL);
        }
    }
}

static void test_narrowing_is_refused(void) {
    expect_narrowing_refused(
        (const char *[]){"the list has 3 @ items", "the table has at least 2 @ orders",
                         "there are no @ orders", "the page shows @ \"Ada\"",
                         "there is a @ button \"Save\"", "there is no @ link",
                         "there are 4 @ links", "every @ row shows \"A\"",
                         "\"A\" is the last @ item in the list", "the @ order list is empty",
                         "there is no @ user named \"A\" in the table", NULL},
        (const char *[]){"overdue", "unread", "completed", "pending", "other", "red", "new",
                         "except", "duplicate", "inactive", "unpaid", "remaining", NULL});
    expect_narrowing_refused((const char *[]){"列表里有 3 条@订单", "列表里没有@订单",
                                              "@订单列表为空", "页面显示@「甲」", "有 2 个@按钮",
                                              "每一行@都显示「甲」", "列表里一个@订单都没有", NULL},
                             (const char *[]){"已完成", "已完成的", "未读", "逾期", "过期的",
                                              "其他", "新", "重复的", "待付款", "除了", "失败",
                                              NULL});
}

static void test_looking_is_description(void) {
    for (const char *const *go =
             (const char *[]){"打开任务列表 /x 并读取列表", "打开 /x，读取页面",
                              "打开 /x并阅读评论。", "open /x and read the list",
                              "打开 /x 读取已保存的评论",
                              "open /x and read the list of open orders", "open /x, read the page",
                              "open /x and look at the list and the counter", NULL};
         *go; go++)
        expect_reading(exact_route, *go, "open /x");
    expect_reading(exact_route, "打开 /x 并读取列表并删除第一条", NULL);
    expect_reading(exact_route, "open /x, read the list and delete it", NULL);
    expect_reading(exact_actions, "在「评论」中输入评论正文 {body}", "type {body} into \"评论\"");
    expect_reading(exact_actions, "click \"Save\" (because nothing is stored before)",
                   "click \"Save\"");
}

static void test_advice_is_never_weaker(void) {
    static const char *const cases[][2] = {
        {"the table has 3 unpaid orders", ": the table has 3 orders"},
        {"the table has no unpaid orders", "no \"unpaid orders\""},
        {"the input box is cleared afterwards", "\"cleared afterwards\""},
        {"the page shows \"Ada\" in red", ": the page shows \"Ada\""},
        {"列表里有 3 条逾期订单", ": 列表里有 3 条订单"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(check_parse(cases[i][0], &error));
        g_test_message("%s", error->message);
        g_assert_false(g_str_has_suffix(error->message, cases[i][1]));
    }
    g_autoptr(GError) error = NULL;
    g_assert_null(check_parse("the page really shows \"Ada\"", &error));
    g_assert_true(g_str_has_suffix(error->message, "so write: the page shows \"Ada\""));
}

int main(int argc, char **argv) {
    setlocale(LC_CTYPE, "C.UTF-8");
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/language/reference", "docs/language.md", test_reference);
    g_test_add_data_func("/language/released", "tests/released/sentences.txt", test_reference);
    g_test_add_func("/language/contract", test_contract);
    g_test_add_data_func("/language/phrasings", "tests/sentences/phrasings.txt", test_labelled);
    g_test_add_data_func("/language/traps", "tests/sentences/traps.txt", test_labelled);
    g_test_add_func("/language/every-rule-is-defined", test_every_rule_is_defined);
    g_test_add_func("/language/values-are-data", test_values_are_data);
    g_test_add_func("/language/narrowing-is-refused", test_narrowing_is_refused);
    g_test_add_func("/language/looking-is-description", test_looking_is_description);
    g_test_add_func("/language/advice-is-never-weaker", test_advice_is_never_weaker);
    return g_test_run();
}
