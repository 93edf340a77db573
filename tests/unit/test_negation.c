/* Over random pages: a claim and its negation never both pass, every quote is in the saved
 * page, and every cure is decided. */
#include "lib/cure/cure.h"
#include "lib/language/sentence.h"

#define PAGES 150
#define PICK(array) ((array)[g_rand_int_range(random, 0, G_N_ELEMENTS(array))])

static const char *const sentences[] = {
    "the page shows \"Ada\"",
    "the list shows \"Open 1\"",
    "the header shows 12",
    "\"Total\" is 12",
    "\"Total\" is more than 1",
    "\"Ada\" is \"Open 1\"",
    "\"Total\" is empty",
    "the list has 1 item",
    "the table has at least 2 rows",
    "the list is empty",
    "in the row with \"Ada\", \"Total\" is 12",
    "the field \"Ada\" is empty",
    "\"Ada\" is checked",
    "the button \"Ada\" is enabled",
    "there is a link \"Total\"",
    "there is a dialog",
    "\"Ada\" comes before \"Total\"",
    "the list has an item named \"Ada\"",
    "the section \"Total\" shows \"Ada\"",
    "the title is \"Ada\"",
    "the page asks to sign in",
    "页面显示「付款」",
    "exactly 1 row shows \"Ada\"",
    "in every row, \"Total\" is 12",
    "no checkbox is checked",
    "\"Total\" is the value of \"Ada\"",
};

static const char *const free_sentences[] = {
    "Ada has a total of 12", "only Ada is ticked",       "Ada has the highest total",
    "the total comes to 12", "2 rows have the total 12", "Ada comes before Total",
    "Ada是未付款",
};

static void add_nodes(GRand *random, cJSON *nodes, int parent, int depth) {
    static const char *const texts[] = {"Ada",     "Total", "Total:", "12", "Open 1",
                                        "Open 12", "$1.5",  "未付款", " ",  "No items"};
    static const char *const kinds[][2] = {
        {"div", ""},          {"span", ""},         {"ul", "list"},        {"li", "listitem"},
        {"table", "table"},   {"tr", "row"},        {"td", "cell"},        {"th", "columnheader"},
        {"dt", ""},           {"dd", ""},           {"h2", "heading"},     {"a", "link"},
        {"button", "button"}, {"input", "textbox"}, {"input", "checkbox"}, {"header", "banner"},
        {"dialog", "dialog"}};
    static const char *const classes[] = {"",           "",       "card",    "list",
                                          "item",       "empty",  "sidebar", "modal",
                                          "pagination", "active", "label",   "total"};
    for (int count = g_rand_int_range(random, 1, 5); count > 0; count--) {
        gboolean is_text = depth == 0 || g_rand_int_range(random, 0, 3) == 0;
        const char *const *kind = PICK(kinds), *text = PICK(texts);
        guint flags = g_rand_int_range(random, 0, 8) ? NODE_VISIBLE | NODE_RENDERED : 0;
        if (!is_text)
            flags |= (g_rand_int(random) & (NODE_CHECKED | NODE_DISABLED)) |
                     (*kind[0] == 's' ? 0 : NODE_BLOCK) |
                     (strchr("abi", *kind[0]) ? NODE_CLICKABLE : 0) |
                     (g_str_equal(kind[1], "textbox") ? NODE_EDITABLE : 0);
        int index = cJSON_GetArraySize(nodes);
        g_autofree char *row = g_strdup_printf(
            "[%d,%d,\"%s\",%u,%d,%d,50,20,\"%s\",\"%s\",\"%s\",[\"class\",\"%s\"]]", parent,
            index + 1, is_text ? "#text" : kind[0], flags, 60 * g_rand_int_range(random, 0, 3),
            20 * (index / 2), is_text ? text : "", is_text ? "" : kind[1],
            flags & NODE_CLICKABLE ? text : "", is_text ? "" : PICK(classes));
        cJSON_AddItemToArray(nodes, cJSON_Parse(row));
        if (!is_text && *kind[0] != 'i')
            add_nodes(random, nodes, index, depth - 1);
    }
}

static Outcome decide(const Snapshot *snapshot, const char *page, const Check *check) {
    g_autoptr(Finding) finding = check_evaluate(snapshot, check, NULL);
    if (finding->outcome == OUTCOME_BLOCK)
        return OUTCOME_BLOCK;
    g_assert_cmpstr(finding->evidence, >, "");
    g_auto(GStrv) lines = g_strsplit(finding->evidence, "\n", -1);
    for (char **line = lines; *line; line++)
        if (!strstr(page, *line))
            g_error("`%s` quotes <%s>, which is not in\n%s", check->text, *line, page);
    return finding->outcome;
}

/* Returns how many there are. */
static guint expect_cures_to_decide(const Snapshot *snapshot, const char *page,
                                    const char *sentence) {
    g_autoptr(Check) check = check_parse_freely(sentence, NULL);
    decide(snapshot, page, check);
    g_autoptr(GPtrArray) cures = check_find_cures(snapshot, check, NULL);
    for (guint i = 0; i < cures->len; i++) {
        g_autoptr(Check) cure = check_parse(((const Cure *)cures->pdata[i])->sentence, NULL);
        g_assert_cmpint(decide(snapshot, page, cure), !=, OUTCOME_BLOCK);
    }
    return cures->len;
}

static void test_a_claim_and_its_negation(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(GPtrArray) checks = g_ptr_array_new_with_free_func((GDestroyNotify)check_free);
    for (gsize i = 0; i < G_N_ELEMENTS(sentences); i++)
        g_ptr_array_add(checks, check_parse(sentences[i], NULL));
    guint passed = 0, cured = 0;
    for (int round = 0; round < PAGES; round++) {
        g_autoptr(cJSON) facts = cJSON_Parse(
            "{\"url\":\"http://a/\",\"viewport\":[0,0,800,600],\"nodes\":[[-1,1,\"html\",7]]}");
        add_nodes(random, json_get(facts, "nodes"), 0, 4);
        g_autoptr(Snapshot) snapshot = snapshot_new(&(FrameFacts){"main", NULL, 0, facts}, 1, NULL);
        g_autofree char *page = snapshot_to_text(snapshot);
        for (guint i = 0; i < checks->len; i++) {
            Check *check = checks->pdata[i];
            Outcome one = decide(snapshot, page, check);
            ((Claim *)check->claims->pdata[0])->negated ^= TRUE;
            Outcome other = decide(snapshot, page, check);
            if (one == OUTCOME_PASS && other == OUTCOME_PASS)
                g_error("`%s` and its negation both pass on\n%s", check->text, page);
            passed += one == OUTCOME_PASS || other == OUTCOME_PASS;
        }
        cured += expect_cures_to_decide(snapshot, page, PICK(sentences)) +
                 expect_cures_to_decide(snapshot, page, PICK(free_sentences));
    }
    g_assert_cmpuint(cured, >, 0);
    g_assert_cmpuint(passed, >, PAGES * checks->len / 4);
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    g_test_add_func("/claims/negation", test_a_claim_and_its_negation);
    return g_test_run();
}
