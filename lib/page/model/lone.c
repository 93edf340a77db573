/* Lists of one record or of none, where nothing repeats to show that they are lists. */
#include "lib/base/text.h"
#include "lib/page/model/area.h"
#include "lib/page/model/recognisers.h"
#include "lib/page/model/section.h"

#define TALLEST_RECORD 400
#define MOST_RUNS 16
#define MOST_EMPTY_STATE_RUNS 4
#define TEMPLATES_COMPARED 50

static gboolean is_about_its_list(const Node *node) {
    g_autofree char *text = node_text(node);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(hint_regex("none-of"), text, 0, &match);
    g_autofree char *word = g_match_info_fetch_named(match, "noun");
    g_autofree char *noun = text_fold(word ? word : "");
    const Node *heading = node_find_heading(node);
    g_autofree char *title = heading ? node_text(heading) : NULL;
    return *noun ? hint_names_noun(title, noun) || hint_names_noun(node->snapshot->title, noun)
                 : heading && heading->text_end + 1 == node->text_start;
}

/* `<p>No orders yet</p>` is one, and so is "No orders" under Orders. "No onions" needs more. */
Basis node_weigh_as_empty_state(const Node *node, const Node *holder) {
    const Node *lead = node_lead(node), *line = lead;
    if (!lead || node_count_runs(node) > MOST_EMPTY_STATE_RUNS ||
        node_find_below(node, node_is_tickable))
        return 0;
    while (line != node && !node_stands_alone(line))
        line = line->parent;
    gboolean is_phrase = hint_in_node("empty", line),
             may_be = is_phrase || hint_in_node("none-of", line);
    gboolean is_alone = line == node || !node_is_band(node);
    gboolean is_styled = FALSE;
    for (const Node *wrapper = lead; wrapper != node->parent; wrapper = wrapper->parent)
        is_styled |= hint_in_class("empty", wrapper);
    return basis_if(may_be && is_alone, BASIS_WORDS) | basis_if(is_styled, BASIS_CLASS) |
           basis_if(may_be && is_alone && (is_phrase || is_about_its_list(line)), BASIS_SHAPE) |
           basis_if(is_alone && node_is_centred(line, holder), BASIS_LAYOUT);
}

static gboolean is_value_or_notice(const Node *node) {
    return node_has_tag(node, "dd label") || node_is_control(node) || node_has_role(node, "alert");
}

/* "No orders yet", and centred under it in lighter type "Add one to get started". */
static const Node *find_with_advice(const Node *title) {
    const Node *shell = node_shell(title), *holder = shell->parent;
    if (!shell->next_part || shell->previous_part ||
        node_count_runs(holder) > MOST_EMPTY_STATE_RUNS)
        return title;
    for (const Node *advice = shell->next_part; advice; advice = advice->next_part) {
        Type type = node_type(advice), head = node_type(title);
        gboolean is_lighter = type.weight < head.weight || type_is_fainter(type, head);
        if (!(is_lighter || node_is_mere_control(advice)) || node_is_band(advice) ||
            !node_is_centred(advice, node_shell(holder)))
            return title;
    }
    return holder;
}

static gboolean add_empty_state(PageModel *model, const Node *node) {
    if (node_count_runs(node) != 1 || !node->parent ||
        node_closest(node_core(node), is_value_or_notice) ||
        (node->previous_part && nodes_share_band(node->previous_part, node) &&
         !node_is_mere_control(node->previous_part) && node_has_text(node->previous_part) &&
         node_count_runs(node->previous_part) == 1))
        return FALSE;
    Support support = {node_weigh_as_empty_state(node, node->parent)};
    support.pro |= basis_if(support.pro && hint_in_class("empty", node->parent), BASIS_CLASS);
    if (!(support.pro & (BASIS_WORDS | BASIS_CLASS)) || support_truth(support) != TRUTH_YES)
        return FALSE;
    Collection *collection = model_add(model, FOUND_EMPTY_STATE, support, find_with_advice(node));
    collection->is_plain = !hint_in_node("empty", node) && !(support.pro & BASIS_LAYOUT);
    collection_settle(collection);
    return TRUE;
}

