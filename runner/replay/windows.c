#include "runner/replay/windows.h"

#include "lib/base/text.h"
#include "lib/page/snapshot/words.h"
#include "runner/act/gate.h"

#define LOOK_EVERY_MS 50

/* A whole title is preferred to one that only holds the words. */
static Tab *find_window(Session *session, const char *title, GError **error) {
    g_autoptr(GPtrArray) windows = tab_list_windows(session->tab);
    g_autoptr(GPtrArray) whole = g_ptr_array_new(), partial = g_ptr_array_new();
    g_autoptr(GString) titles = g_string_new(NULL);
    g_autofree char *wanted = text_fold(title);
    for (guint i = 0; i < windows->len; i++) {
        g_autofree char *own = tab_read_title(windows->pdata[i]), *folded = text_fold(own);
        g_string_append_printf(titles, "%s\"%s\"", i ? ", " : "", own);
        if (words_find(folded, wanted) == MATCH_WHOLE)
            g_ptr_array_add(words_equal(folded, wanted) ? whole : partial, windows->pdata[i]);
    }
    const GPtrArray *best = whole->len ? whole : partial;
    if (best->len == 1)
        return best->pdata[0];
    rb_fail(error, best->len ? RB_ERROR_AMBIGUOUS : RB_ERROR_MISSING, "%s that title; open are %s",
            best->len ? "several windows have" : "no window has", titles->str);
    return NULL;
}

static Tab *find_closable(Session *session, GError **error) {
    g_autoptr(GPtrArray) windows = tab_list_windows(session->tab);
    if (windows->len > 1)
        return session_get_tab(session);
    rb_fail(error, RB_ERROR_MISSING, "no other window is open");
    return NULL;
}

/* With no `title` it is the front one, once there is another. A page may open one late. `window`
 * stays NULL if there is none and the action is optional. */
static gboolean await_window(Session *session, const Action *action, const char *title,
                             Tab **window, GError **error) {
    for (Deadline deadline = deadline_in_ms(session->timeout_ms);;) {
        g_autoptr(GError) obstacle = NULL;
        *window =
            title ? find_window(session, title, &obstacle) : find_closable(session, &obstacle);
        if (*window || (action->optional && obstacle->code == RB_ERROR_MISSING))
            return TRUE;
        if (obstacle->code != RB_ERROR_MISSING || deadline_passed(deadline)) {
            g_propagate_error(error, g_steal_pointer(&obstacle));
            return FALSE;
        }
        session->settled = FALSE;
        if (!browser_linger(session->browser, LOOK_EVERY_MS, error) ||
            !session_prepare_briefly(session, error))
            return FALSE;
    }
}

static gboolean change_window(Session *session, const Action *action, const char *title,
                              void (*change)(Tab *window), GError **error) {
    Tab *window = NULL;
    if (!await_window(session, action, title, &window, error))
        return FALSE;
    if (!window)
        return TRUE;
    if (!session_drain(session, error) || !gate_leave_window(session, error))
        return FALSE;
    change(window);
    session->restless = FALSE;
    return TRUE;
}

gboolean window_switch(Session *session, const Action *action, GError **error) {
    g_autofree char *title = value_resolve(action->value, session_get_values(session), error);
    return title && change_window(session, action, title, tab_raise, error);
}

gboolean window_close(Session *session, const Action *action, GError **error) {
    return change_window(session, action, NULL, tab_close, error);
}
