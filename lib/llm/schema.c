#include "lib/llm/schema.h"

cJSON *schema_text(void) {
    return json_object_new("s", "type", "string");
}

cJSON *schema_integer(void) {
    return json_object_new("s", "type", "integer");
}

cJSON *schema_choice(const char *const *choices) {
    return json_object_new("so", "type", "string", "enum", json_from_strv(choices));
}

void schema_add_member(cJSON *object, const char *name, cJSON *member) {
    cJSON_AddItemToObject(json_get(object, "properties"), name, member);
    cJSON_AddItemToArray(json_get(object, "required"), cJSON_CreateString(name));
}

cJSON *schema_object(const char *name, ...) {
    cJSON *object = json_object_new("soob", "type", "object", "properties", cJSON_CreateObject(),
                                    "required", cJSON_CreateArray(), "additionalProperties", FALSE);
    va_list members;
    va_start(members, name);
    for (; name; name = va_arg(members, const char *))
        schema_add_member(object, name, va_arg(members, cJSON *));
    va_end(members);
    return object;
}

gboolean schema_accepts(const cJSON *schema, const cJSON *value) {
    const char *type = json_text(schema, "type");
    const cJSON *each = NULL;
    if (g_str_equal(type, "object")) {
        cJSON_ArrayForEach (each, json_get(schema, "properties"))
            if (!schema_accepts(each, json_get(value, each->string)))
                return FALSE;
        return cJSON_IsObject(value);
    }
    if (g_str_equal(type, "integer"))
        return cJSON_IsNumber(value) && value->valuedouble == value->valueint;
    cJSON_ArrayForEach (each, json_get(schema, "enum"))
        if (cJSON_Compare(each, value, TRUE))
            return TRUE;
    return cJSON_IsString(value) && !json_get(schema, "enum");
}
