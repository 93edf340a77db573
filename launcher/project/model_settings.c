#include "launcher/project/model_settings.h"

#include "lib/base/error.h"
#include "lib/base/proxy.h"
#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/base/url.h"

#define DEFAULT_TIMEOUT_MS 60000
#define EXAMPLE "write it like {url: \"http://localhost:8080/v1\", name: my-model}"
/* Local servers take any key, and masking one such as "none" would garble the pages. */
#define SHORTEST_SECRET 8

static const char *const jobs[] = {"runner", "judge", "vision", "embeddings", NULL};

static gboolean read_count(const Tree *node, gint64 *count, GError **error) {
    return !node || node->kind == TREE_NULL ||
           g_ascii_string_to_signed(node->text, 10, 1, G_MAXINT32, count, NULL) ||
           source_fail(node->source, node->mark, error, "write it like 2000",
                       "\"%s\" must be a whole number above zero", node->key);
}

/* By the core schema of YAML 1.2, but for infinity and NaN, which JSON lacks. */
static cJSON *plain_scalar_to_json(const char *text) {
    if (g_regex_match_simple("^(true|True|TRUE|false|False|FALSE)$", text, 0, 0))
        return cJSON_CreateBool(g_ascii_tolower(*text) == 't');
    if (g_regex_match_simple("^0o[0-7]+$", text, 0, 0))
        return cJSON_CreateNumber((double)g_ascii_strtoull(text + 2, NULL, 8));
    if (g_regex_match_simple(
            "^(0x[0-9a-fA-F]+|[-+]?(\\.[0-9]+|[0-9]+(\\.[0-9]*)?)([eE][-+]?[0-9]+)?)$", text, 0, 0))
        return cJSON_CreateNumber(g_ascii_strtod(text, NULL));
    return cJSON_CreateString(text);
}

static cJSON *tree_to_json(const Tree *node) {
    if (node->kind == TREE_NULL)
        return cJSON_CreateNull();
    if (node->kind == TREE_TEXT)
        return node->is_quoted ? cJSON_CreateString(node->text) : plain_scalar_to_json(node->text);
    cJSON *json = node->kind == TREE_MAP ? cJSON_CreateObject() : cJSON_CreateArray();
    for (guint i = 0; i < node->items->len; i++) {
        const Tree *item = tree_item(node, i);
        if (node->kind == TREE_MAP)
            cJSON_AddItemToObject(json, item->key, tree_to_json(item));
        else
            cJSON_AddItemToArray(json, tree_to_json(item));
    }
    return json;
}

static gboolean check_model(const Tree *node, const char *api, const char *url, const char *name,
                            const char *key_env, GError **error) {
    const Source *source = node->source;
    const Tree *options = tree_get(node, "options");
    g_autofree char *origin = url ? url_origin(url) : NULL;
    if (api && !g_str_equal(api, "openai") && !g_str_equal(api, "anthropic"))
        return source_fail(source, tree_get(node, "api")->mark, error,
                           "Azure, Gemini, DeepSeek, Qwen, Ollama and llama.cpp are all openai",
                           "\"api\" must be openai or anthropic");
    if (text_is_empty(name))
        return source_fail(source, node->mark, error, EXAMPLE, "a model needs a \"name\"");
    /* With no default, no page is ever sent to a service that the user did not name. */
    if (!origin)
        return source_fail(source, url ? tree_get(node, "url")->mark : node->mark, error, EXAMPLE,
                           "a model needs a \"url\" that is http or https");
    /* With no source line under it: this may be the key itself. */
    if (key_env && !g_regex_match_simple("^[A-Za-z_]\\w{0,47}$", key_env, 0, 0))
        return rb_fail(error, RB_ERROR_INPUT,
                       "%s:%u: \"key_env\" is the name of an environment variable, such as "
                       "OPENAI_API_KEY, and not the key",
                       source->path, tree_get(node, "key_env")->mark.line);
    return !options || options->kind == TREE_MAP ||
           source_fail(source, options->mark, error, "write it like {seed: 1}",
                       "\"options\" must hold names and values");
}

static cJSON *read_model(const Tree *node, GError **error) {
    static const char *const keys[] = {"api",     "url",        "name",    "key_env",
                                       "timeout", "max_tokens", "options", NULL};
    g_autofree char *api = NULL, *url = NULL, *name = NULL, *key_env = NULL;
    gint64 timeout_ms = DEFAULT_TIMEOUT_MS, max_tokens = 0;
    const Tree *key = tree_get(node, "key") ? tree_get(node, "key") : tree_get(node, "api_key");
    if (key) {
        rb_fail(error, RB_ERROR_INPUT,
                "%s:%u: keep the key in an environment variable, and name that in \"key_env\"",
                node->source->path, key->mark.line);
        return NULL;
    }
    if (!tree_check_keys(node, keys, error) ||
        !tree_read_text(tree_get(node, "api"), &api, error) ||
        !tree_read_text(tree_get(node, "url"), &url, error) ||
        !tree_read_text(tree_get(node, "name"), &name, error) ||
        !tree_read_text(tree_get(node, "key_env"), &key_env, error) ||
        !tree_read_timeout(tree_get(node, "timeout"), &timeout_ms, error) ||
        !read_count(tree_get(node, "max_tokens"), &max_tokens, error) ||
        !check_model(node, api, url, name, key_env, error))
        return NULL;
    const Tree *options = tree_get(node, "options");
    return json_object_new("ssssiio", "api", api, "url", url, "name", name, "key_env", key_env,
                           "timeout_ms", (int)timeout_ms, "max_tokens", (int)max_tokens, "options",
                           options ? tree_to_json(options) : NULL);
}

