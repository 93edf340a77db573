#include "lib/page/query/selection.h"

#include "lib/page/model/caption.h"
#include "lib/page/model/section.h"

static gboolean is_of_kind_unnamed(const Node *node, TargetKind kind) {
    g_autofree char *label =
        node_is_present(node) && node_is_of_kind(node, kind) ? node_label(node) : NULL;
    return label && (!*label || g_strcmp0(label, node_attribute(node, "placeholder")) == 0);
}

/* Its words may be its value, and not its name. */
static gboolean may_be_unlabelled_widget(const Node *node) {
    gboolean is_plain_control = node_has_role(node, "link button tab") &&
                                !node_opens_choices(node) && !node_attribute(node, "aria-expanded");
    return node_is_visible(node) && node->flags & NODE_CLICKABLE && !is_plain_control &&
           !node_has_tag(node, "input select textarea") && !node_find_label(node);
}

/* The words may label the nearest control, though nothing ties them to it. */
static gboolean stands_by_unnamed(const Node *words, TargetKind kind) {
    const Node *group = node_shell(words)->parent;
    if (group && group->parent && !node_find_below(group, node_is_control))
        group = node_shell(group)->parent;
    for (guint i = group ? group->index : 0; group && i < group->end; i++) {
        const Node *node = snapshot_node(words->snapshot, i);
        if (is_of_kind_unnamed(node, kind) || may_be_unlabelled_widget(node))
            return TRUE;
    }
    return FALSE;
}

/* Any other box may have a listener that nothing shows. */
static gboolean is_marked_as_text(const Node *node) {
    return node_has_role(node, "heading") || node_is_cell(node) ||
           node_has_tag(node, "p label legend caption dt dd");
}

/* `node` has the target's name, and is not marked as its kind. */
static gboolean may_pass_for(const Node *node, TargetKind kind) {
    const Record *record = node_get_record(node);
    const Node *control = node_closest(node, node_is_control);
    gboolean is_clickable = control || (node_wrapped_flags(node_shell(node)) & NODE_CLICKABLE) != 0;
    switch (kind) {
    case KIND_LINK:
        return is_clickable &&
               !(node_has_role(control, "button") &&
                 control->flags & (NODE_BORDERED | NODE_PAINTED)) &&
               !(control && (node_is_field(control) || node_is_tickable(control)));
    case KIND_BUTTON:
    case KIND_TAB:
    case KIND_MENU:
        return is_clickable ? !(control && control->flags & NODE_EDITABLE)
                            : !node_closest(node, is_marked_as_text);
    case KIND_FIELD:
    case KIND_CHECKBOX:
    case KIND_RADIO:
        return (is_clickable && !node_has_role(control, "link")) || stands_by_unnamed(node, kind);
    case KIND_HEADING:
        return !control &&
               (node_is_heading(node) || node_type(node).weight >= BOLD_WEIGHT ||
                node_type(node).size >
                    node_type(node_shell(node)->next_part ? node_shell(node)->next_part : node)
                        .size);
    case KIND_COLUMN:
        return !(record && record->truth == TRUTH_YES && record->collection->headers->len > 0);
    default:
        return kind == KIND_OPTION && is_clickable;
    }
}

Selection target_select(const Place *place, const Target *target, GHashTable *values,
                        GError **error) {
    g_autoptr(GPtrArray) nodes = target_find_all_in(place, target, USE_READ, values, error);
    if (!nodes || nodes->len > 0 || !target->name || !target->kind)
        return (Selection){nodes && nodes->len ? nodes->pdata[0] : NULL};
    Target counted = *target, loose = *target;
    counted.ordinal = loose.ordinal = 0;
    loose.kind = KIND_ANY;
    g_autoptr(GPtrArray) sure = target_find_all_in(place, &counted, USE_READ, values, NULL);
    g_autoptr(GPtrArray) namesakes = target_find_all_in(place, &loose, USE_READ, values, NULL);
    guint count = sure ? sure->len : 0;
    for (guint i = 0; namesakes && i < namesakes->len; i++) {
        const Node *node = namesakes->pdata[i];
        if (!(sure && place_contains(sure, node)) && may_pass_for(node, target->kind) &&
            (int)++count >= target->ordinal)
            return (Selection){NULL, node};
    }
    return (Selection){0};
}
