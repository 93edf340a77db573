#include "lib/page/model/widget.h"

#include "lib/base/text.h"
#include "lib/page/model/caption.h"
#include "lib/page/model/collection.h"
#include "lib/page/model/hints.h"
#include "lib/page/snapshot/words.h"

#define TALLEST_FACE 160
#define PALEST_VALUE 55

gboolean node_opens_choices(const Node *node) {
    return node_has_role(node, "combobox listbox radiogroup") ||
           node_attribute(node, "aria-haspopup") || node_attribute(node, "list") ||
           node_has_class(node, hint_words("dropdown")) ||
           (node_has_role(node, "group") && node_find_below(node, node_is_tickable));
}

static gboolean takes_clicks(const Node *node) {
    return (node->flags & NODE_CLICKABLE) != 0;
}

gboolean node_is_of_kind(const Node *node, TargetKind kind) {
    gboolean is_clickable = takes_clicks(node);
    switch (kind) {
    case KIND_BUTTON:
        return node_has_role(node, "button") ||
               (is_clickable && !node_is_field(node) && !node_is_tickable(node) &&
                (node_has_class(node, hint_words("button")) ||
                 (!*node->role && !node_has_tag(node, "a"))));
    case KIND_LINK:
        return node_has_role(node, "link") || node_has_tag(node, "a");
    case KIND_FIELD:
        /* A picker may be a plain button that has a label and shows its value. */
        return node_is_field(node) || (node_attribute(node, "aria-haspopup") &&
                                       node_has_tag(node, "button") && node_find_label(node));
    case KIND_CHECKBOX:
        return node_has_role(node, "checkbox switch menuitemcheckbox");
    case KIND_RADIO:
        return node_has_role(node, "radio menuitemradio");
    case KIND_MENU:
        return node_has_role(node, "menu menubar menuitem") || node_opens_choices(node) ||
               node_has_tag(node, "summary") ||
               (is_clickable && node_attribute(node, "aria-expanded"));
    case KIND_TAB:
        return node_has_role(node, "tab") ||
               (is_clickable && node->parent &&
                (hint_in_class("tab", node) || hint_in_class("tab", node->parent) ||
                 hint_in_class("tab", node->parent->parent)));
    case KIND_OPTION:
        return node_has_role(node,
                             "option menuitem menuitemradio menuitemcheckbox treeitem radio") ||
               (hint_in_class("option", node) && node_closest(node, takes_clicks));
    case KIND_HEADING:
        return node_has_role(node, "heading");
    case KIND_IMAGE:
        return node_has_role(node, "img image") || node_has_tag(node, "svg");
    case KIND_COLUMN:
        return node_has_text(node) && header_get_collection(node);
    default:
        return TRUE;
    }
}

static gboolean is_label_or_popup(const Node *node) {
    return node_has_text(node) &&
           (node_has_tag(node, "label legend") || node_has_role(node, "listbox"));
}

static gboolean is_drawn_box(const Node *node) {
    return (node->flags & (NODE_BORDERED | NODE_PAINTED)) != 0;
}

/* The border may be that of a wrapper, or of a box that is laid over it. */
static gboolean draws_box(const Node *holder, const Node *input) {
    NODE_FOR_EACH_CHILD (child, holder)
        if (child->flags & NODE_BORDERED && !node_has_text(child) &&
            child->box.width + 2 >= holder->box.width && child != input)
            return TRUE;
    return is_drawn_box(holder) || (holder->parent && node_adds_no_text(holder->parent, holder) &&
                                    holder->parent->box.height < 2 * holder->box.height + 16 &&
                                    draws_box(holder->parent, input));
}

static gboolean is_tag(const Node *node) {
    return node_has_text(node) && (is_drawn_box(node) || hint_in_class("tag", node));
}

/* A type-ahead keeps its input empty or unseen, and shows what is chosen beside it:
 *   <div style="border: …"><span>Spain</span><input role=combobox></div> */
