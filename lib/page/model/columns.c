/* Tables that nothing marks: boxes that line up under a row of titles, or side by side in panes. */
#include "lib/page/model/recognisers.h"

#define SAME_EDGE 8
#define ROWS_COMPARED 5

static GPtrArray *rows_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
}

static GPtrArray *cells_of(const Place *row) {
    return record_cells(&(Record){.parts = (Place *)row});
}

/* A pinned column has a pane of its own:
 *   <div><div>Name</div><div>Ada</div></div>
 *   <div><div><b>Role</b><b>Team</b></div><div><b>Admin</b><b>Core</b></div></div> */
static GPtrArray *zip_panes(const Node *holder) {
    const Node *left = node_core(holder->first_part);
    if (!left->first_part || !node_is_band(holder) || node_is_band(left))
        return NULL;
    gboolean differ = FALSE;
    NODE_FOR_EACH_PART (pane, holder) {
        const Node *core = node_core(pane), *row = core->first_part;
        if (core->part_count != left->part_count || node_wrapped_flags(pane) & NODE_BORDERED)
            return NULL;
        differ |= node_is_band(row) && node_is_band(row->next_part) &&
                  ABS(node_box(core).width - node_box(left).width) > SAME_EDGE;
        for (const Node *own = left->first_part; own; own = own->next_part, row = row->next_part)
            if (ABS(own->box.y - row->box.y) > 1 || ABS(own->box.height - row->box.height) > 1)
                return NULL;
    }
    if (!differ)
        return NULL;
    GPtrArray *rows = rows_new();
    NODE_FOR_EACH_PART (pane, holder) {
        guint i = 0;
        NODE_FOR_EACH_PART (row, node_core(pane)) {
            if (i == rows->len)
                g_ptr_array_add(rows, place_new(NULL));
            g_ptr_array_add(rows->pdata[i++], (gpointer)row);
        }
    }
    return rows;
}

/* Each row is a Place. A CSS grid needs no element for one: its cells are those of a band. */
static GPtrArray *list_rows(const Node *holder) {
    GPtrArray *rows = rows_new();
    const Node *last = NULL;
    NODE_FOR_EACH_CHILD (child, holder) {
        gboolean is_part = node_has_text(child) || child->first_part || node_is_field(child);
        gboolean continues = last && !node_is_text(child) && nodes_share_band(last, child);
        if (!is_part && !continues)
            continue;
        if (!continues)
            g_ptr_array_add(rows, place_new(NULL));
        g_ptr_array_add(rows->pdata[rows->len - 1], (gpointer)child);
        last = child;
    }
    return rows;
}

static gboolean lines_up(const Node *cell, const Node *title) {
    Box a = node_box(cell), b = node_box(title);
    return ABS(a.x - b.x) <= SAME_EDGE && ABS(a.width - b.width) <= 3 * SAME_EDGE;
}

static gboolean stands_under(const Place *row, const GPtrArray *titles) {
    g_autoptr(GPtrArray) cells = cells_of(row);
    guint columns = 0;
    for (guint t = 0; t < titles->len; t++) {
        gboolean is_filled = FALSE;
        for (guint c = 0; c < MAX(cells->len, row->len) && !is_filled; c++)
            is_filled = (c < cells->len && lines_up(cells->pdata[c], titles->pdata[t])) ||
                        (c < row->len && lines_up(row->pdata[c], titles->pdata[t]));
        columns += is_filled;
    }
    return columns > 1 && 2 * columns > titles->len;
}

/* Adds the row, or the rows of the body that it is, and notes the holders of those. */
static void add_body(const Place *row, const GPtrArray *titles, GPtrArray *rows,
                     GPtrArray *holders) {
    const Node *core = node_core(place_node(row, 0));
    g_autoptr(GPtrArray) panes = row->len == 1 && core->first_part ? zip_panes(core) : NULL;
    g_autoptr(GPtrArray) inner = panes ? g_ptr_array_ref(panes)
                                 : row->len == 1 && core->first_part && !node_is_table(core)
                                     ? list_rows(core)
                                     : rows_new();
    gboolean is_body = inner->len > 1 && (stands_under(inner->pdata[0], titles) ||
                                          stands_under(inner->pdata[1], titles));
    if (!is_body)
        g_ptr_array_add(rows, g_ptr_array_ref((Place *)row));
    else
        g_ptr_array_add(holders, (gpointer)core);
    for (guint i = 0; is_body && i < inner->len; i++)
        g_ptr_array_add(rows, g_ptr_array_ref(inner->pdata[i]));
}

static gboolean ends_table(const Node *node) {
    const Node *lead = node_lead(node);
    return (lead && node_has_role(node_shell(lead), "heading") && node_shell(lead) == node) ||
           node_is_table(node) || node_find_below(node, node_is_table);
}

static gboolean is_set_alike(const GPtrArray *titles) {
    const Node *first = NULL;
    guint count = 0;
    for (guint i = 0; i < titles->len; i++) {
        const Node *title = titles->pdata[i];
        first = first || !node_has_text(title) ? first : title;
        count += node_has_text(title);
        if (node_has_text(title) && (!types_match(node_type(first), node_type(title)) ||
                                     node_is_text(title) || node_count_runs(title) > 3))
            return FALSE;
    }
    return count > 1;
}

