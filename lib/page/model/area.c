#include "lib/page/model/area.h"

#include "lib/page/model/hints.h"
#include "lib/page/model/section.h"
#include "lib/page/model/shape.h"
#include "lib/page/snapshot/words.h"

#define TALLEST_BAR 120

static const struct {
    const char *roles, *tags, *hint;
} landmarks[] = {
    [REGION_HEADER] = {"banner", "header", "header"},
    [REGION_NAVIGATION] = {"navigation menubar", "nav", "navigation"},
    [REGION_MAIN] = {"main", "main", "main"},
    [REGION_SIDEBAR] = {"complementary", "aside", "sidebar"},
    [REGION_FOOTER] = {"contentinfo", "footer", "footer"},
};

gboolean node_is_marked_chrome(const Node *node) {
    return node_has_role(node, "navigation banner contentinfo complementary menu menubar tablist "
                               "toolbar search combobox") ||
           node_has_tag(node, "select header footer");
}

gboolean node_is_chrome(const Node *node) {
    /* A wrapper may be named after the sidebar, filter or footer that it holds or lacks. */
    return node_is_marked_chrome(node) ||
           (hint_in_class("chrome", node) &&
            node_text_length(node) * 10UL <= node->snapshot->text->len * 9 &&
            !node_is_table(node) && !node_find_below(node, node_is_table));
}

gboolean node_is_at_margin(const Node *node) {
    Box box = node_box(node), view = node->snapshot->viewport;
    if (box.y + view.y < 1 && box.height < TALLEST_BAR && box.width > view.width * 0.7 &&
        node->next_part)
        return TRUE;
    for (int side = 0; side < 2; side++) {
        const Node *other = side ? node->next_part : node->previous_part;
        if (other && node_box(other).width > 2.5 * box.width && nodes_share_band(node, other) &&
            node_box(other).width > view.width / 2)
            return TRUE;
    }
    return FALSE;
}

static gboolean is_styled_block(const Node *node, const char *hint) {
    return hint_in_class(hint, node) && !node_is_control(node) && node_has_text(node) &&
           !node_has_class(node, hint_words("panel-part"));
}

static guint measure_content(const Place *place) {
    guint length = 0;
    for (guint p = 0; p < place->len; p++) {
        const Node *root = place->pdata[p];
        for (guint i = root->index; i < root->end; i++) {
            const Node *node = snapshot_node(root->snapshot, i);
            if (node_is_text(node))
                length += node_text_length(node);
            else if (node_is_chrome(node))
                i = node->end - 1;
        }
    }
    return length;
}

Place *landmark_find(const Place *scope, RegionKind kind, Basis *basis) {
    *basis = BASIS_MARKUP;
    Place *place = place_find_outermost(scope, node_has_role, landmarks[kind].roles);
    if (place->len > 0)
        return place;
    g_ptr_array_extend_and_steal(
        place, place_find_outermost(scope, is_styled_block, landmarks[kind].hint));
    /* A form's field or a card has its "content" too. */
    if (kind == REGION_MAIN && 2 * measure_content(place) < measure_content(scope))
        g_ptr_array_set_size(place, 0);
    if (place->len > 0)
        *basis = BASIS_CLASS;
    else
        g_ptr_array_extend_and_steal(
            place, place_find_outermost(scope, node_has_tag, landmarks[kind].tags));
    /* Cards and panels have headers and footers too; the page's is the outermost on its side. */
    if (place->len > 1 && kind == REGION_HEADER)
        g_ptr_array_set_size(place, 1);
    if (place->len > 1 && kind == REGION_FOOTER)
        g_ptr_array_remove_range(place, 0, place->len - 1);
    return place;
}

static gboolean is_part(const Node *node, const char *words) {
    return node_has_text(node) &&
           (node_is_styled_as(node, words) || node_has_role(node, words) ||
            word_is_among(node->name, words) ||
            (word_is_among("alert", words) && node_has_role(node, "status")));
}

