
#include "protocol/page/field.h"

#include "protocol/base/text.h"
#include "protocol/page/find.h"
#include "protocol/page/words.h"

#define WIDGET_LEVELS 6
#define PROMPT "^\\W*$|^\\W*(please )?(select|choose|pick)\\b|请选择"

static gboolean is_placeholder(const Node *node) {
    /* One box may serve for both, and is faded while it only prompts. */
    const char *classes = node_attribute(node, "class");
    if (classes && strstr(classes, "selected") && !node_is_marked_as(node, "transparent"))
        return FALSE;
    return node_has_text(node) &&
           (node_is_styled_as(node, "placeholder") || node_has_class(node, "default"));
}

static gboolean holds_prompt(const Node *widget, const Node *input) {
    g_autofree char *name = name_normalize(input->name);
    for (guint i = widget->index + 1; i < widget->end; i++) {
        const Node *node = snapshot_node(widget->snapshot, i);
        g_autofree char *text =
            node_has_text(node) && node_is_styled_as(node, "label") ? node_text(node) : NULL;
        if (is_placeholder(node) || (text && (!*name || name_is(text, name))) ||
            (node_has_text(node) &&
             (node_has_tag(node, "label legend") || node_has_role(node, "listbox"))))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_tag(const Node *node) {
    return node_has_text(node) && node_is_styled_as(node, "chip tag");
}

static gboolean is_chosen_item(const Node *node) {
    return node_has_text(node) && node_attribute(node, "data-value") &&
           node_is_styled_as(node, "item");
}

static gboolean is_button(const Node *node) {
    return node_has_role(node, "button") && node_has_text(node);
}

static gboolean is_part_of_dropdown(const Node *node) {
    return words_match("select|autocomplete|combobox|dropdown", node_attribute(node, "class")) ||
           node_find_below(node, is_chosen_item);
}

/* The box around an empty type-ahead that shows other words than a prompt, or NULL. */
static const Node *find_words_beside(const Node *input) {
    if (*input->value || !node_has_tag(input, "input") || !node_has_role(input, "combobox"))
        return NULL;
    const Node *widget = input->parent;
    for (int level = 0; widget && !node_has_text(widget); level++)
        widget = level < WIDGET_LEVELS && (level == 0 || is_part_of_dropdown(widget))
                     ? widget->parent
                     : NULL;
    return widget && !holds_prompt(widget, input) ? widget : NULL;
}

/* A type-ahead keeps its input empty, and shows what is chosen beside it. */
static const Node *find_chosen(const Node *input) {
    const Node *widget = find_words_beside(input);
    return widget && is_part_of_dropdown(widget) ? widget : NULL;
}

gboolean node_field_is_unclear(const Node *node) {
    const Node *widget = find_words_beside(node);
    g_autofree char *text = widget ? node_text(widget) : NULL;
    g_autofree char *label = widget ? node_label(node->snapshot, node) : NULL;
    g_autofree char *name = widget ? name_normalize(label) : NULL;
    return widget && widget == node->parent && !is_part_of_dropdown(widget) &&
           !name_is(text, name) && widget->box.height < 2 * node->box.height + 16 &&
           !node_find_below(widget, is_button);
}

static char *list_selected(const Node *listbox) {
    GString *texts = g_string_new(NULL);
    for (guint i = listbox->index; i < listbox->end; i++) {
        const Node *option = snapshot_node(listbox->snapshot, i);
        g_autofree char *text =
            node_has_role(option, "option") && option->flags & (NODE_SELECTED | NODE_CHECKED)
                ? node_text(option)
                : NULL;
        if (text)
            g_string_append_printf(texts, "%s%s", texts->len ? ", " : "", text);
    }
    return g_string_free(texts, FALSE);
}

static gboolean is_option(const Node *node) {
    return node_has_role(node, "option");
}

char *node_field_value(const Node *node) {
    if (find_chosen(node))
        return node_text(find_chosen(node));
    if (node_has_tag(node, "input select textarea") || node->flags & NODE_EDITABLE)
        return text_squeeze(node->value);
    if (node_has_role(node, "listbox") && node_find_below(node, is_option))
        return list_selected(node);
    const Node *prompt = is_placeholder(node) ? node : node_find_below(node, is_placeholder);
    if (prompt && node_adds_no_text(node, prompt))
        return g_strdup("");
    return *node->value ? text_squeeze(node->value) : node_text(node);
}

gboolean node_field_shows_prompt(const Node *node) {
    NODE_FOR_EACH_CHILD (option, node)
        if (node_has_tag(option, "option") && option->flags & NODE_SELECTED)
            return node_attribute(option, "disabled") || node_attribute(option, "hidden")
                       ? text_is_empty(node_attribute(option, "value"))
                       : g_strcmp0(node_attribute(option, "value"), "") == 0 &&
                             words_match(PROMPT, node->value);
    return FALSE;
}

static gboolean takes_several(const Node *node) {
    return words_match("multi", node_attribute(node, "class"));
}

/* The choices of a field that takes several, or NULL. */
static char *read_several(const Node *node) {
    if (node_has_tag(node, "select"))
        return node_attribute(node, "multiple") ? g_strdup(node->value) : NULL;
    const Node *widget = node_has_tag(node, "input") ? find_chosen(node) : node;
    if (!widget || !node_has_role(node, "combobox"))
        return NULL;
    gboolean is_multiple = node_find_below(widget, is_tag) != NULL;
    const Node *outer = widget;
    for (int level = 0; outer && level < WIDGET_LEVELS - 2; level++, outer = outer->parent)
        is_multiple |= takes_several(outer);
    return is_multiple ? node_lines(widget) : NULL;
}

gboolean node_field_has_among_several(const Node *node, const char *text) {
    g_autofree char *several = read_several(node);
    g_autofree char *name = name_normalize(text);
    g_auto(GStrv) parts = g_regex_split(words_get_regex("[\\t\\n]|, "), several ? several : "", 0);
    for (char **part = parts; *part; part++)
        if (name_is(*part, name))
            return TRUE;
    return FALSE;
}
