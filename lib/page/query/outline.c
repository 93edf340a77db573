#include "lib/page/query/outline.h"

#include "lib/base/text.h"
#include "lib/language/sentence.h"
#include "lib/page/model/paging.h"
#include "lib/page/model/pairs.h"
#include "lib/page/model/search.h"
#include "lib/page/query/find.h"
#include "lib/page/query/region.h"
#include "lib/page/snapshot/words.h"

/* Naming a control searches the whole page, so later ones go without a target. */
#define TARGET_BUDGET_NODES 1500000
#define VALUES_LISTED 100
#define LONGEST_PAIR 120

static cJSON *describe_control(const Snapshot *snapshot, const Node *node, gboolean with_target) {
    static const struct {
        NodeFlags flag;
        const char *word;
    } states[] = {{NODE_CHECKED, "checked"},   {NODE_DISABLED, "disabled"},
                  {NODE_SELECTED, "selected"}, {NODE_PRESSED, "pressed"},
                  {NODE_EXPANDED, "expanded"}, {NODE_FOCUSED, "focused"}};
    gboolean is_password = word_is_among(node_attribute(node, "type"), "password");
    Use use = node_can(node, USE_TYPE)       ? USE_TYPE
              : node_can(node, USE_TICK)     ? USE_TICK
              : node_has_tag(node, "select") ? USE_CHOOSE
                                             : USE_CLICK;
    g_autoptr(Target) target = with_target ? target_for_node(snapshot, node, use) : NULL;
    g_autofree char *words = target_format(target, LANGUAGE_ENGLISH);
    g_autofree char *name = node_label(node);
    g_autofree char *value = node_is_field(node) && !is_password ? node_field_value(node) : NULL;
    cJSON *control =
        json_object_new("issss", "node", node->index, "role", *node->role ? node->role : "generic",
                        "name", name, "target", words, "value", value);
    cJSON *held = cJSON_AddArrayToObject(control, "states");
    for (gsize i = 0; i < G_N_ELEMENTS(states); i++)
        if (node->flags & states[i].flag)
            cJSON_AddItemToArray(held, cJSON_CreateString(states[i].word));
    if (node_is_field(node) && support_truth(node_weigh_state(node, CONTROL_INVALID)) == TRUTH_YES)
        cJSON_AddItemToArray(held, cJSON_CreateString("invalid"));
    if (node_is_search_field(node))
        cJSON_AddItemToArray(held, cJSON_CreateString("searches"));
    cJSON *attributes = cJSON_AddObjectToObject(control, "attributes");
    for (const char **pair = node->attributes; *pair; pair += 2)
        if (!is_password || !g_str_equal(pair[0], "value"))
            cJSON_AddStringToObject(attributes, pair[0], pair[1]);
    return control;
}

static void add_text(cJSON *texts, const Place *place) {
    g_autofree char *text = g_strdelimit(place_lines(place), "\t\n", ' ');
    cJSON_AddItemToArray(texts, cJSON_CreateString(text));
}

GPtrArray *collection_list_columns(const Collection *collection) {
    GPtrArray *columns = g_ptr_array_new();
    for (guint i = 0; i < collection->headers->len; i++) {
        const Record *record = node_get_record(collection->headers->pdata[i]);
        if (!record || record->collection != collection || record->truth == TRUTH_NO)
            g_ptr_array_add(columns, collection->headers->pdata[i]);
    }
    return columns;
}

/* A table's empty cells are kept, so that the others stay under their columns. */
static cJSON *list_cells(const Record *record, const GPtrArray *headers) {
    g_autofree char *lines = place_lines(record->parts);
    g_auto(GStrv) runs = g_strsplit_set(lines, "\t\n", -1);
    if (headers->len == 0)
        return json_from_strv((const char *const *)runs);
    cJSON *texts = cJSON_CreateArray();
    for (guint i = 0; i < headers->len; i++) {
        g_autoptr(GPtrArray) cells = record_cells_under(record, headers->pdata[i]);
        add_text(texts, cells);
    }
    return texts;
}

static cJSON *describe_collection(const Collection *collection) {
    g_autoptr(Region) region = region_for_collection(collection);
    g_autofree char *words = region_format(region, LANGUAGE_ENGLISH);
    g_autofree char *basis = collection_describe(collection);
    cJSON *columns = cJSON_CreateArray(), *items = cJSON_CreateArray();
    cJSON *cells = cJSON_CreateArray();
    g_autoptr(GPtrArray) headers = collection_list_columns(collection);
    for (guint i = 0; i < headers->len; i++)
        add_text(columns, &(Place){&headers->pdata[i], 1});
    Support doubtful = collection->support;
    for (guint i = 0; i < collection->records->len; i++) {
        const Record *record = collection_record(collection, i);
        doubtful = record->truth == TRUTH_YES ? doubtful : record->support;
        if (i >= OUTLINE_ITEMS)
            continue;
        add_text(items, record->parts);
        cJSON_AddItemToArray(cells, list_cells(record, headers));
    }
    g_autofree char *doubt =
        support_truth(doubtful) == TRUTH_YES ? NULL : support_explain(doubtful);
    g_autofree char *more = collection_find_more(collection);
    return json_object_new("siooosss", "region", words, "count", collection->sure, "columns",
                           columns, "items", items, "cells", cells, "read_as", basis, "doubt",
                           doubt, "more", more);
}

