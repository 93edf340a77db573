/* The evidence that a candidate is no record, but a header, a total, a divider or an empty state.
 * It is the same whether or not the list is marked. */
#include "lib/page/model/recognisers.h"
#include "lib/page/snapshot/decimal.h"
#include "lib/page/snapshot/words.h"

#define ROWS_COMPARED 5
#define LONGEST_LABEL 40

static const Node *element_of(const Record *record) {
    return place_node(record->parts, 0);
}

static gboolean leads_with_digit(const Node *node) {
    const Node *lead = node_lead(node);
    return lead && strpbrk(lead->text, G_CSET_DIGITS);
}

static const Node *find_cell_under(const GPtrArray *cells, const Node *title) {
    for (guint i = 0; i < cells->len; i++)
        if (node_has_text(cells->pdata[i]) && nodes_share_column(cells->pdata[i], title))
            return cells->pdata[i];
    return NULL;
}

static gboolean stands_out(Type title, Type below) {
    return title.weight > below.weight || type_is_fainter(title, below);
}

void row_object_as_header(Support *support, const GPtrArray *rows) {
    const GPtrArray *cells = rows->pdata[0];
    guint count = 0, compared = 0, titles = 0, apart = 0, digits = 0;
    gboolean heads_figures = FALSE, is_set_alike = TRUE;
    const Node *first = NULL;
    for (guint i = 0; i < cells->len; i++) {
        const Node *cell = cells->pdata[i], *lead = node_lead(cell);
        if (!lead || !words_match("[\\pL\\pN]", lead->text))
            continue;
        first = first ? first : lead;
        guint filled = 0, figures = 0, plainer = 0;
        for (guint r = 1; r < rows->len; r++) {
            const Node *below = find_cell_under(rows->pdata[r], cell);
            filled += below != NULL;
            figures += below && leads_with_digit(below);
            plainer += below && stands_out(lead->type, node_type(below));
        }
        count++;
        compared += filled || rows->len == 1;
        digits += leads_with_digit(cell);
        titles += hint_in_node("column", lead);
        apart += rows->len > 1 ? filled && plainer == filled : lead->type.weight >= BOLD_WEIGHT;
        heads_figures |= filled && figures == filled;
        is_set_alike &= types_match(first->type, lead->type);
    }
    if (count < 2)
        return;
    support_object(support,
                   basis_if(is_set_alike && 2 * apart > MAX(compared, 2), BASIS_LAYOUT) |
                       basis_if(!digits && titles > 1 && 2 * titles > count, BASIS_WORDS),
                   "it may be the header");
    if (support->con && !digits)
        support->con |= basis_if(titles > 0, BASIS_WORDS) | basis_if(heads_figures, BASIS_SHAPE);
}

static void find_header(Collection *collection) {
    Record *first = collection->candidates->pdata[0];
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < MIN(collection->candidates->len, ROWS_COMPARED); i++)
        g_ptr_array_add(rows, record_cells(collection->candidates->pdata[i]));
    Support support = {0};
    row_object_as_header(&support, rows);
    support.con |=
        basis_if(support.con && hint_in_class("no-record", element_of(first)), BASIS_CLASS);
    support_object(&first->support, support.con, support.doubt);
    if (support_truth(support) == TRUTH_NO)
        g_ptr_array_extend(collection->headers, rows->pdata[0], NULL, NULL);
}

static gboolean is_drawn(const Node *node) {
    return node_is_picture(node) || node_is_tickable(node) ||
           (node_is_field(node) && (*node->value || node_has_role(node, "combobox")));
}

static gboolean is_filter(const Node *node) {
    return node->flags & NODE_EDITABLE && !*node->value;
}

static void object_as_blank(Record *record, gboolean is_table) {
    gboolean is_filled = FALSE, filters = FALSE;
    for (guint i = 0; i < record->parts->len; i++) {
        const Node *part = record->parts->pdata[i];
        if (node_has_text(part))
            return;
        is_filled |= is_drawn(part) || node_find_below(part, is_drawn);
        filters |= node_find_below(part, is_filter) != NULL;
    }
    gboolean leads = record == record->collection->candidates->pdata[0] ||
                     node_text_length(element_of(record)->parent) == 0 || is_table;
    if (!is_filled || (filters && leads))
        support_object(&record->support,
                       BASIS_SHAPE |
                           basis_if(!is_filled && (is_table || element_of(record)->box.height < 8),
                                    BASIS_LAYOUT),
                       "it shows nothing");
}

