#include "runner/memory/write.h"

#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/base/url.h"
#include "lib/page/snapshot/words.h"
#include "runner/memory/holes.h"

#define MOST_DESCRIBED 12
/* A shorter text is within many values by chance. */
#define SHORTEST_PART_BYTES 3
#define LONGEST_PATTERN 60

#define PRIVATE_FIELD "token|csrf|xsrf|nonce|secret|passw|pwd|key|session|auth|signature|captcha"
/* A small number is a choice, unless its field is one of these. */
#define COUNTING_FIELD                                                                             \
    "(ids?|pk|version|revision|count|index|position|page|time|[_.][xy])\\W*$|^\\W*[xy]$"
#define TOGGLES "toggle|switch|flip"

static gboolean has_text(const GPtrArray *texts, const char *text) {
    return g_ptr_array_find_with_equal_func((GPtrArray *)texts, text, g_str_equal, NULL);
}

static void take_once(GPtrArray *texts, char *text) {
    if (has_text(texts, text))
        g_free(text);
    else
        g_ptr_array_add(texts, text);
}

Write *write_new(const char *line) {
    Write *write = g_new0(Write, 1);
    *write =
        (Write){g_strdup(line), g_ptr_array_new_with_free_func(g_free),
                g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
    return write;
}

void write_free(Write *write) {
    g_free(write->line);
    g_ptr_array_unref(write->fields);
    g_ptr_array_unref(write->carries);
    g_ptr_array_unref(write->says);
    g_free(write);
}

/* With no host, which differs between environments. */
static char *make_line(const Request *request, GHashTable *values) {
    g_auto(GStrv) parts = g_strsplit(url_after_origin(request->url), "/", -1);
    for (char **part = parts; *part; part++) {
        g_autofree char *raw = *part;
        g_autofree char *bytes = g_uri_unescape_string(raw, NULL);
        g_autofree char *text = g_utf8_make_valid(bytes ? bytes : raw, -1);
        g_autofree char *pattern = holes_make(text, values);
        gboolean is_steady =
            words_match("^v\\d$", text) || (text_is_wordlike(text) && !secrets_found_in(text));
        /* A value that is a plain word keeps its name, as it may be there by chance. */
        *part = g_strdup(is_steady ? pattern : "{id}");
    }
    g_autofree char *path = g_strjoinv("/", parts);
    return g_strconcat(request->method, " ", path, NULL);
}

static char *keep_letters_and_digits(const char *text) {
    return g_regex_replace_literal(words_get_regex("[^\\pL\\pN]"), text, -1, 0, "", 0, NULL);
}

static gboolean holds(const char *value, const char *text, const Inputs *inputs) {
    if (!*value || !*text)
        return FALSE;
    if (g_str_equal(value, text) ||
        (!g_strcmp0(inputs->typing, text) && g_str_has_prefix(text, value)))
        return TRUE;
    g_autofree char *folded = text_fold(text), *sent = text_fold(value);
    g_autofree char *bare = keep_letters_and_digits(folded),
                    *bare_sent = keep_letters_and_digits(sent);
    return (*bare && g_str_equal(bare, bare_sent)) ||
           (strlen(folded) >= SHORTEST_PART_BYTES && words_contain(value, folded));
}

static char *shorten_pattern(const char *pattern) {
    g_autofree char *masked = secrets_mask(pattern);
    return text_shorten(masked, LONGEST_PATTERN);
}

static int by_text(gconstpointer a, gconstpointer b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static gboolean add_carried(GPtrArray *carries, const RequestField *field, const Inputs *inputs) {
    gboolean carried = FALSE;
    GHashTableIter each;
    g_hash_table_iter_init(&each, inputs->typed);
    for (gpointer pattern, text; g_hash_table_iter_next(&each, &pattern, &text);) {
        if (!holds(field->value, text, inputs))
            continue;
        g_autofree char *brief = shorten_pattern(pattern);
        take_once(carries, g_strconcat(field->name, "=", brief, NULL));
        carried = TRUE;
    }
    return carried;
}

static char *say(const RequestField *field, const Inputs *inputs) {
    g_autofree char *pattern = holes_make(field->value, inputs->values);
    return g_strconcat(field->name, "=", pattern, NULL);
}

static gboolean is_constant(const Request *request, const RequestField *field,
                            const Inputs *inputs) {
    const char *value = field->value;
    if (!*value || strlen(value) > LONGEST_PATTERN || words_match(PRIVATE_FIELD, field->name) ||
        secrets_found_in(value) || (inputs->shown && has_text(inputs->shown, value)))
        return FALSE;
    /* A list of records is data. */
    for (guint i = 0; i < request->fields->len; i++) {
        const RequestField *other = request->fields->pdata[i];
        if (g_str_equal(other->name, field->name) && !g_str_equal(other->value, value))
            return FALSE;
    }
    g_autofree char *pattern = holes_make(value, inputs->values);
    return text_is_wordlike(pattern) ||
           (words_match("^-?\\d\\d?$", value) && !words_match(COUNTING_FIELD, field->name));
}

Write *write_from_request(const Request *request, const Inputs *inputs) {
    g_autofree char *line = make_line(request, inputs->values);
    Write *write = write_new(line);
    write->is_unread = request->is_unread;
    write->is_vague = request->is_unread || request->has_build_id || words_match(TOGGLES, line);
    for (guint i = 0; i < request->fields->len && !request->is_unread; i++) {
        const RequestField *field = request->fields->pdata[i];
        take_once(write->fields, secrets_mask(field->name));
        if (add_carried(write->carries, field, inputs) || !is_constant(request, field, inputs))
            continue;
        take_once(write->says, say(field, inputs));
        write->is_vague |= words_match(TOGGLES, field->value);
    }
    g_ptr_array_sort(write->carries, by_text);
    return write;
}

static gboolean is_about(const char *pair, const char *name) {
    return g_str_has_prefix(pair, name) && pair[strlen(name)] == '=';
}

static gboolean still_says(const char *pair, const Request *request, const Inputs *inputs) {
    for (guint i = 0; i < request->fields->len; i++) {
        const RequestField *field = request->fields->pdata[i];
        g_autofree char *said = is_about(pair, field->name) ? say(field, inputs) : NULL;
        if (said && (g_str_equal(said, pair) || !g_strcmp0(field->value, inputs->label)))
            return TRUE;
    }
    return FALSE;
}

/* Of the fields that carried it, one is enough: another may have held the same by chance. */
static gboolean still_carries(const Write *write, const Request *request, const char *pattern,
                              const char *text, const Inputs *inputs) {
    g_autofree char *brief = shorten_pattern(pattern);
    gboolean was_carried = FALSE;
    for (guint i = 0; i < write->carries->len; i++) {
        const char *pair = write->carries->pdata[i], *sign = strchr(pair, '=');
        if (!sign || !g_str_equal(sign + 1, brief))
            continue;
        was_carried = TRUE;
        for (guint k = 0; k < request->fields->len; k++) {
            const RequestField *field = request->fields->pdata[k];
            gboolean is_cleared = !*field->value && (!*text || !g_strcmp0(inputs->typing, text));
            if (is_about(pair, field->name) && (is_cleared || holds(field->value, text, inputs)))
                return TRUE;
        }
    }
    return !was_carried;
}

static gboolean has_same_fields(const Write *write, const Request *request) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < request->fields->len; i++) {
        const RequestField *field = request->fields->pdata[i];
        g_autofree char *name = secrets_mask(field->name);
        if (*field->value && !has_text(write->fields, name))
            return FALSE;
        take_once(names, g_steal_pointer(&name));
    }
    for (guint i = 0; i < write->fields->len; i++)
        if (!has_text(names, write->fields->pdata[i]))
            return FALSE;
    return TRUE;
}

