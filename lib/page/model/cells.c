/* The cells of records, and the columns that they stand in. */
#include "lib/page/model/recognisers.h"
#include "lib/page/snapshot/words.h"

static void add_marked_cells(const Node *holder, GPtrArray *cells) {
    NODE_FOR_EACH_CHILD (child, holder) {
        if (node_is_cell(child) && child->flags & NODE_RENDERED)
            g_ptr_array_add(cells, (gpointer)child);
        else if (!node_is_table(child))
            add_marked_cells(child, cells);
    }
}

void node_add_cells(const Node *node, GPtrArray *cells) {
    guint before = cells->len;
    const Node *core = node_core(node);
    if (node_has_role(node, "row") || node_has_role(core, "row")) {
        add_marked_cells(node_has_role(node, "row") ? node : core, cells);
    } else if (node_is_band(core)) {
        NODE_FOR_EACH_CHILD (child, core)
            if (node_has_text(child) || (!node_is_text(child) && node_box(child).width > 0))
                g_ptr_array_add(cells, (gpointer)child);
    }
    if (cells->len == before)
        g_ptr_array_add(cells, (gpointer)node);
}

GPtrArray *record_cells(const Record *record) {
    GPtrArray *cells = g_ptr_array_new();
    for (guint i = 0; i < record->parts->len; i++) {
        const Node *part = record->parts->pdata[i], *first = node_core(part)->first_part;
        /* One of several parts that begins with words of its own is a cell, with a badge in it. */
        if (record->parts->len > 1 && first && node_is_text(first))
            g_ptr_array_add(cells, (gpointer)part);
        else
            node_add_cells(part, cells);
    }
    return cells;
}

GPtrArray *record_spanning_cells(const Record *record) {
    const Node *row = place_node(record->parts, 0);
    GPtrArray *cells = g_ptr_array_new();
    for (const Node *earlier = row->parent->first_child; earlier != row;
         earlier = earlier->next_sibling)
        NODE_FOR_EACH_CHILD (cell, earlier)
            if (node_attribute(cell, "rowspan") && cell->box.y + cell->box.height > row->box.y + 2)
                g_ptr_array_add(cells, (gpointer)cell);
    return cells;
}

static void keep_under(GPtrArray *cells, const Node *header) {
    for (guint i = cells->len; i-- > 0;)
        if (!nodes_share_column(cells->pdata[i], header))
            g_ptr_array_remove_index(cells, i);
}

/* Columns are told by their place on the screen, which accounts for every colspan and rowspan. On
 * a narrow screen the cells are stacked, and go by their order. */
GPtrArray *record_cells_under(const Record *record, const Node *header) {
    g_autoptr(GPtrArray) cells = record_cells(record);
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    node_add_cells(header->parent, titles);
    guint place = 0;
    if (titles->len > 1 && !nodes_share_band(titles->pdata[0], titles->pdata[1]) &&
        g_ptr_array_find(titles, header, &place))
        return place_new(cells->len == titles->len ? cells->pdata[place] : NULL);
    keep_under(cells, header);
    /* A pinned column lies over the ones that are scrolled behind it. */
    const char *column = node_attribute(header, "aria-colindex");
    for (guint i = cells->len; column && cells->len > 1 && i-- > 0;)
        if (g_strcmp0(node_attribute(cells->pdata[i], "aria-colindex"), column) != 0)
            g_ptr_array_remove_index(cells, i);
    if (cells->len > 0)
        return g_steal_pointer(&cells);
    GPtrArray *spanning = record_spanning_cells(record);
    keep_under(spanning, header);
    return spanning;
}

const Collection *header_get_collection(const Node *node) {
    const GPtrArray *collections = snapshot_get_collections(node->snapshot);
    for (guint i = 0; i < collections->len; i++) {
        const Collection *collection = collections->pdata[i];
        if (g_ptr_array_find(collection->headers, node, NULL))
            return collection;
    }
    return NULL;
}

/* A title may have a count, a sorted column's rank, a badge or a button beside it. */
gboolean header_is_called(const Node *header, const char *name) {
    g_autofree char *lines = node_lines(header);
    g_autofree char *title = g_regex_replace_literal(
        words_get_regex("^\\d\\s|\\s\\d$|\\s*[(（]\\d+[)）]$|[\\t\\n][^\\pL]*$"), lines, -1, 0, "",
        0, NULL);
    const Node *lead = node_lead(header), *rest = lead ? node_shell(lead)->next_part : NULL;
    return name_is(lines, name) || name_is(title, name) ||
           (rest && node_contains(header, rest) &&
            (node_is_mere_control(rest) || node_wrapped_flags(rest) & NODE_FRAMED) &&
            name_is(lead->text, name));
}

GPtrArray *table_headers(const Node *table) {
    const GPtrArray *collections = snapshot_get_collections(table->snapshot);
    for (guint i = 0; i < collections->len; i++) {
        const Collection *collection = collections->pdata[i];
        if (g_ptr_array_find(collection->extent, table, NULL))
            return g_ptr_array_copy(collection->headers, NULL, NULL);
    }
    return g_ptr_array_new();
}

GPtrArray *row_cells_under(const Node *row, const Node *header) {
    const Record *record = node_get_record(row);
    return record ? record_cells_under(record, header) : g_ptr_array_new();
}