Place *place_find_part(const Place *place, const char *noun) {
    static const char *const parts[] = {"counter", "badge", "notice", "breadcrumb", "pager"};
    const char *head = strrchr(noun, ' ') ? strrchr(noun, ' ') + 1 : noun;
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *nouns = g_strconcat(parts[i], "-noun", NULL);
        if (hint_in_text(nouns, head))
            return place_find_outermost(place, is_part, hint_words(parts[i]));
    }
    return place_find_outermost(place, is_part, g_str_equal(head, "工具栏") ? "toolbar" : head);
}

static gboolean is_central(const Node *node) {
    Box box = node->box, view = node->snapshot->viewport;
    return box.x < view.width / 2 && box.x + box.width > view.width / 2 &&
           box.y < view.height / 2 && box.y + box.height > view.height / 4;
}

Support node_weigh_as_dialog(const Node *node) {
    if (!node_has_text(node))
        return (Support){0};
    gboolean is_styled = is_styled_block(node, "dialog");
    gboolean floats = node->flags & NODE_FLOATING && is_central(node) &&
                      (is_styled || (node->flags & NODE_BORDERED && node->box.x > 0 &&
                                     node->box.y > 0 && node_find_below(node, node_is_control)));
    return (Support){basis_if(node_has_role(node, "dialog alertdialog"), BASIS_MARKUP) |
                     basis_if((node->flags & NODE_MODAL) != 0, BASIS_SHAPE | BASIS_LAYOUT) |
                     basis_if(floats, BASIS_LAYOUT) | basis_if(is_styled, BASIS_CLASS)};
}

static gboolean is_dialog(const Node *node, G_GNUC_UNUSED const char *words) {
    return (node_weigh_as_dialog(node).pro & ~BASIS_LAYOUT) != 0;
}

/* A cookie notice or a chat at the window's edge calls itself a dialog, but stops nobody. */
static gboolean stands_aside(const Node *dialog) {
    g_autofree char *text = node_text(dialog);
    return !(dialog->flags & NODE_MODAL) && !is_central(dialog) &&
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

static gboolean is_explained(const Node *node, gboolean is_page) {
    if (node_has_role(node, "button"))
        return node->flags & NODE_DISABLED || !node_has_text(node) ||
               hint_in_text("page-action", node->name);
    gboolean is_label = node_has_tag(node, "label legend") &&
                        !node_find_below(node, node_is_tickable) &&
                        node_find_below(node->parent, node_is_field);
    return is_label || node_is_field(node) || node_has_role(node, "alert search") ||
           node_has_tag(node, "h1") ||
           (node_count_runs(node) == 1 && hint_in_node("shown-of-all", node)) ||
           (is_page && node_is_marked_chrome(node) && !node_has_role(node, "complementary"));
}

const Node *place_find_unexplained(const Place *place,
                                   gboolean (*skips)(const Node *node, gconstpointer data),
                                   gconstpointer data) {
    const Node *first = place_node(place, 0), *title = NULL;
    gboolean is_page = !first->parent || node_has_role(first, "main");
    for (guint p = 0; p < place->len; p++) {
        const Node *root = place->pdata[p];
        for (guint i = root->index; i < root->end; i++) {
            const Node *node = snapshot_node(root->snapshot, i);
            /* One heading may be the list's own title. */
            gboolean is_title = (!title && node_is_heading(node) &&
                                 (node_is_true_heading(node) || node_count_runs(node) == 1)) ||
                                (!is_page && !title && node == node_lead(first));
            title = is_title ? node : title;
            if (!node_is_visible(node) || is_title || is_explained(node, is_page) ||
                (skips && skips(node, data)))
                i = node->end - 1;
            else if (node_is_picture(node) ||
                     (node_is_text(node) && words_match("[\\pL1-9\\p{So}]", node->text)))
                return node;
        }
    }
    return NULL;
}