/* A name over a lighter line, with more beside the two. */
static gboolean is_media_object(const Node *node) {
    NODE_FOR_EACH_PART (part, node_core(node)) {
        const Node *name = node_core(part)->first_part;
        if (name && node_count_runs(part) == 2 && node_is_band(node) && !node_is_band(part) &&
            node_type(name).weight > node_type(name->next_part).weight)
            return TRUE;
    }
    return FALSE;
}

/* What stands in a box, as far as it tells a record from a toolbar, a notice or a panel. */
typedef struct {
    guint fields, links;
    gboolean is_tickable, is_removable, has_button, offers_adding, has_prose, is_other;
} Content;

static void survey(const Node *node, const Node *box, Content *content) {
    gboolean is_inner = node != box && node != node_core(box);
    content->is_other |= node_has_tag(node, "h1 h2 form dl") || node_is_marked_chrome(node) ||
                         node_is_table(node) || node_has_role(node, "alert status dialog") ||
                         (node_is_field(node) && !*node->value && !node_has_text(node));
    /* It is a panel around the record. */
    content->is_other |= is_inner && node->part_count > 1 && node_count_runs(node) > 2 &&
                         (node->flags & (NODE_BORDERED | NODE_RULED) || is_media_object(node)) &&
                         !node_is_band(box) && node_count_runs(box) <= node_count_runs(node) + 2;
    if (node_is_tickable(node) && node_is_present(node)) {
        content->is_tickable |= !node_has_role(node, "radio");
        content->fields += node_has_text(node);
    } else if (is_inner && node_has_role(node, "button link") && node_count_runs(node) <= 1) {
        gboolean is_action = hint_in_text("record-action", node->name);
        content->is_removable |= is_action;
        content->offers_adding |=
            node_has_role(node, "button") && hint_in_text("adding", node->name);
        content->has_button |= node_has_role(node, "button");
        content->links += node_has_role(node, "link") && !is_action;
    } else if (node_count_runs(node) == 1 && !node_find_below(node, node_is_control)) {
        content->fields++;
        content->has_prose |= node_is_sentence(node);
        content->is_other |= hint_in_node("empty", node) || hint_in_node("shown-of-all", node);
    } else {
        NODE_FOR_EACH_CHILD (child, node)
            if (node_is_present(child))
                survey(child, box, content);
    }
}

/* A board's only card is built like those in the next column, and a reply like its comment. */
static Basis compare_with_records(const PageModel *model, const Node *node) {
    for (guint i = 0; i < MIN(model->collections->len, TEMPLATES_COMPARED); i++) {
        const Collection *other = model->collections->pdata[i];
        if (other->origin != FOUND_REPEATED || other->truth != TRUTH_YES || other->sure == 0)
            continue;
        const Node *peer = place_node(collection_record(other, other->records->len - 1)->parts, 0);
        for (const Node *own = node; own; own = own->part_count == 1 ? own->first_part : NULL) {
            Basis likeness = own->parent == peer->parent ? 0 : nodes_compare(own, peer);
            if (likeness & BASIS_CLASS && likeness & BASIS_SHAPE &&
                (!other->is_plain || node_count_runs(peer) > 1))
                return likeness;
        }
    }
    return 0;
}

static gboolean holds_collection(const PageModel *model, const Node *node) {
    for (guint i = node->index + 1; i < node->end; i++) {
        const Record *record = model->records[i];
        if (record && node_contains(node, place_node(record->parts, 0)) &&
            record->collection->truth == TRUTH_YES && !record->collection->is_plain &&
            !node_is_mere_control(place_node(record->parts, 0)))
            return TRUE;
    }
    return FALSE;
}

