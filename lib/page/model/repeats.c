/* Lists that nothing marks: siblings that are drawn from one template.
 *   <div><div><b>Ada</b><button>Edit</button></div><div><b>Bob</b><button>Edit</button></div></div>
 */
#include "lib/page/model/area.h"
#include "lib/page/model/recognisers.h"
#include "lib/page/model/section.h"

#define SIBLINGS_COMPARED 12

static guint count_bases(Basis bases) {
    return (guint)__builtin_popcount(bases);
}

static Basis weigh_member(const Node *node, const Node *peer) {
    Basis pro = nodes_compare(node, peer);
    if (!pro && !g_str_equal(node->tag, peer->tag))
        return 0;
    return pro |
           basis_if(hint_in_wrappers("item", node) && hint_in_wrappers("item", peer), BASIS_CLASS) |
           basis_if(node_has_role(node, "article listitem treeitem row"), BASIS_MARKUP);
}

/* The part that most others resemble, or NULL. */
static const Node *find_template(const GPtrArray *parts) {
    const Node *best = NULL;
    guint most = 0, count = MIN(parts->len, SIBLINGS_COMPARED);
    for (guint i = 0; i < count; i++) {
        guint likeness = 0;
        for (guint j = 0; j < count; j++) {
            Basis pro = i == j ? 0 : weigh_member(parts->pdata[i], parts->pdata[j]);
            likeness += pro == BASIS_CLASS ? 0 : count_bases(pro) * count_bases(pro);
        }
        if (likeness > 0 && likeness >= most) {
            best = parts->pdata[i];
            most = likeness;
        }
    }
    return best;
}

static gboolean is_button(const Node *node) {
    return node_has_role(node, "button");
}

void collection_add_neighbour(Collection *collection, const Node *node, const Node *peer,
                              gboolean is_between) {
    const Node *button = node_find_below(node, is_button), *own = node_find_below(peer, is_button);
    gboolean acts_alike = button && own && *own->name && g_str_equal(button->name, own->name);
    Basis likeness = nodes_compare(node, peer);
    gboolean looks_apart = !(likeness & BASIS_LAYOUT) ||
                           !types_match(node_type(node), node_type(peer)) ||
                           (node_wrapped_flags(node) ^ node_wrapped_flags(peer)) & NODE_RULED;
    Support support = {likeness, BASIS_SHAPE, "it is not built like the others"};
    support.con |= basis_if(looks_apart && !is_between && !acts_alike && !(likeness & BASIS_CLASS),
                            BASIS_LAYOUT) |
                   basis_if(node_is_true_heading(node) || node_is_marked_chrome(node) ||
                                !node_has_text(node) || (is_button(node) && !is_button(peer)),
                            BASIS_MARKUP);
    if (support_truth(support) != TRUTH_NO || collection->origin == FOUND_MARKED)
        collection_add(collection, place_new(node), support);
}

static gboolean is_form(const Node *node) {
    return node_has_role(node, "form group radiogroup");
}

/* A label and its field, with at most a hint. */
static gboolean is_form_line(const Node *node) {
    const Node *box = node_find_below(node, node_is_tickable);
    gboolean has_field = node_is_field(node) || node_find_below(node, node_is_field);
    return node_count_runs(node) <= 3 &&
           (has_field ? node_has_text(node) || !node_find_below(node, is_button)
                      : box && (node_has_role(box, "radio") || node_closest(node, is_form)));
}

static gboolean is_label_with_value(const Node *node) {
    const Node *label = node_core(node)->first_part;
    return label && node_count_runs(node) <= 3 && !node_find_below(node, node_is_tickable) &&
           !node_is_figure(label) && node_count_runs(label) == 1 &&
           (node_ends_with_colon(label) ||
            type_is_fainter(node_type(label), node_type(label->next_part)));
}

static gboolean is_prose(const Node *node) {
    return !node_find_below(node, is_button) && !node_find_below(node, node_is_tickable) &&
           !(node_wrapped_flags(node) & NODE_FRAMED) && node_count_runs(node) == 1 &&
           (node_has_tag(node, "p") || node_is_sentence(node));
}

