#include "runner/replay/fill_form.h"

#include "runner/explore/plan/filling.h"
#include "runner/replay/perform.h"

/* A form may still be on its way, as any other element. */
static GPtrArray *await_actions(Session *session, const Action *action, GError **error) {
    Deadline deadline = deadline_in_ms(session->timeout_ms);
    for (;;) {
        g_autoptr(Snapshot) snapshot = session_snapshot(session, deadline, error);
        if (!snapshot)
            return NULL;
        g_autoptr(GError) obstacle = NULL;
        GPtrArray *actions = filling_plan(snapshot, action->target, session->call->flow->intent,
                                          session_get_values(session), &obstacle);
        gboolean missing = g_error_matches(obstacle, RB_ERROR, RB_ERROR_MISSING);
        if (actions || (missing && action->optional))
            return actions ? actions : g_ptr_array_new();
        if (!missing || deadline_passed(deadline)) {
            g_propagate_error(error, g_steal_pointer(&obstacle));
            return NULL;
        }
        session->settled = FALSE;
        if (!tab_wait_unless_finished(session_get_tab(session), &deadline, error) ||
            !session_prepare(session, error))
            return NULL;
    }
}

gboolean fill_form(Session *session, const Action *action, GError **error) {
    g_autoptr(GPtrArray) actions = await_actions(session, action, error);
    for (guint i = 0; actions && i < actions->len; i++) {
        Action *one = actions->pdata[i];
        one->text = action_format(one, sentence_language(action->text));
        session_note(session, "%s", one->text);
        if (!perform(session, one, NULL, error))
            return FALSE;
    }
    return actions != NULL;
}
