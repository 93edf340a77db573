#include "lib/base/error.h"
#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/llm/internal.h"
#include "lib/llm/schema.h"

static Model *model_new(Models *owner, const cJSON *settings) {
    if (!settings)
        return NULL;
    Model *model = g_new0(Model, 1);
    model->owner = owner;
    model->settings = settings;
    model->api =
        g_str_equal(json_text(settings, "api"), "anthropic") ? &anthropic_api : &openai_api;
    model->vectors =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    return model;
}

static void model_free(Model *model) {
    g_free(model->outage);
    g_hash_table_unref(model->vectors);
    g_free(model);
}

Models *models_new(const cJSON *settings, ModelListener listener, gpointer data) {
    Models *models = g_new0(Models, 1);
    models->listener = listener;
    models->listener_data = data;
    models->budget = (gint64)json_number(settings, "budget");
    models->runner = model_new(models, json_get(settings, "runner"));
    models->vision = model_new(models, json_get(settings, "vision"));
    models->embeddings = model_new(models, json_get(settings, "embeddings"));
    models->judges = g_ptr_array_new_with_free_func((GDestroyNotify)model_free);
    const cJSON *judge = NULL;
    cJSON_ArrayForEach (judge, json_get(settings, "judge"))
        g_ptr_array_add(models->judges, model_new(models, judge));
    return models;
}

void models_free(Models *models) {
    g_clear_pointer(&models->runner, model_free);
    g_clear_pointer(&models->vision, model_free);
    g_clear_pointer(&models->embeddings, model_free);
    g_ptr_array_unref(models->judges);
    g_free(models);
}

const char *model_get_name(const Model *model) {
    return json_text(model->settings, "name");
}

int model_get_max_tokens(const Model *model) {
    int given = (int)json_number(model->settings, "max_tokens");
    return given ? given : DEFAULT_MAX_TOKENS;
}

void model_give_up(Model *model, GError *failure, GError **error) {
    if (failure->code == RB_ERROR_UNAVAILABLE && !model->outage)
        model->outage = g_strdup(failure->message);
    if (failure->code == RB_ERROR_INPUT)
        failure->code = RB_ERROR_UNAVAILABLE;
    g_propagate_prefixed_error(error, failure, "the model %s: ", model_get_name(model));
}

/* Without an enforced schema, models think aloud first and fence their JSON. */
static cJSON *parse_answer(const char *text, const cJSON *schema, GError **error) {
    const char *thought = g_strrstr(text, "</think>");
    const char *start = strchr(thought ? thought : text, '{'), *end = strrchr(text, '}');
    g_autoptr(cJSON) answer =
        start && end > start ? json_parse(start, (gsize)(end + 1 - start), NULL) : NULL;
    if (schema_accepts(schema, answer))
        return g_steal_pointer(&answer);
    g_autofree char *masked = secrets_mask(text);
    g_autofree char *line = text_squeeze(masked);
    g_autofree char *brief = text_shorten(line, 120);
    rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "its answer is not in the form asked for: %s",
            *brief ? brief : "it is empty");
    return NULL;
}

static cJSON *converse(Model *model, const Conversation *conversation, GError **error) {
    for (;;) {
        g_autoptr(GError) failure = NULL;
        g_autoptr(cJSON) request = model->api->write_request(model, conversation);
        g_autoptr(cJSON) reply = model_send(model, model->api->path, request, &failure);
        if (reply) {
            g_autofree char *text = model->api->read_answer(reply, error);
            return text ? parse_answer(text, conversation->schema, error) : NULL;
        }
        Quirks quirk = failure->code == RB_ERROR_INPUT
                           ? model->api->find_quirk(model->quirks, failure->message)
                           : 0;
        if (!(quirk & ~model->quirks)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return NULL;
        }
        model->quirks |= quirk;
    }
}

cJSON *model_ask(Model *model, const Question *question, GError **error) {
    GError *failure = NULL;
    g_autoptr(Conversation) conversation = conversation_new(question);
    cJSON *answer = converse(model, conversation, &failure);
    if (!answer)
        model_give_up(model, failure, error);
    return answer;
}