static gboolean is_set_apart(const Node *node) {
    const Node *lead = node_lead(node);
    gboolean is_clickable = lead && node_wrapped_flags(node) & NODE_CLICKABLE;
    return node_wrapped_flags(node) & NODE_FRAMED || node_has_role(node, "article") ||
           hint_in_wrappers("item", node) ||
           ((is_clickable || node_find_below(node, node_is_control)) &&
            !node_is_mere_control(node) &&
            (node_count_runs(node) > 1 || node_find_below(node, node_is_tickable)));
}

static guint count_passing(const GPtrArray *nodes, gboolean (*test)(const Node *)) {
    guint count = 0;
    for (guint i = 0; i < MIN(nodes->len, SIBLINGS_COMPARED); i++)
        count += test(nodes->pdata[i]) != 0;
    return count;
}

static gboolean all_pass(const GPtrArray *nodes, gboolean (*test)(const Node *)) {
    return count_passing(nodes, test) == MIN(nodes->len, SIBLINGS_COMPARED);
}

static const Node *find_bulk(const Node *node) {
    const Node *bulk = node_core(node);
    NODE_FOR_EACH_PART (part, node_core(node))
        if (part == bulk->first_part || node_text_length(part) > node_text_length(bulk))
            bulk = part;
    return bulk;
}