static gboolean spans_columns(const Node *cell) {
    const char *span = node_attribute(cell, "colspan");
    return g_ascii_strtoll(span ? span : "", NULL, 10) > 1;
}

/* With all its text in one cell across the columns, it is a group's title or another row's detail.
 */
static void object_as_remark(Record *row, const GPtrArray *cells, guint columns) {
    for (guint i = 0; i < cells->len; i++) {
        const Node *cell = cells->pdata[i];
        if (node_has_text(cell) && node_adds_no_text(element_of(row), cell) &&
            (spans_columns(cell) || (cells->len == 1 && columns > 1)))
            support_object(&row->support, BASIS_SHAPE | BASIS_LAYOUT, "it spans the columns");
    }
}

static gboolean read_last_figure(const Record *record, Decimal *figure) {
    g_autofree char *lines = node_lines(record->parts->pdata[record->parts->len - 1]);
    const char *last = lines + strlen(lines);
    while (last > lines && !strchr("\t\n ", last[-1]))
        last--;
    return decimal_read(last, element_of(record)->snapshot->language, figure, NULL);
}

static gboolean sums_up(const GPtrArray *candidates, guint index) {
    Decimal sum = {0}, figure = {0}, own = {0}, product = {0};
    gint64 count = 0;
    for (guint i = 0; i < index; i++) {
        const Record *record = candidates->pdata[i];
        if (!record->support.con && read_last_figure(record, &figure))
            count += decimal_apply(sum, ARITHMETIC_PLUS, figure, &sum);
    }
    return count > 0 && read_last_figure(candidates->pdata[index], &own) &&
           (decimal_compare(sum, own) == 0 ||
            (decimal_apply(own, ARITHMETIC_TIMES, (Decimal){count, 0}, &product) &&
             decimal_compare(sum, product) == 0));
}

/* A label with nothing but figures after it: `<tr><td colspan=2>Total<td>$12`. A supplier that is
 * called Total has a country too. */
static void object_as_total(const GPtrArray *candidates, guint index, const GPtrArray *cells,
                            const Record *peer) {
    Record *record = candidates->pdata[index];
    const Node *label = NULL;
    guint figures = 0;
    for (guint i = 0; i < cells->len; i++) {
        const Node *cell = cells->pdata[i];
        if (!node_has_text(cell))
            continue;
        gboolean is_figure = node_is_figure(cell);
        if (!is_figure && (label || node_text_length(cell) > LONGEST_LABEL))
            return;
        figures += is_figure;
        label = is_figure ? label : cell;
    }
    if (figures == 0 || record == peer)
        return;
    const Node *first = cells->pdata[0];
    g_autoptr(GPtrArray) peer_cells = record_cells(peer);
    gboolean is_indented =
        spans_columns(first) || (!node_has_text(first) && node_has_text(peer_cells->pdata[0]));
    support_object(&record->support,
                   basis_if(label && hint_in_node("total", label), BASIS_WORDS) |
                       basis_if(is_indented, BASIS_SHAPE),
                   "it may be a total");
    gboolean is_bolder = node_type(element_of(record)).weight > node_type(element_of(peer)).weight;
    if (!record->support.con && !is_bolder)
        return;
    gboolean is_near_end = candidates->len - index <= ROWS_COMPARED;
    support_corroborate(&record->support,
                        basis_if(is_bolder, BASIS_LAYOUT) |
                            basis_if(label && hint_in_node("charge", label), BASIS_WORDS) |
                            basis_if(is_near_end && sums_up(candidates, index), BASIS_SHAPE),
                        "it may be a total");
}

static gboolean is_styled_apart(const Record *record) {
    const Node *node = element_of(record);
    for (const Node *group = node->parent;
         group && node_has_role(node, "row") && !node_is_table(group); group = group->parent)
        if (hint_in_class("footer", group))
            return TRUE;
    return hint_in_class("no-record", node);
}

