/* Where the page model cannot tell what a box is, the user can, by choosing a selector for it. */
#include "lib/cure/variants.h"
#include "lib/page/model/pairs.h"
#include "lib/page/model/selector.h"
#include "lib/page/query/selection.h"
#include "lib/page/snapshot/hits.h"

#define MOST_BOXES 4
#define MOST_RUNS 8 /* of one item */

/* The claim's comparison, of the text of one element. */
static void ask_of_box(Doubt *doubt, const Node *box) {
    Region *region = region_for_element(box);
    if (!region)
        return;
    Claim *variant = variant_add(doubt);
    g_clear_pointer(&variant->label, value_free);
    g_clear_pointer(&variant->region, region_free);
    target_free(variant->target);
    variant->kind = CLAIM_FIELD;
    variant->target = g_new0(Target, 1);
    variant->target->region = region;
}

static void pick_value(Doubt *doubt) {
    g_autofree char *label = doubt_resolve(doubt, doubt->claim->label);
    g_autoptr(GPtrArray) pairs = pairs_find(doubt_get_place(doubt, 0), label ? label : "");
    /* One sure value is in doubt for what it says, and not for where it stands. */
    for (guint i = 0; (pairs->len > 1 || !pairs_get_sure(pairs)) && i < MIN(pairs->len, MOST_BOXES);
         i++) {
        const Pair *pair = pairs->pdata[i];
        const Node *box = pair->field ? pair->field : pair->box;
        if (box && pair->kind == PAIR_TEXT &&
            (!node_is_text(box) || node_adds_no_text(box->parent, box)))
            ask_of_box(doubt, box);
    }
}

static void count_elements(Doubt *doubt, const GPtrArray *nodes) {
    Claim *variant = variant_add_in(doubt, region_for_elements(nodes));
    if (!variant)
        return;
    variant->kind = CLAIM_ELEMENTS;
    g_clear_pointer(&variant->noun, g_free);
}

/* The box and its siblings of the same make, if it could be an item: it is no title or container.
 */
static GPtrArray *find_like_boxes(const Node *box) {
    GPtrArray *boxes = g_ptr_array_new();
    if (node_is_text(box) || !(box->flags & NODE_BLOCK) || node_attribute(box, "id") ||
        node_closest(box, node_is_heading) || node_is_cell(box) ||
        (box->part_count == 1 && box->first_part->flags & NODE_BLOCK &&
         !node_is_text(box->first_part)))
        return boxes;
    NODE_FOR_EACH_PART (part, box->parent)
        if (g_str_equal(part->tag, box->tag) && (part == box || nodes_are_alike(part, box)))
            g_ptr_array_add(boxes, (gpointer)part);
    return boxes;
}

static void pick_records(Doubt *doubt, const Meaning *meaning) {
    const Collection *list = meaning->collection;
    g_autoptr(GPtrArray) all = g_ptr_array_new(), sure = g_ptr_array_new();
    for (guint i = 0; list && i < list->records->len; i++) {
        const Record *record = collection_record(list, i);
        if (record->parts->len > 1)
            return;
        g_ptr_array_add(all, record->parts->pdata[0]);
        if (record->truth == TRUTH_YES)
            g_ptr_array_add(sure, record->parts->pdata[0]);
    }
    if (sure->len < all->len)
        count_elements(doubt, sure);
    if (all->len > 0 && (sure->len < all->len || meaning->truth != TRUTH_YES))
        count_elements(doubt, all);
    for (const Node *box = meaning->stray;
         box && box->parent && node_count_runs(box) <= MOST_RUNS &&
         place_contains(meaning->scope, box->parent);
         box = box->parent) {
        g_autoptr(GPtrArray) boxes = find_like_boxes(box);
        count_elements(doubt, boxes);
    }
}

/* A row that may be just a line, or the card around it; a text that may or may not be in the list.
 */
