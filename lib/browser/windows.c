/* The tabs of one context, and which of them is in front. */
#include "lib/browser/internal.h"

GPtrArray *tab_list_windows(const Tab *tab) {
    GPtrArray *windows = g_ptr_array_new();
    for (guint i = 0; i < tab->browser->tabs->len; i++) {
        Tab *other = tab->browser->tabs->pdata[i];
        if (!other->closed && g_str_equal(other->context_id, tab->context_id))
            g_ptr_array_add(windows, other);
    }
    return windows;
}

Tab *tab_front(Tab *tab) {
    g_autoptr(GPtrArray) windows = tab_list_windows(tab);
    Tab *front = windows->len ? windows->pdata[0] : tab;
    for (guint i = 1; i < windows->len; i++)
        if (((Tab *)windows->pdata[i])->raised_us >= front->raised_us)
            front = windows->pdata[i];
    return front;
}

void tab_raise(Tab *tab) {
    tab->raised_us = g_get_monotonic_time();
    cdp_post(tab->browser->cdp, tab->session, "Page.bringToFront", NULL);
}

/* The browser is asked, since a page that shows a dialog or is loading would not answer. */
char *tab_read_title(Tab *tab) {
    g_autoptr(cJSON) read = cdp_call(tab->browser->cdp, NULL, "Target.getTargetInfo",
                                     json_object_new("s", "targetId", tab->target_id),
                                     deadline_in_ms(BROWSER_PATIENCE_MS), NULL);
    return g_strdup(json_text(json_get(read, "targetInfo"), "title"));
}
