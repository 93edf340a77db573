#include "protocol/base/secrets.h"

#include "protocol/base/text.h"

typedef struct {
    char *name, *value;
} Secret;

/* Longest first, so that a secret that contains another is masked whole. */
static GArray *secrets;
/* Group 2i+1 is the mask of secret i, which masking again must leave alone; 2i+2 is the secret. */
static GRegex *matcher;

static void append_literal(GString *pattern, const char *text) {
    g_autofree char *escaped = g_regex_escape_string(text, -1);
    g_string_append(pattern, escaped);
}

/* Encoders disagree on which characters to escape, so each may stand in any of its spellings. */
static void append_spellings(GString *pattern, const char *at) {
    gunichar c = g_utf8_get_char(at);
    g_autofree char *character = g_strndup(at, (gsize)(g_utf8_next_char(at) - at));
    if (g_ascii_isalnum(*at)) {
        g_string_append(pattern, character);
        return;
    }
    g_string_append(pattern, "(?:");
    for (const char *byte = character; *byte; byte++)
        g_string_append_printf(pattern, "%%(?:25)?%02X", (guchar)*byte);
    g_string_append_printf(pattern, "|\\\\u%04X|&#0*%u;|&#x0*%X;|", c, c, c);
    if (c < 128 && strchr("&<>\"'", (int)c))
        g_string_append(pattern, "&(?:amp|lt|gt|quot|apos);|");
    if (g_unichar_isspace(c)) {
        g_string_append(pattern, "\\+|\\\\[nrt]|\\s*");
    } else {
        g_string_append(pattern, "\\\\?");
        append_literal(pattern, character);
    }
    g_string_append_c(pattern, ')');
}

static void compile_matcher(void) {
    g_autoptr(GString) pattern = g_string_new(NULL);
    for (guint i = 0; i < secrets->len; i++) {
        const Secret *secret = &g_array_index(secrets, Secret, i);
        g_string_append(pattern, i ? "|(\\{env\\." : "(\\{env\\.");
        append_literal(pattern, secret->name);
        g_string_append(pattern, "\\})|(");
        g_autofree char *shown = text_squeeze(secret->value);
        for (const char *at = shown; *at; at = g_utf8_next_char(at))
            append_spellings(pattern, at);
        g_autofree char *base64 = g_base64_encode((guchar *)secret->value, strlen(secret->value));
        g_string_append_c(pattern, '|');
        append_literal(pattern, base64);
        g_string_append_c(pattern, ')');
    }
    g_clear_pointer(&matcher, g_regex_unref);
    matcher = g_regex_new(pattern->str, G_REGEX_CASELESS, 0, NULL);
    /* Going on would write the secret out. */
    if (!matcher)
        g_error("the secrets are too long to be masked");
}

void secrets_add(const char *name, const char *value) {
    g_autofree char *valid = g_utf8_make_valid(value, -1);
    g_autofree char *shown = text_squeeze(valid);
    if (text_is_empty(shown))
        return;
    if (!secrets)
        secrets = g_array_new(FALSE, FALSE, sizeof(Secret));
    guint place = 0;
    for (; place < secrets->len; place++) {
        const char *known = g_array_index(secrets, Secret, place).value;
        if (g_str_equal(known, valid))
            return;
        if (strlen(known) < strlen(valid))
            break;
    }
    Secret secret = {g_strdup(name), g_steal_pointer(&valid)};
    g_array_insert_val(secrets, place, secret);
    compile_matcher();
}

static gboolean append_mask(const GMatchInfo *match, GString *out, G_GNUC_UNUSED gpointer data) {
    int group = g_match_info_get_match_count(match) - 1;
    g_string_append_printf(out, "{env.%s}", g_array_index(secrets, Secret, (group - 1) / 2).name);
    return FALSE;
}

char *secrets_mask(const char *text) {
    if (!matcher || !text)
        return g_strdup(text);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_regex_replace_eval(matcher, valid, -1, 0, 0, append_mask, NULL, NULL);
}

void secrets_mask_json(cJSON *json) {
    if (!matcher)
        return;
    if (cJSON_IsString(json)) {
        g_autofree char *masked = secrets_mask(json->valuestring);
        cJSON_SetValuestring(json, masked);
    }
    cJSON *child = NULL;
    cJSON_ArrayForEach (child, json)
        secrets_mask_json(child);
}

gboolean secrets_found_in(const char *text) {
    g_autofree char *masked = secrets_mask(text);
    return g_strcmp0(masked, text) != 0;
}

gboolean secrets_any(void) {
    return matcher != NULL;
}

cJSON *secrets_export(void) {
    cJSON *exported = cJSON_CreateObject();
    for (guint i = 0; secrets && i < secrets->len; i++) {
        const Secret *secret = &g_array_index(secrets, Secret, i);
        cJSON_AddStringToObject(exported, secret->name, secret->value);
    }
    return exported;
}

void secrets_import(const cJSON *exported) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, exported)
        secrets_add(item->string, item->valuestring);
}
