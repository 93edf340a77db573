/* A claim that holds in one place and not in another is cured by naming the place. */
#include "lib/cure/variants.h"
#include "lib/language/build.h"
#include "lib/page/model/naming.h"
#include "lib/page/query/find.h"
#include "lib/page/snapshot/hits.h"

#define MOST_PLACES 8

static Region *region_for_heading(const Node *node) {
    const Node *heading = node_find_heading(node);
    g_autofree char *title = heading ? node_text(heading) : NULL;
    Region *section = title ? region_new(REGION_SECTION) : NULL;
    if (section)
        section->name = value_new_literal(title);
    return section;
}

/* Each of several lists, rows or elements that the region may mean. */
static void pick_meaning(Doubt *doubt) {
    for (guint i = 0; doubt->meanings->len > 1 && i < MIN(doubt->meanings->len, MOST_PLACES); i++) {
        const Meaning *meaning = doubt->meanings->pdata[i];
        g_autofree char *title = meaning->collection && doubt->region->noun
                                     ? block_title(place_node(meaning->least, 0))
                                     : NULL;
        if (title && *title && !words_mention(title, doubt->region->noun))
            continue;
        Region *region = meaning->record       ? region_for_record(meaning->record)
                         : meaning->collection ? region_for_collection(meaning->collection)
                                               : NULL;
        /* `the row with "Bob"` must still have Bob, so the other text narrows it and does not
         * replace it. */
        gboolean keeps_name =
            region &&
            (!doubt->region->name ||
             (region->name && strstr(region->name->pattern, doubt->region->name->pattern)));
        if (!keeps_name && meaning->least && !doubt->region->ordinal) {
            region_free(region);
            region = region_copy(doubt->region);
            region->ordinal = (int)i + 1;
        } else if (region && keeps_name) {
            region->part = g_strdup(doubt->region->part);
        }
        variant_add_in(doubt, region);
    }
}

static void narrow_to(Doubt *doubt, const Node *node) {
    const Record *record = node_get_record(node);
    gboolean is_listed = record && record->collection->truth == TRUTH_YES;
    Region *region = !is_listed                          ? region_for_heading(node)
                     : doubt->claim->kind == CLAIM_ORDER ? region_for_collection(record->collection)
                                                         : region_for_record(record);
    if (region)
        region_nest(&region, region_copy(doubt->region));
    variant_add_in(doubt, region);
}

static void narrow_to_column(Doubt *doubt, const Collection *table) {
    for (guint i = 0; i < MIN(table->records->len, MOST_PLACES); i++)
        narrow_to(doubt, place_node(collection_record(table, i)->parts, 0));
    /* Or it is meant of them all. */
    Claim *every = g_new(Claim, 1);
    *every = (Claim){CLAIM_SOME, .region = region_for_collection(table),
                     .each = claim_copy(doubt->claim)};
    g_clear_pointer(&every->each->region, region_free);
    g_ptr_array_insert(doubt->variants, 0, every);
}

/* Each place where its label, or the first of its two texts, stands. */
static void pick_occurrence(Doubt *doubt) {
    const Claim *claim = doubt->claim;
    g_autofree char *text =
        doubt_resolve(doubt, claim->kind == CLAIM_ORDER ? claim->value : claim->label);
    g_autoptr(GArray) hits = text ? place_find_hits(doubt_get_place(doubt, 0), text) : NULL;
    for (guint i = 0; hits && i < MIN(hits->len, MOST_PLACES); i++) {
        const Node *node = g_array_index(hits, Hit, i).first, *header = node;
        while (header && !header_get_collection(header))
            header = header->parent;
        if (header && claim->kind == CLAIM_LABELLED && !doubt->region)
            narrow_to_column(doubt, header_get_collection(header));
        else if (hits->len > 1)
            narrow_to(doubt, node);
    }
}

static void pick_namesake(Doubt *doubt) {
    g_autoptr(GPtrArray) nodes = target_find_all_in(doubt_get_place(doubt, 0), doubt->claim->target,
                                                    USE_READ, doubt->values, NULL);
    for (guint i = 0; nodes && nodes->len > 1 && i < MIN(nodes->len, MOST_PLACES); i++) {
        g_autoptr(Target) own = target_for_node(doubt->snapshot, nodes->pdata[i], USE_READ);
        Claim *variant = own && own->region && !doubt->region
                             ? variant_add_in(doubt, g_steal_pointer(&own->region))
                             : variant_add(doubt);
        variant->target->ordinal = variant->target->region && !doubt->region ? 0 : (int)i + 1;
    }
}

/* `the "Orders" table`, where the page has one table and gives it no title. */
static void drop_title(Doubt *doubt) {
    g_autoptr(GPtrArray) lists = place_find_collections(doubt_get_place(doubt, 0), REGION_ROW);
    const Meaning *meaning = doubt->meanings->pdata[0];
    const Collection *only = lists->len == 1 && !meaning->least && !meaning->most && !meaning->stray
                                 ? lists->pdata[0]
                                 : NULL;
    g_autofree char *title = only ? block_title(place_node(only->extent, 0)) : NULL;
    const Node *heading = only ? node_find_heading(place_node(only->extent, 0)) : NULL;
    if (title && (!*title || node_has_tag(heading, "h1")))
        variant_add_in(doubt, region_for_collection(only));
}

/* What is not on the page is in no list or row of it. */
static void widen_absence(Doubt *doubt) {
    const Claim *claim = doubt->claim;
    const Target *target = claim->target;
    gboolean asks_for_row = claim->kind == CLAIM_EXISTS && !target->name && !target->kind &&
                            doubt->region->kind == REGION_ROW;
    const Value *text = asks_for_row ? doubt->region->name
                        : claim->kind == CLAIM_SHOWS && doubt->region->kind != REGION_ROW
                            ? claim->value
                            : NULL;
    Claim absence = {CLAIM_SHOWS, TRUE, .value = (Value *)text};
    if (text)
        g_ptr_array_add(doubt->variants, claim_copy(&absence));
}

void vary_place(Doubt *doubt) {
    const Claim *claim = doubt->claim;
    const Region *region = doubt->region;
    if (!claim->is_drawn)
        variant_add(doubt)->is_drawn = TRUE;
    if (doubt->meanings->len == 0)
        return;
    /* So many rows of one list are not so many of all. */
    if (claim->kind != CLAIM_SOME)
        pick_meaning(doubt);
    if (claim->kind == CLAIM_LABELLED || claim->kind == CLAIM_ORDER)
        pick_occurrence(doubt);
    if (claim->target && claim->kind != CLAIM_SOME && claim->kind != CLAIM_EXISTS &&
        !claim->target->ordinal)
        pick_namesake(doubt);
    if (claim->negated && region && region->kind >= REGION_LIST && doubt->meanings->len == 1)
        widen_absence(doubt);
    if (region && region->name && (region->kind == REGION_LIST || region->kind == REGION_TABLE))
        drop_title(doubt);
}
