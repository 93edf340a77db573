/* Whether a control is enabled, checked, selected and so on. */
#include "lib/page/model/hints.h"
#include "lib/page/model/shape.h"
#include "lib/page/model/validity.h"
#include "lib/page/model/widget.h"

static Support by_markup(gboolean is_said, gboolean is_so) {
    return (Support){basis_if(is_said && is_so, BASIS_MARKUP),
                     basis_if(is_said && !is_so, BASIS_MARKUP), "it does not say so"};
}

/* A state may be marked on the control, or on what wraps nothing else. */
static const Node *find_wrapper(const Node *node) {
    const Node *outer = node->parent;
    gboolean wraps =
        outer && outer->parent && !node_has_role(outer, "tabpanel") &&
        (node_has_tag(outer, "li") ? !node_has_tag(node, "ul ol")
                                   : node_has_text(node) && node_adds_no_text(outer, node));
    return wraps ? outer : NULL;
}

static gboolean wears(const Node *node, const char *hint) {
    return node && (hint_in_state(hint, node) || wears(find_wrapper(node), hint));
}

/* What the markup of the node, its wrappers or its content says of being selected. */
static Support read_selection(const Node *node) {
    Support support = {0};
    for (const Node *own = node_core(node); own;
         own = node_contains(node, own) && own != node ? own->parent : find_wrapper(own)) {
        if (own->flags & (NODE_SELECTED | NODE_PRESSED))
            return by_markup(TRUE, TRUE);
        support.con |=
            basis_if(node_attribute(own, "aria-selected") || node_has_tag(own, "option") ||
                         node_attribute(own, "aria-pressed"),
                     BASIS_MARKUP);
    }
    return support;
}

static gboolean wears_current(const Node *shell) {
    return hint_in_state("current", shell) ||
           (shell->first_part && wears_current(shell->first_part));
}

static gboolean look_alike(const Node *a, const Node *b) {
    return types_match(node_type(a), node_type(b)) &&
           !((node_wrapped_flags(a) ^ node_wrapped_flags(b)) & NODE_FRAMED);
}

static gboolean have_same_classes(const Node *a, const Node *b) {
    return !a || !b ||
           (g_strcmp0(node_attribute(a, "class"), node_attribute(b, "class")) == 0 &&
            have_same_classes(a->first_part, b->first_part));
}

/* One of a row of tabs or links is selected if it says so, or is both named and drawn so. The
 * others then are not. */
static Support weigh_selection(const Node *node) {
    Support support = read_selection(node);
    const Node *shell = node_shell(node);
    if (support.pro || support.con || !shell->parent)
        return support;
    gboolean is_current = wears(node, "current"), all_match = TRUE;
    gboolean has_like = FALSE, is_outdone = FALSE;
    guint peers = 0;
    NODE_FOR_EACH_PART (peer, shell->parent) {
        if (peer == shell || !g_str_equal(peer->tag, shell->tag))
            continue;
        gboolean stands_apart = !look_alike(peer, shell);
        peers++;
        all_match &= !stands_apart && have_same_classes(peer, shell);
        if (is_current && !wears_current(peer) && stands_apart)
            support.pro |= BASIS_LAYOUT;
        if (!is_current)
            support.con |= read_selection(peer).pro;
        is_outdone |= !is_current && wears_current(peer) && stands_apart;
        has_like |= !stands_apart;
    }
    /* Where it looks like none of several peers, it may be the one that is drawn as selected. */
    support.con |=
        basis_if(is_outdone, BASIS_CLASS | basis_if(has_like || peers == 1, BASIS_LAYOUT));
    support.pro |= basis_if(is_current, BASIS_CLASS);
    support.con |= basis_if(peers > 0 && all_match, BASIS_SHAPE | BASIS_LAYOUT);
    return support;
}

Support node_weigh_state(const Node *node, ControlState state) {
    gboolean is_usable = (node->flags & (NODE_CLICKABLE | NODE_EDITABLE)) != 0;
    if (state == CONTROL_CHECKED || (state == CONTROL_SELECTED && node_is_tickable(node)))
        return node->flags & NODE_MIXED
                   ? (Support){.doubt = "it shows a dash, so it is checked only in part"}
                   : by_markup(node_is_tickable(node), (node->flags & NODE_CHECKED) != 0);
    switch (state) {
    case CONTROL_ENABLED: {
        Support support =
            by_markup(is_usable || node->flags & NODE_DISABLED, !(node->flags & NODE_DISABLED));
        support_object(&support, basis_if((node->flags & NODE_INERT) != 0, BASIS_LAYOUT),
                       "it is not marked as disabled, but is inert or ignores the pointer");
        support_object(&support, basis_if(wears(node, "disabled"), BASIS_CLASS),
                       "only a class name calls it disabled");
        return support;
    }
    case CONTROL_SELECTED:
        return is_usable ? weigh_selection(node) : read_selection(node);
    /* A field that says nothing may still be required by a script or by the server. */
    case CONTROL_REQUIRED:
        return by_markup(node_attribute(node, "required") || node_attribute(node, "aria-required"),
                         node_attribute(node, "required") ||
                             word_is_among(node_attribute(node, "aria-required"), "true"));
    case CONTROL_INVALID:
        return node_is_field(node) || node_is_tickable(node) ? field_weigh_as_invalid(node)
                                                             : (Support){0};
    case CONTROL_EXPANDED:
        return by_markup(node_has_tag(node, "summary details") ||
                             node_attribute(node, "aria-expanded"),
                         (node->flags & NODE_EXPANDED) != 0);
    case CONTROL_PRESSED:
        return by_markup(node_attribute(node, "aria-pressed") != NULL,
                         (node->flags & NODE_PRESSED) != 0);
    default:
        return by_markup(is_usable, (node->flags & NODE_FOCUSED) != 0);
    }
}
