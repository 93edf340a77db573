/* Lists and tables that say so in HTML or ARIA. */
#include "lib/page/model/recognisers.h"

static const Support marked = {BASIS_MARKUP};

static gboolean is_list(const Node *node) {
    return node_has_role(node, "list feed listbox") && !node_has_tag(node, "select");
}

static gboolean is_item(const Node *node) {
    return node_has_role(node, "listitem article option");
}

static gboolean is_row(const Node *node) {
    return node_has_role(node, "row");
}

/* Frameworks put wrappers between a collection and its records. */
static void find_members(PageModel *model, const Node *holder, gboolean (*is_member)(const Node *),
                         GPtrArray *members) {
    model->is_structure[holder->index] = TRUE;
    NODE_FOR_EACH_CHILD (child, holder) {
        if (node_is_text(child) || !node_is_visible(child))
            continue;
        if (is_member(child) || (!node_is_table(child) && !is_list(child) &&
                                 !node_find_below(child, is_member) && is_member == is_item))
            g_ptr_array_add(members, (gpointer)child);
        else if (!node_is_table(child) && !(is_list(child) && holder->part_count > 1))
            find_members(model, child, is_member, members);
    }
}

static void add_items(PageModel *model, const Node *list) {
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    find_members(model, list, is_item, members);
    const Node *model_item = NULL;
    for (guint i = 0; !model_item && i < members->len; i++)
        model_item = is_item(members->pdata[i]) ? members->pdata[i] : NULL;
    /* With no item in it, one child may be a wrapper around plain boxes. */
    const Node *core = node_core(list);
    if (!model_item && core != list && core->first_part && !node_is_band(core) &&
        nodes_compare(core->first_part, core->first_part->next_part) & BASIS_SHAPE) {
        g_ptr_array_set_size(members, 0);
        find_members(model, core, is_item, members);
    }
    Collection *collection = model_add(model, FOUND_MARKED, marked, list);
    for (guint i = 0; i < members->len; i++) {
        const Node *member = members->pdata[i];
        Support support = marked;
        if (node_has_role(member, "separator heading") || node_has_tag(member, "hr br input"))
            support_object(&support, BASIS_MARKUP, "it is marked as something else");
        if (model_item && !is_item(member))
            collection_add_neighbour(collection, member, model_item, FALSE);
        else
            collection_add(collection, place_new(member), support);
    }
    /* Toasts are given a list of their own, which is there before they are. */
    support_object(&collection->support,
                   basis_if(members->len == 0 && list->flags & NODE_FLOATING, BASIS_LAYOUT),
                   "it is empty and floats over the page");
    collection->is_plain = node_has_role(list, "listbox") || collection->support.con;
    collection_settle(collection);
}

static gboolean is_header_row(const Record *row) {
    g_autoptr(GPtrArray) cells = record_cells(row);
    guint headers = 0;
    for (guint i = 0; i < cells->len; i++) {
        const Node *cell = cells->pdata[i];
        if (node_has_role(cell, "columnheader") &&
            !word_is_among(node_attribute(cell, "scope"), "row"))
            headers++;
        else if (node_has_text(cell))
            return FALSE;
    }
    return headers > 1 || (headers == 1 && cells->len == 1);
}

static gboolean lies_in(const Node *row, const char *tag) {
    while (row && !node_is_table(row) && !node_has_tag(row, tag))
        row = row->parent;
    return node_has_tag(row, tag);
}

/* A row may be split over containers that scroll apart:
 *   <div role=row aria-rowindex=2>Ada</div> … <div role=row aria-rowindex=2>Admin</div> */
static void add_rows(PageModel *model, Collection *table, const GPtrArray *rows) {
    g_autoptr(GHashTable) bands = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < rows->len; i++) {
        const Node *row = rows->pdata[i];
        model->is_structure[row->index] = TRUE;
        const char *number = node_attribute(row, "aria-rowindex");
        char *band = number ? g_strdup(number) : g_strdup_printf("at %d", (int)node_box(row).y);
        Record *record = g_hash_table_lookup(bands, band);
        const Node *other = record ? place_node(record->parts, 0) : NULL;
        if (other && other->parent != row->parent && nodes_share_band(other, row))
            g_ptr_array_add(record->parts, (gpointer)row);
        else
            record = collection_add(table, place_new(row), marked);
        g_hash_table_insert(bands, band, record);
    }
}

/* To keep its header in place, a widget splits one table in two, the one above the other. */
static void adopt_header(PageModel *model, Collection *table) {
    const Node *body = place_node(table->extent, 0);
    for (guint i = model->collections->len - 1; table->headers->len == 0 && i-- > 0;) {
        const Collection *upper = model->collections->pdata[i];
        const Node *head = upper->origin == FOUND_MARKED ? place_node(upper->extent, 0) : NULL;
        if (!head || !upper->is_table)
            continue;
        if (upper->records->len > 0 || upper->headers->len == 0 || node_contains(head, body) ||
            ABS(head->box.x - body->box.x) > 4 || ABS(head->box.width - body->box.width) > 40 ||
            (node_has_text(body) && head->text_end + 1 < body->text_start))
            return;
        g_ptr_array_extend(table->headers, upper->headers, NULL, NULL);
        g_ptr_array_insert(table->extent, 0, (gpointer)head);
        g_ptr_array_remove_index(model->collections, i);
    }
}

static gboolean holds_page(const Node *node) {
    return node_is_table(node) || node_has_tag(node, "h1");
}

static void add_table(PageModel *model, const Node *node) {
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    find_members(model, node, is_row, rows);
    Collection *table = model_add(model, FOUND_MARKED, marked, node);
    table->is_table = TRUE;
    add_rows(model, table, rows);
    gboolean leads = TRUE;
    for (guint i = 0; i < table->candidates->len; i++) {
        Record *row = table->candidates->pdata[i];
        const Node *element = place_node(row->parts, 0);
        gboolean is_header = lies_in(element, "thead") || is_header_row(row);
        support_object(&row->support,
                       basis_if(is_header || lies_in(element, "tfoot"), BASIS_MARKUP),
                       "it is marked as a header or a footer");
        leads &= is_header;
        if (leads)
            g_ptr_array_extend_and_steal(table->headers, record_cells(row));
    }
    adopt_header(model, table);
    if (table->headers->len == 0 && node_find_below(node, holds_page))
        support_object(&table->support, BASIS_SHAPE | BASIS_LAYOUT, "it only lays the page out");
    collection_settle(table);
}

void marked_recognise(PageModel *model, const Node *node) {
    if (!*node->role)
        return;
    if (node_is_table(node))
        add_table(model, node);
    else if (is_list(node))
        add_items(model, node);
}
