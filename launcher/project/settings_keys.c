#include "launcher/project/settings_keys.h"

#include "lib/base/text.h"
#include "lib/language/selectors.h"

gboolean address_is_relative(const char *address) {
    return *address && strchr("/?#", *address) && !g_str_has_prefix(address, "//");
}

GUri *web_address_parse(const char *address) {
    g_autoptr(GUri) uri = g_uri_parse(address, URI_FLAGS, NULL);
    if (uri == NULL || text_is_empty(g_uri_get_host(uri)) || strchr(g_uri_get_host(uri), ' '))
        return NULL;
    const char *scheme = g_uri_get_scheme(uri);
    return g_str_equal(scheme, "http") || g_str_equal(scheme, "https") ? g_steal_pointer(&uri)
                                                                       : NULL;
}

static gboolean check_web_address(const Tree *node, GError **error) {
    g_autoptr(GUri) uri = web_address_parse(node->text);
    return uri != NULL || source_fail(node->source, node->mark, error, ADDRESS_HINT,
                                      "this is not an http or https address");
}

static gboolean read_text(const Tree *node, void *field, GError **error) {
    return tree_read_text(node, field, error);
}

static gboolean read_texts(const Tree *node, void *field, GError **error) {
    return tree_read_texts(node, field, error);
}

static gboolean read_flag(const Tree *node, void *field, GError **error) {
    return tree_read_flag(node, field, error);
}

static gboolean read_reuse(const Tree *node, void *field, GError **error) {
    gboolean always = FALSE;
    if (!tree_read_flag(node, &always, error))
        return FALSE;
    *(LoginReuse *)field = always ? REUSE_AFTER_WRITES : REUSE_NEVER;
    return TRUE;
}

static gboolean read_duration(const Tree *node, void *field, GError **error) {
    return tree_read_duration(node, field, error);
}

static gboolean read_timeout(const Tree *node, void *field, GError **error) {
    return tree_read_timeout(node, field, error);
}

/* Its field is the whole of the Settings. */
static gboolean read_viewport(const Tree *node, void *field, GError **error) {
    Settings *settings = field;
    return tree_read_viewport(node, &settings->viewport_width, &settings->viewport_height, error);
}

gboolean settings_read_base_url(const Tree *node, void *field, GError **error) {
    return (address_is_relative(node->text) || check_web_address(node, error)) &&
           tree_read_text(node, field, error);
}

static gboolean read_origins(const Tree *node, void *field, GError **error) {
    if (!tree_read_texts(node, field, error))
        return FALSE;
    for (guint i = 0; i < node->items->len; i++)
        if (!check_web_address(tree_item(node, i), error))
            return FALSE;
    return node->kind == TREE_LIST || check_web_address(node, error);
}

static gboolean read_timers(const Tree *node, void *field, GError **error) {
    if (!tree_read_texts(node, field, error))
        return FALSE;
    for (char **timer = *(GStrv *)field; *timer; timer++)
        if (!g_regex_match_simple("^[\\d.]+ ms \\S", *timer, 0, 0))
            return source_fail(node->source, node->mark, error,
                               "copy it, with its quotes, from the Clocks of `roadbook inspect`",
                               "\"%s\" names no timer", *timer);
    return TRUE;
}

static gboolean read_inherits(const Tree *node, void *field, GError **error) {
    static const char *const words[] = {
        [INHERITS_ALL] = "all", [INHERITS_COOKIES] = "cookies", [INHERITS_AUTO] = "auto"};
    for (JudgeInherits inherits = INHERITS_ALL; inherits <= INHERITS_AUTO; inherits++) {
        if (g_ascii_strcasecmp(node->text, words[inherits]) == 0) {
            *(JudgeInherits *)field = inherits;
            return TRUE;
        }
    }
    return source_fail(node->source, node->mark, error, "write all, cookies or auto",
                       "\"%s\" must be all, cookies or auto", node->key);
}

static gboolean read_screenshots(const Tree *node, void *field, GError **error) {
    gboolean *always = field;
    *always = g_ascii_strcasecmp(node->text, "always") == 0;
    return *always || g_ascii_strcasecmp(node->text, "trouble") == 0 ||
           source_fail(node->source, node->mark, error, "write trouble or always",
                       "\"%s\" must be trouble or always", node->key);
}

static gboolean read_count(const Tree *node, void *field, GError **error) {
    guint64 count = 0;
    if (!g_ascii_string_to_unsigned(node->text, 10, 1, 1000000, &count, NULL))
        return source_fail(node->source, node->mark, error, "write a whole number, from 1",
                           "\"%s\" must be a count", node->key);
    *(guint *)field = (guint)count;
    return TRUE;
}

static char *path_beside(const Source *source, const char *path) {
    g_autofree char *relative = g_path_get_dirname(source->path);
    g_autofree char *folder = realpath(relative, NULL);
    return g_canonicalize_filename(path, folder);
}

static gboolean read_path(const Tree *node, void *field, GError **error) {
    g_autofree char *path = NULL;
    if (!tree_read_text(node, &path, error))
        return FALSE;
    *(char **)field = path_beside(node->source, path);
    return TRUE;
}

