/* Words for an element, as a scenario would have them. */
#include "lib/page/query/find.h"
#include "lib/page/query/region.h"
#include "lib/page/snapshot/words.h"

static gboolean finds(const Snapshot *snapshot, const Target *target, const Node *node, Use use) {
    return target_find(snapshot, target, use, NULL, NULL) == node;
}

static Region *region_around(RegionKind kind, const char *name) {
    Region *region = g_new0(Region, 1);
    region->kind = kind;
    region->name = name ? value_new_literal(name) : NULL;
    return region;
}

static gboolean try_region(const Snapshot *snapshot, Target *target, const Node *node, Use use,
                           RegionKind kind, const char *name) {
    target->region = region_around(kind, name);
    if (finds(snapshot, target, node, use))
        return TRUE;
    g_clear_pointer(&target->region, region_free);
    return FALSE;
}

static gboolean narrow_by_region(const Snapshot *snapshot, Target *target, const Node *node,
                                 Use use) {
    const Node *row = node_find_row(node);
    g_autofree char *lines = row ? node_lines(row) : g_strdup("");
    g_auto(GStrv) runs = g_strsplit_set(lines, "\t\n", 5);
    g_autofree char *own = node_text(node);
    for (guint i = 0; runs[i] && i < 4; i++)
        if (!g_str_equal(runs[i], own) &&
            try_region(snapshot, target, node, use, REGION_ROW, runs[i]))
            return TRUE;
    static const RegionKind kinds[] = {REGION_DIALOG,    REGION_FORM,    REGION_MAIN,
                                       REGION_HEADER,    REGION_SIDEBAR, REGION_FOOTER,
                                       REGION_NAVIGATION};
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (try_region(snapshot, target, node, use, kinds[i], NULL))
            return TRUE;
    g_autofree char *title = block_title(node->parent);
    return *title && try_region(snapshot, target, node, use, REGION_SECTION, title);
}

Region *region_for_collection(const Collection *collection) {
    const Node *first = place_node(collection->extent, 0);
    Region *region = region_around(collection->is_table ? REGION_TABLE : REGION_LIST, NULL);
    g_autoptr(GPtrArray) only = region_find_place(first->snapshot, region, NULL, NULL);
    g_autofree char *title = only == collection->extent ? g_strdup("") : block_title(first);
    /* The count in "Done (3)" changes with the list. */
    g_autofree char *name = g_regex_replace_literal(
        words_get_regex(" ?[(（]\\d+[)）]$"), g_strdelimit(title, "\t\n", ' '), -1, 0, "", 0, NULL);
    region->name = *name ? value_new_literal(name) : NULL;
    g_autoptr(GPtrArray) meanings = region_read(first->snapshot, region, NULL, NULL);
    for (guint i = 0; meanings && meanings->len > 1 && i < meanings->len; i++)
        if (((const Meaning *)meanings->pdata[i])->collection == collection)
            region->ordinal = (int)i + 1;
    return region;
}

Region *region_for_record(const Record *record) {
    const Snapshot *snapshot = place_node(record->parts, 0)->snapshot;
    g_autofree char *lines = place_lines(record->parts);
    g_auto(GStrv) runs = g_strsplit_set(lines, "\t\n", 5);
    for (guint i = 0; runs[i] && i < 4; i++) {
        g_autoptr(Region) region = region_around(REGION_ROW, runs[i]);
        g_autoptr(GPtrArray) found =
            *runs[i] ? region_find_place(snapshot, region, NULL, NULL) : NULL;
        if (found == record->parts)
            return g_steal_pointer(&region);
    }
    return NULL;
}

Target *target_for_node(const Snapshot *snapshot, const Node *node, Use use) {
    if (!node->parent)
        return NULL;
    g_autoptr(Target) target = g_new0(Target, 1);
    g_autofree char *label = node_label(node);
    target->name = *label ? value_new_literal(label) : NULL;
    if (target->name && finds(snapshot, target, node, use))
        return g_steal_pointer(&target);
    for (TargetKind kind = KIND_IMAGE; kind > KIND_ANY; kind--)
        if (node_is_of_kind(node, kind))
            target->kind = kind;
    if (!target->name && !target->kind)
        return NULL;
    if (finds(snapshot, target, node, use) || narrow_by_region(snapshot, target, node, use))
        return g_steal_pointer(&target);
    g_autoptr(GPtrArray) all = target_find_all(snapshot, target, use, NULL, NULL);
    guint index = 0;
    if (!all || !g_ptr_array_find(all, node, &index))
        return NULL;
    target->ordinal = (int)index + 1;
    return finds(snapshot, target, node, use) ? g_steal_pointer(&target) : NULL;
}
