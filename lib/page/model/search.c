#include "lib/page/model/search.h"

#include "lib/base/text.h"
#include "lib/page/model/hints.h"
#include "lib/page/model/naming.h"
#include "lib/page/snapshot/words.h"

static gboolean is_search_area(const Node *node) {
    return node_has_role(node, "search") || node_has_tag(node, "search");
}

static gboolean is_form(const Node *node) {
    return node_has_tag(node, "form");
}

static gboolean is_search_button(const Node *node) {
    return node_has_role(node, "button") && hint_in_text("searching", node->name) &&
           !hint_in_text("making", node->name);
}

static gboolean is_search_icon(const Node *node) {
    return node_has_role(node, "img") && hint_in_text("searching", node->name);
}

/* A magnifier within the field's own box. */
static gboolean has_search_icon(const Node *field) {
    const Node *box = field->parent;
    return box && box->part_count == 1 && box->box.height < 2 * field->box.height &&
           node_find_below(box, is_search_icon);
}

gboolean node_is_search_field(const Node *node) {
    if (!(node->flags & NODE_EDITABLE) || word_is_among(node_attribute(node, "type"), "password"))
        return FALSE;
    g_autofree char *label = node_label(node), *prompt = node_placeholder(node);
    if (hint_in_text("making", label) || hint_in_text("making", prompt))
        return FALSE;
    const Node *form = node_closest(node, is_form);
    return node_has_role(node, "searchbox") || node_closest(node, is_search_area) ||
           hint_in_text("searching", label) || hint_in_text("searching", prompt) ||
           has_search_icon(node) || (form && node_find_below(form, is_search_button));
}

gboolean snapshot_was_given(const Snapshot *snapshot, const char *text) {
    g_autofree char *folded = text_fold(text);
    for (char **given = snapshot->own_inputs; given && *given; given++)
        if (*folded && words_contain(*given, folded))
            return TRUE;
    return FALSE;
}
