/* Runs the recognisers over a snapshot, and says which record each node lies in. */
#include "lib/page/model/recognisers.h"

/* A few titled boxes may be panels that each hold a list. Many are cards. */
#define MOST_PANELS 12

static void record_free(Record *record) {
    g_ptr_array_unref(record->parts);
    g_free(record);
}

static void collection_free(Collection *collection) {
    g_ptr_array_unref(collection->extent);
    g_ptr_array_unref(collection->records);
    g_ptr_array_unref(collection->candidates);
    g_ptr_array_unref(collection->headers);
    g_free(collection);
}

static void model_free(PageModel *model) {
    g_ptr_array_unref(model->collections);
    g_list_free(model->names);
    g_free(model->is_structure);
    g_free((gpointer)model->records);
    g_free(model);
}

Collection *model_add(PageModel *model, Origin origin, Support support, const Node *holder) {
    Collection *collection = g_new(Collection, 1);
    *collection = (Collection){
        .origin = origin,
        .extent = place_new(holder),
        .candidates = g_ptr_array_new_with_free_func((GDestroyNotify)record_free),
        .records = g_ptr_array_new(),
        .headers = g_ptr_array_new(),
        .support = support,
    };
    g_ptr_array_add(model->collections, collection);
    return collection;
}

Record *collection_add(Collection *collection, Place *taken_parts, Support support) {
    Record *record = g_new(Record, 1);
    *record = (Record){taken_parts, support, TRUTH_UNKNOWN, collection};
    g_ptr_array_add(collection->candidates, record);
    return record;
}

static Box record_box(const Record *record) {
    return node_box(place_node(record->parts, 0));
}

static int compare_tops(gconstpointer a, gconstpointer b) {
    double drop = record_box(*(Record *const *)a).y - record_box(*(Record *const *)b).y;
    return (drop > 1) - (drop < -1);
}

/* A grid that sorts may only move its rows by style. */
static void order_as_shown(GPtrArray *records) {
    for (guint i = 0; i < records->len; i++) {
        Box box = record_box(records->pdata[i]);
        if (box.x != record_box(records->pdata[0]).x || box.height == 0)
            return;
    }
    g_ptr_array_sort(records, compare_tops);
}

void collection_settle(Collection *collection) {
    order_as_shown(collection->candidates);
    candidates_object(collection);
    gboolean lacks_extent = collection->extent->len == 0;
    for (guint i = 0; i < collection->candidates->len; i++) {
        Record *record = collection->candidates->pdata[i];
        record->truth = support_truth(record->support);
        collection->sure += record->truth == TRUTH_YES;
        if (record->truth != TRUTH_NO)
            g_ptr_array_add(collection->records, record);
        if (lacks_extent)
            g_ptr_array_extend(collection->extent, record->parts, NULL, NULL);
    }
    collection->is_table |= collection->headers->len > 0;
    collection->truth = support_truth(collection->support);
}

static void find_structures(PageModel *model, const Node *node) {
    /* An empty list has no height, and is still there. */
    if (node_is_text(node) || !(node->flags & NODE_RENDERED) ||
        (!node_is_visible(node) && (node->box.height > 0 || node_attribute(node, "aria-hidden"))))
        return;
    named_recognise(model, node);
    if (!model->is_structure[node->index])
        marked_recognise(model, node);
    if (!model->is_structure[node->index] && node->part_count > 1)
        columns_recognise(model, node);
    guint nested = model->collections->len;
    NODE_FOR_EACH_CHILD (child, node)
        if (node_is_visible(node))
            find_structures(model, child);
    if (!model->is_structure[node->index] && node->part_count > 1)
        repeats_recognise(model, node, nested);
}

static gboolean is_sure_row(const Record *record) {
    const Collection *collection = record ? record->collection : NULL;
    return collection && record->truth == TRUTH_YES && collection->truth == TRUTH_YES &&
           (!collection->is_plain || collection->origin != FOUND_REPEATED);
}

/* The lines of a card may be alike too, and are no rows; a reply in a comment is one. */
static gboolean takes_over(const Record *inner, const Record *outer) {
    const Collection *collection = inner->collection;
    if (!outer || collection->origin == FOUND_MARKED)
        return TRUE;
    if (inner->truth == TRUTH_NO || outer->collection->origin == FOUND_MARKED)
        return inner->truth != TRUTH_NO && outer->collection->truth == TRUTH_NO;
    gboolean is_likelier = outer->collection->origin == FOUND_ALONE
                               ? collection->truth != TRUTH_NO
                               : collection->truth == TRUTH_YES;
    if (!is_sure_row(outer))
        return !collection->is_plain || outer->collection->truth == TRUTH_NO ||
               (is_likelier && node_count_runs(place_node(inner->parts, 0)) > 1);
    return is_sure_row(inner) && !collection->is_plain &&
           (collection->origin != FOUND_ALONE ||
            nodes_compare(place_node(inner->parts, 0), place_node(outer->parts, 0)) & BASIS_CLASS);
}

