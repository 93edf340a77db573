#include "launcher/project/settings.h"

#include "launcher/project/settings_keys.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/base/tree.h"

#define FILE_NAME "roadbook.yaml"

static Settings *settings_new(void) {
    Settings *settings = g_new(Settings, 1);
    *settings = (Settings){
        .start_timeout_ms = 60000,
        .origins = g_new0(char *, 1),
        .logins = g_new0(char *, 1),
        .keep_runs = 20,
        .timeout_ms = 10000,
        .background_requests = g_new0(char *, 1),
        .background_timers = g_new0(char *, 1),
        .viewport_width = 1280,
        .viewport_height = 720,
        .locale = g_strdup("en-US"),
        .timezone = g_strdup("UTC"),
        .browser_args = g_new0(char *, 1),
        .models.budget = DEFAULT_TOKEN_BUDGET,
    };
    return settings;
}

void settings_free(Settings *settings) {
    g_free(settings->root);
    g_free(settings->base_url);
    g_free(settings->start);
    g_free(settings->serve);
    g_strfreev(settings->origins);
    g_free(settings->login);
    g_strfreev(settings->logins);
    g_strfreev(settings->background_requests);
    g_strfreev(settings->background_timers);
    cJSON_Delete(settings->names);
    g_free(settings->locale);
    g_free(settings->timezone);
    g_free(settings->http_user);
    g_free(settings->http_password);
    g_free(settings->browser_path);
    g_clear_error(&settings->browser_fault);
    g_strfreev(settings->browser_args);
    g_free(settings->cdp_url);
    model_settings_clear(&settings->models);
    cJSON_Delete(settings->audit_modules);
    g_strfreev(settings->audit_sizes);
    g_strfreev(settings->audit_font_scales);
    g_free(settings);
}

/* A group that is set to nothing stands for each of its keys. */
static Tree *find_value(const Tree *section, const Key *key) {
    Tree *group = key->group ? tree_get(section, key->group) : NULL;
    if (group != NULL && group->kind == TREE_NULL)
        return group;
    return tree_get(key->group ? group : section, key->name);
}

static gboolean read_value(const Tree *node, const Key *key, Settings *settings, GError **error) {
    return node == NULL || node->kind == TREE_NULL ||
           key->read(node, (char *)settings + key->offset, error);
}

static gboolean check_names(const Tree *map, const char *group, const char *extra, GError **error) {
    const char *names[SETTINGS_MOST_KEYS + 2] = {extra};
    guint count = extra != NULL;
    for (const Key *key = settings_keys; key->name; key++) {
        const char *name = group == NULL && key->group ? key->group : key->name;
        if ((group == NULL || g_strcmp0(group, key->group) == 0) && !g_strv_contains(names, name))
            names[count++] = name;
    }
    return tree_check_keys(map, names, error);
}

static gboolean is_given(const Tree *section, const char *name) {
    const Tree *node = tree_get(section, name);
    return node != NULL && node->kind != TREE_NULL;
}

/* Finds the mistakes of a section, in use or not, without reading any variable. */
static gboolean check_section(const Tree *section, const char *extra_key, GError **error) {
    if (!check_names(section, NULL, extra_key, error))
        return FALSE;
    g_autoptr(Settings) scratch = settings_new();
    for (const Key *key = settings_keys; key->name; key++) {
        if (key->group && !check_names(tree_get(section, key->group), key->group, NULL, error))
            return FALSE;
        const Tree *node = find_value(section, key);
        if (node && !variables_used_in(node) && !read_value(node, key, scratch, error))
            return FALSE;
    }
    if (is_given(section, "start") && is_given(section, "serve"))
        return source_fail(section->source, tree_get(section, "serve")->key_mark, error,
                           "keep one of the two", "\"start\" and \"serve\" both provide the app");
    return TRUE;
}

