#include "lib/language/sentence.h"
#include "lib/llm/fidelity.h"
#include "lib/llm/wording.h"

typedef struct {
    const char *sentence, *restatement;
} Pair;

static const Pair exact[] = {
    {"I can spot \"Hello\" somewhere in the footer", "the footer shows \"Hello\""},
    {"no trace of context.city is on the page", "the page does not show {city}"},
    {"the total comes to 1,200", "\"total\" is 1200"},
    {"\"Stock\" falls short of 5", "\"Stock\" is less than 5"},
    {"\"Stock\" should never exceed 5", "\"Stock\" is at most 5"},
    {"three todos are in the list", "the list has exactly 3 todos"},
    {"\"Total\" adds up to 30", "\"Total\" is 30"},
    {"the list holds nothing", "the list is empty"},
    {"the \"Pay\" button cannot be clicked", "the button \"Pay\" is disabled"},
    {"\"B\" follows \"A\"", "\"A\" comes before \"B\""},
    {"we find \"A\" as well as \"B\"", "the page shows \"A\" and \"B\""},
    {"页面上找不到「草稿」的字样", "the page does not show \"草稿\""},
};

static const Pair broken[] = {
    {"we find \"A\" as well as \"B\"", "the page shows \"A\""},
    {"the list is sorted", "the page does not show \"zzz\""},
    {"\"Kite\" is gone", "the page shows \"Kite\""},
    {"we find \"Kite\"", "the page does not show \"Kite\""},
    {"\"Stock\" falls short of 5", "\"Stock\" is more than 5"},
    {"\"Stock\" falls short of 5", "\"Stock\" is at most 5"},
    {"three todos are in the list", "the list has at least 3 items"},
    {"three todos are in the list", "the list has exactly 2 items"},
    {"the total comes to 12", "\"total\" is 120"},
    {"the \"Pay\" button is greyed out", "there is a button \"Pay\""},
    {"\"Stock\" stands at zero", "the page does not show \"Stock\""},
    {"context.a is there", "the page shows {b}"},
    {"页面上找不到「草稿」", "the page shows \"草稿\""},
    {"„Entwurf“ steht nirgends", "the page shows \"Entwurf\""},
};

/* None of these may be taken on the code's word alone. */
static const Pair doubtful[] = {
    {"the invoice \"A\" is paid", "the page shows \"A\""},
    {"the note \"A\" was deleted", "the page does not show \"A\""},
    {"we find \"A\" in the footer", "the page shows \"A\""},
    {"\"Status\" comes out as \"Draft\"", "the page shows \"Status\" and \"Draft\""},
    {"\"Status\" comes out as \"Draft\"", "\"Status\" contains \"Draft\""},
    {"\"Status\" comes out as \"Draft\"", "the section \"Status\" shows \"Draft\""},
    {"we find \"A\" as well as \"B\"", "\"A\" is \"B\""},
    {"\"B\" follows \"A\"", "\"B\" comes before \"A\""},
    {"3 overdue orders are listed", "the list has exactly 3 items"},
    {"three items are in the list", "the list shows 3"},
    {"three premium orders are listed", "the premium list has exactly 3 orders"},
    {"\"Cart\" lacks \"Milk\"", "\"Cart\" is not \"Milk\""},
    {"\"Name\" is not blank", "the page shows \"Name\""},
    {"we find an item called \"Milk\"", "the page shows \"Milk\""},
    {"we find errors", "the page shows \"errors\""},
    {"every row shows \"Paid\"", "the page shows \"Paid\""},
    {"\"A\" is gone and \"B\" is there", "the page shows \"A\" and the page does not show \"B\""},
    {"we find \"A\" or \"B\"", "the page shows \"A\" and \"B\""},
    {"已完成的列表里有「甲」", "the list shows \"甲\""},
};

static void expect(const Pair *pairs, gsize count, Fidelity wanted) {
    for (const Pair *pair = pairs; pair < pairs + count; pair++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Check) check = check_parse(pair->restatement, &error);
        g_assert_no_error(error);
        Fidelity found = fidelity_of(pair->sentence, check, &error);
        if (found != wanted || (error != NULL) != (found == FIDELITY_BROKEN))
            g_test_fail_printf("%s => %s: %d", pair->sentence, pair->restatement, found);
    }
}

static void test_exact(void) {
    expect(exact, G_N_ELEMENTS(exact), FIDELITY_EXACT);
}

static void test_broken(void) {
    expect(broken, G_N_ELEMENTS(broken), FIDELITY_BROKEN);
}

static void test_doubtful(void) {
    expect(doubtful, G_N_ELEMENTS(doubtful), FIDELITY_PLAUSIBLE);
}

static void test_whole_phrases(void) {
    g_assert_true(phrase_is_in("Total: 12.", "12"));
    g_assert_true(phrase_is_in("订单已保存了", "已保存"));
    g_assert_false(phrase_is_in("Open 12", "Open 1"));
    g_assert_false(phrase_is_in("12.50", "12"));
    g_assert_false(phrase_is_in("1,200", "200"));
    g_assert_false(phrase_is_in("owes -5", "5"));
    g_assert_false(phrase_is_in("Unpaid", "paid"));
    g_assert_false(phrase_is_in("anything", ""));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/fidelity/exact", test_exact);
    g_test_add_func("/fidelity/broken", test_broken);
    g_test_add_func("/fidelity/doubtful", test_doubtful);
    g_test_add_func("/fidelity/whole-phrases", test_whole_phrases);
    return g_test_run();
}