static char *guess_label(const Node *node) {
    if (!node_stands_alone(node) || node_text_length(node) > LONGEST_PAIR || node_is_text(node) ||
        node_closest(node, node_is_chrome))
        return NULL;
    g_autofree char *lines = node_lines(node);
    if (node_has_tag(node, "dt") || (node_has_tag(node, "th") && node->next_sibling &&
                                     !node_has_tag(node->parent->parent, "thead")))
        return g_steal_pointer(&lines);
    g_auto(GStrv) parts = g_regex_split(words_get_regex("[:：]\\s+|：|[\\t\\n]"), lines, 0);
    if (g_strv_length(parts) != 2 || node_find_below(node, node_is_field))
        return NULL;
    gboolean figure_first = text_is_figure(parts[0]);
    gboolean is_set_apart =
        node->part_count == 2 &&
        type_is_fainter(node_type(node), node_type(node->first_part->next_part));
    if (!figure_first && !text_is_figure(parts[1]) && !words_match("[:：]", lines) && !is_set_apart)
        return NULL;
    return text_is_figure(parts[figure_first]) ? NULL : g_strdup(parts[figure_first]);
}

cJSON *snapshot_list_values(const Snapshot *snapshot) {
    cJSON *array = cJSON_CreateArray();
    g_autoptr(GPtrArray) page = place_new(snapshot_node(snapshot, 0));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < snapshot->nodes->len && g_hash_table_size(seen) < VALUES_LISTED; i++) {
        g_autofree char *label = guess_label(snapshot_node(snapshot, i));
        if (!label || !g_hash_table_add(seen, g_strdup(label)))
            continue;
        g_autoptr(GPtrArray) found = pairs_find(page, label);
        const Pair *pair = found->len == 1 ? pairs_get_sure(found) : NULL;
        g_autofree char *bases =
            pair && pair_has_value(pair) ? support_describe(pair->support) : NULL;
        g_autofree char *basis = bases ? g_strconcat("by ", bases, NULL) : NULL;
        if (basis)
            cJSON_AddItemToArray(array, json_object_new("sss", "label", label, "value", pair->value,
                                                        "read_as", basis));
    }
    return array;
}

/* Icons carry test ids too, so only those that hold text or take input are listed. */
static void list_test_ids(const Snapshot *snapshot, cJSON *array) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < snapshot->nodes->len && g_hash_table_size(seen) < VALUES_LISTED; i++) {
        const Node *node = snapshot_node(snapshot, i);
        const char *id = node_get_test_id(node);
        if (!id || !node_is_present(node) || !(node_has_text(node) || node_can(node, USE_CLICK)) ||
            !g_hash_table_add(seen, (gpointer)id))
            continue;
        g_autofree char *text = node_text(node), *start = text_shorten(text, 60);
        cJSON_AddItemToArray(array, json_object_new("ss", "id", id, "text", start));
    }
}

cJSON *snapshot_outline(const Snapshot *snapshot) {
    cJSON *outline = json_object_new("ss", "url", snapshot->url, "title", snapshot->title);
    cJSON *controls = cJSON_AddArrayToObject(outline, "controls");
    guint targets_left = TARGET_BUDGET_NODES / snapshot->nodes->len;
    for (guint i = 0; i < snapshot->nodes->len; i++) {
        const Node *node = snapshot_node(snapshot, i);
        gboolean is_inner = !node_is_control(node) && node_closest(node, node_is_control);
        if (node->flags & (NODE_VISIBLE | NODE_FRONTED) && node_can(node, USE_CLICK) && !is_inner &&
            !node_has_tag(node, "option")) {
            cJSON_AddItemToArray(controls, describe_control(snapshot, node, targets_left > 0));
            targets_left -= targets_left > 0;
        }
    }
    cJSON *lists = cJSON_AddArrayToObject(outline, "lists");
    g_autoptr(GPtrArray) page = place_new(snapshot_node(snapshot, 0));
    g_autoptr(GPtrArray) collections = place_find_collections(page, REGION_ROW);
    for (guint i = 0; i < collections->len; i++)
        cJSON_AddItemToArray(lists, describe_collection(collections->pdata[i]));
    json_set(outline, "values", snapshot_list_values(snapshot));
    list_test_ids(snapshot, cJSON_AddArrayToObject(outline, "test_ids"));
    cJSON *regions = cJSON_AddArrayToObject(outline, "regions");
    for (RegionKind kind = REGION_HEADER; kind <= REGION_FORM; kind++) {
        g_autofree char *words = region_format(&(Region){.kind = kind}, LANGUAGE_ENGLISH);
        if (region_find(snapshot, &(Region){.kind = kind}, NULL, NULL))
            cJSON_AddItemToArray(regions, cJSON_CreateString(words));
    }
    return outline;
}
