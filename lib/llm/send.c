/* One request to a model's server: the key, the budget, retries and the count of tokens. */
#include "lib/base/error.h"
#include "lib/base/http.h"
#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/llm/internal.h"

#define ATTEMPTS 3
#define FIRST_PAUSE_MS 250
#define BYTES_A_TOKEN 4
#define PICTURE_TOKENS 1500
#define KEY_END_BYTES 4UL

static void show_life(gpointer data) {
    Model *model = data;
    if (!model->owner->listener || elapsed_ms(model->last_sign_of_life_us) < 1000)
        return;
    model->last_sign_of_life_us = g_get_monotonic_time();
    model->owner->listener(model->owner->listener_data, "alive", NULL);
}

static gboolean pause_for(Model *model, gint64 milliseconds, GError **error) {
    for (Deadline end = deadline_in_ms(milliseconds); !deadline_passed(end);) {
        if (!interrupt_check(error))
            return FALSE;
        show_life(model);
        g_usleep((gulong)MIN(deadline_left_ms(end), 100) * 1000);
    }
    return TRUE;
}

/* The path goes before the query, where Azure keeps its api-version. */
static char *endpoint(const char *base, const char *path) {
    const char *query = base + strcspn(base, "?");
    g_autofree char *start = g_strndup(base, (gsize)(query - base));
    if (g_str_has_suffix(start, "/"))
        start[strlen(start) - 1] = '\0';
    return g_strconcat(start, g_str_has_suffix(start, path) ? "" : path, query, NULL);
}

static gint64 estimate_tokens(const cJSON *json) {
    if (cJSON_IsString(json)) {
        gboolean picture =
            g_strcmp0(json->string, "url") == 0 || g_strcmp0(json->string, "data") == 0;
        return picture ? PICTURE_TOKENS : (gint64)strlen(json->valuestring) / BYTES_A_TOKEN;
    }
    gint64 sum = 0;
    const cJSON *child = NULL;
    cJSON_ArrayForEach (child, json)
        sum += estimate_tokens(child);
    return sum;
}

static gint64 sum_usage(const cJSON *reply, const char *const *keys) {
    double sum = 0;
    for (; *keys; keys++)
        sum += CLAMP(json_number(json_get(reply, "usage"), *keys), 0, 1e8);
    return (gint64)sum;
}

/* A server that reports no usage is charged an estimate, so the budget still ends a loop. */
static void charge(Model *model, const cJSON *request, const cJSON *reply) {
    static const char *const in[] = {"prompt_tokens", "input_tokens", "cache_read_input_tokens",
                                     "cache_creation_input_tokens", NULL};
    static const char *const out[] = {"completion_tokens", "output_tokens", NULL};
    static const char *const all[] = {"total_tokens", NULL};
    /* Gemini counts its thinking in the total alone. */
    gint64 tokens = MAX(sum_usage(reply, in) + sum_usage(reply, out), sum_usage(reply, all));
    if (tokens == 0)
        tokens = estimate_tokens(request) + estimate_tokens(reply);
    model->owner->spent += tokens;
    if (model->owner->listener)
        model->owner->listener(
            model->owner->listener_data, "tokens",
            json_object_new("sd", "model", model_get_name(model), "count", (double)tokens));
}

/* Gemini wraps its error in a list, and Ollama's may be a bare string. */
static const cJSON *find_fault(const cJSON *reply) {
    const cJSON *fault = json_get(cJSON_IsArray(reply) ? reply->child : reply, "error");
    gboolean says_something =
        cJSON_IsString(fault) ? *fault->valuestring != '\0' : fault && fault->child;
    return says_something ? fault : NULL;
}

/* A gateway that has sent its 200 already tells of a later failure in the body. */
static long find_status(const HttpReply *reply, const cJSON *fault) {
    if (reply->status != 200 || !fault)
        return reply->status;
    double code = json_number(fault, "code");
    return code >= 400 && code < 600 ? (long)code : 500;
}

/* Providers quote the ends of a key, as in "sk-abc***wxyz", which masking the whole of it misses.
 */
static char *hide_key_ends(const char *line, const char *key) {
    if (!key || strlen(key) < 2 * KEY_END_BYTES)
        return g_strdup(line);
    g_autofree char *start = g_strndup(key, KEY_END_BYTES);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    for (char **word = words; *word; word++) {
        if (strstr(*word, start) || strstr(*word, key + strlen(key) - KEY_END_BYTES)) {
            g_free(*word);
            *word = g_strdup("…");
        }
    }
    return g_strjoinv(" ", words);
}

