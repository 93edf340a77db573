#include "protocol/page/region.h"

#include "protocol/base/error.h"
#include "protocol/base/text.h"
#include "protocol/page/collection.h"
#include "protocol/page/find.h"
#include "protocol/page/paging.h"
#include "protocol/page/series.h"
#include "protocol/page/words.h"
#include "protocol/sentence/names.h"
#include "protocol/sentence/sentence.h"

#define TALLEST_LONE_ROW 120

/* The ways in which a landmark may be marked, from the surest on. */
static const struct {
    const char *roles, *tags, *styles;
} landmarks[] = {
    [REGION_HEADER] = {"banner", "header", "header topbar masthead navbar appbar"},
    [REGION_NAVIGATION] = {"navigation menubar", "nav", "nav navbar navigation menu"},
    [REGION_MAIN] = {"main", "main", "main content"},
    [REGION_SIDEBAR] = {"complementary", "aside", "sidebar sidenav sider aside"},
    [REGION_FOOTER] = {"contentinfo", "footer", "footer"},
};

static const char *const part_styles[][2] = {
    {"counter 计数器 计数", "counter count badge"},
    {"badge 徽标 徽章 角标", "badge count counter label"},
    {"toast alert banner notification message error 提示条 提示信息 错误提示 横幅 通知",
     "toast alert banner notification message messagelist flash notice snackbar error errornote "
     "errorlist"},
    {"breadcrumb breadcrumbs 面包屑", "breadcrumb breadcrumbs"},
    {"pager pagination 分页", "pager pagination paginator"},
    {"toolbar 工具栏", "toolbar"},
};

static gboolean is_part(const Node *node, const char *words) {
    return node_has_text(node) && (node_is_styled_as(node, words) || node_has_role(node, words) ||
                                   word_is_among(node->name, words) ||
                                   (strstr(words, "toast") && node_has_role(node, "status")));
}

Place *place_find_part(const Place *place, const char *noun) {
    const char *head = strrchr(noun, ' ') ? strrchr(noun, ' ') + 1 : noun;
    for (gsize i = 0; i < G_N_ELEMENTS(part_styles); i++)
        if (word_is_among(head, part_styles[i][0]))
            return place_find_outermost(place, is_part, part_styles[i][1]);
    return place_find_outermost(place, is_part, head);
}

static gboolean is_styled_block(const Node *node, const char *words) {
    return node_is_styled_as(node, words) && !node_is_control(node) && node_has_text(node) &&
           !node_has_class(node, "card-header card-footer modal-header modal-footer modal-content");
}

static gboolean is_dialog(const Node *node, G_GNUC_UNUSED const char *words) {
    return node_has_text(node) &&
           (node_has_role(node, "dialog alertdialog") || node->flags & NODE_MODAL ||
            is_styled_block(node, "modal dialog popup popconfirm"));
}

/* A cookie notice or a chat at the window's edge calls itself a dialog, but stops nobody. */
static gboolean stands_aside(const Node *dialog) {
    Box box = dialog->box, view = dialog->snapshot->viewport;
    gboolean is_central = box.y < view.height / 2 && box.y + box.height > view.height / 2 &&
                          box.x < view.width / 2 && box.x + box.width > view.width / 2;
    g_autofree char *text = node_text(dialog);
    return !(dialog->flags & NODE_MODAL) && !is_central &&
           (words_match("\\bcookies?\\b", text) ||
            words_match("cookie|consent|chat", dialog->name));
}

const Node *snapshot_find_dialog(const Snapshot *snapshot) {
    g_autoptr(GPtrArray) page = place_new(snapshot_node(snapshot, 0));
    g_autoptr(GPtrArray) dialogs = place_find_outermost(page, is_dialog, NULL);
    for (guint i = dialogs->len; i-- > 0;)
        if (!stands_aside(dialogs->pdata[i]))
            return dialogs->pdata[i];
    return NULL;
}

static gboolean is_marked(const Node *node, const char *words) {
    return node_has_role(node, words) || node_has_tag(node, words);
}

static guint measure_content(const Place *place) {
    guint length = 0;
    for (guint p = 0; p < place->len; p++) {
        const Node *root = place->pdata[p];
        for (guint i = root->index; i < root->end; i++) {
            const Node *node = snapshot_node(root->snapshot, i);
            if (node_is_text(node))
                length += node->text_end - node->text_start;
            else if (node_is_furniture(node))
                i = node->end - 1;
        }
    }
    return length;
}