static cJSON *read_quorum(const Tree *node, GError **error) {
    g_autoptr(cJSON) models = cJSON_CreateArray();
    for (guint i = 0; i < (node->kind == TREE_LIST ? node->items->len : 1); i++) {
        cJSON *model = read_model(node->kind == TREE_LIST ? tree_item(node, i) : node, error);
        if (!model)
            return NULL;
        cJSON_AddItemToArray(models, model);
    }
    return g_steal_pointer(&models);
}

gboolean model_settings_read_general(const Tree *node, void *field, GError **error) {
    ModelSettings *settings = field;
    cJSON_Delete(settings->general);
    settings->general = read_model(node, error);
    return settings->general != NULL;
}

static cJSON *read_job(const Tree *node, GError **error) {
    if (node->kind == TREE_NULL || g_str_equal(node->text, "none"))
        return cJSON_CreateNull();
    if (g_ascii_strcasecmp(node->key, "judge") == 0)
        return read_quorum(node, error);
    g_autoptr(cJSON) model = read_model(node, error);
    if (g_ascii_strcasecmp(node->key, "embeddings") != 0 ||
        !g_str_equal(json_text(model, "api"), "anthropic"))
        return g_steal_pointer(&model);
    source_fail(node->source, tree_get(node, "api")->mark, error, "use an openai endpoint",
                "the anthropic format has no embeddings");
    return NULL;
}

gboolean model_settings_read_by_job(const Tree *node, void *field, GError **error) {
    ModelSettings *settings = field;
    if (!tree_check_keys(node, jobs, error))
        return FALSE;
    cJSON_Delete(settings->by_job);
    settings->by_job = cJSON_CreateObject();
    for (const char *const *job = jobs; *job; job++) {
        const Tree *given = tree_get(node, *job);
        if (given && !cJSON_AddItemToObject(settings->by_job, *job, read_job(given, error)))
            return FALSE;
    }
    return TRUE;
}

gboolean model_settings_read_budget(const Tree *node, void *field, GError **error) {
    return read_count(node, &((ModelSettings *)field)->budget, error);
}

void model_settings_clear(ModelSettings *settings) {
    cJSON_Delete(settings->general);
    cJSON_Delete(settings->by_job);
}

static void add_text(cJSON *object, const char *key, const char *text) {
    if (!text_is_empty(text) && g_utf8_validate(text, -1, NULL))
        cJSON_AddStringToObject(object, key, text);
}

/* A child has neither the launcher's environment nor its files. */
static void add_environment(cJSON *model) {
    const char *variable = json_string(model, "key_env"), *url = json_text(model, "url");
    g_autofree char *key = variable ? g_strdup(g_getenv(variable)) : NULL;
    if (key) {
        /* A line end in it would start another header. */
        add_text(model, "key", g_strstrip(g_strdelimit(key, "\r\n", ' ')));
        if (strlen(key) >= SHORTEST_SECRET)
            secrets_add(variable, key);
    }
    gboolean secure = g_ascii_strncasecmp(url, "https", 5) == 0;
    g_autofree char *direct = proxy_list_exceptions();
    add_text(model, "proxy", proxy_for(url));
    add_text(model, "no_proxy", direct);
    g_autofree char *certificates = NULL;
    if (secure && g_getenv("SSL_CERT_FILE"))
        g_file_get_contents(g_getenv("SSL_CERT_FILE"), &certificates, NULL, NULL);
    add_text(model, "certificates", certificates);
}

static cJSON *choose(const ModelSettings *settings, const char *job) {
    const cJSON *own = json_get(settings->by_job, job);
    if (own)
        return cJSON_IsNull(own) ? NULL : cJSON_Duplicate(own, TRUE);
    if (!settings->general || g_str_equal(job, "embeddings"))
        return NULL;
    cJSON *model = cJSON_Duplicate(settings->general, TRUE);
    if (!g_str_equal(job, "judge"))
        return model;
    cJSON *quorum = cJSON_CreateArray();
    cJSON_AddItemToArray(quorum, model);
    return quorum;
}

cJSON *model_settings_export(const ModelSettings *settings, gint64 spent) {
    cJSON *exported = json_object_new("d", "budget", (double)(settings->budget - spent));
    for (const char *const *job = jobs; *job; job++) {
        cJSON *chosen = choose(settings, *job);
        if (!chosen)
            continue;
        cJSON_AddItemToObject(exported, *job, chosen);
        if (cJSON_IsObject(chosen))
            add_environment(chosen);
        for (cJSON *each = cJSON_IsArray(chosen) ? chosen->child : NULL; each; each = each->next)
            add_environment(each);
    }
    return exported;
}