/* Its field is the whole of the Settings. A bare name is left for the search of PATH. */
static gboolean read_browser(const Tree *node, void *field, GError **error) {
    Settings *settings = field;
    if (!(strchr(node->text, '/') ? read_path : read_text)(node, &settings->browser_path, error))
        return FALSE;
    g_autofree char *found = g_find_program_in_path(settings->browser_path);
    if (found == NULL)
        source_fail(node->source, node->mark, &settings->browser_fault,
                    "correct it, or remove it to use the chromium on PATH",
                    "there is no browser %s", node->text);
    return TRUE;
}

static gboolean read_modules(const Tree *node, void *field, GError **error) {
    if (node->kind != TREE_MAP)
        return source_fail(node->source, node->mark, error, "write it like: shop: [/, /cart]",
                           "\"modules\" must hold names, each with its addresses");
    cJSON *modules = *(cJSON **)field = cJSON_CreateObject();
    for (guint i = 0; i < node->items->len; i++) {
        g_auto(GStrv) addresses = g_new0(char *, 1);
        if (!tree_read_texts(tree_item(node, i), &addresses, error))
            return FALSE;
        cJSON_AddItemToObject(modules, tree_item(node, i)->key,
                              json_from_strv((const char *const *)addresses));
    }
    return TRUE;
}

static gboolean read_selector(const Tree *node, const char *key, cJSON *named, GError **error) {
    g_autofree char *css = NULL;
    if (!tree_read_text(node, &css, error))
        return FALSE;
    if (!css || !selector_is_well_formed(css))
        return source_fail(node->source, node->mark, error,
                           "write it in quotes, like \"#lane\", as # begins a comment",
                           "this is no CSS selector");
    cJSON_AddStringToObject(named, key, css);
    return TRUE;
}

static gboolean read_names(const Tree *node, void *field, GError **error) {
    static const char *const keys[] = {"css", "items", NULL};
    static const char hint[] = "write it like: animals: {css: \"#lane\", items: \".card\"}";
    if (node->kind != TREE_MAP)
        return source_fail(node->source, node->mark, error, hint,
                           "\"names\" must hold names, each with its selector");
    cJSON *names = *(cJSON **)field = cJSON_CreateObject();
    for (guint i = 0; i < node->items->len; i++) {
        const Tree *entry = tree_item(node, i), *items = tree_get(entry, "items");
        const Tree *css = entry->kind == TREE_MAP ? tree_get(entry, "css") : entry;
        cJSON *named = cJSON_AddObjectToObject(names, entry->key);
        if (entry->kind == TREE_MAP && !tree_check_keys(entry, keys, error))
            return FALSE;
        if (!css)
            return source_fail(node->source, entry->mark, error, hint, "\"%s\" has no css",
                               entry->key);
        if (!read_selector(css, "css", named, error) ||
            (items && !read_selector(items, "items", named, error)))
            return FALSE;
    }
    return TRUE;
}

#define FIELD(name) offsetof(Settings, name)

const Key settings_keys[] = {
    {NULL, "base_url", settings_read_base_url, FIELD(base_url)},
    {NULL, "start", read_text, FIELD(start), SECRECY_POSSIBLE},
    {NULL, "start_timeout", read_timeout, FIELD(start_timeout_ms)},
    {NULL, "serve", read_path, FIELD(serve)},
    {NULL, "origins", read_origins, FIELD(origins)},
    {NULL, "login", read_text, FIELD(login)},
    {NULL, "reuse_login", read_reuse, FIELD(reuse_login)},
    {NULL, "strict", read_flag, FIELD(strict)},
    {NULL, "keep_runs", read_count, FIELD(keep_runs)},
    {NULL, "screenshots", read_screenshots, FIELD(screenshots_always)},
    {NULL, "timeout", read_timeout, FIELD(timeout_ms)},
    {NULL, "linger", read_duration, FIELD(linger_ms)},
    {NULL, "background_requests", read_texts, FIELD(background_requests)},
    {NULL, "background_timers", read_timers, FIELD(background_timers)},
    {NULL, "names", read_names, FIELD(names)},
    {NULL, "judge_inherits", read_inherits, FIELD(judge_inherits)},
    {NULL, "judge_service_workers", read_flag, FIELD(judge_service_workers)},
    {NULL, "viewport", read_viewport, 0},
    {NULL, "locale", read_text, FIELD(locale)},
    {NULL, "timezone", read_text, FIELD(timezone)},
    {"http_credentials", "user", read_text, FIELD(http_user)},
    {"http_credentials", "password", read_text, FIELD(http_password), SECRECY_CERTAIN},
    {NULL, "ignore_https_errors", read_flag, FIELD(ignore_https_errors)},
    {"browser", "path", read_browser, 0},
    {"browser", "args", read_texts, FIELD(browser_args), SECRECY_POSSIBLE},
    {"browser", "cdp_url", read_text, FIELD(cdp_url)},
    {NULL, "cdp_url", read_text, FIELD(cdp_url)},
    {NULL, "model", model_settings_read_general, FIELD(models)},
    {NULL, "models", model_settings_read_by_job, FIELD(models)},
    {NULL, "token_budget", model_settings_read_budget, FIELD(models)},
    {"audit", "modules", read_modules, FIELD(audit_modules)},
    {"audit", "sizes", read_texts, FIELD(audit_sizes)},
    {"audit", "font_scales", read_texts, FIELD(audit_font_scales)},
    {0},
};
G_STATIC_ASSERT(G_N_ELEMENTS(settings_keys) <= SETTINGS_MOST_KEYS);