static void add_rows(PageModel *model, Collection *table, const GPtrArray *rows,
                     const GPtrArray *titles) {
    guint end = rows->len;
    while (end > 0 && !stands_under(rows->pdata[end - 1], titles))
        end--;
    for (guint i = 0; end > 0 && i < rows->len; i++) {
        Place *row = rows->pdata[i];
        if (!stands_under(row, titles)) {
            collection_add_neighbour(table, row->pdata[0], place_node(rows->pdata[end - 1], 0),
                                     i < end);
            continue;
        }
        collection_add(table, g_ptr_array_ref(row), (Support){BASIS_SHAPE | BASIS_LAYOUT});
        for (guint p = 0; p < row->len; p++) {
            model->is_structure[place_node(row, p)->parent->index] = TRUE;
            model->is_structure[node_core(place_node(row, p))->index] = TRUE;
        }
    }
}

/* In panes with no rows yet, the titles stand in two boxes. */
static GPtrArray *list_titles(const Place *row) {
    GPtrArray *titles = cells_of(row);
    for (guint i = titles->len; row->len == 1 && i-- > 0;) {
        const Node *core = node_core(titles->pdata[i]);
        if (core->part_count < 2 || node_is_text(core->first_part) || node_count_runs(core) < 3)
            continue;
        g_autoptr(GPtrArray) more = g_ptr_array_new();
        node_add_cells(core, more);
        g_ptr_array_remove_index(titles, i);
        for (guint j = more->len; j-- > 0;)
            g_ptr_array_insert(titles, (int)i, more->pdata[j]);
    }
    return titles;
}

static gboolean try_header(PageModel *model, const GPtrArray *all, guint at, gboolean is_zipped) {
    const Place *header = all->pdata[at];
    g_autoptr(GPtrArray) titles = list_titles(header);
    const Node *marked = node_closest(node_core(place_node(header, 0)), node_is_table);
    gboolean is_marked = marked && node_contains(place_node(header, 0), marked);
    if (!is_zipped &&
        (!is_set_alike(titles) || (is_marked && !node_has_role(titles->pdata[0], "columnheader"))))
        return FALSE;
    g_autoptr(GPtrArray) rows = rows_new(), compared = rows_new(), holders = g_ptr_array_new();
    for (guint i = at + 1; i < all->len && !ends_table(place_node(all->pdata[i], 0)); i++)
        add_body(all->pdata[i], titles, rows, holders);
    g_ptr_array_add(compared, g_ptr_array_ref(titles));
    for (guint i = 0; i < MIN(rows->len, ROWS_COMPARED); i++)
        if (stands_under(rows->pdata[i], titles))
            g_ptr_array_add(compared, cells_of(rows->pdata[i]));
    Support support = {BASIS_SHAPE | BASIS_LAYOUT, basis_if(is_marked, BASIS_MARKUP)};
    row_object_as_header(&support, compared);
    /* Titles with nothing under them may be the header of a table that is marked by itself. */
    gboolean is_bare = compared->len == 1;
    if (is_zipped
            ? is_bare
            : support_truth(support) != TRUTH_NO || (is_bare && (is_marked || titles->len < 3)))
        return FALSE;
    Collection *table =
        model_add(model, FOUND_IN_COLUMNS, (Support){BASIS_SHAPE | BASIS_LAYOUT}, NULL);
    table->is_table = TRUE;
    collection_add(table, g_ptr_array_ref((Place *)header), support);
    if (support_truth(support) == TRUTH_NO)
        g_ptr_array_extend(table->headers, titles, NULL, NULL);
    for (guint i = 0; i < header->len; i++)
        for (guint n = place_node(header, i)->index; n < place_node(header, i)->end; n++)
            model->is_structure[n] = TRUE;
    for (guint i = 0; i < holders->len; i++)
        model->is_structure[((const Node *)holders->pdata[i])->index] = TRUE;
    add_rows(model, table, rows, titles);
    collection_settle(table);
    return TRUE;
}

void columns_recognise(PageModel *model, const Node *node) {
    if (node_count_runs(node) < 3 || node_has_tag(node, "dl"))
        return;
    g_autoptr(GPtrArray) panes = zip_panes(node);
    g_autoptr(GPtrArray) rows = panes ? NULL : list_rows(node);
    if (panes && try_header(model, panes, 0, TRUE))
        model->is_structure[node->index] = TRUE;
    for (guint i = 0; rows && rows->len > 1 && i < rows->len; i++) {
        const Node *first = place_node(rows->pdata[i], 0);
        const Node *before = i ? place_node(rows->pdata[i - 1], 0) : NULL;
        gboolean is_first = !before || nodes_contrast(before, first) & ~BASIS_CLASS;
        if (is_first && !model->is_structure[first->index] && !node_has_role(first, "heading") &&
            (!node_core(first)->first_part || ((Place *)rows->pdata[i])->len > 1 ||
             node_is_band(first)))
            try_header(model, rows, i, FALSE);
    }
}
