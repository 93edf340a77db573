#include "protocol/expect.h"

int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
    g_autoptr(GError) error = NULL;
    Source *source = source_new("expect.yaml", bytes, size, &error);
    g_autoptr(Expect) expect = source ? expect_parse(source, &error) : NULL;
    g_assert_true(!expect != !error);
    return 0;
}
