#include "runner/memory/effect.h"

#define MOST_WRITES 12
/* A field that has held this many other words in earlier runs holds data. */
#define WORDS_OF_DATA 2

Effect *effect_new(const char *flow, guint turn) {
    Effect *effect = g_new0(Effect, 1);
    *effect = (Effect){g_strdup(flow), turn,
                       .writes = g_ptr_array_new_with_free_func((GDestroyNotify)write_free),
                       .red_lines = g_ptr_array_new_with_free_func(g_free),
                       .options = g_ptr_array_new_with_free_func(g_free)};
    return effect;
}

void effect_free(Effect *effect) {
    g_free(effect->flow);
    g_free(effect->place);
    g_ptr_array_unref(effect->writes);
    g_ptr_array_unref(effect->red_lines);
    g_free(effect->option);
    g_ptr_array_unref(effect->options);
    g_free(effect);
}

gboolean effect_is_blank(const Effect *effect) {
    return effect->writes->len == 0 && !effect->is_quiet;
}

static gboolean is_vague(const Effect *effect) {
    for (guint i = 0; i < effect->writes->len; i++)
        if (((const Write *)effect->writes->pdata[i])->is_vague)
            return TRUE;
    return FALSE;
}

gboolean effect_can_prove(const Effect *effect) {
    return effect && effect->writes->len && !is_vague(effect);
}

gboolean effect_needs_names(const Effect *effect) {
    return effect && (effect->writes->len ? is_vague(effect) : effect->is_local);
}

gboolean effect_carries_values(const Effect *effect) {
    for (guint i = 0; i < effect->writes->len; i++)
        if (((const Write *)effect->writes->pdata[i])->carries->len)
            return TRUE;
    return FALSE;
}

const Write *effect_find_write(const Effect *effect, const Request *request, const Inputs *inputs,
                               Fit fit) {
    for (guint i = 0; effect && i < effect->writes->len; i++)
        if (write_fits(effect->writes->pdata[i], request, inputs, fit))
            return effect->writes->pdata[i];
    return NULL;
}

static gboolean fits_any(const Write *write, const GPtrArray *requests, const Inputs *inputs) {
    for (guint i = 0; i < requests->len; i++)
        if (write_fits(write, requests->pdata[i], inputs, FIT_WHOLE))
            return TRUE;
    return FALSE;
}

/* Lets the new write stand for those of earlier runs that differ from it only in their data. */
static void absorb_earlier(Effect *effect, Write *write, const Request *request,
                           const GPtrArray *requests, const Inputs *inputs) {
    g_autoptr(Write) trial = write_from_request(request, inputs);
    g_autoptr(GPtrArray) alike = g_ptr_array_new();
    for (guint i = 0; i < effect->writes->len; i++)
        if (!fits_any(effect->writes->pdata[i], requests, inputs) &&
            write_generalise(trial, effect->writes->pdata[i]))
            g_ptr_array_add(alike, effect->writes->pdata[i]);
    for (guint i = 0; alike->len >= WORDS_OF_DATA && i < alike->len; i++) {
        write_generalise(write, alike->pdata[i]);
        g_ptr_array_remove(effect->writes, alike->pdata[i]);
    }
}

/* Unless requests are paused, the browser shows no body that holds a file or is long. */
static gboolean is_hidden_repeat(const Effect *effect, const Write *write) {
    for (guint i = 0; write->is_unread && i < effect->writes->len; i++)
        if (g_str_equal(((const Write *)effect->writes->pdata[i])->line, write->line))
            return TRUE;
    return FALSE;
}

char *effect_learn(Effect *effect, const GPtrArray *requests, const Inputs *inputs) {
    const Write *last = NULL;
    /* The last one first, since an autosave ends with the whole text. */
    guint end = effect->writes->len;
    for (guint i = requests->len, added = 0; i-- > 0 && added < MOST_WRITES;) {
        const Request *request = requests->pdata[i];
        g_autoptr(Write) write = effect_find_write(effect, request, inputs, FIT_WHOLE)
                                     ? NULL
                                     : write_from_request(request, inputs);
        if (!write || is_hidden_repeat(effect, write))
            continue;
        absorb_earlier(effect, write, request, requests, inputs);
        end = effect->writes->len - added++;
        last = last ? last : write;
        g_ptr_array_insert(effect->writes, (int)end, g_steal_pointer(&write));
    }
    if (effect->writes->len > MOST_WRITES)
        g_ptr_array_remove_range(effect->writes, 0, effect->writes->len - MOST_WRITES);
    return last ? write_describe(last) : NULL;
}

