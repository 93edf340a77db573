/* Chat Completions, as OpenAI, Azure, Gemini, DeepSeek, Qwen, Ollama and llama.cpp serve it. */
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/llm/internal.h"

static void add_headers(GPtrArray *headers, const char *url, const char *key) {
    /* Azure's deployment addresses read a bearer as an Entra token, not as a key. */
    const char *header = strstr(url, "/openai/deployments/") ? "api-key:" : "Authorization: Bearer";
    if (key)
        g_ptr_array_add(headers, g_strdup_printf("%s %s", header, key));
}

static cJSON *write_format(const cJSON *schema, Quirks quirks) {
    if (quirks & QUIRK_NO_JSON_MODE)
        return NULL;
    if (quirks & QUIRK_NO_SCHEMA)
        return json_object_new("s", "type", "json_object");
    return json_object_new("so", "type", "json_schema", "json_schema",
                           json_object_new("sbo", "name", "answer", "strict", TRUE, "schema",
                                           cJSON_Duplicate(schema, TRUE)));
}

static cJSON *write_request(const Model *model, const Conversation *conversation) {
    cJSON *picture = NULL;
    if (conversation->picture) {
        g_autofree char *url = g_strconcat("data:", conversation->picture_type, ";base64,",
                                           conversation->picture, NULL);
        picture = json_object_new("so", "type", "image_url", "image_url",
                                  json_object_new("s", "url", url));
    }
    g_autofree char *instructions = conversation_instruct(conversation, model->quirks);
    cJSON *messages = conversation_to_messages(conversation, picture);
    cJSON_InsertItemInArray(messages, 0,
                            json_object_new("ss", "role", "system", "content", instructions));
    const char *limit =
        model->quirks & QUIRK_COMPLETION_TOKENS ? "max_completion_tokens" : "max_tokens";
    cJSON *request = json_object_new("soio", "model", model_get_name(model), "messages", messages,
                                     limit, model_get_max_tokens(model), "response_format",
                                     write_format(conversation->schema, model->quirks));
    if (!(model->quirks & QUIRK_NO_TEMPERATURE))
        cJSON_AddNumberToObject(request, "temperature", 0);
    return request;
}

static char *read_answer(const cJSON *reply, GError **error) {
    const cJSON *choice = cJSON_GetArrayItem(json_get(reply, "choices"), 0);
    const cJSON *message = json_get(choice, "message");
    const char *reason = json_text(choice, "finish_reason");
    g_autofree char *refusal = text_shorten(json_text(message, "refusal"), 200);
    if (*refusal || g_str_equal(reason, "content_filter"))
        rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "it refused to answer: %s",
                *refusal ? refusal : reason);
    else if (g_str_equal(reason, "length"))
        rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "its answer was cut short; raise its max_tokens");
    else
        return g_strdup(json_text(message, "content"));
    return NULL;
}

static Quirks find_quirk(Quirks known, const char *message) {
    if (strstr(message, "max_completion_tokens"))
        return QUIRK_COMPLETION_TOKENS;
    if (strstr(message, "temperature"))
        return QUIRK_NO_TEMPERATURE;
    if (strstr(message, "response_format") || strstr(message, "json_schema"))
        return known & QUIRK_NO_SCHEMA ? QUIRK_NO_JSON_MODE : QUIRK_NO_SCHEMA;
    return 0;
}

const Api openai_api = {"/chat/completions", add_headers, write_request, read_answer, find_quirk};
