#include "lib/language/value.h"

#include "lib/base/error.h"
#include "lib/base/text.h"

#include <string.h>

typedef enum { FILL_TEXT, FILL_OR_EMPTY, FILL_ADDRESS } Fill;

Value *value_new(const char *pattern) {
    Value *value = g_new0(Value, 1);
    value->pattern = g_strdup(pattern);
    return value;
}

Value *value_new_literal(const char *text) {
    g_autoptr(GString) pattern = g_string_new(text);
    g_string_replace(pattern, "{", "{{", 0);
    return value_new(pattern->str);
}

Value *value_copy(const Value *value) {
    if (value == NULL)
        return NULL;
    Value *copy = value_new(value->pattern);
    copy->is_number = value->is_number;
    copy->is_regex = value->is_regex;
    copy->arithmetic = value->arithmetic;
    copy->operand = value_copy(value->operand);
    return copy;
}

void value_free(Value *value) {
    if (value == NULL)
        return;
    value_free(value->operand);
    g_free(value->pattern);
    g_free(value);
}

gsize value_hole_length(const char *text) {
    if (*text != '{')
        return 0;
    const char *end = text + 1;
    if (!g_unichar_isalpha(g_utf8_get_char(end)) && *end != '_')
        return 0;
    while (*end && (g_unichar_isalnum(g_utf8_get_char(end)) || strchr("_.+-", *end)))
        end = g_utf8_next_char(end);
    return *end == '}' ? (gsize)(end + 1 - text) : 0;
}

/* Moves past one piece of a pattern: returns a hole's name, or else appends one byte to `text`. */
static char *next_piece(const char **cursor, GString *text) {
    const char *at = *cursor;
    gsize hole = value_hole_length(at);
    if (hole > 0) {
        *cursor += hole;
        return g_strndup(at + 1, hole - 2);
    }
    g_string_append_c(text, *at);
    *cursor += g_str_has_prefix(at, "{{") ? 2 : 1;
    return NULL;
}

static gboolean check_filling(const char *name, const char *filling, Fill fill, GError **error) {
    if (filling == NULL)
        return rb_fail(error, RB_ERROR_MISSING, "there is no value named \"%s\"", name);
    if (fill == FILL_OR_EMPTY)
        return TRUE;
    g_autofree char *squeezed = text_squeeze(filling);
    if (text_is_empty(squeezed))
        return rb_fail(error, RB_ERROR_MISSING, "the value named \"%s\" is empty", name);
    return TRUE;
}

static char *resolve(const Value *value, GHashTable *values, Fill fill, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = value->pattern; *at;) {
        gboolean leads = at == value->pattern;
        g_autofree char *name = next_piece(&at, text);
        if (name == NULL)
            continue;
        const char *filling = values ? g_hash_table_lookup(values, name) : NULL;
        if (!check_filling(name, filling, fill, error))
            return NULL;
        if (fill == FILL_ADDRESS && !leads)
            g_string_append_uri_escaped(text, filling, NULL, FALSE);
        else
            g_string_append(text, filling);
    }
    return g_string_free(g_steal_pointer(&text), FALSE);
}

char *value_resolve(const Value *value, GHashTable *values, GError **error) {
    return resolve(value, values, FILL_TEXT, error);
}

char *value_resolve_or_empty(const Value *value, GHashTable *values, GError **error) {
    return resolve(value, values, FILL_OR_EMPTY, error);
}

char *value_resolve_address(const Value *value, GHashTable *values, GError **error) {
    return resolve(value, values, FILL_ADDRESS, error);
}

void value_add_names(const Value *value, GPtrArray *names) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (; value != NULL; value = value->operand) {
        for (const char *at = value->pattern; *at;) {
            char *name = next_piece(&at, text);
            if (name != NULL)
                g_ptr_array_add(names, name);
        }
    }
}