static const Node *weigh_face(const Node *input, Support *support) {
    if (!node_has_tag(input, "input") || (*input->value && node_is_visible(input)) ||
        (input->flags & NODE_BORDERED && !node_has_role(input, "combobox")))
        return NULL;
    const Node *face = input->parent;
    for (; face && !node_has_text(face); face = face->parent)
        if (is_drawn_box(face) || face->part_count > 1)
            return NULL;
    if (!face || face->box.height > TALLEST_FACE || node_has_tag(face, "label body form") ||
        node_find_below(face, is_label_or_popup))
        return NULL;
    g_autofree char *name = name_normalize(input->name), *text = node_text(face);
    const Node *lead = node_lead(face);
    gboolean is_boxed = !(input->flags & NODE_BORDERED) && draws_box(face, input);
    gboolean is_styled = hint_in_classes("dropdown-class", face);
    gboolean has_tags = node_find_below(face, is_tag) && lead->index < input->index;
    if ((*name && name_is(text, name) && !node_attribute(input, "placeholder")) ||
        node_is_affix(face) || !(node_has_role(input, "combobox") || (has_tags && is_boxed)) ||
        !(is_boxed || is_styled ||
          (*name && (lead->index < input->index || !node_is_visible(input) ||
                     nodes_share_line(lead, input)))))
        return NULL;
    *support = (Support){basis_if(node_has_role(input, "combobox"), BASIS_SHAPE) |
                         basis_if(is_boxed, BASIS_LAYOUT) | basis_if(is_styled, BASIS_CLASS)};
    return face;
}

const Node *node_find_face(const Node *input) {
    Support support = {0};
    return weigh_face(input, &support);
}

static gboolean is_marked_as_prompt(const Node *node) {
    const char *says = node_attribute(node, "data-placeholder");
    return (says && !*says) || node_attribute(node, "data-placeholder-shown");
}

/* `shown` holds the words of a custom dropdown. */
static Support weigh_as_prompt(const Node *field, const Node *shown) {
    const Node *lead = node_lead(shown);
    Basis pro = 0;
    for (const Node *own = lead; own && own != shown->parent; own = own->parent)
        pro |= basis_if(is_marked_as_prompt(own), BASIS_MARKUP) |
               basis_if(hint_in_class("prompt", own) && (own == shown || !is_tag(own)) &&
                            !hint_in_classes("chosen-class", own),
                        BASIS_CLASS);
    g_autofree char *text = node_text(shown);
    gboolean is_pale = lead && lead->type.contrast < PALEST_VALUE && lead->type.size > 0 &&
                       !(field->flags & NODE_DISABLED) && !node_find_below(shown, is_tag);
    return (Support){
        pro | basis_if(g_strcmp0(text, node_attribute(field, "placeholder")) == 0, BASIS_MARKUP) |
        basis_if(is_pale, BASIS_LAYOUT) |
        basis_if(lead && words_match("\\pL", text) && hint_in_text("prompt", text), BASIS_WORDS)};
}

static gboolean is_option(const Node *node) {
    return node_has_role(node, "option");
}

static gboolean is_native(const Node *node) {
    return node_has_tag(node, "input select textarea") || node->flags & NODE_EDITABLE;
}

/* The node whose words are the field's value or its prompt, or NULL if it has a value of its own.
 */
static const Node *find_shown(const Node *node) {
    gboolean lists = node_has_role(node, "listbox") && node_find_below(node, is_option);
    return is_native(node) ? node_find_face(node) : *node->value || lists ? NULL : node;
}

