#include "launcher/trial/sign_ins.h"

#include "report/result.h"

#define MAIN_PERSONA ""

static gboolean mentions_unique(const Source *source) {
    return strstr(source->text, "{unique}") != NULL;
}

/* A login with Setup or Cleanup may make its user anew each time, and so may one that it calls. */
static gboolean is_repeatable(const Trial *trial) {
    const Part *login = trial->cast->login;
    g_autoptr(Cast) own =
        cast_load(trial->launch->catalog, trial->launch->settings, login->scenario, FALSE, NULL);
    for (guint i = 0; own && i < own->parts->len; i++) {
        const Part *part = own->parts->pdata[i];
        if (part->intent->setup->len || part->intent->cleanup->len || !part->playbook ||
            mentions_unique(part->intent->source) || mentions_unique(part->playbook->source))
            return FALSE;
    }
    return own != NULL;
}

/* Whatever could make two plays of a login differ. */
static char *make_key(const Trial *trial) {
    const Intent *lead = trial->cast->lead->intent;
    const Part *login = trial->cast->login;
    g_autoptr(cJSON) key =
        json_object_new("ssii", "login", login->scenario->name, "locale", lead->locale, "width",
                        lead->viewport_width, "height", lead->viewport_height);
    cJSON *values = json_from_table(login->parameters);
    cJSON_DeleteItemFromObjectCaseSensitive(values, "unique");
    json_set(key, "values", values);
    /* The login also sees the parameters of the scenario that it is played for. */
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Value) playbook = value_new(login->playbook->source->text);
    value_add_names(playbook, names);
    for (guint i = 0; i < names->len; i++) {
        const char *value = g_hash_table_lookup(trial->cast->lead->parameters, names->pdata[i]);
        if (value && !json_get(values, names->pdata[i]))
            cJSON_AddStringToObject(values, names->pdata[i], value);
    }
    return json_print(key);
}

cJSON *sign_in_begin(Trial *trial) {
    Launch *launch = trial->launch;
    /* The scenario's own Setup may reset the very sessions. */
    LoginReuse reuse = launch->settings->reuse_login;
    if (!launch->sign_ins || reuse == REUSE_NEVER || !trial->cast->lead || !trial->cast->login ||
        (reuse == REUSE_IF_UNTOUCHED &&
         trial->cast->lead->intent->setup->len + trial->cast->lead->intent->cleanup->len > 0) ||
        !is_repeatable(trial))
        return NULL;
    g_autofree char *key = make_key(trial);
    cJSON_Delete(trial->sign_in);
    trial->sign_in = cJSON_DetachItemFromObjectCaseSensitive(launch->sign_ins, key);
    if (!trial->sign_in)
        trial->sign_in = json_object_new("s", "key", key);
    return json_object_new("ob", "landing",
                           cJSON_Duplicate(json_get(trial->sign_in, "landing"), TRUE), "by_sign",
                           reuse == REUSE_AFTER_WRITES);
}

gboolean sign_in_restore(Trial *trial, GError **error) {
    const cJSON *cookies = json_get(trial->sign_in, "cookies");
    return !cookies || contexts_set_cookies(trial->contexts, MAIN_PERSONA, cookies, error);
}

void sign_in_record(Trial *trial, const cJSON *landing) {
    if (!trial->sign_in)
        return;
    cJSON_DeleteItemFromObject(trial->sign_in, "landing");
    cJSON_DeleteItemFromObject(trial->sign_in, "cookies");
    g_autoptr(cJSON) cookies =
        landing ? contexts_get_cookies(trial->contexts, MAIN_PERSONA, NULL) : NULL;
    if (cJSON_GetArraySize(cookies) == 0)
        return;
    json_set(trial->sign_in, "landing", cJSON_Duplicate(landing, TRUE));
    json_set(trial->sign_in, "cookies", g_steal_pointer(&cookies));
}

static gboolean holds_cookie(const cJSON *cookies, const cJSON *wanted) {
    const cJSON *cookie = NULL;
    cJSON_ArrayForEach (cookie, cookies)
        if (g_str_equal(json_text(cookie, "name"), json_text(wanted, "name")) &&
            g_str_equal(json_text(cookie, "value"), json_text(wanted, "value")))
            return TRUE;
    return FALSE;
}

/* Signing out by a link sends no write, but changes a cookie. */
static gboolean is_untouched(Trial *trial) {
    if (json_number(trial->result, "writes") > 0)
        return FALSE;
    g_autoptr(cJSON) now = contexts_get_cookies(trial->contexts, MAIN_PERSONA, NULL);
    const cJSON *cookie = NULL;
    cJSON_ArrayForEach (cookie, json_get(trial->sign_in, "cookies"))
        if (!holds_cookie(now, cookie))
            return FALSE;
    return TRUE;
}

void sign_in_end(Trial *trial) {
    if (json_get(trial->sign_in, "cookies") && result_get_verdict(trial->result) == OUTCOME_PASS &&
        (trial->launch->settings->reuse_login == REUSE_AFTER_WRITES || is_untouched(trial)))
        json_set(trial->launch->sign_ins, json_text(trial->sign_in, "key"),
                 cJSON_Duplicate(trial->sign_in, TRUE));
    g_clear_pointer(&trial->sign_in, cJSON_Delete);
}
