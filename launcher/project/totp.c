#include "launcher/project/totp.h"

#include "lib/base/error.h"
#include "lib/base/secrets.h"

#define BASE32 "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
#define ADDRESS_PREFIX "otpauth://totp/"
#define LONGEST_PERIOD_S 300
#define LONGEST_DIGEST 64

void totp_free(Totp *totp) {
    g_byte_array_unref(totp->key);
    g_free(totp);
}

/* Apps show a secret in groups, and in either case. */
static gboolean decode_key(const char *written, GByteArray *key) {
    guint bits = 0, count = 0;
    for (const char *at = written; at && *at; at++) {
        if (g_ascii_isspace(*at) || *at == '=')
            continue;
        const char *digit = strchr(BASE32, g_ascii_toupper(*at));
        if (!digit)
            return FALSE;
        bits = bits << 5 | (31 - (guint)strlen(digit + 1));
        count += 5;
        if (count >= 8) {
            count -= 8;
            g_byte_array_append(key, &(guint8){(guint8)(bits >> count)}, 1);
        }
    }
    return key->len > 0;
}

static gboolean read_number(const char *written, guint least, guint most, guint *number) {
    guint64 parsed = *number;
    gboolean fits = !written || g_ascii_string_to_unsigned(written, 10, least, most, &parsed, NULL);
    *number = (guint)parsed;
    return fits;
}

static gboolean read_algorithm(const char *written, GChecksumType *algorithm) {
    if (written && g_ascii_strcasecmp(written, "SHA256") == 0)
        *algorithm = G_CHECKSUM_SHA256;
    else if (written && g_ascii_strcasecmp(written, "SHA512") == 0)
        *algorithm = G_CHECKSUM_SHA512;
    else
        return !written || g_ascii_strcasecmp(written, "SHA1") == 0;
    return TRUE;
}

static gboolean read_address(Totp *totp, const char *variable, const char *address) {
    const char *query = strchr(address, '?');
    g_autoptr(GHashTable) fields =
        query ? g_uri_parse_params(query + 1, -1, "&", G_URI_PARAMS_WWW_FORM, NULL) : NULL;
    const char *secret = fields ? g_hash_table_lookup(fields, "secret") : NULL;
    if (!secret)
        return FALSE;
    g_autofree char *name = g_strconcat(variable, ".secret", NULL);
    secrets_add(name, secret);
    return decode_key(secret, totp->key) &&
           read_algorithm(g_hash_table_lookup(fields, "algorithm"), &totp->algorithm) &&
           read_number(g_hash_table_lookup(fields, "digits"), 6, 8, &totp->digits) &&
           read_number(g_hash_table_lookup(fields, "period"), 1, LONGEST_PERIOD_S, &totp->period_s);
}

Totp *totp_load(const char *variable, GError **error) {
    const char *value = g_getenv(variable);
    if (!value) {
        rb_fail(error, RB_ERROR_INPUT, "the environment variable %s is not set", variable);
        return NULL;
    }
    secrets_add(variable, value);
    g_autoptr(Totp) totp = g_new0(Totp, 1);
    *totp = (Totp){g_byte_array_new(), G_CHECKSUM_SHA1, .digits = 6, .period_s = 30};
    if (g_str_has_prefix(value, ADDRESS_PREFIX) ? read_address(totp, variable, value)
                                                : decode_key(value, totp->key))
        return g_steal_pointer(&totp);
    rb_fail(error, RB_ERROR_INPUT,
            "the environment variable %s holds neither a base32 secret (A to Z and 2 to 7) nor a "
            "valid otpauth address",
            variable);
    return NULL;
}

char *totp_make_code(const Totp *totp, gint64 step) {
    guint64 counter = GUINT64_TO_BE((guint64)step);
    g_autoptr(GHmac) hmac = g_hmac_new(totp->algorithm, totp->key->data, totp->key->len);
    g_hmac_update(hmac, (const guchar *)&counter, sizeof counter);
    guint8 digest[LONGEST_DIGEST];
    gsize length = sizeof digest;
    g_hmac_get_digest(hmac, digest, &length);
    guint32 word = 0;
    memcpy(&word, digest + (digest[length - 1] & 0x0f), sizeof word);
    g_autofree char *number = g_strdup_printf("%010u", GUINT32_FROM_BE(word) & G_MAXINT32);
    return g_strdup(number + strlen(number) - totp->digits);
}