/* Each choice is a line. A tag's button for removing it is no part of the value. */
static char *read_choices(const Node *node, const Node *shown) {
    GString *texts = g_string_new(NULL);
    const Node *holder = shown ? shown : node;
    for (guint i = holder->index; i < holder->end; i++) {
        const Node *part = snapshot_node(node->snapshot, i);
        gboolean is_choice = shown
                                 ? node_has_text(part) && node_count_runs(part) == 1
                                 : is_option(part) && part->flags & (NODE_SELECTED | NODE_CHECKED);
        g_autofree char *text = is_choice ? node_text(part) : NULL;
        if (text && !words_match("^[×✕✖▾▼⌄\\p{Co}]$", text))
            g_string_append_printf(texts, "%s%s", texts->len ? "\n" : "", text);
        i = is_choice ? part->end - 1 : i;
    }
    return g_string_free(texts, FALSE);
}

char *node_field_value(const Node *node) {
    const Node *shown = find_shown(node);
    if (!shown && (is_native(node) || *node->value))
        return text_squeeze(node->value);
    if (shown && support_truth(weigh_as_prompt(node, shown)) == TRUTH_YES)
        return g_strdup("");
    g_autofree char *choices = read_choices(node, shown);
    g_auto(GStrv) lines = g_strsplit(choices, "\n", -1);
    return g_strjoinv(shown ? " " : ", ", lines);
}

/* What is chosen may also stand outside the field's box, between it and its label or below. */
static gboolean stands_by_tags(const Node *input) {
    const Node *group = input->parent;
    while (group && !node_has_text(group))
        group = group->parent;
    guint fields = 0, tags = 0;
    for (guint i = group ? group->index + 1 : 0; group && i < group->end && fields < 2; i++) {
        const Node *node = snapshot_node(input->snapshot, i);
        fields += node_is_field(node) && node_is_visible(node);
        tags += is_tag(node) && !node_contains(node, input) && !node_is_control(node);
        i = is_label_or_popup(node) && !node_contains(node, input) ? node->end - 1 : i;
    }
    return fields < 2 && tags > 0 && group->box.height <= TALLEST_FACE;
}

const char *node_field_doubt(const Node *node) {
    Support face = {0};
    if (weigh_face(node, &face) ? support_truth(face) != TRUTH_YES
                                : node_has_tag(node, "input") && node_has_role(node, "combobox") &&
                                      !*node->value && stands_by_tags(node))
        return "its input is empty, but its box shows words that may be its value";
    if (node_field_shows_prompt(node))
        return "that is only its prompt; say that the field is empty";
    const Node *shown = find_shown(node);
    Support prompt = shown && node_has_text(shown) ? weigh_as_prompt(node, shown) : (Support){0};
    return prompt.pro && support_truth(prompt) != TRUTH_YES
               ? "its words may be its value, or only a prompt"
               : NULL;
}

gboolean node_field_shows_prompt(const Node *node) {
    NODE_FOR_EACH_CHILD (option, node)
        if (node_has_tag(option, "option") && option->flags & NODE_SELECTED)
            return node_attribute(option, "disabled") || node_attribute(option, "hidden")
                       ? text_is_empty(node_attribute(option, "value"))
                       : g_strcmp0(node_attribute(option, "value"), "") == 0 &&
                             hint_in_text("prompt", node->value);
    return FALSE;
}

gboolean node_field_has_among_several(const Node *node, const char *text) {
    const Node *shown = find_shown(node);
    g_autofree char *several = node_has_tag(node, "select")
                                   ? g_strdup(node_attribute(node, "multiple") ? node->value : "")
                               : shown || node_has_role(node, "listbox") ? read_choices(node, shown)
                                                                         : g_strdup("");
    g_autofree char *name = name_normalize(text);
    g_auto(GStrv) parts = g_regex_split(words_get_regex("\\n|, "), several, 0);
    gboolean takes_several = g_strv_length(parts) > 1 || !shown || node_find_below(shown, is_tag) ||
                             (is_native(node) && !weigh_as_prompt(node, shown).pro);
    for (char **part = parts; takes_several && *part; part++)
        if (name_is(*part, name))
            return TRUE;
    return FALSE;
}
