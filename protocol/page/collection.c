#include "protocol/page/collection.h"

#include "protocol/base/text.h"
#include "protocol/page/find.h"
#include "protocol/page/paging.h"
#include "protocol/page/series.h"
#include "protocol/page/words.h"

#define PLACEHOLDER                                                                                \
    "^\\W*(no( \\w+){1,3} (yet|found|available|here|to (show|display))\\b.*|"                      \
    "no (matching )?(data|\\w+s)|nothing( (here|to "                                               \
    "(do|show|see|display)|found|yet|matches|\\w+ed)\\b.*)?|"                                      \
    "(create|add) your first .* to (get started|begin)|"                                           \
    "(you have|there are) no .*|((the|your|this) \\w+ is )?empty|none( yet)?|keine .*|"            \
    "(you.re )?all caught up|you (have ?n.?t|don.t have|do not have) .*\\b(any|yet)\\b.*|"         \
    "(暂无|还没有|没有找到|尚无).*|(没有|无)\\w{2,4})\\W*$"
#define TOTAL "^((sub|grand )?total|sum|合计|总计|小计):?$"

#define SUMMARY                                                                                    \
    "^(paid|amount due|balance( "                                                                  \
    "due)?|tax|vat|discount|shipping|运费|优惠|实付|应付)\\b[^\\t]*\\t[^\\t]*\\d[^\\t]*$"
#define TOTAL_ITEM "^((sub|grand )?total|合计|总计)( ?\\(.*\\))?:?\\s+\\p{Sc}?[\\d.,]+ ?\\p{Sc}?$"
#define AVERAGE "^(average|mean|平均分?|平均值)[:：]?$"
#define COLUMN_TITLES                                                                              \
    "name title size date status type email role amount price qty quantity total owner "           \
    "action actions modified created updated id description score customer category "              \
    "名称 姓名 标题 状态 日期 时间 大小 类型 金额 数量 价格 操作"
#define ADDING "^(\\+|(add|new|create)\\b|添加|新增|新建)"

gboolean node_is_table(const Node *node) {
    return node_has_role(node, "table grid treegrid");
}

gboolean node_is_cell(const Node *node) {
    return node_has_role(node, "cell gridcell columnheader rowheader") ||
           node_has_tag(node, "td th");
}

static gboolean is_main_table(const Node *node) {
    if (!node_is_table(node) || node->box.width * 2 < node->snapshot->viewport.width)
        return FALSE;
    g_autoptr(GPtrArray) headers = table_headers(node);
    return headers->len > 1;
}

gboolean node_is_furniture(const Node *node) {
    if (node_is_text(node))
        return FALSE;
    if (node_has_role(node, "navigation banner contentinfo complementary menu menubar tablist "
                            "toolbar search combobox") ||
        node_has_tag(node, "select header footer"))
        return TRUE;
    /* A wrapper may be named after the sidebar, filter or footer that it holds or lacks. */
    gboolean wraps_all = (node->text_end - node->text_start) * 10UL > node->snapshot->text->len * 9;
    gboolean is_styled =
        node_is_pager(node) ||
        (!wraps_all &&
         node_is_styled_as(node, "nav navbar menu sidebar footer breadcrumb breadcrumbs tabs "
                                 "toolbar tools filter filters actions messagelist errorlist"));
    return is_styled && !node_find_below(node, is_main_table);
}

gboolean node_is_beside_lists(const Node *node) {
    return node_is_furniture(node) || node_is_heading(node) ||
           node_has_role(node, "alert status") ||
           node_is_styled_as(node, "toast alert message flash notice");
}

gboolean node_is_shown_element(const Node *node) {
    return !node_is_text(node) && node_is_visible(node);
}

gboolean node_is_styled_as_item(const Node *node) {
    return node_has_role(node, "listitem article") || node_is_styled_as(node, "item card entry");
}

gboolean nodes_are_alike(const Node *a, const Node *b) {
    const char *one = node_attribute(a, "class"), *other = node_attribute(b, "class");
    if (!g_str_equal(a->tag, b->tag) || !one || !other)
        return g_str_equal(a->tag, b->tag) && one == other;
    g_auto(GStrv) classes = g_strsplit(one, " ", -1);
    for (char **name = classes; *name; name++)
        if (**name && word_is_among(*name, other))
            return TRUE;
    return FALSE;
}

