/* Whether a list or a column is in order. Apps collate differently, so it is in order if one usual
 * way says so, and out of order only if none does. */
#include "protocol/base/text.h"
#include "protocol/page/claim_parts.h"
#include "protocol/page/collection.h"
#include "protocol/page/decimal.h"
#include "protocol/page/labelled/search.h"
#include "protocol/page/paging.h"

/* Dates in words or by locale, and sizes in several units, have an order that is not spelled. */
#define UNSPELLED_ORDER                                                                            \
    "\\d\\s*[/.]\\s*\\d+\\s*[/.]\\s*\\d|\\d-\\d+-\\d{4}|\\bago\\b|\\d "                            \
    "?[ap]\\.?m\\b|^\\W*\\d.*\\pL|"                                                                \
    "\\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.? \\d|\\p{Han}"

typedef enum { BY_NUMBER, BY_BYTES, BY_FOLDED, BY_DIGIT_RUNS, BY_COUNT } Collation;

static int compare_digit_runs(const char *a, const char *b) {
    g_autofree char *one = g_utf8_collate_key_for_filename(a, -1);
    g_autofree char *other = g_utf8_collate_key_for_filename(b, -1);
    return strcmp(one, other);
}

static int collate(Collation collation, const char *a, const char *b, const char *language) {
    Decimal first = {0}, second = {0};
    if (collation == BY_NUMBER) {
        decimal_read(a, language, &first, NULL);
        decimal_read(b, language, &second, NULL);
        return decimal_compare(first, second);
    }
    if (collation == BY_BYTES)
        return strcmp(a, b);
    g_autofree char *one = text_fold(a);
    g_autofree char *other = text_fold(b);
    return collation == BY_FOLDED ? strcmp(one, other) : compare_digit_runs(one, other);
}

static gboolean are_numbers(const GPtrArray *keys, const char *language) {
    g_autofree char *common = NULL;
    for (guint i = 0; i < keys->len; i++) {
        Decimal number = {0};
        g_autofree char *unit = NULL;
        if (!decimal_read(keys->pdata[i], language, &number, &unit) ||
            (common && !g_str_equal(common, unit)))
            return FALSE;
        common = common ? common : g_steal_pointer(&unit);
    }
    return TRUE;
}

/* `sign` is 1 for ascending and -1 for descending. */
static gboolean is_in_order(const GPtrArray *keys, int sign, const char *language) {
    Collation first = are_numbers(keys, language) ? BY_NUMBER : BY_BYTES;
    for (Collation way = first; way < (first == BY_NUMBER ? BY_BYTES : BY_COUNT); way++) {
        guint i = 1;
        while (i < keys->len &&
               sign * collate(way, keys->pdata[i - 1], keys->pdata[i], language) <= 0)
            i++;
        if (i == keys->len)
            return TRUE;
    }
    return FALSE;
}

static const Node *find_header(const Node *table, const char *label) {
    g_autofree char *name = name_normalize(label);
    g_autoptr(GPtrArray) headers = node_is_table(table) ? table_headers(table) : g_ptr_array_new();
    const Node *found = NULL;
    for (guint i = 0; i < headers->len; i++) {
        if (!header_is_called(headers->pdata[i], name))
            continue;
        if (found)
            return NULL;
        found = headers->pdata[i];
    }
    return found;
}

static gboolean is_initials(const Node *node) {
    return node_is_avatar(node) && node_has_text(node) && node_next_with_text(node);
}

/* NULL if a row has no such cell. */
static GPtrArray *read_column(const Node *table, const Node *header) {
    g_autoptr(GPtrArray) rows = collection_items_as_shown(table);
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < rows->len; i++) {
        g_autoptr(GPtrArray) cells = row_cells_under(rows->pdata[i], header);
        if (cells->len != 1 || !node_has_text(cells->pdata[0]))
            return NULL;
        const Node *cell = cells->pdata[0];
        g_autofree char *key = node_find_below(cell, is_initials)
                                   ? span_read_value(cell, span_of(cell))
                                   : node_text(cell);
        g_ptr_array_add(keys, text_squeeze(key));
    }
    return g_steal_pointer(&keys);
}

static Finding *doubt_keys(const GPtrArray *keys, const char *label, const char *language) {
    gboolean differ = FALSE, numbers = keys && are_numbers(keys, language);
    for (guint i = 0; keys && i < keys->len; i++) {
        differ |= !g_str_equal(keys->pdata[0], keys->pdata[i]);
        if (!numbers && words_match(UNSPELLED_ORDER, keys->pdata[i]))
            return finding_blocked("the order of values like \"%s\" cannot be read off them; say "
                                   "which comes before which",
                                   (const char *)keys->pdata[i]);
    }
    return differ ? NULL
                  : finding_blocked("\"%s\" has empty cells, or no two different values", label);
}

Finding *decide_sorted(const Question *question, const Place *place) {
    g_autoptr(GError) error = NULL;
    g_autofree char *label = value_resolve(question->claim->label, question->values, &error);
    if (!label)
        return finding_blocked("%s", error->message);
    const Node *header = place ? find_header(place->pdata[0], label) : NULL;
    if (!header)
        return finding_blocked("there is no table with one column \"%s\"", label);
    const char *language = question->snapshot->language;
    g_autoptr(GPtrArray) keys = read_column(place->pdata[0], header);
    Finding *doubt = doubt_keys(keys, label, language);
    if (doubt)
        return doubt;
    gboolean rises = is_in_order(keys, 1, language), falls = is_in_order(keys, -1, language);
    Comparison direction = question->claim->comparison;
    if (rises && falls)
        return finding_blocked("\"%s\" rises or falls, depending on how text is sorted", label);
    if ((rises || falls) && collection_has_undrawn_items(place->pdata[0]))
        return finding_blocked(
            "the table draws only the rows in view, so the order of the others is not known");
    if (direction == COMPARE_EQUAL && falls)
        return finding_blocked("\"%s\" is in descending order; say so if that is meant", label);
    return decided(question, direction == COMPARE_MORE ? falls : rises, quote_place(place),
                   g_strconcat(question->claim->negated ? "no " : "",
                               direction == COMPARE_MORE ? "descending" : "ascending", " order",
                               NULL),
                   g_strdup(rises   ? "ascending order"
                            : falls ? "descending order"
                                    : "no order"));
}
