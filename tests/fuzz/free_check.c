/* A sentence, read and cured against each page of tests/corpus/free.txt. */
#include "lib/cure/cure.h"
#include "lib/language/sentence.h"

static GPtrArray *load_pages(void) {
    g_autofree char *folder = g_path_get_dirname(__FILE__), *stored = NULL;
    g_autofree char *path = g_build_filename(folder, "../corpus/snapshots/free.jsonl", NULL);
    g_assert_true(g_file_get_contents(path, &stored, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(g_strstrip(stored), "\n", -1);
    GPtrArray *pages = g_ptr_array_new();
    for (char **line = lines; *line; line++)
        g_ptr_array_add(pages, cJSON_Parse(*line));
    return pages;
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
    static GPtrArray *pages;
    pages = pages ? pages : load_pages();
    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)size);
    g_autoptr(Check) check = check_parse_freely(text, NULL);
    for (guint i = 0; check && i < pages->len; i++) {
        g_autoptr(Snapshot) snapshot =
            snapshot_new(&(FrameFacts){"main", NULL, 0, pages->pdata[i]}, 1, NULL);
        g_autoptr(GPtrArray) cures = check_find_cures(snapshot, check, NULL);
    }
    return 0;
}