static char *describe_rejection(const Model *model, const HttpReply *reply, const cJSON *fault) {
    const char *variable = json_string(model->settings, "key_env");
    if (find_status(reply, fault) == 401)
        return variable ? g_strdup_printf("HTTP 401: the key in %s was not accepted", variable)
                        : g_strdup("HTTP 401: it wants a key; set key_env");
    const char *message =
        cJSON_IsString(fault) ? fault->valuestring : json_string(fault, "message");
    g_autofree char *valid = g_utf8_make_valid(message ? message : reply->body->str, -1);
    g_autofree char *masked = secrets_mask(valid);
    g_autofree char *line = text_squeeze(masked);
    g_autofree char *safe = hide_key_ends(line, json_string(model->settings, "key"));
    g_autofree char *brief = text_shorten(safe, 300);
    return g_strdup_printf("HTTP %ld%s: %s", reply->status,
                           reply->status == 200 ? " with an error" : "", brief);
}

static gboolean may_pass(long status) {
    return status == 408 || status == 409 || status == 429 || status >= 500;
}

static cJSON *post_with_retries(Model *model, const HttpRequest *request, GError **error) {
    for (int attempt = 1;; attempt++) {
        g_autoptr(GError) failure = NULL;
        g_autoptr(HttpReply) reply = http_send(request, &failure);
        g_autoptr(cJSON) json = reply ? json_parse(reply->body->str, reply->body->len, NULL) : NULL;
        const cJSON *fault = find_fault(json);
        long status = reply ? find_status(reply, fault) : 0;
        if (status == 200 && cJSON_IsObject(json))
            return g_steal_pointer(&json);
        g_autofree char *cause =
            reply ? describe_rejection(model, reply, fault) : g_strdup(failure->message);
        gint64 pause_ms = MAX(reply ? reply->retry_after_ms : 0, FIRST_PAUSE_MS << (attempt - 1));
        if (status == 200)
            rb_fail(error, RB_ERROR_UNAVAILABLE, "its reply is not JSON; check its url");
        else if (reply && !may_pass(status))
            rb_fail(error, status == 400 || status == 422 ? RB_ERROR_INPUT : RB_ERROR_UNAVAILABLE,
                    "%s", cause);
        else if (!reply && failure->code == RB_ERROR_TIMEOUT)
            rb_fail(error, RB_ERROR_UNAVAILABLE, "no answer came within its timeout");
        else if (!reply && failure->code != RB_ERROR_STALE)
            g_propagate_error(error, g_steal_pointer(&failure));
        else if (attempt == ATTEMPTS)
            rb_fail(error, RB_ERROR_UNAVAILABLE, "%s (tried %d times)", cause, attempt);
        else if (pause_ms >= deadline_left_ms(request->deadline))
            rb_fail(error, RB_ERROR_UNAVAILABLE, "%s (a wait of %.0f s would pass its timeout)",
                    cause, (double)pause_ms / 1000);
        else if (pause_for(model, pause_ms, error))
            continue;
        return NULL;
    }
}

static gboolean check_ready(const Model *model, const cJSON *request, GError **error) {
    const char *variable = json_string(model->settings, "key_env");
    const Models *models = model->owner;
    if (model->outage)
        return rb_fail(error, RB_ERROR_UNAVAILABLE, "%s", model->outage);
    if (variable && text_is_empty(json_string(model->settings, "key")))
        return rb_fail(error, RB_ERROR_UNAVAILABLE, "its key is missing: %s is not set", variable);
    if (models->spent + estimate_tokens(request) > models->budget)
        return rb_fail(error, RB_ERROR_UNAVAILABLE,
                       "the run's token budget is spent; raise token_budget in roadbook.yaml");
    return TRUE;
}

cJSON *model_send(Model *model, const char *path, cJSON *request, GError **error) {
    const cJSON *settings = model->settings, *option = NULL;
    cJSON_ArrayForEach (option, json_get(settings, "options")) {
        cJSON_DeleteItemFromObjectCaseSensitive(request, option->string);
        cJSON_AddItemToObject(request, option->string, cJSON_Duplicate(option, TRUE));
    }
    if (!check_ready(model, request, error))
        return NULL;
    g_autofree char *url = endpoint(json_text(settings, "url"), path);
    g_autofree char *body = json_print(request);
    g_autoptr(GPtrArray) headers = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(headers, g_strdup("Content-Type: application/json"));
    model->api->add_headers(headers, url, json_string(settings, "key"));
    g_ptr_array_add(headers, NULL);
    HttpRequest post = {
        .url = url,
        .headers = (const char *const *)headers->pdata,
        .body = body,
        .proxy = json_string(settings, "proxy"),
        .no_proxy = json_string(settings, "no_proxy"),
        .certificates = json_string(settings, "certificates"),
        .deadline = deadline_in_ms((gint64)json_number(settings, "timeout_ms")),
        .on_wait = show_life,
        .data = model,
    };
    cJSON *reply = post_with_retries(model, &post, error);
    if (reply)
        charge(model, request, reply);
    return reply;
}
