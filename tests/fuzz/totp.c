#include "launcher/project/totp.h"

int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
    g_autofree char *text = g_strndup(size ? bytes : "", size);
    g_setenv("SECRET", text, TRUE);
    g_autoptr(Totp) totp = totp_load("SECRET", NULL);
    g_free(totp ? totp_make_code(totp, 1) : NULL);
    return 0;
}
