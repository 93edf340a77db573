/* Labels over radio buttons, checkboxes and toggles. The text of a choice is shown whether or not
 * it is chosen, so it is no value. */
#include "lib/base/text.h"
#include "lib/page/model/hints.h"
#include "lib/page/model/naming.h"
#include "lib/page/model/pair_search.h"
#include "lib/page/snapshot/words.h"

static gboolean is_choice(const Node *node) {
    return node && node_is_present(node) &&
           (node_is_tickable(node) || node_has_role(node, "tab") ||
            node_attribute(node, "aria-pressed"));
}

static gboolean is_chosen(const Node *choice) {
    return (choice->flags & (NODE_CHECKED | NODE_PRESSED | NODE_SELECTED)) != 0;
}

static gboolean is_worded_in(const Node *choice, const Node *holder) {
    g_autofree char *label = node_label(choice);
    g_autofree char *folded = text_fold(label);
    g_autofree char *text = node_text(holder);
    return *folded && words_contain(text, folded);
}

static void add_choices_in(const Node *holder, GPtrArray *choices) {
    for (guint i = holder->index; i < holder->end; i++) {
        const Node *node = snapshot_node(holder->snapshot, i);
        if (is_choice(node) && is_worded_in(node, holder))
            g_ptr_array_add(choices, (gpointer)node);
    }
}

/* The first choice whose words the value shows: in it, or the input beside a bare label. */
static const Node *find_choice(const Node *value) {
    g_autoptr(GPtrArray) within = g_ptr_array_new();
    add_choices_in(value, within);
    if (within->len > 0 || !value->parent)
        return within->len ? within->pdata[0] : NULL;
    NODE_FOR_EACH_CHILD (sibling, value->parent)
        if (is_choice(sibling) && !node_has_text(sibling) && is_worded_in(sibling, value))
            return sibling;
    return NULL;
}

static gboolean is_form(const Node *node) {
    return node_has_tag(node, "form") || !node->parent;
}

static GPtrArray *list_group(const Node *choice, const Node *label, const Node *value) {
    GPtrArray *group = g_ptr_array_new();
    const char *name = node_has_role(choice, "radio") ? node_attribute(choice, "name") : NULL;
    if (!text_is_empty(name)) {
        const Node *form = node_closest(choice, is_form);
        for (guint i = form->index; i < form->end; i++) {
            const Node *node = snapshot_node(form->snapshot, i);
            if (is_choice(node) && g_strcmp0(node_attribute(node, "name"), name) == 0 &&
                node_closest(node, is_form) == form)
                g_ptr_array_add(group, (gpointer)node);
        }
        return group;
    }
    add_choices_in(value, group);
    gboolean is_whole = value == label || node_is_cell(value) || node_has_tag(value, "dd");
    if (group->len < 2 && !is_whole) {
        g_ptr_array_set_size(group, 0);
        add_choices_in(value->parent, group);
    }
    return group;
}

/* A row's own checkbox may be labelled with the row's name, which is the cell's value. */
static gboolean marks_row(const Node *label, const Node *value) {
    g_autoptr(GPtrArray) choices = g_ptr_array_new();
    add_choices_in(value, choices);
    return choices->len == 1 && node_is_cell(value) && value->parent != label->parent;
}

static gboolean is_current(const Node *node) {
    return node->flags & NODE_SELECTED || hint_in_state("current", node);
}

/* One of a row of steps or options, of which another is marked as the present one. */
static gboolean is_passed_over(const Node *label, const Node *value) {
    if (node_is_text(value) || node_is_cell(value) || is_current(value) || value == label)
        return FALSE;
    if (node_has_role(value, "list") && node_find_below(value, is_current))
        return TRUE;
    for (const Node *other = value->next_sibling; other; other = other->next_sibling)
        if (node_has_text(other) && g_str_equal(other->tag, value->tag) && is_current(other) &&
            !nodes_are_alike(other, label))
            return TRUE;
    return FALSE;
}

gboolean search_add_choice(Search *search, Support support, const Node *label, const Node *value) {
    const Node *first = find_choice(value);
    if (first ? marks_row(label, value) : !is_passed_over(label, value))
        return FALSE;
    g_autoptr(GPtrArray) group = first ? list_group(first, label, value) : g_ptr_array_new();
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    const Node *chosen = NULL;
    guint count = 0;
    for (guint i = 0; i < group->len; i++) {
        g_ptr_array_add(lines, node_transcript_line(group->pdata[i]));
        const Node *choice = group->pdata[i];
        /* A drawn choice may have a native twin, for the form's sake. */
        gboolean is_twin =
            chosen && chosen->parent == choice->parent && node_attribute(choice, "aria-hidden");
        if (is_chosen(choice) && !is_twin) {
            chosen = choice;
            count++;
        }
    }
    g_ptr_array_add(lines, NULL);
    gboolean is_radio = node_has_role(first, "radio");
    /* Under an unmarked label, the checkboxes further down may belong to another. */
    gboolean is_its_own =
        chosen && *chosen->name &&
        (node_has_tag(label, "legend") || node_contains(value, chosen) || chosen == first);
    gboolean is_one = count == 1 && (is_radio || is_its_own);
    Pair *added = search_take_pair(search, support, is_one ? node_label(chosen) : g_strdup(""),
                                   g_strjoinv("\n", (char **)lines->pdata));
    added->kind = is_one || (is_radio && count == 0) ? PAIR_CHOICE : PAIR_OFFER;
    added->chosen = is_one ? chosen : NULL;
    return TRUE;
}
