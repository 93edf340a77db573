#include "runner/heal/menus.h"

#include "lib/page/snapshot/node.h"
#include "runner/act/controls.h"

#include <math.h>

static gboolean says(const Node *node, const char *attribute, const char *value) {
    return !g_strcmp0(node_attribute(node, attribute), value);
}

gboolean menus_declares_popup(const Node *node) {
    const char *popup = node_attribute(node, "aria-haspopup");
    return (popup && !g_str_equal(popup, "false") && !g_str_equal(popup, "dialog")) ||
           says(node, "aria-expanded", "false") || g_str_equal(node->tag, "summary") ||
           g_str_equal(node->role, "tab") || node_attribute(node, "popovertarget") ||
           says(node, "data-toggle", "dropdown") || says(node, "data-bs-toggle", "dropdown");
}

static gboolean is_shown_link(const Node *node) {
    return node_is_visible(node) && node_leads_away(node);
}

/* Pressing it must be safe, so it has to say that it opens something and nothing else. */
static gboolean only_opens(const Survey *survey, const Node *node, gboolean name_will_do) {
    NodeFlags open = NODE_EXPANDED | NODE_SELECTED | NODE_DISABLED | NODE_EDITABLE;
    if (!(node->flags & NODE_VISIBLE) || !(node->flags & NODE_CLICKABLE) || node->flags & open ||
        g_str_equal(node->role, "combobox"))
        return FALSE;
    gboolean declared = menus_declares_popup(node);
    /* A menu's item that declares no submenu is a command, whatever it is called. */
    if (!declared && (control_submits(node) || node_closest(node, node_leads_away) ||
                      node_find_below(node, is_shown_link) || node_has_role(node, "menuitem")))
        return FALSE;
    g_autoptr(Element) element = survey_describe(survey, node);
    Traits named = element_words(element, PROPERTY_NAME)->traits;
    Traits shown =
        element->properties[PROPERTY_NAME] ? named : element_words(element, PROPERTY_HINTS)->traits;
    if (shown & (TRAIT_HARMS | TRAIT_CANCELS | TRAIT_AFFIRMS))
        return FALSE;
    return declared || (!(shown & TRAIT_VERB) && (shown & TRAIT_OPENS || name_will_do));
}

static gboolean points_at(const Node *node, const Node *hidden) {
    static const char *const pointers[] = {"aria-controls", "popovertarget", "href", "data-target",
                                           "data-bs-target"};
    for (guint i = 0; i < G_N_ELEMENTS(pointers); i++) {
        const char *id = node_attribute(node, pointers[i]);
        for (const Node *outer = hidden; id && outer && !(outer->flags & NODE_VISIBLE);
             outer = outer->parent)
            if (says(outer, "id", id + (*id == '#')))
                return TRUE;
    }
    return FALSE;
}

const Node *menus_find_opener(const Snapshot *snapshot, const Node *hidden) {
    g_autoptr(Survey) survey = survey_new(snapshot);
    for (guint i = 0; i < snapshot->nodes->len; i++) {
        const Node *node = snapshot->nodes->pdata[i];
        if (node->flags & NODE_CLICKABLE && points_at(node, hidden) &&
            only_opens(survey, node, TRUE))
            return node;
    }
    const Node *panel = hidden;
    while (panel->parent && !(panel->parent->flags & NODE_VISIBLE))
        panel = panel->parent;
    /* The last control before the panel, in the box that holds both. */
    for (guint i = panel->index; panel->parent && i-- > panel->parent->index;) {
        const Node *node = snapshot->nodes->pdata[i];
        gboolean heads_item =
            g_str_equal(panel->parent->tag, "li") && node->parent == panel->parent;
        if (only_opens(survey, node, heads_item))
            return node;
    }
    return NULL;
}

static int by_distance(gconstpointer a, gconstpointer b, gpointer place) {
    const Box *near = place, *one = &(*(Node *const *)a)->box, *other = &(*(Node *const *)b)->box;
    return (int)(hypot(one->x - near->x, one->y - near->y) -
                 hypot(other->x - near->x, other->y - near->y));
}

GPtrArray *menus_list(const Snapshot *snapshot, const Node *scope, const Box *near) {
    g_autoptr(Survey) survey = survey_new(snapshot);
    g_autoptr(GPtrArray) controls = survey_list(survey, USE_CLICK, FALSE);
    GPtrArray *menus = g_ptr_array_new();
    for (guint i = 0; i < controls->len; i++) {
        const Node *node = ((Element *)controls->pdata[i])->node;
        if ((scope && !node_contains(scope, node)) || g_str_equal(node->role, "tab") ||
            node_leads_away(node) || !only_opens(survey, node, FALSE))
            continue;
        g_autofree char *key = node_row_key(snapshot, node);
        if (!key || (scope && node_contains(node_find_row(node), scope)))
            g_ptr_array_add(menus, (gpointer)node);
    }
    if (near)
        g_ptr_array_sort_with_data(menus, by_distance, (gpointer)near);
    return menus;
}

GPtrArray *menus_list_among(const GPtrArray *nodes) {
    GPtrArray *menus = g_ptr_array_new();
    g_autoptr(Survey) survey =
        nodes->len ? survey_new(((const Node *)nodes->pdata[0])->snapshot) : NULL;
    for (guint i = 0; i < nodes->len; i++)
        if (!node_has_role(nodes->pdata[i], "tab") && !node_leads_away(nodes->pdata[i]) &&
            only_opens(survey, nodes->pdata[i], FALSE))
            g_ptr_array_add(menus, nodes->pdata[i]);
    return menus;
}