static Place *find_landmark(const Place *scope, RegionKind kind) {
    Place *place = place_find_outermost(scope, is_marked, landmarks[kind].roles);
    for (int way = 0; way < 2 && place->len == 0; way++) {
        g_ptr_array_unref(place);
        place = way ? place_find_outermost(scope, is_styled_block, landmarks[kind].styles)
                    : place_find_outermost(scope, node_has_tag, landmarks[kind].tags);
        /* A form's field or a card has its "content" too. */
        if (way && kind == REGION_MAIN && place->len > 0 &&
            2 * measure_content(place) < measure_content(scope))
            g_ptr_array_set_size(place, 0);
        /* Cards and panels have headers and footers too; the page's is the outermost on its side.
         */
        if (place->len > 1 && kind == REGION_HEADER)
            g_ptr_array_set_size(place, 1);
        if (place->len > 1 && kind == REGION_FOOTER)
            g_ptr_array_remove_range(place, 0, place->len - 1);
    }
    return place;
}

static gboolean block_speaks_of(const Node *block, const char *noun) {
    g_autofree char *title = block_title(block);
    return words_mention(title, noun) || words_mention(node_attribute(block, "id"), noun) ||
           words_mention(node_attribute(block, "class"), noun) ||
           words_mention(node_attribute(block, "action"), noun);
}

static gboolean block_is_called(const Node *block, const char *name) {
    g_autofree char *title = block_title(block);
    return title_is(title, name);
}

static gboolean is_of_kind(const Node *node, const char *kind) {
    return node_is_table(node) == g_str_equal(kind, "table");
}

/* Keeps those that pass, unless none does. Returns whether any did. */
static gboolean prefer(GPtrArray *nodes, NodeTest test, const char *words) {
    g_autoptr(GPtrArray) passed = g_ptr_array_new();
    for (guint i = 0; i < nodes->len; i++)
        if (test(nodes->pdata[i], words))
            g_ptr_array_add(passed, nodes->pdata[i]);
    if (passed->len > 0) {
        g_ptr_array_set_size(nodes, 0);
        g_ptr_array_extend(nodes, passed, NULL, NULL);
    }
    return passed->len > 0;
}

GPtrArray *place_find_collections(const Place *scope, gboolean inferred) {
    GPtrArray *all = g_ptr_array_new();
    for (guint i = 0; i < scope->len; i++)
        if (!node_is_text(scope->pdata[i]))
            g_ptr_array_extend_and_steal(all, collections_find(scope->pdata[i], inferred));
    return all;
}

static int compare_places(gconstpointer a, gconstpointer b) {
    return (int)(*(const Node *const *)a)->index - (int)(*(const Node *const *)b)->index;
}

static GPtrArray *blocks_in(const Place *scope, RegionKind kind) {
    if (kind == REGION_FORM)
        return place_find_outermost(scope, is_marked, "form");
    if (kind == REGION_DIALOG)
        return place_find_outermost(scope, is_dialog, NULL);
    g_autoptr(GPtrArray) lists = place_find_collections(scope, FALSE);
    if (lists->len == 0)
        g_ptr_array_extend_and_steal(lists, place_find_collections(scope, TRUE));
    /* Bullets in a card, or under the page's rows, have no better claim than those. */
    gboolean has_table = FALSE;
    for (guint i = 0; i < lists->len; i++)
        has_table |= node_is_table(lists->pdata[i]);
    for (guint i = 0; !has_table && i < scope->len; i++)
        g_ptr_array_extend_and_steal(lists, series_find_beside(scope->pdata[i], lists));
    g_ptr_array_sort(lists, compare_places);
    return g_steal_pointer(&lists);
}

static gboolean holds_title(const Node *block, const char *name) {
    g_autoptr(GPtrArray) whole = place_new(block);
    g_autoptr(GPtrArray) headings = place_find_outermost(whole, heading_is_called, name);
    return headings->len > 0;
}

