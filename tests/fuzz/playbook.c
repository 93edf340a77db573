#include "protocol/playbook.h"

int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
    Source *source = source_new("playbook.md", bytes, size, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(Playbook) playbook = source ? playbook_parse(source, &error) : NULL;
    if (!playbook)
        return 0;
    g_autofree char *same = playbook_to_bytes(playbook);
    g_assert_cmpstr(same, ==, source->bytes);
    guint count = playbook->steps->len;
    playbook_insert_step(playbook, (guint)size % (count + 1));
    for (guint i = 0; i <= count; i++) {
        playbook_set_field(playbook, i, (StepField)((size + i) % FIELD_COUNT), "reload");
        playbook_set_unconfirmed(playbook, i, i % 2 == 0);
    }
    playbook_remove_step(playbook, 0);
    g_free(playbook_to_bytes(playbook));
    return 0;
}
