#include "runner/explore/plan/datum.h"

#include "lib/base/text.h"
#include "runner/explore/topics/topics.h"

Datum *datum_new(const char *name, const char *pattern, GHashTable *values) {
    Datum *datum = g_new0(Datum, 1);
    datum->name = g_strdup(name);
    datum->value = value_new(pattern);
    datum->text = value_resolve_or_empty(datum->value, values, NULL);
    if (!datum->text)
        datum->text = g_strdup(pattern);
    datum->shown = g_strdup_printf(name ? "%s" : "\"%s\"", pattern);
    datum->label = terms_new(name);
    datum->alias = terms_new(NULL);
    datum->topic = g_str_has_prefix(datum->text, "fixtures/") ? "file"
                   : name                                     ? name_topic(name)
                                                              : NULL;
    if (!datum->topic && g_regex_match_simple("^[^@ ]+@[^@ ]+\\.\\w+$", datum->text, 0, 0))
        datum->topic = "email";
    return datum;
}

void datum_free(Datum *datum) {
    g_free(datum->name);
    value_free(datum->value);
    g_free(datum->text);
    g_free(datum->shown);
    g_ptr_array_unref(datum->label);
    g_ptr_array_unref(datum->alias);
    g_free(datum);
}

GPtrArray *data_from_parameters(const Intent *intent, GHashTable *values) {
    GPtrArray *data = g_ptr_array_new_with_free_func((GDestroyNotify)datum_free);
    FOR_EACH (const IntentItem, parameter, intent->parameters) {
        g_autofree char *hole = g_strdup_printf("{%s}", parameter->name);
        g_ptr_array_add(data, datum_new(parameter->name, hole, values));
    }
    return data;
}

static gboolean joins_word(gunichar character) {
    return (g_unichar_isalnum(character) && !text_is_unspaced(character)) || character == '-' ||
           character == '_' || character == '@';
}

gboolean datum_is_in(const Datum *datum, const char *text, gboolean wholly) {
    g_autofree char *wanted = text_fold(datum->text);
    g_autofree char *folded = text_fold(text);
    if (wholly || !*wanted)
        return *wanted && g_str_equal(wanted, folded);
    for (const char *at = folded; (at = strstr(at, wanted)); at++)
        if ((at == folded || !joins_word(g_utf8_get_char(g_utf8_prev_char(at)))) &&
            !joins_word(g_utf8_get_char(at + strlen(wanted))))
            return TRUE;
    return FALSE;
}

gboolean data_are_in(const GPtrArray *data, const char *text, gboolean wholly) {
    FOR_EACH (const Datum, datum, data)
        if (datum_is_in(datum, text, wholly))
            return TRUE;
    return FALSE;
}
