/* Time-based one-time codes, as RFC 6238 makes them. */
#pragma once

#include <glib.h>

typedef struct {
    GByteArray *key;
    GChecksumType algorithm;
    guint digits, period_s;
} Totp;

/* From an environment variable that holds a base32 secret or an otpauth:// address. Its value
 * becomes a secret, and no error repeats it. */
Totp *totp_load(const char *variable, GError **error);
void totp_free(Totp *totp);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Totp, totp_free)

/* `step` counts the periods since 1970. */
char *totp_make_code(const Totp *totp, gint64 step);
