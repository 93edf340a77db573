#include "lib/check/file.h"

int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
    for (const char *const *name = (const char *[]){"a.csv", "a.tsv", "a.json", "a", NULL}; *name;
         name++) {
        g_autoptr(File) file = file_new(*name, bytes, size);
        g_autofree char *text = file_to_text(file);
        g_assert_true(g_utf8_validate(text, -1, NULL));
    }
    return 0;
}
