#include "runner/act/controls.h"

#include "lib/base/text.h"
#include "lib/page/snapshot/node.h"
#include "lib/page/snapshot/words.h"
#include "runner/memory/holes.h"
#include "runner/memory/survey.h"

#define LONGEST_PLACE 80

static gboolean is_form(const Node *node) {
    return node_has_tag(node, "form");
}

const Node *control_find_form(const Node *node) {
    const char *id = node_attribute(node, "form");
    for (guint i = 0; id && i < node->snapshot->nodes->len; i++) {
        const Node *form = snapshot_node(node->snapshot, i);
        if (is_form(form) && !g_strcmp0(node_attribute(form, "id"), id))
            return form;
    }
    return node_closest(node, is_form);
}

gboolean control_submits(const Node *node) {
    const char *type = node_attribute(node, "type");
    gboolean is_submitter =
        node_has_tag(node, "button")
            ? !words_match("^(button|reset)$", type)
            : node_has_tag(node, "input") && words_match("^(submit|image)$", type);
    return is_submitter && control_find_form(node);
}

static GPtrArray *list_submitters(const Node *field) {
    GPtrArray *buttons = g_ptr_array_new();
    const Node *form = field ? control_find_form(field) : NULL;
    for (guint i = 0; form && i < form->snapshot->nodes->len; i++) {
        const Node *node = snapshot_node(form->snapshot, i);
        if (control_submits(node) && control_find_form(node) == form)
            g_ptr_array_add(buttons, (gpointer)node);
    }
    return buttons;
}

const Node *control_find_default_button(const Node *field) {
    g_autoptr(GPtrArray) buttons = list_submitters(field);
    return buttons->len ? buttons->pdata[0] : NULL;
}

static Traits traits_of(const Node *node) {
    g_autofree char *label = node_label(node);
    g_autoptr(Words) name = words_new(label);
    return name->traits;
}

gboolean control_destroys(const Node *node) {
    return (traits_of(node) & TRAIT_HARMS) != 0;
}

const Node *control_find_destructive_submit(const Node *node) {
    g_autoptr(GPtrArray) buttons = list_submitters(node);
    const Node *found = NULL;
    for (guint i = 0; i < buttons->len; i++) {
        if (control_destroys(buttons->pdata[i]))
            found = buttons->pdata[i];
        else if (!(traits_of(buttons->pdata[i]) & TRAIT_CANCELS))
            return NULL;
    }
    return found;
}

static gboolean agree_on(const Node *a, const Node *b, const char *attribute) {
    return !g_strcmp0(node_attribute(a, attribute), node_attribute(b, attribute));
}

static gboolean has_only_controls(const Node *row) {
    for (guint i = row->index; i < row->end; i++) {
        const Node *node = snapshot_node(row->snapshot, i);
        if (node_is_text(node) && words_match("[\\pL\\pN]", node->text) &&
            !node_closest(node, node_is_clickable))
            return FALSE;
    }
    return TRUE;
}

/* A bar of controls that is repeated above and below looks like two rows, and holds no record. */
static gboolean are_in_different_records(const Node *a, const Node *b) {
    const Node *one = node_find_row(a), *other = node_find_row(b);
    g_autofree char *key = node_row_key(a->snapshot, a), *other_key = node_row_key(b->snapshot, b);
    if (one == other || (!key && !other_key))
        return FALSE;
    g_autofree char *text = one ? node_text(one) : NULL,
                    *other_text = other ? node_text(other) : NULL;
    return g_strcmp0(text, other_text) != 0 || !has_only_controls(one);
}

gboolean controls_are_one(const Node *a, const Node *b) {
    if (are_in_different_records(a, b) || !g_str_equal(a->frame, b->frame) ||
        !agree_on(a, b, "onclick"))
        return FALSE;
    if (node_link_address(a))
        return agree_on(a, b, "href") && agree_on(a, b, "data-method");
    return control_submits(a) && control_submits(b) &&
           control_find_form(a) == control_find_form(b) && agree_on(a, b, "name") &&
           agree_on(a, b, "value") && agree_on(a, b, "formaction");
}

static char *find_heading(const Node *node) {
    for (guint i = node->index; i-- > 0;) {
        const Node *earlier = snapshot_node(node->snapshot, i);
        if (node_is_visible(earlier) && node_has_role(earlier, "heading"))
            return node_text(earlier);
    }
    return g_strdup("");
}

static char *name_form(const Node *form) {
    if (!form || *form->name)
        return g_strdup(form ? form->name : "");
    const Node *field = node_find_below(form, node_is_field);
    return field ? node_label(field) : g_strdup("");
}

char *control_describe_place(const Node *node, GHashTable *values) {
    g_autofree char *heading = find_heading(node), *form = name_form(control_find_form(node));
    g_autofree char *both = g_strconcat(heading, *form ? " / " : "", form, NULL);
    g_autofree char *pattern = holes_make(both, values);
    g_autofree char *steady =
        g_regex_replace_literal(words_get_regex("\\S*\\d\\S*"), pattern, -1, 0, "", 0, NULL);
    g_autofree char *line = text_squeeze(steady);
    return text_shorten(line, LONGEST_PLACE);
}
