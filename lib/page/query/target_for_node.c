/* Words for an element, as a scenario would have them. */
#include "lib/page/query/find.h"
#include "lib/page/query/region.h"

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
    const Node *row = node_find_row(snapshot, node);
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

Target *target_for_node(const Snapshot *snapshot, const Node *node, Use use) {
    if (!node->parent)
        return NULL;
    g_autoptr(Target) target = g_new0(Target, 1);
    g_autofree char *label = node_label(snapshot, node);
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