static int compare_extents(gconstpointer a, gconstpointer b) {
    const Place *one = (*(Collection *const *)a)->extent,
                *other = (*(Collection *const *)b)->extent;
    return (int)place_node(one, 0)->index - (int)place_node(other, 0)->index;
}

static void index_records(PageModel *model, guint count) {
    memset((gpointer)model->records, 0, count * sizeof(Record *));
    g_ptr_array_sort(model->collections, compare_extents);
    for (guint c = 0; c < model->collections->len; c++) {
        Collection *collection = model->collections->pdata[c];
        collection->parent = model->records[place_node(collection->extent, 0)->index];
        for (guint r = 0; r < collection->candidates->len; r++) {
            const Record *record = collection->candidates->pdata[r];
            gboolean is_row = (record->truth != TRUTH_NO || collection->origin == FOUND_MARKED) &&
                              takes_over(record, collection->parent);
            for (guint p = 0; is_row && p < record->parts->len; p++) {
                const Node *part = place_node(record->parts, p);
                for (guint i = part->index; i < part->end; i++)
                    model->records[i] = record;
            }
        }
    }
}

static void find_lone_records(PageModel *model, const Node *node) {
    const Record *record = model->records[node->index];
    if (is_sure_row(record) &&
        (record->collection->origin != FOUND_REPEATED ||
         (record->collection->records->len > MOST_PANELS && node_count_runs(node) < 3)))
        return;
    gboolean is_read = record && place_node(record->parts, 0) == node && is_sure_row(record);
    if (!is_read && !model->is_structure[node_core(node)->index] && lone_recognise(model, node))
        return;
    NODE_FOR_EACH_PART (part, node_core(node))
        find_lone_records(model, part);
}

static gpointer model_new(const Snapshot *snapshot) {
    guint count = snapshot->nodes->len;
    PageModel *model = g_new(PageModel, 1);
    *model = (PageModel){g_ptr_array_new_with_free_func((GDestroyNotify)collection_free),
                         g_new0(guint8, count), g_new0(const Record *, count), names_list()};
    find_structures(model, snapshot_node(snapshot, 0));
    index_records(model, count);
    NODE_FOR_EACH_PART (part, node_core(snapshot_node(snapshot, 0)))
        find_lone_records(model, part);
    index_records(model, count);
    return model;
}

static const PageModel *get_model(const Snapshot *snapshot) {
    return snapshot_derive(snapshot, "model", model_new, (GDestroyNotify)model_free);
}

const GPtrArray *snapshot_get_collections(const Snapshot *snapshot) {
    return get_model(snapshot)->collections;
}

const Record *node_get_record(const Node *node) {
    return get_model(node->snapshot)->records[node->index];
}

const Node *node_find_row(const Node *node) {
    const Record *record = node ? node_get_record(node) : NULL;
    /* A row's buttons may look like a list of their own. */
    while (record && record->collection->parent &&
           node_is_control(node_core(place_node(record->parts, 0))))
        record = record->collection->parent;
    for (guint i = 0; record && i < record->parts->len; i++)
        if (node_contains(record->parts->pdata[i], node))
            return record->parts->pdata[i];
    return NULL;
}

static gboolean is_own_text(const Node *node) {
    return node_is_text(node) && node_has_text(node) && !node_closest(node, node_is_control);
}

gboolean node_is_in_other_row(const Node *node, const Node *row) {
    const Record *own = node_get_record(row), *other = node_get_record(node);
    /* A row's buttons may be a list themselves, of items with no words of their own. */
    while (other && other != own && other->collection->parent &&
           !node_find_below(other->parts->pdata[0], is_own_text))
        other = other->collection->parent;
    return other && other != own &&
           ((own && other->collection == own->collection) ||
            nodes_are_alike(other->parts->pdata[0], row));
}

/* Returns whether it left anything out. */
static gboolean add_own_parts(const Node *node, const Node *row, Place *parts) {
    if (node_has_text(node) && node_is_in_other_row(node, row) &&
        node_find_below(node, node_is_control))
        return TRUE;
    guint before = parts->len;
    gboolean left_out = FALSE;
    NODE_FOR_EACH_CHILD (child, node)
        left_out |= add_own_parts(child, row, parts);
    if (!left_out) {
        g_ptr_array_set_size(parts, (int)before);
        g_ptr_array_add(parts, (gpointer)node);
    }
    return left_out;
}

Place *record_own_parts(const Record *record) {
    const Node *row = place_node(record->parts, 0);
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    return add_own_parts(row, row, parts) && parts->len ? g_steal_pointer(&parts) : NULL;
}
