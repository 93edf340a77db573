#include "runner/session/one_time_codes.h"

#include "lib/base/secrets.h"

static const char *await_code(Session *session, const char *name, GError **error) {
    if (g_hash_table_contains(session->codes, name))
        return g_hash_table_lookup(session->codes, name);
    g_autoptr(cJSON) issued =
        job_ask(session->job, "one_time_code", json_object_new("s", "name", name), error);
    if (!issued)
        return NULL;
    secrets_add(name, json_text(issued, "code"));
    double wait_ms = json_number(issued, "wait_ms");
    if (wait_ms >= 1000)
        session_note(session, "waiting %.0f s for a new one-time code", wait_ms / 1000);
    job_tell(session->job, "alive", json_object_new("d", "patience_ms", wait_ms));
    if (!browser_linger(session->browser, (gint64)wait_ms, error))
        return NULL;
    g_hash_table_insert(session->codes, g_strdup(name), g_strdup(json_text(issued, "code")));
    return g_hash_table_lookup(session->codes, name);
}

static gboolean put_codes(Session *session, GString *text, GError **error) {
    g_autoptr(GList) names = g_hash_table_get_keys(session_get_values(session));
    for (const GList *name = names; name; name = name->next) {
        g_autofree char *hole = g_strdup_printf("{%s}", (const char *)name->data);
        if (!g_str_has_prefix(name->data, TOTP_PREFIX) || !strstr(text->str, hole))
            continue;
        const char *code = await_code(session, name->data, error);
        if (!code)
            return FALSE;
        g_string_replace(text, hole, code, 0);
    }
    return TRUE;
}

GHashTable *one_time_codes_fill(Session *session, const Value *value, GError **error) {
    g_autoptr(GHashTable) filled = string_table_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    value_add_names(value, names);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        const char *known = g_hash_table_lookup(session_get_values(session), name);
        if (!known)
            continue;
        g_autoptr(GString) text = g_string_new(known);
        /* What was read from a page is only text. */
        if (!g_hash_table_contains(session->remembered, name) && !put_codes(session, text, error))
            return NULL;
        g_hash_table_replace(filled, g_strdup(name), g_strdup(text->str));
    }
    return g_steal_pointer(&filled);
}

char *one_time_codes_resolve(Session *session, const Value *value, GError **error) {
    g_autoptr(GHashTable) values = one_time_codes_fill(session, value, error);
    return values ? value_resolve_or_empty(value, values, error) : NULL;
}
