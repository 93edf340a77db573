#include "runner/act/locator.h"

#include "lib/base/text.h"
#include "runner/act/controls.h"

/* A smaller one is hidden for good, behind a face of its own. */
#define SMALLEST_BOX 8

static gboolean names_same(const Target *a, const Target *b) {
    if (!a->name || !b->name)
        return FALSE;
    g_autofree char *one = text_fold(a->name->pattern);
    g_autofree char *other = text_fold(b->name->pattern);
    return g_str_equal(one, other);
}

static gboolean kind_suits(TargetKind kind, Use use) {
    if (use == USE_TYPE)
        return kind == KIND_ANY || kind == KIND_FIELD;
    if (use == USE_TICK)
        return kind != KIND_BUTTON && kind != KIND_LINK && kind != KIND_HEADING;
    return TRUE;
}

static const Target *find_anchor(const Locator *locator) {
    const Target *best = NULL;
    for (guint i = 0; locator->anchors && i < locator->anchors->len; i++) {
        const Target *anchor = locator->anchors->pdata[i];
        gboolean contradicts =
            locator->target->kind && anchor->kind && locator->target->kind != anchor->kind;
        if (!names_same(anchor, locator->target) || contradicts ||
            !kind_suits(anchor->kind, locator->use))
            continue;
        /* Of a field and a button with one name, a click means the button. */
        if (!best || (best->kind == KIND_FIELD && locator->use == USE_CLICK))
            best = anchor;
    }
    return best;
}

Target locator_refine(const Locator *locator) {
    Target target = *locator->target;
    const Target *anchor = find_anchor(locator);
    if (!anchor)
        return target;
    if (!target.kind)
        target.kind = anchor->kind;
    if (!target.region && !target.next_to && !target.ordinal) {
        target.region = anchor->region;
        target.next_to = anchor->next_to;
        target.ordinal = anchor->ordinal;
    }
    return target;
}

static const Node *find_by_selector(Session *session, const Snapshot *snapshot, const char *css,
                                    GError **error) {
    g_autoptr(GPtrArray) nodes = tab_select(session_get_tab(session), snapshot, css, error);
    if (!nodes)
        return NULL;
    for (guint i = nodes->len; nodes->len > 1 && i-- > 0;)
        if (!(((const Node *)nodes->pdata[i])->flags & NODE_VISIBLE))
            g_ptr_array_remove_index(nodes, i);
    if (nodes->len == 1)
        return nodes->pdata[0];
    rb_fail(error, nodes->len ? RB_ERROR_AMBIGUOUS : RB_ERROR_MISSING,
            "the selector \"%s\" finds %u elements", css, nodes->len);
    return NULL;
}

/* The first of several that are one control. */
static const Node *find_among_twins(const Snapshot *snapshot, const Target *target, Use use,
                                    GHashTable *values) {
    g_autoptr(GPtrArray) all = use == USE_CLICK && !target->next_to && !target->ordinal
                                   ? target_find_all(snapshot, target, use, values, NULL)
                                   : NULL;
    for (guint i = 1; all && i < all->len; i++)
        if (!controls_are_one(all->pdata[0], all->pdata[i]))
            return NULL;
    return all && all->len > 1 ? all->pdata[0] : NULL;
}

static gboolean overlap(Box a, Box b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

/* A transparent box with nothing drawn in its place shows only on hover, to select its row:
 *   <li><input type=checkbox style="opacity: 0"> <input type=checkbox> Milk */
static gboolean shows_nothing(const Node *box) {
    const Node *holder = box->parent;
    if (node_is_visible(box) || box->box.width < SMALLEST_BOX || node_has_tag(holder, "label") ||
        holder->box.width < 2 * box->box.width)
        return FALSE;
    for (guint i = holder->index + 1; i < holder->end; i++) {
        const Node *other = snapshot_node(box->snapshot, i);
        if (node_is_visible(other) && overlap(other->box, box->box))
            return FALSE;
    }
    return TRUE;
}

/* Of the checkboxes of one row, the only one that a person sees. */
static const Node *find_seen_box(const Snapshot *snapshot, const Target *target,
                                 GHashTable *values) {
    g_autoptr(GPtrArray) all =
        target->ordinal ? NULL : target_find_all(snapshot, target, USE_TICK, values, NULL);
    const Node *seen = NULL;
    for (guint i = 0; all && i < all->len; i++) {
        const Node *box = all->pdata[i], *row = node_find_row(box);
        if (!row || row != node_find_row(all->pdata[0]) || (seen && !shows_nothing(box)))
            return NULL;
        seen = shows_nothing(box) ? seen : box;
    }
    return seen;
}

const Node *locate_now(Session *session, const Locator *locator, const Snapshot *snapshot,
                       GError **error) {
    if (locator->target->css)
        return find_by_selector(session, snapshot, locator->target->css, error);
    Target target = locator_refine(locator);
    g_autoptr(GError) failure = NULL;
    const Node *node =
        target_find(snapshot, &target, locator->use, session_get_values(session), &failure);
    if (!node && failure->code == RB_ERROR_AMBIGUOUS)
        node = locator->use == USE_TICK
                   ? find_seen_box(snapshot, &target, session_get_values(session))
                   : find_among_twins(snapshot, &target, locator->use, session_get_values(session));
    if (!node)
        g_propagate_error(error, g_steal_pointer(&failure));
    return node;
}
