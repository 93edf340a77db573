#include "protocol/context.h"

#include "lib/base/secrets.h"
#include "lib/base/tree.h"

Context *context_new(void) {
    Context *context = g_new0(Context, 1);
    context->parameters = string_table_new();
    context->remembered = string_table_new();
    return context;
}

void context_free(Context *context) {
    g_hash_table_unref(context->parameters);
    g_hash_table_unref(context->remembered);
    g_free(context->reason);
    g_free(context);
}

static gboolean read_values(const Tree *map, GHashTable *values, GError **error) {
    if (map->kind != TREE_MAP)
        return source_fail(map->source, map->mark, error, "write one \"name: value\" a line",
                           "a context holds names and their values");
    for (guint i = 0; i < map->items->len; i++) {
        const Tree *value = tree_item(map, i);
        char *text = NULL;
        if (!tree_read_text(value, &text, error))
            return FALSE;
        g_hash_table_insert(values, g_strdup(value->key), text ? text : g_strdup(""));
    }
    return TRUE;
}

static gboolean read_saved(const Tree *root, Context *context, GError **error) {
    static const char *const keys[] = {"version",    "finished",   "reason",
                                       "parameters", "remembered", NULL};
    const Tree *parameters = tree_get(root, "parameters");
    const Tree *remembered = tree_get(root, "remembered");
    return tree_check_version(root, error) && tree_check_keys(root, keys, error) &&
           tree_read_flag(tree_get(root, "finished"), &context->finished, error) &&
           tree_read_text(tree_get(root, "reason"), &context->reason, error) &&
           (!parameters || read_values(parameters, context->parameters, error)) &&
           (!remembered || read_values(remembered, context->remembered, error));
}

Context *context_load(const char *path, GError **error) {
    g_autoptr(Source) source = source_load(path, error);
    g_autoptr(Tree) root = source ? tree_parse(source, source->text, error) : NULL;
    if (root == NULL)
        return NULL;
    g_autoptr(Context) context = context_new();
    gboolean saved = tree_get(root, "finished") || tree_get(root, "parameters");
    context->finished = !saved;
    if (saved ? !read_saved(root, context, error) : !read_values(root, context->parameters, error))
        return NULL;
    return g_steal_pointer(&context);
}

gboolean context_save(const Context *context, const char *path, GError **error) {
    cJSON *json = json_object_new("bsoo", "finished", context->finished, "reason", context->reason,
                                  "parameters", json_from_table(context->parameters), "remembered",
                                  json_from_table(context->remembered));
    secrets_mask_messages(json_get(json, "reason"));
    secrets_mask_json(json_get(json, "parameters"));
    secrets_mask_json(json_get(json, "remembered"));
    return tree_save(json, path, error);
}

static void copy_value(gpointer name, gpointer text, gpointer values) {
    g_hash_table_insert(values, g_strdup(name), g_strdup(text));
}

GHashTable *context_values_new(const Context *context) {
    GHashTable *values = string_table_new();
    g_hash_table_foreach(context->remembered, copy_value, values);
    g_hash_table_foreach(context->parameters, copy_value, values);
    return values;
}
