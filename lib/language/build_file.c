/* Clauses about a downloaded file, and about what a page has logged. */
#include "lib/language/clauses.h"

#include "lib/language/names.h"

static Claim *add_claim(Clauses *clauses, ClaimKind kind) {
    Claim *claim = g_new(Claim, 1);
    *claim = (Claim){kind, clauses->negated};
    g_ptr_array_add(clauses->claims, claim);
    return claim;
}

static void say_of_file(Clauses *clauses, cJSON *facts) {
    Builder *builder = clauses->builder;
    Predicate said = clauses->predicate;
    gboolean of_name = clauses->subject == SUBJECT_FILE_NAME;
    ClaimKind kind = said == SAYS_COUNT                ? CLAIM_FILE_ROWS
                     : said == SAYS_COMPARE || of_name ? CLAIM_FILE_NAME
                                                       : CLAIM_FILE_TEXT;
    Comparison comparison = take_choice(builder, facts, "compare", comparison_names,
                                        said == SAYS_SHOWS ? COMPARE_CONTAINS : COMPARE_EQUAL);
    gboolean is_textual = comparison == COMPARE_EQUAL || comparison >= COMPARE_CONTAINS;
    /* `the file is "a.csv"` names it, but `the file starts with` and `reads` do not. */
    gboolean may_be_content = !of_name && (comparison != COMPARE_EQUAL || clauses->reads);
    if (said > SAYS_COUNT || (of_name && said == SAYS_COUNT) || !json_get(facts, "value") ||
        (kind == CLAIM_FILE_NAME && (!is_textual || may_be_content)))
        builder_refuse(builder, "of a file, one can say what it contains, how it is named and how "
                                "many rows it has");
    take(builder, facts, "of");
    guint first = clauses->claims->len;
    while (json_get(facts, "value") != NULL) {
        Claim *claim = add_claim(clauses, kind);
        claim->comparison = comparison;
        claim->value = take_words(builder, facts, "value");
    }
    if (clauses->negated && clauses->claims->len > first + 1 && !take(builder, facts, "each"))
        builder_refuse(builder, NEGATED_PAIR);
}

void clauses_add_claims_off_page(Clauses *clauses, cJSON *facts) {
    if (clauses->region != NULL)
        builder_refuse(clauses->builder, MISMATCH);
    if (clauses->subject == SUBJECT_FILE || clauses->subject == SUBJECT_FILE_NAME) {
        say_of_file(clauses, facts);
        return;
    }
    if (clauses->predicate != SAYS_CLEAN || clauses->negated)
        builder_refuse(clauses->builder, MISMATCH);
    add_claim(clauses, clauses->subject == SUBJECT_CONSOLE ? CLAIM_NO_CONSOLE_ERROR
                                                           : CLAIM_NO_FAILED_REQUEST);
}
