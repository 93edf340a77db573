/* People write a value their own way: "25 minutes" for "25 min", "507 dollars" for "$507.00". It is
 * compared only where the label's values on the page show how, so that spelling never fails a
 * check.
 */
#include "lib/base/text.h"
#include "lib/bind/clause.h"
#include "lib/page/model/naming.h"
#include "lib/page/model/pairs.h"
#include "lib/page/snapshot/decimal.h"
#include "lib/page/snapshot/words.h"

#define DATE                                                                                       \
    "^(\\d{4}-\\d\\d-\\d\\d|(\\d{4} ?年 ?)?\\d\\d? ?月 ?\\d\\d? ?日|(\\d\\d?(st|nd|rd|th)? "    \
    "(?&month)|"                                                                                   \
    "(?&month) \\d\\d?(st|nd|rd|th)?)(,? \\d{4})?)$"                                               \
    "(?(DEFINE)(?<month>(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*))"

static char *read_unit(const char *text, const char *language, Decimal *number) {
    static const char *const spoken[][2] = {{"dollar", "$"}, {"euro", "€"}, {"pound", "£"},
                                            {"元", "¥"},     {"块", "¥"},   {"percent", "%"}};
    g_autofree char *folded = text_fold(text), *unit = NULL;
    if (!decimal_read(folded, language, number, &unit))
        return NULL;
    g_autofree char *key = name_key(unit);
    for (gsize i = 0; i < G_N_ELEMENTS(spoken); i++)
        if (g_str_equal(key, spoken[i][0]))
            return g_strdup(spoken[i][1]);
    return g_steal_pointer(&key);
}

/* Whether each of the label's values is a number in that unit. The label may state it instead. */
static gboolean has_unit(const Clause *clause, const Claim *claim, const GPtrArray *pairs,
                         const char *unit, Decimal said) {
    g_autofree char *label = name_key(claim->label->pattern);
    for (guint i = 0; i < pairs->len; i++) {
        const char *value = ((const Pair *)pairs->pdata[i])->value;
        Decimal number = {0};
        g_autofree char *own = read_unit(value, clause->snapshot->language, &number);
        /* A discount of 50 may be shown as -50. */
        if (!own || (number.digits < 0 && said.digits > 0) ||
            (*unit && !g_str_equal(own, unit) &&
             (*own || !(strstr(label, unit) || (g_str_equal(unit, "¥") && strstr(label, "元"))))))
            return FALSE;
    }
    return pairs->len > 0;
}

static Value *fit_number(const Clause *clause, const Claim *claim, const GPtrArray *pairs,
                         const char *said) {
    Decimal number = {0};
    g_autofree char *unit = read_unit(said, "en", &number);
    if (!unit || !has_unit(clause, claim, pairs, unit, number))
        return NULL;
    g_autofree char *digits = decimal_format(number);
    Value *value = value_new_literal(digits);
    value->is_number = TRUE;
    return value;
}

static gboolean is_choice_of(const Term *term, const Pair *pair) {
    if (term->sense == SENSE_CELL)
        return !term->record && pair->field && node_contains(pair->field, term->node);
    g_autofree char *line = term->sense == SENSE_CONTROL && pair->kind == PAIR_CHOICE
                                ? node_transcript_line(term->node)
                                : NULL;
    return line && strstr(pair->quote, line);
}

/* What the label shows or offers. */
static GPtrArray *list_spellings(const Clause *clause, const GPtrArray *pairs) {
    const GPtrArray *terms = snapshot_get_terms(clause->snapshot);
    GPtrArray *spellings = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < pairs->len; i++) {
        const Pair *pair = pairs->pdata[i];
        if (strlen(pair->value) <= LONGEST_TERM && g_hash_table_add(seen, pair->value))
            g_ptr_array_add(spellings, pair->value);
        for (guint k = 0;
             (pair->field || pair->kind == PAIR_CHOICE) && pairs->len < 10 && k < terms->len; k++)
            if (is_choice_of(terms->pdata[k], pair))
                g_ptr_array_add(spellings, ((const Term *)terms->pdata[k])->text);
    }
    return spellings;
}

static Value *fit_spelling(const GPtrArray *spellings, const char *said, gboolean *is_known) {
    g_autofree char *key = name_key(said), *shape = name_shape(key), *alike = NULL;
    for (guint i = 0; i < spellings->len; i++) {
        g_autofree char *own = name_key(spellings->pdata[i]), *own_shape = name_shape(own);
        *is_known = g_str_equal(own, key);
        if (*is_known)
            return value_new_literal(spellings->pdata[i]);
        if (!alike && shape && g_strcmp0(shape, own_shape) == 0 && words_match("\\pL", shape))
            alike = name_renumber(spellings->pdata[i], said);
    }
    return alike ? value_new_literal(alike) : NULL;
}

static gboolean is_part_of_any(const GPtrArray *spellings, const char *said) {
    g_autofree char *folded = text_fold(said);
    for (guint i = 0; i < spellings->len; i++)
        if (words_contain(spellings->pdata[i], folded))
            return TRUE;
    return FALSE;
}

gboolean value_fit(Clause *clause, Claim *claim, const Phrase *said, gboolean *is_choice) {
    const char *text = said->value->pattern;
    gboolean is_quoted = said->sense == SENSE_VALUE && said->detail;
    g_autofree char *label = value_resolve(claim->label, clause->values, NULL);
    g_autoptr(GPtrArray) page = place_new(snapshot_node(clause->snapshot, 0));
    g_autoptr(GPtrArray) pairs = pairs_find(page, label ? label : "");
    g_autoptr(GPtrArray) spellings = list_spellings(clause, pairs);
    gboolean is_equal = claim->comparison == COMPARE_EQUAL;
    if (is_equal && words_match(DATE, text)) {
        claim->comparison = COMPARE_DATE;
        claim->value = value_copy(said->value);
        return TRUE;
    }
    gboolean is_of_part = claim->comparison >= COMPARE_CONTAINS;
    claim->value = is_of_part ? NULL : fit_number(clause, claim, pairs, text);
    if (!claim->value && (is_equal || is_of_part))
        claim->value = fit_spelling(spellings, text, is_choice);
    *is_choice &= pairs->len == 1 && spellings->len > 1;
    /* A name that is a part of the page's may be short for it. */
    gboolean is_name = said->is_marked && (is_equal || is_of_part) &&
                       !(is_equal && is_part_of_any(spellings, text));
    if (!claim->value && (is_quoted || is_name))
        claim->value = value_copy(said->value);
    return claim->value != NULL;
}
