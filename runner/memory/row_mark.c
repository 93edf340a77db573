#include "runner/memory/row_mark.h"

#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/page/model/collection.h"
#include "lib/page/snapshot/words.h"
#include "runner/memory/holes.h"

#define REMARK "\\s*([(（][^()（）]*[)）]|<[^<>]*>)$"

static const Value *find_mark(const Target *target) {
    const Region *region = target->region;
    while (region && region->kind != REGION_ROW)
        region = region->within;
    return region && region->name ? region->name : target->next_to;
}

char *row_mark_of(const Target *target, GHashTable *values) {
    const Value *mark = find_mark(target);
    return mark ? holes_fill(mark->pattern, values) : NULL;
}

char *row_mark_sum(const Target *target, GHashTable *values) {
    g_autofree char *text = row_mark_of(target, values);
    if (!text || !strchr(find_mark(target)->pattern, '{'))
        return NULL;
    g_autofree char *masked = secrets_mask(text);
    return g_strdup_printf("%04x", g_str_hash(masked) & 0xFFFF);
}

/* "invited by Bob", but not a badge or initials, which have an element of their own. */
static gboolean follows_words(const Node *node) {
    const Snapshot *snapshot = node->snapshot;
    if (node->text_start == 0 || strchr("\t\n", snapshot->text->str[node->text_start - 1]))
        return FALSE;
    for (guint i = node->index; i-- > 0;) {
        const Node *lead = snapshot_node(snapshot, i);
        if (node_is_text(lead) && node_has_text(lead))
            return node_contains(lead->parent, node) && words_match("\\pL", lead->text);
    }
    return FALSE;
}

/* "Bob (you)" is still Bob. */
static gboolean says_just(const Node *node, const char *name) {
    g_autofree char *text = node_has_text(node) ? node_text(node) : NULL;
    g_autofree char *bare =
        text ? g_regex_replace_literal(words_get_regex(REMARK), text, -1, 0, "", 0, NULL) : NULL;
    return text && (name_is(text, name) || name_is(bare, name)) && !follows_words(node);
}

static gboolean holds_whole(const Node *holder, const char *name) {
    for (guint i = holder->index; i < holder->end; i++)
        if (says_just(snapshot_node(holder->snapshot, i), name))
            return TRUE;
    return FALSE;
}

static GPtrArray *list_headers(const Node *node) {
    const Node *table = node_closest(node, node_is_table);
    return table ? table_headers(table) : g_ptr_array_new();
}

const Node *row_mark_find_row(const Node *node, const char *mark) {
    g_autofree char *folded = text_fold(mark);
    const Node *nearest = node_find_row(node);
    for (const Node *row = nearest; row; row = node_find_row(row->parent)) {
        g_autofree char *text = node_text(row);
        if (words_contain(text, folded))
            return row;
    }
    return nearest;
}

char *row_mark_find_column(const Node *node, const char *mark, const char *preferred) {
    const Node *row = row_mark_find_row(node, mark);
    g_autofree char *name = name_normalize(mark);
    if (!row || !holds_whole(row, name))
        return NULL;
    g_autoptr(GPtrArray) headers = list_headers(row);
    char *column = NULL;
    for (guint i = 0; i < headers->len; i++) {
        g_autoptr(GPtrArray) cells = row_cells_under(row, headers->pdata[i]);
        g_autofree char *title = node_text(headers->pdata[i]);
        if (*title && cells->len == 1 && holds_whole(cells->pdata[0], name) &&
            (!column || !g_strcmp0(title, preferred))) {
            g_free(column);
            column = g_steal_pointer(&title);
        }
    }
    return column ? column : g_strdup(ROW_MARK_ANY_COLUMN);
}

gboolean row_has_column(const Node *node, const char *title) {
    g_autoptr(GPtrArray) headers = list_headers(node);
    g_autofree char *name = name_normalize(title);
    for (guint i = 0; *name && i < headers->len; i++)
        if (header_is_called(headers->pdata[i], name))
            return TRUE;
    return FALSE;
}
