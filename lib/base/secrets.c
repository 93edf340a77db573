#include "lib/base/secrets.h"

#include "lib/base/text.h"

/* What a message, a label or a count may hold by chance. */
#define PLAIN_WORD "^([A-Za-z]{1,8}|[0-9]{1,3})$"
/* An escape such as %3D or \n ends in a letter or digit, yet parts two words. */
#define WORD_START "(?:(?<![a-z0-9])|(?<=%[0-9a-f]{2}|%25[0-9a-f]{2}|\\\\[nrt]|\\\\u[0-9a-f]{4}))"
#define WORD_END "(?![a-z0-9])"
/* Neither an earlier mask nor the hole {password} is an echo of a secret. */
#define PASS_OVER_MASKS "\\{(?:env|totp)\\.[\\w.-]+\\}(*SKIP)(*FAIL)|"
#define PASS_OVER_HOLES "\\{[a-z_][\\w.+-]*\\}(*SKIP)(*FAIL)|"
#define BASE64_DIGIT "(?:[\\w+/-]|%(?:25)?2[BF])"
#define BASE64_PADDING "(?:=|%(?:25)?3D){0,2}"
#define SHORTEST_BASE64 4
#define ADDRESS "(?<![A-Za-z0-9.])(?:[a-z]+:/)?/\\S*"

typedef struct {
    char *name, *value, *mask;
    gboolean is_plain_word;
    GPtrArray *spellings; /* GRegex */
} Secret;

/* Longest first, so that a secret that contains another is masked whole. */
static GArray *secrets;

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

static void add_pattern(Secret *secret, const GString *pattern, GRegexCompileFlags flags) {
    GRegex *regex = g_regex_new(pattern->str, flags, 0, NULL);
    /* Going on would write the secret out. */
    if (!regex)
        g_error("the secret %s is too long to be masked", secret->name);
    g_ptr_array_add(secret->spellings, regex);
}

static void add_as_text(Secret *secret, const char *shown) {
    g_autoptr(GString) pattern = g_string_new(PASS_OVER_MASKS);
    g_string_append(pattern, secret->is_plain_word ? PASS_OVER_HOLES WORD_START : "");
    for (const char *at = shown; *at; at = g_utf8_next_char(at))
        append_spellings(pattern, at);
    g_string_append(pattern, secret->is_plain_word ? WORD_END : "");
    add_pattern(secret, pattern, G_REGEX_CASELESS);
}

/* Base64 takes three bytes at a time, so a secret has three forms, by the `offset` at which it
 * stands in such a group: "user:secret" does not hold the base64 of "secret". A digit at either
 * end may be shared with a neighbouring byte. */
static void add_as_base64(Secret *secret, gsize offset) {
    g_autofree char *shifted = g_strdup_printf("%.*s%s", (int)offset, "  ", secret->value);
    gsize length = strlen(shifted), first = (offset * 8 + 5) / 6, end = length * 8 / 6;
    if (end < first + SHORTEST_BASE64)
        return;
    g_autofree char *digits = g_base64_encode((guchar *)shifted, length);
    g_autoptr(GString) pattern = g_string_new(PASS_OVER_MASKS);
    g_string_append(pattern, offset > 0 ? BASE64_DIGIT "?" : "");
    for (const char *digit = digits + first; digit < digits + end; digit++) {
        if (g_ascii_isalnum(*digit))
            g_string_append_c(pattern, *digit);
        else
            g_string_append(pattern, "(?:[-_+/ ]|\\\\/|%(?:25)?2[BbFf])");
    }
    g_string_append(pattern, length % 3 ? BASE64_DIGIT "?" BASE64_PADDING : "");
    add_pattern(secret, pattern, 0);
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
    Secret secret = {g_strdup(name), g_steal_pointer(&valid),
                     g_strdup_printf(g_str_has_prefix(name, "totp.") ? "{%s}" : "{env.%s}", name),
                     g_regex_match_simple(PLAIN_WORD, shown, 0, 0), g_ptr_array_new()};
    add_as_text(&secret, shown);
    for (gsize offset = 0; offset < 3; offset++)
        add_as_base64(&secret, offset);
    g_array_insert_val(secrets, place, secret);
}

gboolean secret_is_own_label(const char *value) {
    return g_ascii_strcasecmp(value, "password") == 0;
}

typedef enum { SPARE_NONE, SPARE_OWN_LABEL, SPARE_PLAIN_WORDS } Spared;

