/* Typed values out of a tree. */
#include "lib/base/tree.h"

#include "lib/base/text.h"

#define MAX_DURATION_MS (3600.0 * 1000)
#define MIN_VIEWPORT 100
#define MAX_VIEWPORT 10000

static gboolean is_absent(const Tree *node) {
    return node == NULL || node->kind == TREE_NULL;
}

static gboolean fail_as(const Tree *node, const char *wanted, const char *hint, GError **error) {
    if (node->key == NULL)
        return source_fail(node->source, node->mark, error, hint, "this must be %s", wanted);
    return source_fail(node->source, node->mark, error, hint, "\"%s\" must be %s", node->key,
                       wanted);
}

Tree *tree_get(const Tree *map, const char *key) {
    for (guint i = 0; map != NULL && map->kind == TREE_MAP && i < map->items->len; i++)
        if (g_ascii_strcasecmp(tree_item(map, i)->key, key) == 0)
            return tree_item(map, i);
    return NULL;
}

static char *keys_hint(const char *key, const char *const *keys) {
    const char *near = key ? text_suggest(key, keys) : NULL;
    if (near != NULL)
        return g_strdup_printf("did you mean \"%s\"?", near);
    g_autofree char *all = g_strjoinv(", ", (GStrv)keys);
    return g_strdup_printf("use these keys: %s", all);
}

gboolean tree_check_keys(const Tree *map, const char *const *keys, GError **error) {
    if (is_absent(map))
        return TRUE;
    if (map->kind != TREE_MAP) {
        g_autofree char *hint = keys_hint(NULL, keys);
        return fail_as(map, "lines of \"key: value\"", hint, error);
    }
    for (guint i = 0; i < map->items->len; i++) {
        const Tree *value = tree_item(map, i);
        g_autofree char *lower = g_ascii_strdown(value->key, -1);
        if (!g_strv_contains(keys, lower)) {
            g_autofree char *hint = keys_hint(value->key, keys);
            return source_fail(map->source, value->key_mark, error, hint, "unknown key \"%s\"",
                               value->key);
        }
        const Tree *first = tree_get(map, lower);
        if (first != value)
            return source_fail(map->source, value->key_mark, error,
                               "keep one of the two, or join them",
                               "the key \"%s\" is repeated; it is also on line %u", value->key,
                               first->key_mark.line);
    }
    return TRUE;
}

gboolean tree_read_text(const Tree *node, char **out, GError **error) {
    if (is_absent(node))
        return TRUE;
    if (node->kind != TREE_TEXT)
        return fail_as(node, "one piece of text", "write one value, in quotes", error);
    g_free(*out);
    *out = g_strdup(node->text);
    return TRUE;
}

gboolean tree_read_texts(const Tree *node, GStrv *out, GError **error) {
    if (is_absent(node))
        return TRUE;
    if (node->kind == TREE_MAP)
        return fail_as(node, "a list", "write it like [first, second]", error);
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    if (node->kind == TREE_TEXT)
        g_strv_builder_add(texts, node->text);
    for (guint i = 0; i < node->items->len; i++) {
        g_autofree char *text = NULL;
        if (!tree_read_text(tree_item(node, i), &text, error))
            return FALSE;
        if (text != NULL)
            g_strv_builder_add(texts, text);
    }
    g_strfreev(*out);
    *out = g_strv_builder_end(texts);
    return TRUE;
}

gboolean tree_read_flag(const Tree *node, gboolean *out, GError **error) {
    static const char *const yes[] = {"true", "yes", "on", "1", NULL};
    static const char *const no[] = {"false", "no", "off", "0", NULL};
    if (is_absent(node))
        return TRUE;
    g_autofree char *word = text_fold(node->text);
    if (!g_strv_contains(yes, word) && !g_strv_contains(no, word))
        return fail_as(node, "true or false", "write true or false", error);
    *out = g_strv_contains(yes, word);
    return TRUE;
}

/* 0 for a word that is no unit. */
static double unit_milliseconds(const char *unit) {
    static const struct {
        const char *names[7];
        double milliseconds;
    } units[] = {
        {{"ms", "millisecond", "milliseconds", "毫秒"}, 1},
        {{"s", "sec", "secs", "second", "seconds", "秒"}, 1000},
        {{"m", "min", "mins", "minute", "minutes", "分钟"}, 60 * 1000},
        {{"h", "hour", "小时"}, MAX_DURATION_MS},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(units); i++)
        if (g_strv_contains(units[i].names, unit))
            return units[i].milliseconds;
    return 0;
}

gboolean tree_read_duration(const Tree *node, gint64 *milliseconds, GError **error) {
    if (is_absent(node))
        return TRUE;
    g_autofree char *text = text_fold(node->text);
    char *unit = NULL;
    double amount = g_ascii_strtod(text, &unit);
    double scale = unit_milliseconds(unit + (*unit == ' '));
    gboolean is_number = unit > text && unit == text + strspn(text, "0123456789.");
    /* A bare 30 is seconds to some and milliseconds to others; only 0 needs no unit. */
    if (!is_number || (scale == 0 && !g_str_equal(text, "0")) || amount * scale > MAX_DURATION_MS)
        return fail_as(node, "a time with its unit, of at most an hour",
                       "write it like 500ms, 10s or 2m", error);
    *milliseconds = (gint64)(amount * scale + 0.5);
    return TRUE;
}

gboolean tree_read_timeout(const Tree *node, gint64 *milliseconds, GError **error) {
    if (!tree_read_duration(node, milliseconds, error))
        return FALSE;
    return is_absent(node) || *milliseconds > 0 ||
           fail_as(node, "longer than zero", "write it like 10s", error);
}

gboolean tree_read_viewport(const Tree *node, int *width, int *height, GError **error) {
    if (is_absent(node))
        return TRUE;
    g_autofree char *text = text_fold(node->text);
    g_auto(GStrv) sides = g_regex_split_simple(" ?[x×*] ?", text, 0, 0);
    gint64 across = 0;
    gint64 down = 0;
    if (g_strv_length(sides) != 2 ||
        !g_ascii_string_to_signed(sides[0], 10, MIN_VIEWPORT, MAX_VIEWPORT, &across, NULL) ||
        !g_ascii_string_to_signed(sides[1], 10, MIN_VIEWPORT, MAX_VIEWPORT, &down, NULL))
        return fail_as(node,
                       "a width and a height, each from " G_STRINGIFY(
                           MIN_VIEWPORT) " to " G_STRINGIFY(MAX_VIEWPORT),
                       "write it like 1280x720", error);
    *width = (int)across;
    *height = (int)down;
    return TRUE;
}

gboolean tree_check_version(const Tree *map, GError **error) {
    const Tree *version = tree_get(map, "version");
    if (version != NULL && g_str_equal(version->text, "1"))
        return TRUE;
    return source_fail(map->source, version ? version->mark : map->mark, error,
                       "run the scenario again to write this file anew",
                       "this roadbook reads only \"version: 1\" of this file");
}
