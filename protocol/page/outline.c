#include "protocol/page/outline.h"

#include "protocol/page/collection.h"
#include "protocol/page/field.h"
#include "protocol/page/find.h"
#include "protocol/page/labelled.h"
#include "protocol/sentence/sentence.h"

/* Naming a control searches the whole page, so later ones go without a target. */
#define TARGET_BUDGET_NODES 1500000
#define ITEMS_LISTED 5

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
    g_autofree char *name = node_label(snapshot, node);
    g_autofree char *value = node_is_field(node) && !is_password ? node_field_value(node) : NULL;
    cJSON *control =
        json_object_new("issss", "node", node->index, "role", *node->role ? node->role : "generic",
                        "name", name, "target", words, "value", value);
    cJSON *held = cJSON_AddArrayToObject(control, "states");
    for (gsize i = 0; i < G_N_ELEMENTS(states); i++)
        if (node->flags & states[i].flag)
            cJSON_AddItemToArray(held, cJSON_CreateString(states[i].word));
    cJSON *attributes = cJSON_AddObjectToObject(control, "attributes");
    for (const char **pair = node->attributes; *pair; pair += 2)
        if (!is_password || !g_str_equal(pair[0], "value"))
            cJSON_AddStringToObject(attributes, pair[0], pair[1]);
    return control;
}

static cJSON *list_texts(const GPtrArray *nodes, guint most) {
    cJSON *texts = cJSON_CreateArray();
    for (guint i = 0; i < MIN(nodes->len, most); i++) {
        g_autofree char *text = node_text(nodes->pdata[i]);
        cJSON_AddItemToArray(texts, cJSON_CreateString(text));
    }
    return texts;
}

static cJSON *describe_collection(const Node *collection) {
    g_autoptr(Region) region = g_new0(Region, 1);
    region->kind = node_is_table(collection) ? REGION_TABLE : REGION_LIST;
    if (region_find(collection->snapshot, region, NULL, NULL) != collection) {
        g_autofree char *title = block_title(collection);
        region->name = *title ? value_new_literal(g_strdelimit(title, "\t\n", ' ')) : NULL;
    }
    g_autoptr(GPtrArray) places = region_find_places(collection->snapshot, region, NULL, NULL);
    for (guint i = 0; places->len > 1 && i < places->len; i++)
        if (place_contains(places->pdata[i], collection))
            region->ordinal = (int)i + 1;
    g_autofree char *words = region_format(region, LANGUAGE_ENGLISH);
    g_autoptr(GPtrArray) items = collection_items(collection);
    g_autoptr(GPtrArray) headers = table_headers(collection);
    return json_object_new("sioo", "region", words, "count", items->len, "columns",
                           list_texts(headers, G_MAXUINT), "items",
                           list_texts(items, ITEMS_LISTED));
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
    g_autoptr(GPtrArray) collections = collections_find(snapshot_node(snapshot, 0), FALSE);
    if (collections->len == 0)
        g_ptr_array_extend_and_steal(collections,
                                     collections_find(snapshot_node(snapshot, 0), TRUE));
    for (guint i = 0; i < collections->len; i++)
        cJSON_AddItemToArray(lists, describe_collection(collections->pdata[i]));
    labelled_list(snapshot, cJSON_AddArrayToObject(outline, "values"));
    cJSON *regions = cJSON_AddArrayToObject(outline, "regions");
    for (RegionKind kind = REGION_HEADER; kind <= REGION_FORM; kind++) {
        g_autofree char *words = region_format(&(Region){.kind = kind}, LANGUAGE_ENGLISH);
        if (region_find(snapshot, &(Region){.kind = kind}, NULL, NULL))
            cJSON_AddItemToArray(regions, cJSON_CreateString(words));
    }
    return outline;
}
