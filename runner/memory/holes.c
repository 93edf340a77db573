#include "runner/memory/holes.h"

#include "lib/base/secrets.h"
#include "lib/base/text.h"

#include <string.h>

/* A shorter value, like 1 or "no", is on many pages by chance. */
#define SHORTEST_VALUE_BYTES 3

static gboolean joins(const char *text, const char *at) {
    if (at == text || !*at)
        return FALSE;
    gunichar before = g_utf8_get_char(g_utf8_prev_char(at)), after = g_utf8_get_char(at);
    return g_unichar_isalnum(before) && g_unichar_isalnum(after) && !text_is_unspaced(before) &&
           !text_is_unspaced(after);
}

/* The name of the longest value that stands at `at`, or NULL. */
static const char *value_at(const char *text, const char *at, GHashTable *values, gsize *length) {
    const char *best = NULL;
    GHashTableIter each;
    g_hash_table_iter_init(&each, values);
    *length = 0;
    for (gpointer name, value; g_hash_table_iter_next(&each, &name, &value);) {
        gsize size = strlen(value);
        gboolean is_better = size > *length || (size == *length && g_strcmp0(name, best) < 0);
        if (size >= SHORTEST_VALUE_BYTES && is_better &&
            g_ascii_strncasecmp(at, value, size) == 0 && !joins(text, at) &&
            !joins(text, at + size) && !secret_is_own_label(value)) {
            best = name;
            *length = size;
        }
    }
    return best;
}

char *holes_make(const char *text, GHashTable *values) {
    g_autoptr(GString) pattern = g_string_new(NULL);
    for (const char *at = text; *at;) {
        gsize length = 0;
        const char *name = value_at(text, at, values, &length);
        if (name) {
            g_string_append_printf(pattern, "{%s}", name);
        } else {
            length = (gsize)(g_utf8_next_char(at) - at);
            g_string_append_len(pattern, *at == '{' ? "{{" : at, *at == '{' ? 2 : (gssize)length);
        }
        at += length;
    }
    return secrets_mask_label(pattern->str);
}

char *holes_fill(const char *pattern, GHashTable *values) {
    char *text = value_resolve_or_empty(&(Value){(char *)pattern}, values, NULL);
    return text ? text : g_strdup(pattern);
}

static void make_in_value(Value *value, GHashTable *values) {
    if (!value)
        return;
    g_autofree char *text = holes_fill(value->pattern, values);
    g_free(value->pattern);
    value->pattern = holes_make(text, values);
}

void holes_make_in_target(Target *target, GHashTable *values) {
    make_in_value(target->name, values);
    make_in_value(target->next_to, values);
    for (Region *region = target->region; region; region = region->within)
        make_in_value(region->name, values);
}