/* Whether a list fills most of it, as in a board's column. A comment's replies do not count. */
static gboolean is_filled_by_list(const PageModel *model, guint nested, const Node *node) {
    for (guint i = nested; i < model->collections->len; i++) {
        const Collection *inner = model->collections->pdata[i];
        const Node *first = place_node(inner->extent, 0);
        if (!node_contains(node, first) || inner->truth == TRUTH_NO ||
            (inner->origin == FOUND_REPEATED && inner->is_plain &&
             (node_count_runs(first) == 1 || first->parent == node_core(node))) ||
            (inner->origin == FOUND_REPEATED && nodes_compare(first, node) & BASIS_CLASS))
            continue;
        guint length =
            place_node(inner->extent, inner->extent->len - 1)->text_end - first->text_start;
        if (inner->is_table || 2 * length >= node_text_length(node))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_page_part(const Node *node) {
    return node_has_tag(node, "h1 main") || node_has_role(node, "navigation");
}

/* Panels are alike too, but each has a title and content of its own kind. */
static void object_as_panels(const PageModel *model, guint nested, const GPtrArray *members,
                             Support *support) {
    gboolean holds_list = FALSE, differ = FALSE, holds_page = FALSE;
    for (guint i = 0; i < MIN(members->len, SIBLINGS_COMPARED); i++) {
        const Node *member = members->pdata[i];
        const Node *bulk = find_bulk(member), *other = find_bulk(members->pdata[0]);
        holds_list |= is_filled_by_list(model, nested, member);
        differ |= !(nodes_compare(member, members->pdata[0]) & BASIS_SHAPE) ||
                  (MAX(node_count_runs(bulk), node_count_runs(other)) > 3 &&
                   !(nodes_compare(bulk, other) & BASIS_SHAPE));
        holds_page |= is_page_part(member) || node_find_below(member, is_page_part);
    }
    gboolean are_sections = node_has_tag(members->pdata[0], "section fieldset form");
    support_object(support, basis_if(holds_list, BASIS_LAYOUT),
                   "its items may be lists themselves");
    support_corroborate(
        support, basis_if(differ, BASIS_SHAPE) | basis_if(are_sections || holds_page, BASIS_LAYOUT),
        "its items may be parts of the page");
}

static gboolean is_card(const Node *node) {
    return (node_wrapped_flags(node) & (NODE_BORDERED | NODE_PAINTED)) != 0;
}

/* Whether the box beside them has a line at the height of each. */
static gboolean goes_on_beside(const GPtrArray *members) {
    const Node *stack = node_shell(((const Node *)members->pdata[0])->parent);
    for (int side = 0; side < 2 && !all_pass(members, is_card); side++) {
        const Node *other = side ? stack->next_part : stack->previous_part;
        guint matched = 0;
        for (const Node *line =
                 other && nodes_share_band(stack, other) ? node_core(other)->first_part : NULL;
             line && matched < members->len; line = line->next_part)
            matched += line->box.y == ((const Node *)members->pdata[matched])->box.y;
        if (matched == members->len)
            return TRUE;
    }
    return FALSE;
}

static gboolean is_loose_text(const Node *node) {
    return node_is_text(node) && node_has_text(node) && !node_closest(node, is_button);
}

static gboolean is_button_group(const Node *node) {
    return !node_closest(node, is_button) && !node_is_mere_control(node) && !is_card(node) &&
           !node_find_below(node, is_loose_text);
}

static void object_as_other_series(const GPtrArray *members, Support *support) {
    const Node *first = members->pdata[0];
    if (2 * count_passing(members, is_form_line) > MIN(members->len, SIBLINGS_COMPARED))
        support_object(support, BASIS_SHAPE | BASIS_LAYOUT, "they are the lines of a form");
    if (all_pass(members, is_label_with_value) || all_pass(members, node_is_tile))
        support_object(support, BASIS_SHAPE | BASIS_LAYOUT, "they are labels with their values");
    if (nodes_share_band(first, members->pdata[1]) && all_pass(members, is_button_group))
        support_object(support, BASIS_SHAPE | BASIS_LAYOUT, "they are the parts of a toolbar");
    /* Any two paragraphs are alike in shape and layout, so those say little for them. */
    gboolean is_text = 2 * count_passing(members, is_prose) >= MIN(members->len, SIBLINGS_COMPARED);
    support_object(support, basis_if(is_text, BASIS_WORDS), "it may be prose");
    support_object(
        support,
        basis_if((node_count_runs(members->pdata[1]) == 1 &&
                  nodes_share_band(first, members->pdata[1]) && !all_pass(members, is_card)) ||
                     goes_on_beside(members),
                 BASIS_LAYOUT),
        "its boxes may be items, or the cells of rows");
}

static void recognise_series(PageModel *model, const GPtrArray *parts, guint nested) {
    const Node *template = parts->len > 1 ? find_template(parts) : NULL;
    if (!template || !(node_wrapped_flags(template) & NODE_BLOCK))
        return;
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    Support support = {0};
    for (guint i = 0; i < parts->len; i++) {
        Basis pro = weigh_member(parts->pdata[i], template);
        if (pro & ~BASIS_CLASS && (count_bases(pro) > 1 || pro != BASIS_LAYOUT ||
                                   nodes_are_alike(parts->pdata[i], template)))
            g_ptr_array_add(members, parts->pdata[i]);
        if (parts->pdata[i] != template && count_bases(pro) > count_bases(support.pro))
            support.pro = pro;
    }
    if (members->len < 2)
        return;
    const Node *first = members->pdata[0], *last = members->pdata[members->len - 1];
    /* The cells of one row are alike too. */
    if (nodes_share_band(first, last) && node_count_runs(template) == 1 &&
        (members->len < parts->len || !is_set_apart(template)) && !node_is_mere_control(template))
        return;
    Basis shared = support.pro;
    object_as_other_series(members, &support);
    /* Boxes that only look alike may be a toolbar and a footer, with the list between them. */
    object_as_panels(model, nested, shared & BASIS_SHAPE ? members : parts, &support);
    Collection *collection = model_add(model, FOUND_REPEATED, support, NULL);
    collection->is_plain = count_passing(members, is_set_apart) == 0 ||
                           support_truth(support) == TRUTH_NO ||
                           support_truth((Support){shared}) != TRUTH_YES;
    for (guint i = 0, next = 0; i < parts->len; i++) {
        const Node *part = parts->pdata[i];
        gboolean is_member = next < members->len && members->pdata[next] == part;
        Basis pro = part == template ? shared : weigh_member(part, template);
        next += is_member;
        if (is_member)
            collection_add(collection, place_new(part), (Support){pro});
        else
            collection_add_neighbour(collection, part, template, next > 0 && next < members->len);
    }
    collection_settle(collection);
}

void repeats_recognise(PageModel *model, const Node *node, guint nested) {
    if (node_has_tag(node, "dl label p") || node_is_true_heading(node) || is_button(node))
        return;
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    NODE_FOR_EACH_PART (part, node) {
        /* A heading ends one list and begins the next. */
        gboolean divides = node_is_true_heading(part) || node_is_table(node_shell(part)) ||
                           node_has_role(part, "list");
        if (!divides)
            g_ptr_array_add(parts, (gpointer)part);
        if (divides || !part->next_part) {
            recognise_series(model, parts, nested);
            g_ptr_array_set_size(parts, 0);
        }
    }
}
