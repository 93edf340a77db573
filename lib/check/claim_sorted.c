/* Whether a list or a column is in order. Apps collate differently, so it is in order if one usual
 * way says so, and out of order only if none does. */
#include "lib/base/text.h"
#include "lib/check/verdict.h"
#include "lib/page/model/paging.h"
#include "lib/page/model/pairs.h"
#include "lib/page/snapshot/decimal.h"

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

static const Node *find_header(const Collection *table, const char *label) {
    g_autofree char *name = name_normalize(label);
    const Node *found = NULL;
    for (guint i = 0; table && i < table->headers->len; i++) {
        if (!header_is_called(table->headers->pdata[i], name))
            continue;
        if (found)
            return NULL;
        found = table->headers->pdata[i];
    }
    return found;
}

/* NULL if a row has no such cell, or may be no row. */
static GPtrArray *read_column(const Collection *table, const Node *header) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < table->records->len; i++) {
        const Record *row = collection_record(table, i);
        g_autoptr(GPtrArray) cells = record_cells_under(row, header);
        if (cells->len != 1 || !node_has_text(cells->pdata[0]) || row->truth != TRUTH_YES)
            return NULL;
        g_ptr_array_add(keys, node_read_value(cells->pdata[0]));
    }
    return g_steal_pointer(&keys);
}

/* A cell may begin with initials or a badge that the app does not sort by. */
static gboolean is_in_order_after_lead(const Collection *table, const Node *header, int sign) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < table->records->len; i++) {
        g_autoptr(GPtrArray) cells = record_cells_under(collection_record(table, i), header);
        const Node *cell = node_core(cells->pdata[0]);
        g_ptr_array_add(keys, node_text(cell->first_part ? cell->first_part->next_part : cell));
    }
    const char *language = header->snapshot->language;
    return is_in_order(keys, sign, language) && !is_in_order(keys, -sign, language);
}

static Verdict *doubt_keys(const GPtrArray *keys, const char *label, const char *language) {
    gboolean differ = FALSE, numbers = keys && are_numbers(keys, language);
    for (guint i = 0; keys && i < keys->len; i++) {
        differ |= !g_str_equal(keys->pdata[0], keys->pdata[i]);
        if (!numbers && words_match(UNSPELLED_ORDER, keys->pdata[i]))
            return verdict_unknown("the order of values like \"%s\" cannot be read off them; say "
                                   "which comes before which",
                                   (const char *)keys->pdata[i]);
    }
    return differ ? NULL
                  : verdict_unknown(
                        "\"%s\" has empty cells, doubtful rows, or no two different values", label);
}

Verdict *decide_sorted(const Question *question) {
    const Collection *table = question->meaning->collection;
    const char *label = question->label;
    const Node *header = find_header(table, label);
    if (!header) {
        Verdict *verdict = verdict_unknown("there is no table with one column \"%s\"", label);
        verdict->lacks_subject = TRUE;
        return verdict;
    }
    const char *language = question->snapshot->language;
    g_autoptr(GPtrArray) keys = read_column(table, header);
    Verdict *doubt = doubt_keys(keys, label, language);
    if (doubt)
        return doubt;
    gboolean rises = is_in_order(keys, 1, language), falls = is_in_order(keys, -1, language);
    Comparison direction = question->claim->comparison;
    if (rises && falls)
        return verdict_unknown("\"%s\" rises or falls, depending on how text is sorted", label);
    if ((rises || falls) && collection_has_undrawn_records(table))
        return verdict_unknown(
            "the table draws only the rows in view, so the order of the others is not known");
    if (!rises && !falls &&
        is_in_order_after_lead(table, header, direction == COMPARE_MORE ? -1 : 1))
        return verdict_unknown("\"%s\" is in order only without the first part of each cell",
                               label);
    if (direction == COMPARE_EQUAL && falls)
        return verdict_unknown("\"%s\" is in descending order; say so if that is meant", label);
    return verdict_about_thing(
        direction == COMPARE_MORE ? falls : rises, quote_place(table->extent),
        g_strdup(direction == COMPARE_MORE ? "descending order" : "ascending order"),
        g_strdup(rises   ? "ascending order"
                 : falls ? "descending order"
                         : "no order"));
}