gboolean words_tell_of_nothing(const char *text) {
    return words_match(PLACEHOLDER, text);
}

gboolean node_is_placeholder(const Node *item) {
    g_autofree char *text = node_text(item);
    return node_is_styled_as(item, "empty placeholder nodata") ||
           (words_tell_of_nothing(text) && !node_find_below(item, node_is_tickable));
}

static gboolean is_list_item(const Node *node) {
    return node_is_shown_element(node) && !node_has_role(node, "separator heading") &&
           !node_has_tag(node, "hr br button input form") && !node_is_pager(node) &&
           !node_is_styled_as(node, "header heading head divider separator footer filter more") &&
           !(node_attribute(node, "class") &&
             strcasestr(node_attribute(node, "class"), "subheader"));
}

/* A first row that nothing marks as the header may still be plainly worded as one. */
static gboolean is_worded_as_header(const Node *row, const Node *collection) {
    g_autofree char *lines =
        collection && row->text_start == collection->text_start ? node_lines(row) : NULL;
    if (!lines || strpbrk(lines, "\n0123456789@"))
        return FALSE;
    g_auto(GStrv) runs = g_strsplit(lines, "\t", -1);
    guint titles = 0;
    for (char **run = runs; *run; run++)
        titles += word_is_among(*run, COLUMN_TITLES);
    return titles > 1 && 2 * titles > g_strv_length(runs);
}

static gboolean is_blank_for_adding(const Node *node) {
    return node->flags & NODE_EDITABLE && !*node->value && words_match(ADDING, node->name);
}

/* A list may end in a way to see or add more, or in its sum. */
static gboolean is_tailpiece(const Node *item) {
    g_autofree char *text = node_text(item);
    const Node *control = node_find_below(item, node_is_control);
    if (control && words_lead_on(text))
        return TRUE;
    gboolean offers_adding =
        (node_find_below(item, is_blank_for_adding) && !words_match("[\\pL\\pN]", text)) ||
        (words_match("^[+＋] ?((add|new|create)\\b|添加|新增|新建)", text) &&
         !node_find_below(item, node_is_tickable));
    return !node_next_with_text(item) &&
           (offers_adding || words_count_rest(text) || words_match(TOTAL_ITEM, text) ||
            (node_has_role(control, "button") && node_adds_no_text(item, control) &&
             words_match(ADDING, text)));
}

static GPtrArray *list_items(const Node *list) {
    GPtrArray *items = g_ptr_array_new();
    const Node *model = NULL;
    NODE_FOR_EACH_CHILD (child, list)
        if (!model && is_list_item(child) && node_is_styled_as_item(child))
            model = child;
    NODE_FOR_EACH_CHILD (child, list) {
        if (!is_list_item(child) ||
            (model && !node_is_styled_as_item(child) && !nodes_are_alike(model, child)))
            continue;
        if (!is_tailpiece(child) && !is_worded_as_header(child, list))
            g_ptr_array_add(items, (gpointer)child);
    }
    /* Frameworks put a wrapper between a list and its items. */
    const Node *only = items->len == 1 && !model ? items->pdata[0] : NULL;
    if (only &&
        (node_has_tag(only, "ul ol slot") || node_find_below(only, node_is_styled_as_item))) {
        g_ptr_array_unref(items);
        return list_items(only);
    }
    return items;
}

static void add_parts(const Node *holder, gboolean (*is_part)(const Node *), GPtrArray *parts) {
    NODE_FOR_EACH_CHILD (child, holder) {
        if (is_part(child) && child->flags & NODE_RENDERED)
            g_ptr_array_add(parts, (gpointer)child);
        else if (!node_is_table(child))
            add_parts(child, is_part, parts);
    }
}

static gboolean is_row(const Node *node) {
    return node_has_role(node, "row") && node_is_visible(node);
}

GPtrArray *row_cells(const Node *row) {
    GPtrArray *cells = g_ptr_array_new();
    add_parts(row, node_is_cell, cells);
    return cells;
}