static gboolean check_file(const Tree *root, GError **error) {
    if (!check_section(root, "environments", error))
        return FALSE;
    if (!is_given(root, "environments"))
        return TRUE;
    const Tree *environments = tree_get(root, "environments");
    if (environments->kind != TREE_MAP)
        return source_fail(root->source, environments->mark, error,
                           "write it like: staging: {base_url: https://staging.example.com}",
                           "\"environments\" must hold names, each with its settings");
    for (guint i = 0; i < environments->items->len; i++)
        if (!check_section(tree_item(environments, i), NULL, error))
            return FALSE;
    return TRUE;
}

static const Tree *find_environment(const Tree *root, const char *name, GError **error) {
    const Tree *environments = tree_get(root, "environments");
    const Tree *found = tree_get(environments, name);
    if (found != NULL)
        return found;
    g_autoptr(GString) hint = g_string_new(NULL);
    for (guint i = 0; environments != NULL && i < environments->items->len; i++)
        g_string_append_printf(hint, "%s%s",
                               i ? ", " : "choose one of: ", tree_item(environments, i)->key);
    source_fail(root->source, environments ? environments->key_mark : root->mark, error,
                hint->len ? hint->str : "add it under \"environments:\"",
                "there is no environment \"%s\"", name);
    return NULL;
}

static char *server_of(const char *address) {
    static const char *const loopback[] = {"localhost", "127.0.0.1", "::1", NULL};
    g_autoptr(GUri) uri = web_address_parse(address);
    if (uri == NULL)
        return NULL;
    g_autofree char *host = g_ascii_strdown(g_uri_get_host(uri), -1);
    int usual_port = g_str_equal(g_uri_get_scheme(uri), "https") ? 443 : 80;
    return g_strdup_printf("%s:%d", g_strv_contains(loopback, host) ? "localhost" : host,
                           g_uri_get_port(uri) < 0 ? usual_port : g_uri_get_port(uri));
}

static char *join_address(const char *base, const char *relative) {
    /* A base that is itself a path waits for the served address, so it borrows a host. */
    const char *host = address_is_relative(base) ? "http://served" : "";
    g_autofree char *absolute = g_strconcat(host, base, NULL);
    g_autofree char *joined = g_uri_resolve_relative(absolute, relative, URI_FLAGS, NULL);
    return g_strdup(joined ? joined + strlen(host) : relative);
}

/* `start` and `serve` provide the app at the old address; they do not follow it elsewhere. */
static void move_base_url(Settings *settings, const char *address) {
    g_autofree char *old = g_steal_pointer(&settings->base_url);
    if (address_is_relative(address)) {
        settings->base_url = old ? join_address(old, address) : g_strdup(address);
        return;
    }
    settings->base_url = g_strdup(address);
    g_autofree char *from = old ? server_of(old) : NULL;
    g_autofree char *to = server_of(address);
    if (g_strcmp0(from, to) == 0)
        return;
    g_clear_pointer(&settings->serve, g_free);
    if (from != NULL)
        g_clear_pointer(&settings->start, g_free);
}

static gboolean provides_app(const Key *key) {
    return g_str_equal(key->name, "start") || g_str_equal(key->name, "serve");
}

/* Fills `node`'s variables and moves to its address. One that a later address replaces whole is
 * not in use, so its variables need not be set. */
static gboolean apply_base_url(Tree *node, gboolean replaced, Settings *settings, GError **error) {
    if (node == NULL || node->kind == TREE_NULL)
        return TRUE;
    g_autofree char *address = NULL;
    if (!variables_fill(node, SECRECY_POSSIBLE, NULL, replaced ? NULL : error) ||
        !settings_read_base_url(node, &address, replaced ? NULL : error))
        return replaced;
    move_base_url(settings, address);
    return TRUE;
}

/* Reads each key but base_url from `chosen`, else from `root`: those that provide the app, or the
 * others. */
static gboolean apply_keys(const Tree *root, const Tree *chosen, gboolean app_keys,
                           Settings *settings, GError **error) {
    for (const Key *key = settings_keys; key->name; key++) {
        if (key->read == settings_read_base_url || provides_app(key) != app_keys)
            continue;
        Tree *node = find_value(chosen, key) ? find_value(chosen, key) : find_value(root, key);
        if (node != NULL && (!variables_fill(node, key->secrecy, settings->base_url, error) ||
                             !read_value(node, key, settings, error)))
            return FALSE;
    }
    return TRUE;
}