/* Whether all of its parts are alike, and each more than a line. */
static gboolean may_be_list(const PageModel *model, const Node *node) {
    const Node *part = node_core(node)->first_part;
    const Record *record = part ? model->records[part->index] : NULL;
    return record && place_node(record->parts, 0) == part && node_count_runs(part) > 1 &&
           record->collection->truth != TRUTH_NO && record->support.pro & BASIS_SHAPE &&
           record->collection->records->len == node_core(node)->part_count;
}

static const Node *find_box(const Node *node) {
    const Node *box = node;
    for (const Node *own = node; own->part_count == 1;) {
        own = own->first_part;
        if (!node_is_text(own) && !node_is_control(own) &&
            (own->part_count > 1 || own->flags & NODE_FRAMED || hint_in_class("item", own)))
            box = own->part_count > 1 && box != node ? box : own;
    }
    return box;
}

/* `<div class=bordered><b>Ada</b><span>Admin</span><button>Edit</button></div>` */
gboolean lone_recognise(PageModel *model, const Node *node) {
    if (add_empty_state(model, node))
        return TRUE;
    guint runs = node_count_runs(node);
    if (node_is_text(node) || runs == 0 || runs > MOST_RUNS || node_is_heading(node) ||
        node_box(node).height > TALLEST_RECORD || !(node_wrapped_flags(node) & NODE_BLOCK) ||
        node_is_mere_control(node) || holds_collection(model, node))
        return FALSE;
    Content content = {0};
    survey(node, node, &content);
    guint fields = content.fields + MIN(content.links, 1);
    if (content.is_other || fields == 0 ||
        (!node_is_band(node) && content.is_tickable && runs > 2 &&
         !(node_wrapped_flags(node) & NODE_FRAMED)))
        return FALSE;
    gboolean has_action = content.is_tickable || content.is_removable;
    gboolean is_framed = (node_wrapped_flags(node) & NODE_FRAMED) != 0;
    gboolean is_article = node_has_role(node, "article listitem") ||
                          node_has_role(node_core(node), "article listitem");
    Support support = {
        basis_if(is_framed || is_media_object(node) ||
                     (node_is_band(node) && content.is_tickable && fields > 1),
                 BASIS_LAYOUT) |
        basis_if(fields > 2 || has_action, BASIS_SHAPE) |
        basis_if(content.is_removable && (node_is_band(node) || is_framed), BASIS_WORDS) |
        basis_if(hint_in_wrappers("item", node), BASIS_CLASS) | basis_if(is_article, BASIS_MARKUP) |
        compare_with_records(model, node)};
    /* Two weak signs, such as a frame and the class "card", are those of any panel. */
    if (!(support.pro & (BASIS_SHAPE | BASIS_MARKUP)))
        support.pro &= is_framed ? BASIS_LAYOUT : BASIS_CLASS;
    if (support.pro == 0 || (support.pro == BASIS_SHAPE && !(node_is_band(node) && runs > 1)))
        return FALSE;
    support_object(&support, basis_if(content.offers_adding || content.has_prose, BASIS_WORDS),
                   "it may be a notice or a toolbar");
    support_object(&support, basis_if(node_is_tile(node), BASIS_LAYOUT),
                   "it may be a figure's tile");
    support_object(&support, basis_if(may_be_list(model, node), BASIS_SHAPE),
                   "it may be a list itself");
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    node_add_cells(node, cells);
    Support titles = {0};
    row_object_as_header(&titles, &(GPtrArray){(gpointer *)&cells, 1});
    support_object(&support, titles.con & BASIS_LAYOUT, titles.doubt);
    Collection *collection = model_add(model, FOUND_ALONE, support, find_box(node));
    collection->is_plain = !has_action && !content.has_button;
    collection_add(collection, place_new(find_box(node)), support);
    collection_settle(collection);
    return collection->truth == TRUTH_YES;
}