/* A bare line in other type among fuller records is a subheader, or a record that lacks much. */
static void object_as_divider(Record *record, const Record *peer) {
    const Node *node = element_of(record), *other = element_of(peer);
    gboolean is_bare = node_count_runs(node) == 1 && !node_find_below(node, node_is_control);
    gboolean is_apart = is_bare && !types_match(node_type(node), node_type(other)) &&
                        !(node_lead(node)->flags & NODE_STRUCK);
    gboolean differs = node_count_runs(other) > 1 || node_find_below(other, node_is_control) ||
                       node_type(node).size != node_type(other).size;
    support_object(&record->support,
                   basis_if(is_styled_apart(record) && !is_styled_apart(peer), BASIS_CLASS),
                   "a class name sets it apart");
    support_object(&record->support,
                   basis_if(is_apart && (differs || record->support.con), BASIS_LAYOUT),
                   "it may be a subheader");
}

static gboolean is_field_for_adding(const Node *node) {
    return is_filter(node) && hint_in_text("adding", node->name);
}

/* A list may end in a way to see or add more: `<li><button>+ Add member</button>`. */
static void object_as_tail(Record *record, const Record *peer) {
    const Node *node = element_of(record), *other = element_of(peer);
    g_autofree char *text = node_text(node);
    gboolean has_plus = words_match("^[+＋]", text);
    gboolean is_action = node_is_mere_control(node) && !node_is_mere_control(other);
    gboolean adds = (hint_in_text("adding", text) && (has_plus || is_action)) ||
                    (node_find_below(node, is_field_for_adding) && !words_match("\\pL", text));
    gboolean leads_on = hint_in_text("more", text) && node_find_below(node, node_is_control);
    support_object(&record->support,
                   basis_if(adds || leads_on || hint_in_text("rest", text), BASIS_WORDS),
                   "it may be a way to see or add more");
    gboolean lacks_box =
        node_find_below(other, node_is_tickable) && !node_find_below(node, node_is_tickable);
    if (record->support.con & BASIS_WORDS)
        record->support.con |= basis_if(is_action || lacks_box, BASIS_SHAPE);
}

static void object_as_empty_state(Record *record) {
    const Node *node = element_of(record);
    g_autoptr(GPtrArray) cells = record_cells(record);
    guint filled = 0;
    for (guint i = 0; i < cells->len; i++)
        filled += node_has_text(cells->pdata[i]) && !node_is_mere_control(cells->pdata[i]);
    Basis con = filled <= 1 ? node_weigh_as_empty_state(node, node) : 0;
    support_object(&record->support, con == BASIS_LAYOUT && cells->len > 1 ? 0 : con,
                   "it may say that the list is empty");
}

/* The fullest of the first few, as a sample of what a record is like. */
static const Record *find_peer(const GPtrArray *candidates) {
    const Record *peer = NULL;
    guint most = 0;
    for (guint i = 0, seen = 0; i < candidates->len && seen < ROWS_COMPARED; i++) {
        const Record *record = candidates->pdata[i];
        guint fullness = 2 * node_count_runs(element_of(record)) + !is_styled_apart(record);
        seen += !record->support.con;
        if (!record->support.con && (!peer || fullness > most)) {
            peer = record;
            most = fullness;
        }
    }
    return peer;
}

void candidates_object(Collection *collection) {
    const GPtrArray *candidates = collection->candidates;
    if (candidates->len == 0 || collection->origin == FOUND_ALONE || collection->named)
        return;
    if (collection->headers->len == 0 && collection->origin != FOUND_IN_COLUMNS)
        find_header(collection);
    g_autoptr(GPtrArray) first_cells = record_cells(candidates->pdata[0]);
    const Record *peer = find_peer(candidates);
    Record *first = NULL, *last = NULL;
    for (guint i = 0; i < candidates->len; i++) {
        Record *record = candidates->pdata[i];
        if (support_truth(record->support) == TRUTH_NO)
            continue;
        g_autoptr(GPtrArray) cells = record_cells(record);
        object_as_blank(record, collection->is_table);
        if (collection->is_table)
            object_as_remark(record, cells, MAX(first_cells->len, collection->headers->len));
        if (peer && peer != record) {
            object_as_divider(record, peer);
            object_as_total(candidates, i, cells, peer);
        }
        first = first || support_truth(record->support) == TRUTH_NO ? first : record;
        last = support_truth(record->support) == TRUTH_NO ? last : record;
    }
    if (first && first == last)
        object_as_empty_state(first);
    else if (first && peer)
        object_as_tail(last, peer == last ? first : peer);
    /* An empty state may go on with a line of advice. */
    if (first != last && collection->origin == FOUND_REPEATED &&
        hint_in_node("empty", element_of(first)))
        support_object(&collection->support, BASIS_WORDS, "it says that it is empty");
}
