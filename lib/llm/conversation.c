#include "lib/base/secrets.h"
#include "lib/llm/internal.h"

static gboolean append_slot(const GMatchInfo *match, GString *out, gpointer slots) {
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *masked = secrets_mask(json_text(slots, name));
    g_string_append(out, masked);
    return FALSE;
}

/* The prompt is split before its slots are filled, so no page text can start a turn. */
Conversation *conversation_new(const Question *question) {
    g_auto(GStrv) parts =
        g_regex_split_simple("^## (?:user|assistant)$", question->prompt, G_REGEX_MULTILINE, 0);
    g_autoptr(GRegex) slot = g_regex_new("\\{\\{(\\w+)\\}\\}", 0, 0, NULL);
    Conversation *conversation = g_new0(Conversation, 1);
    conversation->instructions = g_strdup(g_strstrip(parts[0]));
    conversation->turns = g_ptr_array_new_with_free_func(g_free);
    conversation->schema = question->schema;
    for (guint i = 1; parts[i]; i++)
        g_ptr_array_add(conversation->turns,
                        g_regex_replace_eval(slot, g_strstrip(parts[i]), -1, 0, 0, append_slot,
                                             (gpointer)question->slots, NULL));
    if (question->picture)
        conversation->picture = g_base64_encode(g_bytes_get_data(question->picture, NULL),
                                                g_bytes_get_size(question->picture));
    gboolean is_jpeg = conversation->picture && g_str_has_prefix(conversation->picture, "/9j/");
    conversation->picture_type = is_jpeg ? "image/jpeg" : "image/png";
    return conversation;
}

void conversation_free(Conversation *conversation) {
    g_free(conversation->instructions);
    g_ptr_array_unref(conversation->turns);
    g_free(conversation->picture);
    g_free(conversation);
}

char *conversation_instruct(const Conversation *conversation, Quirks quirks) {
    if (!(quirks & QUIRK_NO_SCHEMA))
        return g_strdup(conversation->instructions);
    g_autofree char *schema = json_print(conversation->schema);
    return g_strdup_printf("%s\nAnswer with JSON alone, in this schema: %s",
                           conversation->instructions, schema);
}

cJSON *conversation_to_messages(const Conversation *conversation, cJSON *picture) {
    cJSON *messages = cJSON_CreateArray();
    for (guint i = 0; i < conversation->turns->len; i++) {
        const char *text = conversation->turns->pdata[i];
        gboolean illustrated = picture && i + 1 == conversation->turns->len;
        cJSON *content = illustrated ? cJSON_CreateArray() : cJSON_CreateString(text);
        if (illustrated) {
            cJSON_AddItemToArray(content, picture);
            cJSON_AddItemToArray(content, json_object_new("ss", "type", "text", "text", text));
        }
        cJSON_AddItemToArray(messages, json_object_new("so", "role", i % 2 ? "assistant" : "user",
                                                       "content", content));
    }
    return messages;
}
