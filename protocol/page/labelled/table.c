/* Labels that are cells or column headers. */
#include "protocol/page/labelled/search.h"

#include "protocol/page/collection.h"

static void add_column(Search *search, const Node *header, const Node *row) {
    g_autoptr(GPtrArray) cells = row_cells_under(row, header);
    for (guint i = 0; i < cells->len; i++)
        search_add_node(search, TIE_SURE, header, cells->pdata[i]);
}

static gboolean is_row_of_labels(const Node *row) {
    g_autoptr(GPtrArray) cells = row ? row_cells(row) : g_ptr_array_new();
    for (guint i = 0; i < cells->len; i++)
        if (!node_has_tag(cells->pdata[i], "th"))
            return FALSE;
    return cells->len > 0;
}

/* In a table of details, rows of labels may take turns with rows of their values. */
static gboolean from_row_below(Search *search, const Node *cell) {
    const Node *row = cell->parent, *values = row->next_sibling;
    while (values && node_is_text(values))
        values = values->next_sibling;
    if (!values || !is_row_of_labels(row) || is_row_of_labels(values))
        return FALSE;
    gboolean is_later = row->text_start > row->parent->text_start;
    if (!is_later && !is_row_of_labels(node_next_with_text(values)))
        return FALSE;
    add_column(search, cell, values);
    return TRUE;
}

void search_from_cell(Search *search, const Node *cell) {
    if (node_has_role(cell->parent, "row") && !node_has_tag(cell->parent->parent, "thead tfoot") &&
        from_row_below(search, cell))
        return;
    const Node *table = node_closest(cell, node_is_table);
    g_autoptr(GPtrArray) headers = table ? table_headers(table) : g_ptr_array_new();
    if (g_ptr_array_find(headers, cell, NULL)) {
        g_autoptr(GPtrArray) rows = collection_items(table);
        /* A column of several rows yields to a label with a value of its own. */
        for (guint i = 0; i < rows->len; i++) {
            g_autoptr(GPtrArray) cells = row_cells_under(rows->pdata[i], cell);
            for (guint j = 0; j < cells->len; j++)
                search_add_node(search, rows->len == 1 ? TIE_SURE : TIE_LOOSE, cell,
                                cells->pdata[j]);
        }
        return;
    }
    gboolean is_last = TRUE;
    for (const Node *next = cell->next_sibling; next; next = next->next_sibling) {
        if (!node_is_cell(next) || !node_is_visible(next))
            continue;
        if (headers->len > 2 && !node_has_text(next))
            continue;
        search_add_node(search, TIE_SURE, cell, next);
        is_last = FALSE;
        if (headers->len <= 2)
            break;
    }
    if (is_last && cell->parent->text_start < cell->text_start && headers->len == 0) {
        Span before = {cell->parent->text_start, cell->text_start - 1};
        if (span_is_figure(search->snapshot, before))
            search_add(search, TIE_LOOSE, span_cut(search->snapshot, before),
                       node_lines(cell->parent));
    }
}

void search_from_row(Search *search, const Node *row) {
    const Node *table = node_has_role(row, "row") ? node_closest(row, node_is_table) : NULL;
    g_autoptr(GPtrArray) headers = table ? table_headers(table) : g_ptr_array_new();
    for (guint i = 0; i < headers->len; i++)
        if (header_is_called(headers->pdata[i], search->name))
            add_column(search, headers->pdata[i], row);
}