static void pick_extent(Doubt *doubt, const Meaning *meaning, const char *wanted) {
    if (meaning->least && meaning->most && meaning->least->len == 1 && meaning->most->len == 1) {
        variant_add_in(doubt, region_for_element(place_node(meaning->least, 0)));
        variant_add_in(doubt, region_for_element(place_node(meaning->most, 0)));
        return;
    }
    g_autoptr(GArray) hits = place_find_hits(meaning->scope, wanted);
    gboolean is_of_list = doubt->region->kind == REGION_LIST || doubt->region->kind == REGION_TABLE;
    if (!is_of_list || hits->len == 0 ||
        (meaning->least && place_contains(meaning->least, g_array_index(hits, Hit, 0).first)))
        return;
    const Node *box = node_shell(g_array_index(hits, Hit, 0).first);
    const Record *record = node_get_record(box);
    variant_add_in(
        doubt, region_for_element(node_shell(record ? place_node(record->parts, 0) : box)->parent));
    if (meaning->least && meaning->least->len == 1)
        variant_add_in(doubt, region_for_element(place_node(meaning->least, 0)));
}

/* `the element "a.active" shows "Users"` */
static void pick_state_class(Doubt *doubt, const Node *node, const Value *name,
                             ControlState state) {
    gboolean is_selected = state == CONTROL_SELECTED;
    /* Where nothing is disabled, the selector for it matches nothing, which blocks. */
    Region *region =
        node && name && (is_selected || (state == CONTROL_ENABLED && doubt->claim->negated))
            ? region_for_state_class(node, is_selected ? "current" : "disabled")
            : NULL;
    Claim *variant = region ? g_new(Claim, 1) : NULL;
    if (!variant)
        return;
    *variant = (Claim){CLAIM_SHOWS, doubt->claim->negated == is_selected, region,
                       .value = value_copy(name)};
    g_ptr_array_add(doubt->variants, variant);
}

static const Node *find_text(const Doubt *doubt, const char *text) {
    g_autoptr(GArray) hits = place_find_hits(doubt_get_place(doubt, 0), text);
    return hits->len == 1 ? g_array_index(hits, Hit, 0).first : NULL;
}

/* Words that may be a control, though nothing marks them as one. */
static void pick_text(Doubt *doubt, const Node *node, const Value *value) {
    Region *region = node ? region_for_element(node) : NULL;
    Claim *variant = region ? g_new(Claim, 1) : NULL;
    if (!variant)
        return;
    *variant = (Claim){CLAIM_SHOWS, doubt->claim->negated, region, .value = value_copy(value)};
    g_ptr_array_add(doubt->variants, variant);
}

void vary_selector(Doubt *doubt) {
    const Claim *claim = doubt->claim;
    if (doubt->meanings->len == 0 || region_is_element(doubt->region))
        return;
    g_autofree char *wanted = doubt_resolve(doubt, claim->value);
    for (guint i = 0; doubt->region && i < MIN(doubt->meanings->len, MOST_BOXES); i++)
        if (claim->kind == CLAIM_COUNT)
            pick_records(doubt, doubt->meanings->pdata[i]);
        else if (claim->kind == CLAIM_SHOWS && wanted)
            pick_extent(doubt, doubt->meanings->pdata[i], wanted);
    if (claim->kind == CLAIM_LABELLED && !claim->other)
        pick_value(doubt);
    if (claim->kind == CLAIM_LABELLED && wanted && claim->comparison == COMPARE_EQUAL)
        pick_state_class(doubt, find_text(doubt, wanted), claim->value, CONTROL_SELECTED);
    Selection selection =
        claim->target && claim->target->name
            ? target_select(doubt_get_place(doubt, 0), claim->target, doubt->values, NULL)
            : (Selection){0};
    if (claim->kind == CLAIM_STATE)
        pick_state_class(doubt, selection.sure ? selection.sure : selection.maybe,
                         claim->target->name, claim->state);
    if (claim->kind == CLAIM_EXISTS && !claim->negated)
        pick_text(doubt, selection.maybe, claim->target->name);
}
