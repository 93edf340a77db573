/* Shared by the files of this folder. */
#pragma once

#include "lib/llm/model.h"

/* Servers that call themselves OpenAI-compatible differ in these. Each is learned from a
 * rejection. */
typedef enum {
    QUIRK_NO_SCHEMA = 1 << 0,
    QUIRK_NO_JSON_MODE = 1 << 1,
    QUIRK_NO_TEMPERATURE = 1 << 2,
    QUIRK_COMPLETION_TOKENS = 1 << 3,
} Quirks;

/* A question with its slots filled. Turns alternate, and the first and last are the user's. */
typedef struct {
    char *instructions;
    GPtrArray *turns; /* text */
    const cJSON *schema;
    char *picture; /* base64, or NULL */
    const char *picture_type;
} Conversation;

/* One provider's wire format. */
typedef struct {
    const char *path;
    void (*add_headers)(GPtrArray *headers, const char *url, const char *key);
    cJSON *(*write_request)(const Model *model, const Conversation *conversation);
    /* The answer's text; RB_ERROR_NOT_UNDERSTOOD if it was refused or cut short. */
    char *(*read_answer)(const cJSON *reply, GError **error);
    /* The quirk that a rejection's message points to, or 0. */
    Quirks (*find_quirk)(Quirks known, const char *message);
} Api;

extern const Api openai_api, anthropic_api;

struct Model {
    Models *owner;
    const cJSON *settings;
    const Api *api;
    Quirks quirks;
    char *outage; /* why it is no longer tried */
    gint64 last_sign_of_life_us;
    GHashTable *vectors; /* text to GArray of double */
};

/* Room for a reasoning model to think; the answers themselves are short. */
#define DEFAULT_MAX_TOKENS 2048

int model_get_max_tokens(const Model *model);
/* Adds the user's own `options` to the request and sends it, with retries, within the budget.
 * RB_ERROR_INPUT means that the server rejected the request as written. */
cJSON *model_send(Model *model, const char *path, cJSON *request, GError **error);
/* Names the model in `failure`, remembers an outage, and hands `failure` on. */
void model_give_up(Model *model, GError *failure, GError **error);

Conversation *conversation_new(const Question *question);
void conversation_free(Conversation *conversation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Conversation, conversation_free)
/* The instructions, and the schema after them for a server that cannot enforce one. */
char *conversation_instruct(const Conversation *conversation, Quirks quirks);
/* The "messages" of both formats. Takes `picture`, the part to go before the last turn's text. */
cJSON *conversation_to_messages(const Conversation *conversation, cJSON *picture);