char *effect_describe(const Effect *effect) {
    if (!effect || effect->writes->len == 0)
        return g_strdup("nothing");
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < effect->writes->len; i++) {
        g_autofree char *one = write_describe(effect->writes->pdata[i]);
        g_string_append_printf(text, "%s%s", i ? " and " : "", one);
    }
    return g_string_free(text, FALSE);
}

static gboolean read_texts(const Tree *map, const char *key, GPtrArray *out, GError **error) {
    g_auto(GStrv) texts = NULL;
    if (!tree_read_texts(tree_get(map, key), &texts, error))
        return FALSE;
    for (char **text = texts; text && *text; text++)
        g_ptr_array_add(out, g_strdup(*text));
    return TRUE;
}

static gboolean read_write(Effect *effect, const Tree *map, GError **error) {
    static const char *const keys[] = {"request", "fields", "carries", "says",
                                       "unread",  "vague",  NULL};
    Write *write = write_new("");
    g_ptr_array_add(effect->writes, write);
    return tree_check_keys(map, keys, error) &&
           tree_read_text(tree_get(map, "request"), &write->line, error) &&
           read_texts(map, "fields", write->fields, error) &&
           read_texts(map, "carries", write->carries, error) &&
           read_texts(map, "says", write->says, error) &&
           tree_read_flag(tree_get(map, "unread"), &write->is_unread, error) &&
           tree_read_flag(tree_get(map, "vague"), &write->is_vague, error);
}

Effect *effect_read(const Tree *map, GError **error) {
    static const char *const keys[] = {"flow",  "turn",      "place",  "sends",   "quiet",
                                       "local", "red_lines", "option", "options", NULL};
    g_autoptr(Effect) effect = effect_new("", 1);
    g_autofree char *turn = g_strdup("1");
    if (!tree_check_keys(map, keys, error) ||
        !tree_read_text(tree_get(map, "flow"), &effect->flow, error) ||
        !tree_read_text(tree_get(map, "turn"), &turn, error) ||
        !tree_read_text(tree_get(map, "place"), &effect->place, error) ||
        !tree_read_flag(tree_get(map, "quiet"), &effect->is_quiet, error) ||
        !tree_read_flag(tree_get(map, "local"), &effect->is_local, error) ||
        !tree_read_text(tree_get(map, "option"), &effect->option, error) ||
        !read_texts(map, "options", effect->options, error) ||
        !read_texts(map, "red_lines", effect->red_lines, error))
        return NULL;
    effect->turn = (guint)g_ascii_strtoull(turn, NULL, 10);
    const Tree *sends = tree_get(map, "sends");
    for (guint i = 0; sends && i < sends->items->len; i++)
        if (!read_write(effect, tree_item(sends, i), error))
            return NULL;
    return g_steal_pointer(&effect);
}

static cJSON *unless_empty(const GPtrArray *texts) {
    return texts->len ? json_from_lines(texts) : NULL;
}

static cJSON *if_set(gboolean flag) {
    return flag ? cJSON_CreateTrue() : NULL;
}

cJSON *effect_to_json(const Effect *effect) {
    cJSON *sends = effect->writes->len ? cJSON_CreateArray() : NULL;
    for (guint i = 0; i < effect->writes->len; i++) {
        const Write *write = effect->writes->pdata[i];
        cJSON_AddItemToArray(
            sends, json_object_new(
                       "sooooo", "request", write->line, "fields", unless_empty(write->fields),
                       "carries", unless_empty(write->carries), "says", unless_empty(write->says),
                       "unread", if_set(write->is_unread), "vague", if_set(write->is_vague)));
    }
    return json_object_new("sosooooso", "flow", effect->flow, "turn",
                           effect->turn > 1 ? cJSON_CreateNumber(effect->turn) : NULL, "place",
                           effect->place, "sends", sends, "quiet", if_set(effect->is_quiet),
                           "local", if_set(effect->is_local), "red_lines",
                           unless_empty(effect->red_lines), "option", effect->option, "options",
                           unless_empty(effect->options));
}