gboolean write_fits(const Write *write, const Request *request, const Inputs *inputs, Fit fit) {
    g_autofree char *line = make_line(request, inputs->values);
    if (!g_str_equal(line, write->line))
        return FALSE;
    if (write->is_unread || request->is_unread)
        return write->is_unread;
    for (guint i = 0; i < write->says->len; i++)
        if (!still_says(write->says->pdata[i], request, inputs))
            return FALSE;
    GHashTableIter each;
    g_hash_table_iter_init(&each, inputs->typed);
    for (gpointer pattern, text; g_hash_table_iter_next(&each, &pattern, &text);)
        if (!still_carries(write, request, pattern, text, inputs))
            return FALSE;
    return fit == FIT_DEED || has_same_fields(write, request);
}

gboolean write_lacks_field(const Write *write, const Request *request) {
    for (guint i = 0; i < request->fields->len; i++)
        if (!has_text(write->fields, ((RequestField *)request->fields->pdata[i])->name))
            return TRUE;
    return FALSE;
}

gboolean request_carries_typed(const Request *request, const Inputs *inputs) {
    g_autoptr(GPtrArray) carries = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < request->fields->len; i++)
        if (add_carried(carries, request->fields->pdata[i], inputs))
            return TRUE;
    g_autofree char *path = g_uri_unescape_string(url_after_origin(request->url), NULL);
    return path && g_utf8_validate(path, -1, NULL) &&
           add_carried(carries, &(RequestField){(char *)"", path}, inputs);
}

static void keep_common(GPtrArray *texts, const GPtrArray *others) {
    for (guint i = texts->len; i-- > 0;)
        if (!has_text(others, texts->pdata[i]))
            g_ptr_array_remove_index(texts, i);
}

gboolean write_generalise(Write *write, const Write *other) {
    gboolean is_alike =
        g_str_equal(write->line, other->line) && write->fields->len == other->fields->len;
    for (guint i = 0; is_alike && i < write->fields->len; i++)
        is_alike = has_text(other->fields, write->fields->pdata[i]);
    if (is_alike) {
        keep_common(write->says, other->says);
        keep_common(write->carries, other->carries);
    }
    return is_alike;
}

static const char *find_pair(const GPtrArray *pairs, const char *name) {
    for (guint i = 0; i < pairs->len; i++)
        if (is_about(pairs->pdata[i], name))
            return pairs->pdata[i];
    return NULL;
}

char *write_describe(const Write *write) {
    GString *text = g_string_new(write->line);
    for (guint i = 0; i < MIN(write->fields->len, MOST_DESCRIBED); i++) {
        const char *name = write->fields->pdata[i];
        const char *said = find_pair(write->says, name), *carried = find_pair(write->carries, name);
        g_string_append_printf(text, "%s%s", i ? ", " : " (",
                               carried ? carried
                               : said  ? said
                                       : name);
    }
    if (write->fields->len)
        g_string_append(text, write->fields->len > MOST_DESCRIBED ? ", …)" : ")");
    return g_string_free(text, FALSE);
}
