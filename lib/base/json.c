#include "lib/base/json.h"

#include "lib/base/error.h"

/* The UTF-16 unit of a \uXXXX escape at `at`, or -1. */
static int escaped_unit(const char *at) {
    if (at[0] != '\\' || at[1] != 'u')
        return -1;
    int unit = 0;
    for (int i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit(at[i]))
            return -1;
        unit = unit * 16 + g_ascii_xdigit_value(at[i]);
    }
    return unit;
}

/* Chromium emits both: a lone surrogate fails cJSON's whole parse, and \u0000 cuts a string. */
static void replace_bad_escapes(char *text) {
    for (char *at = strchr(text, '\\'); at && at[1]; at = strchr(at, '\\')) {
        int unit = escaped_unit(at);
        if ((unit & ~0x3FF) == 0xD800 && (escaped_unit(at + 6) & ~0x3FF) == 0xDC00) {
            at += 12;
            continue;
        }
        if (unit == 0 || (unit & ~0x7FF) == 0xD800)
            for (int i = 0; i < 4; i++)
                at[2 + i] = "fffd"[i];
        at += 2;
    }
}

cJSON *json_parse(const char *text, gsize length, GError **error) {
    g_autofree char *clean = g_utf8_make_valid(text, (gssize)length);
    replace_bad_escapes(clean);
    const char *end = clean;
    cJSON *json = cJSON_ParseWithOpts(clean, &end, TRUE);
    if (!json)
        rb_fail(error, RB_ERROR_INPUT, "invalid JSON at byte %td", end - clean + 1);
    return json;
}

char *json_print(const cJSON *json) {
    return cJSON_PrintUnformatted(json);
}

cJSON *json_get(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

const char *json_string(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(json_get(object, key));
}

const char *json_text(const cJSON *object, const char *key) {
    const char *text = json_string(object, key);
    return text ? text : "";
}

double json_number(const cJSON *object, const char *key) {
    const cJSON *item = json_get(object, key);
    return cJSON_IsNumber(item) ? item->valuedouble : 0;
}

gboolean json_flag(const cJSON *object, const char *key) {
    return cJSON_IsTrue(json_get(object, key));
}

cJSON *json_object_new(const char *types, ...) {
    cJSON *object = cJSON_CreateObject();
    va_list arguments;
    va_start(arguments, types);
    for (const char *type = types; *type; type++) {
        const char *key = va_arg(arguments, const char *);
        cJSON *item = NULL;
        if (*type == 's') {
            const char *text = va_arg(arguments, const char *);
            item = text ? cJSON_CreateString(text) : NULL;
        } else if (*type == 'i') {
            int whole = va_arg(arguments, int);
            item = cJSON_CreateNumber(whole);
        } else if (*type == 'd') {
            item = cJSON_CreateNumber(va_arg(arguments, double));
        } else if (*type == 'b') {
            item = cJSON_CreateBool(va_arg(arguments, gboolean) != FALSE);
        } else {
            item = va_arg(arguments, cJSON *);
        }
        if (item)
            cJSON_AddItemToObject(object, key, item);
    }
    va_end(arguments);
    return object;
}

cJSON *json_from_strv(const char *const *strings) {
    cJSON *array = cJSON_CreateArray();
    for (; strings && *strings; strings++)
        cJSON_AddItemToArray(array, cJSON_CreateString(*strings));
    return array;
}

cJSON *json_from_lines(const GPtrArray *strings) {
    cJSON *array = cJSON_CreateArray();
    for (guint i = 0; i < strings->len; i++)
        cJSON_AddItemToArray(array, cJSON_CreateString(strings->pdata[i]));
    return array;
}

GStrv json_to_strv(const cJSON *array) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, array)
        if (cJSON_IsString(item))
            g_strv_builder_add(builder, item->valuestring);
    return g_strv_builder_end(builder);
}

GHashTable *string_table_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

cJSON *json_from_table(GHashTable *table) {
    cJSON *object = cJSON_CreateObject();
    g_autoptr(GList) keys = g_list_sort(g_hash_table_get_keys(table), (GCompareFunc)g_strcmp0);
    for (GList *key = keys; key; key = key->next)
        cJSON_AddStringToObject(object, key->data, g_hash_table_lookup(table, key->data));
    return object;
}

GHashTable *json_to_table(const cJSON *object) {
    GHashTable *table = string_table_new();
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, object)
        if (item->string && cJSON_IsString(item))
            g_hash_table_replace(table, g_strdup(item->string), g_strdup(item->valuestring));
    return table;
}

void json_set(cJSON *object, const char *key, cJSON *value) {
    if (json_get(object, key))
        cJSON_ReplaceItemInObjectCaseSensitive(object, key, value);
    else
        cJSON_AddItemToObject(object, key, value);
}

void json_merge(cJSON *object, const cJSON *more) {
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, more)
        json_set(object, member->string, cJSON_Duplicate(member, TRUE));
}