static GPtrArray *find_named_blocks(const Place *scope, RegionKind kind, const char *name) {
    GPtrArray *blocks = blocks_in(scope, kind);
    gboolean is_collection = kind == REGION_LIST || kind == REGION_TABLE;
    if (prefer(blocks, block_is_called, name) ||
        (!is_collection && prefer(blocks, holds_title, name)))
        return blocks;
    g_ptr_array_set_size(blocks, 0);
    g_autoptr(GPtrArray) sections =
        kind == REGION_DIALOG ? places_new() : sections_find(scope, name);
    for (guint i = 0; i < sections->len; i++)
        g_ptr_array_extend_and_steal(blocks, blocks_in(sections->pdata[i], kind));
    return blocks;
}

static gboolean is_heading_about(const Node *node, const char *noun) {
    g_autofree char *text = node_is_true_heading(node) ? node_text(node) : NULL;
    return text && words_mention(text, noun) && !node_closest(node, node_is_furniture);
}

/* A noun picks among blocks. Where it has a heading of its own, a block elsewhere is not meant. */
static GPtrArray *find_blocks_about(const Place *scope, RegionKind kind, const char *noun) {
    GPtrArray *blocks = blocks_in(scope, kind);
    if (!noun || prefer(blocks, block_speaks_of, noun) || kind == REGION_FORM ||
        kind == REGION_DIALOG)
        return blocks;
    g_autoptr(GPtrArray) headings = place_find_outermost(scope, is_heading_about, noun);
    if (headings->len > 0)
        g_ptr_array_set_size(blocks, 0);
    for (guint i = 0; i < headings->len; i++) {
        g_autoptr(GPtrArray) section = section_under(headings->pdata[i]);
        g_ptr_array_extend_and_steal(blocks, blocks_in(section, kind));
    }
    return blocks;
}

static gboolean holds_value(const Node *node, const char *wanted) {
    g_autofree char *value = node->flags & NODE_EDITABLE ? text_fold(node->value) : NULL;
    return value && words_equal(value, wanted);
}

static gboolean is_exactly(const Node *node, const char *wanted) {
    g_autofree char *text = node_text(node);
    g_autofree char *folded = text_fold(text);
    return words_equal(folded, wanted) && (node_stands_alone(node) || node_is_control(node));
}

static gboolean has_exactly(const Node *row, const char *wanted) {
    for (guint i = row->index; i < row->end; i++)
        if (is_exactly(snapshot_node(row->snapshot, i), wanted))
            return TRUE;
    return FALSE;
}

static gboolean is_content(const Node *node, G_GNUC_UNUSED const char *words) {
    return !node_closest(node, node_is_furniture);
}

static gboolean is_row_control(const Node *node) {
    return node_has_role(node, "button") || node_is_tickable(node);
}

/* The only item of an unmarked list has no twin to be known by, but has its own controls. */
static const Node *find_lone_row(const Node *words) {
    if (node_closest(words, node_is_beside_lists))
        return NULL;
    const Node *holder = words->parent;
    for (int level = 0; holder && level < 3; level++, holder = holder->parent)
        if (node_has_tag(holder, "div") && holder->box.height < TALLEST_LONE_ROW &&
            node_find_below(holder, is_row_control))
            return node_find_below(holder, node_is_true_heading) ? NULL : holder;
    return NULL;
}

/* Adds the row around each smallest element that shows the text. */
static gboolean add_rows_with(const Node *node, const char *wanted, GPtrArray *rows) {
    g_autofree char *text = node_text(node);
    if (!words_contain(text, wanted))
        return FALSE;
    gboolean below = FALSE;
    NODE_FOR_EACH_CHILD (child, node)
        below |= node_has_text(child) && add_rows_with(child, wanted, rows);
    const Node *row = below ? NULL : node_find_row(node->snapshot, node);
    if (!below && !row && node_stands_alone(node) && !node_closest(node, node_is_control))
        row = find_lone_row(node);
    if (row && !(rows->len && rows->pdata[rows->len - 1] == row) &&
        !node_has_tag(row->parent, "thead"))
        g_ptr_array_add(rows, (gpointer)row);
    return TRUE;
}

static gboolean is_named_with(const Node *row, const char *wanted) {
    g_autofree char *first = node_lines(row);
    first[strcspn(first, "\t\n")] = '\0';
    return words_contain(first, wanted);
}