static gboolean is_header_row(const Node *row) {
    if (node_has_tag(row->parent, "thead") ||
        is_worded_as_header(row, node_closest(row, node_is_table)))
        return TRUE;
    g_autoptr(GPtrArray) cells = row_cells(row);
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

static gboolean is_filter(const Node *node) {
    return node_is_field(node) && (words_match("filter|search|筛选|搜索", node->name) ||
                                   (node->flags & NODE_EDITABLE && !*node->value));
}

static gboolean lies_in_footer(const Node *row) {
    for (const Node *holder = row; holder && !node_is_table(holder); holder = holder->parent)
        if (node_has_tag(holder, "tfoot") || node_is_styled_as(holder, "footer"))
            return TRUE;
    return FALSE;
}

/* With a cell across columns, it is another row's detail if that is all its text, or a line of the
 * sum. */
static gboolean is_remark(const Node *row, const GPtrArray *cells, guint columns) {
    g_autofree char *lines = cells->len < columns ? node_lines(row) : NULL;
    for (guint i = 0; lines && i < cells->len; i++) {
        const Node *cell = cells->pdata[i];
        const char *span = node_attribute(cell, "colspan");
        if (span && g_ascii_strtoll(span, NULL, 10) > 1 &&
            ((node_has_text(cell) && node_adds_no_text(row, cell)) || words_match(SUMMARY, lines)))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_data_row(const Node *row, guint columns) {
    g_autoptr(GPtrArray) cells = row_cells(row);
    if (cells->len == 0 || lies_in_footer(row) || is_header_row(row) ||
        node_is_styled_as(row,
                          "filter filters pager pagination total totals subtotal calcs header"))
        return FALSE;
    const Node *first = cells->pdata[0];
    const Node *lead = node_has_text(first) ? first : node_next_with_text(first);
    g_autofree char *text = node_text(lead ? lead : first);
    if ((cells->len == 1 && (columns > 1 || node_attribute(first, "colspan"))) ||
        words_match(TOTAL, text) || is_remark(row, cells, columns) ||
        (!node_next_with_text(row) && words_match(AVERAGE, text)))
        return FALSE;
    return node_has_text(row) ||
           (!node_find_below(row, is_filter) && node_find_below(row, node_is_field));
}

static GPtrArray *table_rows(const Node *table) {
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    add_parts(table, is_row, rows);
    g_autoptr(GPtrArray) first_cells = rows->len ? row_cells(rows->pdata[0]) : g_ptr_array_new();
    GPtrArray *items = g_ptr_array_new();
    for (guint i = 0; i < rows->len; i++)
        if (is_data_row(rows->pdata[i], first_cells->len))
            g_ptr_array_add(items, rows->pdata[i]);
    return items;
}

GPtrArray *collection_items(const Node *collection) {
    GPtrArray *items = node_is_table(collection) ? table_rows(collection) : list_items(collection);
    if (items->len == 1 && node_is_placeholder(items->pdata[0]))
        g_ptr_array_set_size(items, 0);
    return items;
}

static int compare_tops(gconstpointer a, gconstpointer b) {
    double drop = (*(const Node *const *)a)->box.y - (*(const Node *const *)b)->box.y;
    return (drop > 1) - (drop < -1);
}

GPtrArray *collection_items_as_shown(const Node *collection) {
    GPtrArray *items = collection_items(collection);
    for (guint i = 1; i < items->len; i++)
        if (((const Node *)items->pdata[i])->box.x != ((const Node *)items->pdata[0])->box.x ||
            ((const Node *)items->pdata[i])->box.height == 0)
            return items;
    g_ptr_array_sort(items, compare_tops);
    return items;
}

static GPtrArray *own_headers(const Node *table) {
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    add_parts(table, is_row, rows);
    GPtrArray *headers = g_ptr_array_new();
    for (guint i = 0; i < rows->len && is_header_row(rows->pdata[i]); i++)
        add_parts(rows->pdata[i], node_is_cell, headers);
    return headers;
}

/* To keep its header in place, a grid widget splits one table in two, the one above the other. */
static gboolean is_header_of(const Node *upper, const Node *table) {
    if (!node_is_table(upper) || !node_is_table(table) || ABS(upper->box.x - table->box.x) > 4 ||
        upper->text_end + 1 < table->text_start || ABS(upper->box.width - table->box.width) > 40)
        return FALSE;
    g_autoptr(GPtrArray) rows = table_rows(upper);
    g_autoptr(GPtrArray) headers = own_headers(table);
    return rows->len == 0 && headers->len == 0 && node_has_text(upper);
}

GPtrArray *table_headers(const Node *table) {
    g_autoptr(GPtrArray) headers = own_headers(table);
    for (guint i = table->index; headers->len == 0 && i-- > 0;) {
        const Node *upper = snapshot_node(table->snapshot, i);
        if (node_is_table(upper) && node_is_visible(upper) && !node_contains(upper, table))
            return is_header_of(upper, table) ? own_headers(upper) : g_steal_pointer(&headers);
    }
    return g_steal_pointer(&headers);
}

gboolean header_is_called(const Node *header, const char *name) {
    g_autofree char *text = node_text(header);
    /* A sorted column also shows its rank. */
    g_autofree char *title =
        g_regex_replace_literal(words_get_regex("^\\d\\s|\\s\\d$"), text, -1, 0, "", 0, NULL);
    return *text && (name_is(text, name) || name_is(title, name));
}

static gboolean shares_column(const Node *cell, const Node *header) {
    double left = MAX(cell->box.x, header->box.x);
    double right = MIN(cell->box.x + cell->box.width, header->box.x + header->box.width);
    return right - left > MIN(cell->box.width, header->box.width) / 2;
}

GPtrArray *row_spanning_cells(const Node *row) {
    GPtrArray *cells = g_ptr_array_new();
    for (const Node *earlier = row->parent->first_child; earlier != row;
         earlier = earlier->next_sibling)
        NODE_FOR_EACH_CHILD (cell, earlier)
            if (node_attribute(cell, "rowspan") && cell->box.y + cell->box.height > row->box.y + 2)
                g_ptr_array_add(cells, (gpointer)cell);
    return cells;
}

/* Columns are told by their place on the screen, which accounts for every colspan and rowspan. */
GPtrArray *row_cells_under(const Node *row, const Node *header) {
    GPtrArray *under = g_ptr_array_new();
    g_autoptr(GPtrArray) cells = row_cells(row);
    g_autoptr(GPtrArray) titles = row_cells(node_closest(header, is_row));
    gboolean stacked = titles->len > 1 && ((const Node *)titles->pdata[0])->box.x ==
                                              ((const Node *)titles->pdata[1])->box.x;
    for (guint i = 0; i < cells->len; i++)
        if (stacked ? cells->len == titles->len && titles->pdata[i] == header
                    : shares_column(cells->pdata[i], header))
            g_ptr_array_add(under, cells->pdata[i]);
    if (under->len > 0 || stacked)
        return under;
    g_autoptr(GPtrArray) spanning = row_spanning_cells(row);
    for (guint i = 0; i < spanning->len; i++)
        if (shares_column(spanning->pdata[i], header))
            g_ptr_array_add(under, spanning->pdata[i]);
    return under;
}

gboolean node_is_declared_list(const Node *node) {
    if (node_has_role(node, "list feed listbox") || node_is_table(node))
        return TRUE;
    if (!node_is_styled_as(node, "list items cards results") || node_is_control(node) ||
        node_has_tag(node, "main"))
        return FALSE;
    /* A page or a panel may be styled "…-list" too, around its heading and the list itself. */
    const Node *first = NULL;
    NODE_FOR_EACH_CHILD (child, node) {
        if (!is_list_item(child))
            continue;
        if (node_is_styled_as_item(child))
            return TRUE;
        if (node_has_role(child, "list table grid") || (first && !nodes_are_alike(first, child)))
            return FALSE;
        first = first ? first : child;
    }
    return !first || !node_find_below(first, node_is_table);
}

static gboolean holds_cards(const Node *node) {
    guint count = 0;
    NODE_FOR_EACH_CHILD (child, node)
        count += is_list_item(child) && node_is_styled_as_item(child);
    return count > 1 && !node_is_styled_as_item(node);
}

static gboolean is_inferred_list(const Node *node) {
    guint count = 0, alike = 0, styled = 0, stacks = 0;
    const Node *first = NULL;
    NODE_FOR_EACH_CHILD (child, node) {
        if (!is_list_item(child) || !node_has_text(child) || !(child->flags & NODE_BLOCK))
            continue;
        first = first ? first : child;
        count++;
        alike += nodes_are_alike(first, child) && !node_has_tag(child, "p section label") &&
                 !(node_has_tag(child, "span b") && !node_attribute(child, "class") &&
                   child != first && nodes_share_line(first, child));
        styled += node_is_styled_as_item(child);
        stacks += holds_cards(child);
    }
    /* One card beside a stack of them, like a cart's summary, makes a layout. */
    if (count == 0 || (styled == 1 && stacks > 0) || node_has_tag(node, "form fieldset dl") ||
        node_find_below(node, node_is_declared_list))
        return FALSE;
    return styled > 0 || (count > 1 && alike == count && !node_lays_out_parts(node) &&
                          !node_is_line_of_cells(node) &&
                          (node_attribute(first, "class") || !node_has_tag(node, "body main")));
}

/* Links side by side are a menu, whatever their markup. */
static gboolean is_row_of_links(const Node *list) {
    const Node *first = NULL;
    guint count = 0;
    NODE_FOR_EACH_CHILD (item, list) {
        if (!node_is_shown_element(item))
            continue;
        first = first ? first : item;
        const Node *link = node_is_control(item) ? item : node_find_below(item, node_is_control);
        if (!link || link->text_start != item->text_start || link->text_end != item->text_end ||
            ABS(item->box.y - first->box.y) > 4 || item->box.height > 64)
            return FALSE;
        count++;
    }
    return count > 1;
}

static gboolean is_page_heading(const Node *node) {
    return node_has_tag(node, "h1");
}

/* A table with no headers that holds the heading or another table only lays the page out. */
static gboolean is_layout_table(const Node *node) {
    if (!node_is_table(node) ||
        !(node_find_below(node, node_is_table) || node_find_below(node, is_page_heading)))
        return FALSE;
    g_autoptr(GPtrArray) headers = own_headers(node);
    return headers->len == 0;
}

static void add_collections(const Node *holder, gboolean inferred, GPtrArray *found) {
    NODE_FOR_EACH_CHILD (child, holder) {
        if (node_is_text(child) || !(child->flags & NODE_RENDERED) || node_is_furniture(child))
            continue;
        /* An empty list has no height, and is still there. */
        gboolean shown = node_is_visible(child) || (node_is_visible(holder) && !child->box.height &&
                                                    !node_attribute(child, "aria-hidden"));
        if (!shown)
            continue;
        if (is_layout_table(child) ||
            (!node_is_declared_list(child) && !(inferred && is_inferred_list(child))))
            add_collections(child, inferred, found);
        else if (!is_row_of_links(child))
            g_ptr_array_add(found, (gpointer)child);
    }
}

/* A grid gives each card a column of its own. */
static gboolean are_columns_of_one(const GPtrArray *lists, const Node *scope) {
    for (guint i = 0; i < lists->len; i++) {
        const Node *list = lists->pdata[i];
        g_autoptr(GPtrArray) items = collection_items(list);
        if (list->parent != scope || items->len != 1 || node_is_declared_list(list))
            return FALSE;
    }
    return lists->len > 1 && scope->parent && is_inferred_list(scope);
}

GPtrArray *collections_find(const Node *scope, gboolean inferred) {
    GPtrArray *found = g_ptr_array_new();
    add_collections(scope, inferred, found);
    for (guint i = found->len; i-- > 1;)
        if (is_header_of(found->pdata[i - 1], found->pdata[i]))
            g_ptr_array_remove_index(found, i - 1);
    if (inferred && are_columns_of_one(found, scope))
        g_ptr_array_set_size(found, 0);
    if (found->len == 0 && scope->parent &&
        (node_is_declared_list(scope) || (inferred && is_inferred_list(scope))))
        g_ptr_array_add(found, (gpointer)scope);
    return found;
}
