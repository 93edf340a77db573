#include "runner/act/options.h"

#include "lib/base/text.h"
#include "lib/page/snapshot/node.h"
#include "runner/memory/holes.h"
#include "runner/memory/request.h"
#include "runner/memory/words.h"

/* A longer list is data, whose entries are not renamed but replaced. */
#define MOST_OPTIONS 30
#define SYNONYMOUS 0.85

char *option_get_label(const Node *option) {
    return *option->name ? text_squeeze(option->name) : node_text(option);
}

static char *get_value(const Node *option, GHashTable *values) {
    const char *value = node_attribute(option, "value");
    value = value ? value : node_attribute(option, "data-value");
    gboolean is_steady = value && (text_is_wordlike(value) || strlen(value) <= 2);
    return holes_make(is_steady ? value : "", values);
}

static char *name_option(const Node *option, GHashTable *values) {
    g_autofree char *label = option_get_label(option);
    return holes_make(label, values);
}

void options_note(Effect *seen, const GPtrArray *options, const Node *chosen, GHashTable *values) {
    if (options->len > MOST_OPTIONS)
        return;
    g_free(seen->option);
    seen->option = get_value(chosen, values);
    g_ptr_array_set_size(seen->options, 0);
    for (guint i = 0; i < options->len; i++)
        if (options->pdata[i] != chosen)
            g_ptr_array_add(seen->options, name_option(options->pdata[i], values));
}

static gboolean may_stand_for(const Effect *known, const Node *option, const char *label,
                              GHashTable *values) {
    g_autofree char *name = name_option(option, values), *value = get_value(option, values);
    g_autoptr(Words) before = words_new(label);
    g_autoptr(Words) after = words_new(name);
    Traits gap = words_traits_beyond(before, after) | words_traits_beyond(after, before);
    if (g_ptr_array_find_with_equal_func(known->options, name, g_str_equal, NULL) ||
        gap & (TRAIT_NEGATES | TRAIT_HARMS) || names_are_opposed(label, name) ||
        words_differ_in_number(before, after))
        return FALSE;
    gboolean is_synonym =
        words_coverage(before, after) >= SYNONYMOUS && words_coverage(after, before) >= SYNONYMOUS;
    if (!*known->option || !*value)
        return is_synonym;
    /* A number may be a record's id, which another record gets in another database. */
    gboolean is_number = g_ascii_isdigit(*value);
    return g_str_equal(value, known->option) &&
           (!is_number || is_synonym || words_overlap(before, after) > 0);
}

const Node *options_find_successor(const Effect *known, const GPtrArray *options, const char *label,
                                   GHashTable *values) {
    const Node *found = NULL;
    for (guint i = 0; known && known->option && i < options->len; i++) {
        if (!may_stand_for(known, options->pdata[i], label, values))
            continue;
        if (found)
            return NULL;
        found = options->pdata[i];
    }
    return found;
}
