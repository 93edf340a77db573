#include "protocol/intent.h"

int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
    g_autoptr(GError) error = NULL;
    Source *source = source_new("intent.md", bytes, size, &error);
    g_autoptr(Intent) intent = source ? intent_parse(source, &error) : NULL;
    g_assert_true(!intent != !error);
    return 0;
}
