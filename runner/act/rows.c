#include "runner/act/rows.h"

#include "lib/base/text.h"
#include "lib/page/snapshot/node.h"
#include "lib/page/snapshot/words.h"
#include "runner/memory/row_mark.h"
#include "runner/memory/variant.h"

/* "Order 1001" for 1001, where the row begins. */
static gboolean leads_with_number(const Node *row, const char *folded) {
    g_autofree char *lines = node_lines(row);
    lines[strcspn(lines, "\t\n")] = '\0';
    return words_match("^\\W*\\d+$", folded) && words_contain(lines, folded);
}

static gboolean titles_row(const Node *node) {
    return node_has_role(node, "heading rowheader");
}

/* The key is the row's first run of words with the figures before it, or else its heading. */
static gboolean is_in_key(const Node *row, const Node *found, const char *folded) {
    const Node *heading = node_find_below(row, titles_row);
    g_autofree char *title = heading ? node_text(heading) : NULL;
    if (title && words_contain(title, folded))
        return TRUE;
    g_autofree char *key = node_row_key(row->snapshot, found), *lines = node_lines(row);
    g_autofree char *folded_key = text_fold(key ? key : "");
    g_auto(GStrv) runs = g_strsplit_set(lines, "\t\n", -1);
    for (char **run = runs; *run; run++) {
        if (words_contain(*run, folded))
            return TRUE;
        /* Words that run on from the key into the next cell still name it. */
        if (key && words_contain(*run, folded_key))
            return words_contain(folded, folded_key);
    }
    return !key;
}

static gboolean asks_for_mention(const Target *target) {
    for (const Region *region = target->region; region; region = region->within)
        if (region->is_mention)
            return TRUE;
    return FALSE;
}

static char *object_to_remembered(const Variant *last, const Node *row, const Node *found,
                                  const char *mark, const char *folded) {
    g_autofree char *column = row_mark_find_column(found, mark, last->column);
    if (!column && !leads_with_number(row, folded))
        return g_strdup_printf("the row with just \"%s\" is not on the page, only one that has it "
                               "in a longer text; if that one is meant, write its whole text",
                               mark);
    if (column && last->column && !g_str_equal(column, last->column) &&
        row_has_column(found, last->column))
        return g_strdup_printf("no row has \"%s\" under \"%s\", where it stood before", mark,
                               last->column);
    return NULL;
}

char *rows_object(const Target *target, GHashTable *values, const Entry *entry, const Node *found) {
    g_autofree char *mark = row_mark_of(target, values);
    const Node *row = mark ? row_mark_find_row(found, mark) : NULL;
    if (!row || asks_for_mention(target))
        return NULL;
    g_autofree char *folded = text_fold(mark), *checksum = row_mark_sum(target, values);
    g_autoptr(Variant) last =
        entry ? variant_fill(entry->variants->pdata[entry->variants->len - 1], values) : NULL;
    /* An atom with no column still tells of a literal text that led its row. */
    gboolean was_whole = last && (last->column || !g_strcmp0(last->row, mark));
    if (was_whole && !g_strcmp0(checksum, last->checksum))
        return object_to_remembered(last, row, found, mark, folded);
    g_autofree char *column = row_mark_find_column(found, mark, NULL), *text = node_text(row);
    const char *unique = g_hash_table_lookup(values, "unique");
    if (column || (last && !was_whole) || (unique && strstr(mark, unique)) ||
        !words_contain(text, folded) || is_in_key(row, found, folded))
        return NULL;
    g_autofree char *key = node_row_key(found->snapshot, found);
    return g_strdup_printf("no row is that of \"%s\"; the row of \"%s\" only mentions it. If that "
                           "one is meant, write `the row containing \"%s\"`",
                           mark, key, mark);
}
