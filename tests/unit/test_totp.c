/* One-time codes, against the test vectors of RFC 6238. */
#include "launcher/project/totp.h"

#define TEN_DIGITS "GEZDGNBVGY3TQOJQ"
#define ADDRESS "otpauth://totp/Shop:ada?digits=8&secret=" TEN_DIGITS TEN_DIGITS

static char *make_code(const char *value, gint64 seconds, GError **error) {
    g_setenv("APP_TOTP", value, TRUE);
    g_autoptr(Totp) totp = totp_load("APP_TOTP", error);
    return totp ? totp_make_code(totp, seconds / totp->period_s) : NULL;
}

static void test_vectors(void) {
    static const struct {
        const char *value;
        gint64 seconds;
        const char *code;
    } vectors[] = {
        {TEN_DIGITS TEN_DIGITS, 59, "287082"},
        {"gezd gnbv gy3t qojq gezd gnbv gy3t qojq\n", 1234567890, "005924"},
        {ADDRESS, 1111111109, "07081804"},
        {ADDRESS, 20000000000, "65353130"},
        {ADDRESS "&period=60", 119, "94287082"},
        {ADDRESS TEN_DIGITS "GEZA====&algorithm=SHA256", 59, "46119246"},
        {ADDRESS TEN_DIGITS TEN_DIGITS TEN_DIGITS TEN_DIGITS "GEZDGNA&algorithm=SHA512", 59,
         "90693936"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(vectors); i++) {
        g_autofree char *code = make_code(vectors[i].value, vectors[i].seconds, NULL);
        g_assert_cmpstr(code, ==, vectors[i].code);
    }
}

static void test_refused(void) {
    static const char *const values[] = {
        "",
        "A",
        "GEZD018",
        "密钥",
        "otpauth://totp/x",
        "otpauth://hotp/x?secret=GEZD",
        ADDRESS "&period=0",
        ADDRESS "&algorithm=MD5",
        "otpauth://totp/x?secret=GEZD&digits=11",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(values); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(make_code(values[i], 59, &error));
        g_assert_null(strstr(error->message, "GEZD"));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/totp/vectors", test_vectors);
    g_test_add_func("/totp/refused", test_refused);
    return g_test_run();
}