/* "Bob" as another's manager is exact, but "Bob Ray" in the first column has as good a claim. */
static gboolean exact_rows_have_rival(const GPtrArray *rows, const char *wanted) {
    gboolean has_rival = FALSE;
    for (guint i = 0; rows->len > 1 && i < rows->len; i++) {
        if (!is_named_with(rows->pdata[i], wanted))
            continue;
        if (has_exactly(rows->pdata[i], wanted))
            return FALSE;
        has_rival = TRUE;
    }
    return has_rival;
}

static GPtrArray *find_rows_with(const Place *scope, const char *text) {
    g_autofree char *wanted = text_fold(text);
    GPtrArray *rows = g_ptr_array_new();
    for (guint i = 0; i < scope->len; i++)
        add_rows_with(scope->pdata[i], wanted, rows);
    g_autoptr(GPtrArray) fields =
        rows->len ? NULL : place_find_outermost(scope, holds_value, wanted);
    for (guint i = 0; fields && i < fields->len; i++) {
        const Node *field = fields->pdata[i], *row = node_find_row(field->snapshot, field);
        if (row && node_has_role(row, "row"))
            g_ptr_array_add(rows, (gpointer)row);
    }
    prefer(rows, is_content, NULL);
    if (!exact_rows_have_rival(rows, wanted))
        prefer(rows, has_exactly, wanted);
    return rows;
}

static void keep_nth(GPtrArray *nodes, int ordinal) {
    guint index = ordinal == ORDINAL_LAST ? nodes->len - 1 : (guint)ordinal - 1;
    gpointer kept = index < nodes->len ? nodes->pdata[index] : NULL;
    g_ptr_array_set_size(nodes, 0);
    if (kept)
        g_ptr_array_add(nodes, kept);
}

/* The nth item of each list that may be meant. */
static GPtrArray *find_nth_rows(const Place *scope, const Region *region) {
    const Region *outer = region->within;
    gboolean is_in_list = outer && (outer->kind == REGION_LIST || outer->kind == REGION_TABLE);
    g_autoptr(GPtrArray) lists =
        is_in_list ? place_new(scope->pdata[0]) : blocks_in(scope, REGION_LIST);
    GPtrArray *rows = g_ptr_array_new();
    for (guint i = 0; i < lists->len; i++) {
        GPtrArray *items = collection_items_as_shown(lists->pdata[i]);
        keep_nth(items, region->ordinal);
        g_ptr_array_extend_and_steal(rows, items);
    }
    return rows;
}

/* A narrow column beside a much wider list is a sidebar, though nothing marks it as one. */
static void drop_side_columns(GPtrArray *lists) {
    Box widest = {0};
    for (guint i = 0; i < lists->len; i++)
        if (((const Node *)lists->pdata[i])->box.width > widest.width)
            widest = ((const Node *)lists->pdata[i])->box;
    for (guint i = lists->len; i-- > 0;) {
        Box box = ((const Node *)lists->pdata[i])->box;
        if (box.width * 2.5 < widest.width &&
            (box.x >= widest.x + widest.width || box.x + box.width <= widest.x))
            g_ptr_array_remove_index(lists, i);
    }
}

static GPtrArray *find_blocks(const Place *scope, const Region *region, const char *text) {
    if (region->kind == REGION_ROW && !text)
        return find_nth_rows(scope, region);
    g_autofree char *name = text ? name_normalize(text) : NULL;
    GPtrArray *blocks = region->kind == REGION_ROW ? find_rows_with(scope, text)
                        : name                     ? find_named_blocks(scope, region->kind, name)
                               : find_blocks_about(scope, region->kind, region->noun);
    /* In `the Price List`, the last word may be part of the title. */
    if (name && blocks->len == 0 && (region->kind == REGION_LIST || region->kind == REGION_TABLE)) {
        g_autofree char *whole = g_strconcat(name, " ", region_names[region->kind], NULL);
        g_ptr_array_extend_and_steal(blocks, find_named_blocks(scope, region->kind, whole));
    }
    if (region->kind == REGION_LIST || region->kind == REGION_TABLE)
        prefer(blocks, is_of_kind, region->kind == REGION_TABLE ? "table" : "list");
    if (region->kind == REGION_LIST && !name && !region->ordinal)
        drop_side_columns(blocks);
    if (region->ordinal)
        keep_nth(blocks, region->ordinal);
    if (region->kind == REGION_FORM)
        prefer(blocks, is_content, NULL);
    return blocks;
}

/* Where words are not spaced, one more character may make another name or the same: 张三丰 is not
 * 张三, but 北京市 is 北京. */