static char *mask(const char *text, Spared spared) {
    char *masked = g_utf8_make_valid(text, -1);
    for (guint i = 0; i < secrets->len; i++) {
        const Secret *secret = &g_array_index(secrets, Secret, i);
        /* The first spelling is the text itself; base64 is never a word of ours. */
        gboolean spares = spared == SPARE_PLAIN_WORDS
                              ? secret->is_plain_word
                              : spared && secret_is_own_label(secret->value);
        for (guint j = spares; j < secret->spellings->len; j++) {
            g_autofree char *before = masked;
            masked = g_regex_replace_literal(secret->spellings->pdata[j], before, -1, 0,
                                             secret->mask, 0, NULL);
        }
    }
    return masked;
}

char *secrets_mask(const char *text) {
    return secrets && text ? mask(text, SPARE_NONE) : g_strdup(text);
}

char *secrets_mask_label(const char *text) {
    return secrets && text ? mask(text, SPARE_OWN_LABEL) : g_strdup(text);
}

/* Just past the quotation that opens at `at`, which may hold others; the text's end if it is never
 * closed. A straight quote opens one if it stands before a word and after none. */
static const char *end_of_quotation(const char *at) {
    int depth = 0;
    for (gunichar before = ' '; *at; before = g_utf8_get_char(at), at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c == U'“' || c == U'「' || (c == '"' && (before == ' ' || before == '(')))
            depth++;
        else if ((c == U'”' || c == U'」' || (c == '"' && before != '\\')) && --depth == 0)
            return g_utf8_next_char(at);
    }
    return at;
}

char *secrets_mask_message(const char *message) {
    if (!secrets || !message)
        return g_strdup(message);
    g_autofree char *text = mask(message, SPARE_PLAIN_WORDS);
    g_autoptr(GRegex) outside = g_regex_new("[\"“「]|" ADDRESS, 0, 0, NULL);
    GString *out = g_string_new(NULL);
    for (const char *at = text;;) {
        g_autoptr(GMatchInfo) match = NULL;
        int start = 0, end = 0;
        if (!g_regex_match(outside, at, 0, &match))
            return g_string_free(g_string_append(out, at), FALSE);
        g_match_info_fetch_pos(match, 0, &start, &end);
        gboolean is_address = at[start] == '/' || g_ascii_isalnum(at[start]);
        const char *stop = is_address ? at + end : end_of_quotation(at + start);
        g_autofree char *part = g_strndup(at + start, (gsize)(stop - at - start));
        g_autofree char *masked = mask(part, is_address ? SPARE_NONE : SPARE_OWN_LABEL);
        g_string_append(g_string_append_len(out, at, start), masked);
        at = stop;
    }
}

static void mask_strings(cJSON *json, char *(*mask_text)(const char *text)) {
    if (secrets && cJSON_IsString(json)) {
        g_autofree char *masked = mask_text(json->valuestring);
        cJSON_SetValuestring(json, masked);
    }
    for (cJSON *child = secrets && json ? json->child : NULL; child; child = child->next)
        mask_strings(child, mask_text);
}

void secrets_mask_json(cJSON *json) {
    mask_strings(json, secrets_mask);
}

void secrets_mask_messages(cJSON *json) {
    mask_strings(json, secrets_mask_message);
}

char *secrets_unmask(const char *text) {
    GString *out = g_string_new(text);
    for (guint i = 0; secrets && i < secrets->len; i++) {
        const Secret *secret = &g_array_index(secrets, Secret, i);
        g_string_replace(out, secret->mask, secret->value, 0);
    }
    return g_string_free(out, FALSE);
}

guint8 *secrets_mark(const char *text) {
    guint8 *marks = NULL;
    for (guint i = 0; secrets && i < secrets->len; i++) {
        const GPtrArray *spellings = g_array_index(secrets, Secret, i).spellings;
        for (guint j = 0; j < spellings->len; j++) {
            g_autoptr(GMatchInfo) match = NULL;
            g_regex_match(spellings->pdata[j], text, 0, &match);
            for (int start = 0, end = 0; g_match_info_matches(match);
                 g_match_info_next(match, NULL)) {
                g_match_info_fetch_pos(match, 0, &start, &end);
                marks = marks ? marks : g_malloc0(strlen(text));
                memset(marks + start, 1, (gsize)(end - start));
            }
        }
    }
    return marks;
}

gboolean secrets_found_in(const char *text) {
    g_autofree char *masked = secrets_mask(text);
    return g_strcmp0(masked, text) != 0;
}

gboolean secrets_any(void) {
    return secrets != NULL;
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
