/* Anthropic's Messages API. */
#include "lib/base/error.h"
#include "lib/llm/internal.h"

static void add_headers(GPtrArray *headers, G_GNUC_UNUSED const char *url, const char *key) {
    g_ptr_array_add(headers, g_strdup("anthropic-version: 2023-06-01"));
    if (key)
        g_ptr_array_add(headers, g_strconcat("x-api-key: ", key, NULL));
}

static cJSON *write_request(const Model *model, const Conversation *conversation) {
    cJSON *picture = NULL;
    if (conversation->picture)
        picture = json_object_new("so", "type", "image", "source",
                                  json_object_new("sss", "type", "base64", "media_type",
                                                  conversation->picture_type, "data",
                                                  conversation->picture));
    /* Other servers of this format ignore output_config in silence, so the schema is also told. */
    g_autofree char *instructions = conversation_instruct(conversation, QUIRK_NO_SCHEMA);
    cJSON *request = json_object_new("siso", "model", model_get_name(model), "max_tokens",
                                     model_get_max_tokens(model), "system", instructions,
                                     "messages", conversation_to_messages(conversation, picture));
    if (!(model->quirks & QUIRK_NO_SCHEMA)) {
        cJSON *format = json_object_new("so", "type", "json_schema", "schema",
                                        cJSON_Duplicate(conversation->schema, TRUE));
        cJSON_AddItemToObject(request, "output_config", json_object_new("o", "format", format));
    }
    return request;
}

static char *read_answer(const cJSON *reply, GError **error) {
    const char *reason = json_text(reply, "stop_reason");
    if (g_str_equal(reason, "refusal")) {
        rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "it refused to answer");
        return NULL;
    }
    if (g_str_equal(reason, "max_tokens") || g_str_equal(reason, "model_context_window_exceeded")) {
        rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "its answer was cut short (%s)", reason);
        return NULL;
    }
    GString *text = g_string_new(NULL);
    const cJSON *block = NULL;
    cJSON_ArrayForEach (block, json_get(reply, "content"))
        if (g_str_equal(json_text(block, "type"), "text"))
            g_string_append(text, json_text(block, "text"));
    return g_string_free(text, FALSE);
}

static Quirks find_quirk(G_GNUC_UNUSED Quirks known, const char *message) {
    return strstr(message, "output_config") || strstr(message, "output format") ? QUIRK_NO_SCHEMA
                                                                                : 0;
}

const Api anthropic_api = {"/messages", add_headers, write_request, read_answer, find_quirk};