static char *find_longer_name(const Node *row, const char *text) {
    g_autofree char *wanted = text_fold(text);
    g_autofree char *lines = has_exactly(row, wanted) ? g_strdup("") : node_lines(row);
    g_auto(GStrv) runs = g_strsplit_set(lines, "\t\n", -1);
    for (char **run = runs; *run; run++) {
        const char *rest = g_str_has_prefix(*run, text) ? *run + strlen(text) : "";
        if (g_utf8_strlen(rest, -1) == 1 && text_is_unspaced(g_utf8_get_char(rest)) &&
            text_is_unspaced(g_utf8_get_char(text)) && g_unichar_isalpha(g_utf8_get_char(rest)))
            return g_strdup(*run);
    }
    return NULL;
}

static gboolean has_undrawn_rows(const Place *scope) {
    g_autoptr(GPtrArray) lists = blocks_in(scope, REGION_LIST);
    for (guint i = 0; i < lists->len; i++)
        if (collection_has_undrawn_items(lists->pdata[i]))
            return TRUE;
    return FALSE;
}

GPtrArray *region_find_places(const Snapshot *snapshot, const Region *region, GHashTable *values,
                              GError **error) {
    g_autoptr(GPtrArray) scope = region && region->within
                                     ? region_find_place(snapshot, region->within, values, error)
                                     : place_new(snapshot_node(snapshot, 0));
    if (!scope)
        return NULL;
    g_autofree char *text =
        region && region->name ? value_resolve(region->name, values, error) : NULL;
    if (region && region->name && !text)
        return NULL;
    if (region && region->kind == REGION_SECTION) {
        g_autofree char *name = name_normalize(text);
        return sections_find(scope, name);
    }
    if (region && region->kind == REGION_ROW && region->ordinal == ORDINAL_LAST &&
        has_undrawn_rows(scope)) {
        rb_fail(error, RB_ERROR_AMBIGUOUS,
                "only the rows in view are drawn, so the last is not known");
        return NULL;
    }
    GPtrArray *places = places_new();
    if (!region || region->kind <= REGION_FOOTER) {
        g_autoptr(GPtrArray) place =
            region && region->kind ? find_landmark(scope, region->kind) : g_ptr_array_ref(scope);
        if (place->len > 0)
            g_ptr_array_add(places, g_steal_pointer(&place));
        return places;
    }
    g_autoptr(GPtrArray) blocks = find_blocks(scope, region, text);
    g_autofree char *longer = region->kind == REGION_ROW && text && blocks->len == 1
                                  ? find_longer_name(blocks->pdata[0], text)
                                  : NULL;
    if (longer) {
        g_ptr_array_unref(places);
        rb_fail(error, RB_ERROR_AMBIGUOUS, "no row has just \"%s\", and \"%s\" may be another name",
                text, longer);
        return NULL;
    }
    for (guint i = 0; i < blocks->len; i++)
        g_ptr_array_add(places, place_new(blocks->pdata[i]));
    return places;
}

Place *region_find_place(const Snapshot *snapshot, const Region *region, GHashTable *values,
                         GError **error) {
    g_autoptr(GPtrArray) places = region_find_places(snapshot, region, values, error);
    if (!places || places->len == 1)
        return places ? g_ptr_array_ref(places->pdata[0]) : NULL;
    g_autofree char *name = region_format(region, LANGUAGE_ENGLISH);
    g_autoptr(GString) listed = g_string_new(NULL);
    for (guint i = 0; i < MIN(places->len, 4); i++) {
        g_autofree char *lines = g_strdelimit(place_lines(places->pdata[i]), "\t\n", ' ');
        g_autofree char *start = text_shorten(lines, 50);
        g_string_append_printf(listed, "%s\"%s\"", i ? "; " : "", start);
    }
    if (places->len == 0)
        rb_fail(error, RB_ERROR_MISSING, "%s is not on the page", name);
    else
        rb_fail(error, RB_ERROR_AMBIGUOUS, "%s could be any of %u: %s", name, places->len,
                listed->str);
    return NULL;
}

const Node *region_find(const Snapshot *snapshot, const Region *region, GHashTable *values,
                        GError **error) {
    g_autoptr(GPtrArray) place = region_find_place(snapshot, region, values, error);
    return place ? place->pdata[0] : NULL;
}
