/* Each line is a message from the browser: an event for one tab, or the page script's facts. */
#include "lib/browser/internal.h"
#include "lib/page/query/outline.h"

static void read_facts(const cJSON *facts) {
    g_autoptr(Snapshot) snapshot = snapshot_new(&(FrameFacts){"main", NULL, 0, facts}, 1, NULL);
    if (!snapshot)
        return;
    g_free(snapshot_to_text(snapshot));
    cJSON_Delete(snapshot_outline(snapshot));
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
    g_autoptr(GPtrArray) errors = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(cJSON) target = json_object_new("s", "targetId", "main");
    char *none[] = {NULL};
    Browser browser = {.origins = none,
                       .background_requests = none,
                       .log = {.console_errors = errors, .failed_requests = errors}};
    Tab *tab = tab_new(&browser, target, "session");
    for (const char *at = bytes, *end = NULL; at < bytes + size; at = end + 1) {
        end = memchr(at, '\n', (size_t)(bytes + size - at));
        end = end ? end : bytes + size;
        g_autoptr(cJSON) message = json_parse(at, (gsize)(end - at), NULL);
        const char *method = json_text(message, "method");
        /* These two are answered, and there is no connection. */
        if (!g_str_has_prefix(method, "Fetch.") &&
            !g_str_equal(method, "Page.javascriptDialogOpening"))
            tab_on_event(tab, "session", method, json_get(message, "params"));
        read_facts(message);
    }
    g_strfreev(frames_list_readable(tab));
    g_free(traffic_find_pending(tab->traffic, FALSE));
    tab_free(tab);
    return 0;
}
