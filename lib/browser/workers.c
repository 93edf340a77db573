/* Shared and service workers belong to a browser context and outlive its tabs. Their requests count
 * as those of the context's oldest open tab. */
#include "lib/browser/internal.h"

gboolean target_is_shared_worker(const cJSON *target) {
    const char *type = json_text(target, "type");
    return g_str_equal(type, "shared_worker") || g_str_equal(type, "service_worker");
}

gboolean workers_adopt(Browser *browser, const cJSON *target, const char *session) {
    const char *context_id = json_text(target, "browserContextId");
    gboolean is_ours = g_hash_table_contains(browser->contexts, context_id);
    g_hash_table_replace(is_ours ? browser->workers : browser->foreign_workers,
                         g_strdup(is_ours ? session : json_text(target, "targetId")),
                         g_strdup(context_id));
    if (is_ours) {
        guard_enable(browser, NULL, session);
        /* Without it, nothing tells that a stopped service worker waits to start again. */
        cdp_post(browser->cdp, session, "Inspector.enable", NULL);
    }
    return is_ours;
}

void workers_enter_context(Browser *browser, const char *context_id) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, browser->foreign_workers);
    for (gpointer target_id, owner; g_hash_table_iter_next(&each, &target_id, &owner);) {
        if (!g_str_equal(owner, context_id))
            continue;
        cdp_post(browser->cdp, NULL, "Target.attachToTarget",
                 json_object_new("sb", "targetId", target_id, "flatten", TRUE));
        g_hash_table_iter_remove(&each);
    }
}

Tab *workers_find_tab(const Browser *browser, const char *session) {
    const char *context_id = g_hash_table_lookup(browser->workers, session);
    Tab *found = NULL;
    for (guint i = 0; context_id && i < browser->tabs->len && (!found || found->closed); i++) {
        Tab *tab = browser->tabs->pdata[i];
        if (g_str_equal(tab->context_id, context_id))
            found = tab;
    }
    return found;
}
