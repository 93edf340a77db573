/* The input is an address, a content type and a body, on a line each. */
#include "runner/memory/write.h"

int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)size);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 3);
    if (g_strv_length(lines) < 3)
        return 0;
    g_autofree char *url = g_strconcat("http://app.test/", lines[0], NULL);
    g_autoptr(cJSON) sent = json_object_new("ssosb", "method", "POST", "url", url, "headers",
                                            json_object_new("s", "Content-Type", lines[1]),
                                            "postData", lines[2], "hasPostData", TRUE);
    g_autoptr(GHashTable) typed = string_table_new();
    g_hash_table_insert(typed, g_strdup("{title}"), g_strdup("Milk"));
    g_autoptr(Request) request = request_read(sent, NULL);
    Inputs inputs = {typed, typed};
    g_autoptr(Write) write = write_from_request(request, &inputs);
    write_fits(write, request, &inputs, FIT_WHOLE);
    g_free(write_describe(write));
    return 0;
}
