/* For train.py: reads one snapshot a line, and writes what the shipped code makes of its fields.
 *     field-topics [WEIGHTS]      field-topics --script */
#include "runner/explore/topics/bag.h"
#include "runner/explore/topics/topics.h"

#include <stdio.h>
#include <stdlib.h>

static cJSON *bag_take_as_json(GHashTable *bag) {
    g_autofree gpointer *words = g_hash_table_get_keys_as_array(bag, NULL);
    cJSON *json = json_from_strv((const char *const *)words);
    g_hash_table_unref(bag);
    return json;
}

static cJSON *describe_fields(const Snapshot *snapshot) {
    cJSON *fields = cJSON_CreateArray();
    for (guint i = 0; i < snapshot->nodes->len; i++) {
        const Node *node = snapshot->nodes->pdata[i];
        const char *key = node_attribute(node, "data-key");
        if (!field_may_have_topic(node) || !(key || (key = node_attribute(node, "name"))))
            continue;
        cJSON *field = json_object_new("sssoo", "key", key, "topic", field_topic(snapshot, node),
                                       "purpose", field_purpose(snapshot, node), "bag",
                                       bag_take_as_json(field_features(snapshot, node)), "form_bag",
                                       bag_take_as_json(form_features(snapshot, node)));
        cJSON_AddItemToArray(fields, field);
    }
    return fields;
}

static gboolean answer(const char *line, gsize length, GError **error) {
    g_autoptr(cJSON) facts = json_parse(line, length, error);
    FrameFacts frame = {.id = "main", .facts = facts};
    g_autoptr(Snapshot) snapshot = facts ? snapshot_new(&frame, 1, error) : NULL;
    if (!snapshot)
        return FALSE;
    g_autoptr(cJSON) fields = describe_fields(snapshot);
    g_autofree char *text = json_print(fields);
    puts(text);
    return TRUE;
}

int main(int argc, char **argv) {
    if (argc > 1 && g_str_equal(argv[1], "--script"))
        return puts(snapshot_script) < 0;
    g_autoptr(GError) error = NULL;
    g_autofree char *weights = NULL;
    if (argc > 1 && g_file_get_contents(argv[1], &weights, NULL, &error))
        topics_use_weights(weights);
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length; !error && (length = getline(&line, &capacity, stdin)) > 0;)
        answer(line, length, &error);
    free(line);
    if (error)
        g_printerr("field-topics: %s\n", error->message);
    return error != NULL;
}