static gboolean apply_file(const Tree *root, const Tree *chosen, gboolean url_replaced,
                           Settings *settings, GError **error) {
    Tree *own_url = is_given(chosen, "base_url") ? tree_get(chosen, "base_url") : NULL;
    gboolean top_replaced = url_replaced || (own_url && !address_is_relative(own_url->text));
    gboolean own_app = tree_get(chosen, "start") || tree_get(chosen, "serve");
    return apply_base_url(tree_get(root, "base_url"), top_replaced, settings, error) &&
           (own_app || apply_keys(root, NULL, TRUE, settings, error)) &&
           apply_base_url(own_url, url_replaced, settings, error) &&
           apply_keys(NULL, chosen, TRUE, settings, error) &&
           apply_keys(root, chosen, FALSE, settings, error);
}

static GStrv list_logins(const Tree *root) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    const Tree *environments = tree_get(root, "environments");
    for (guint i = 0; i <= (environments ? environments->items->len : 0); i++) {
        const Tree *login = tree_get(i ? tree_item(environments, i - 1) : root, "login");
        if (login != NULL)
            g_strv_builder_add(names, login->text);
    }
    return g_strv_builder_end(names);
}

static gboolean read_file(const char *path, const char *environment, gboolean url_replaced,
                          Settings *settings, GError **error) {
    g_autoptr(Source) source = source_load(path, error);
    g_autoptr(Tree) root = source ? tree_parse(source, source->text, error) : NULL;
    if (root == NULL || !check_file(root, error))
        return FALSE;
    g_strfreev(settings->logins);
    settings->logins = list_logins(root);
    const Tree *chosen = environment ? find_environment(root, environment, error) : NULL;
    return (environment == NULL || chosen != NULL) &&
           apply_file(root, chosen, url_replaced, settings, error);
}

/* The nearest roadbook.yaml, relative to the current folder, or NULL. Sets `root` either way. */
static char *find_file(char **root) {
    g_autofree char *current = realpath(".", NULL);
    g_autoptr(GString) path = g_string_new(FILE_NAME);
    *root = g_strdup(current ? current : "/");
    while (!g_file_test(path->str, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)) {
        g_autofree char *folder = *root;
        if (g_str_equal(folder, "/")) {
            *root = g_get_current_dir();
            return NULL;
        }
        *root = g_path_get_dirname(folder);
        g_string_prepend(path, "../");
    }
    return g_strdup(path->str);
}

char *settings_find_root(void) {
    char *root = NULL;
    g_free(find_file(&root));
    return root;
}

Settings *settings_load(const char *environment, const char *base_url, GError **error) {
    g_autoptr(GUri) absolute = base_url ? web_address_parse(base_url) : NULL;
    if (base_url != NULL && absolute == NULL && !address_is_relative(base_url)) {
        rb_fail(error, RB_ERROR_INPUT,
                "--base-url: \"%s\" is not an http or https address; " ADDRESS_HINT, base_url);
        return NULL;
    }
    g_autoptr(Settings) settings = settings_new();
    g_autofree char *path = find_file(&settings->root);
    if (path == NULL && base_url == NULL && g_file_test("roadbook.yml", G_FILE_TEST_EXISTS)) {
        rb_fail(error, RB_ERROR_INPUT, "roadbook.yml is not read; name it " FILE_NAME);
        return NULL;
    }
    if (path == NULL && environment != NULL) {
        rb_fail(error, RB_ERROR_INPUT,
                "--env %s: there is no " FILE_NAME " here or above; run this in your project",
                environment);
        return NULL;
    }
    if (path != NULL && !read_file(path, environment, absolute != NULL, settings, error))
        return NULL;
    if (base_url != NULL)
        move_base_url(settings, base_url);
    return g_steal_pointer(&settings);
}
