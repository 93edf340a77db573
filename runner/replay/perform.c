#include "runner/replay/perform.h"

#include "runner/act/gate.h"
#include "runner/act/red_lines.h"
#include "runner/heal/locate.h"
#include "runner/replay/await.h"
#include "runner/replay/fill_form.h"
#include "runner/replay/remember.h"
#include "runner/replay/replay.h"
#include "runner/replay/windows.h"
#include "runner/session/mocking.h"
#include "runner/session/one_time_codes.h"
#include "runner/session/timeline.h"

static gboolean open_address(Session *session, const Action *action, GError **error) {
    g_autoptr(GHashTable) values = one_time_codes_fill(session, action->value, error);
    g_autofree char *address = values ? value_resolve_address(action->value, values, error) : NULL;
    if (!address || !red_lines_allow_address(session, address, error))
        return FALSE;
    /* The page that is about to be left need not finish loading, unless it was acted on or
     * its address carries settings for the app. */
    gboolean unused =
        (session->starts_over || session->untouched) && !strpbrk(session->base_url, "?#");
    if (!unused && !session_prepare_briefly(session, error))
        return FALSE;
    mocking_keep_clean_state(session);
    timeline_start(session, !unused);
    return session_open(session, address, error);
}

/* The page is idle when these begin. */
static gboolean act(Session *session, const Action *action, const GPtrArray *anchors,
                    GError **error) {
    Tab *tab = session_get_tab(session);
    mocking_keep_clean_state(session);
    timeline_start(session, !action->target);
    switch (action->kind) {
    case ACTION_RELOAD:
        return session_drain(session, error) &&
               tab_reload(tab, deadline_in_ms(session->timeout_ms), error);
    case ACTION_BACK:
        return session_drain(session, error) &&
               tab_go_back(tab, deadline_in_ms(session->timeout_ms), error);
    case ACTION_FILL_FORM:
        return fill_form(session, action, error);
    case ACTION_WAIT:
        return browser_linger(session->browser, action->milliseconds, error);
    case ACTION_WAIT_UNTIL:
        return await_condition(session, action, error);
    case ACTION_REMEMBER_ADDRESS:
        session_remember(session, action->name, tab_get_url(tab));
        return TRUE;
    case ACTION_REMEMBER_COUNT:
    case ACTION_REMEMBER_MATCH:
    case ACTION_REMEMBER_VALUE:
        return remember_from_page(session, action, error);
    case ACTION_MOCK_FAILURE:
    case ACTION_MOCK_ANSWER:
        return mocking_begin(session, action, error);
    case ACTION_SWITCH_WINDOW:
        return window_switch(session, action, error);
    case ACTION_CLOSE_WINDOW:
        return window_close(session, action, error);
    default:
        break;
    }
    if (action->kind == ACTION_PRESS && !action->target)
        return gate_press(session, action, error);
    if (!action->target)
        return rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "the runner cannot do this");
    Locator locator = {action, action->target, use_of_action(action->kind), anchors};
    return locate_and(session, &locator, error);
}

/* What is there, and in which place, is known only once the page is wholly idle. */
static gboolean depends_on_whole_page(const Action *action) {
    const Target *target = action->target;
    return action->optional ||
           (action_remembers(action) && action->kind != ACTION_REMEMBER_ADDRESS) ||
           action->kind == ACTION_FILL_FORM ||
           (target && (target->ordinal || (target->region && target->region->ordinal)));
}

static gboolean dispatch(Session *session, const Action *action, const GPtrArray *anchors,
                         GError **error) {
    g_hash_table_remove_all(session->codes);
    switch (action->kind) {
    case ACTION_OPEN:
        return open_address(session, action, error);
    case ACTION_ACCEPT_DIALOG:
    case ACTION_DISMISS_DIALOG:
    case ACTION_ANSWER_DIALOG:
        return gate_answer_dialog(session, action, error);
    case ACTION_DO:
        return replay_scenario(session, action->name, action->arguments, error);
    case ACTION_AS:
    case ACTION_AS_VISITOR:
        return session_prepare(session, error) && session_drain(session, error) &&
               gate_leave_window(session, error) && replay_become(session, action->name, error);
    default:
        break;
    }
    gboolean needs_all = depends_on_whole_page(action) || json_flag(session->job->order, "traces");
    gboolean done = (needs_all ? session_prepare : session_prepare_briefly)(session, error) &&
                    act(session, action, anchors, error);
    session->untouched = FALSE;
    /* The gate knows whether the page is idle after its input. */
    session->settled &= action->kind == ACTION_REMEMBER_ADDRESS || (done && action->target);
    return done;
}

gboolean perform(Session *session, const Action *action, const GPtrArray *anchors, GError **error) {
    if (!timeline_begin(session, action, error))
        return FALSE;
    gboolean done = dispatch(session, action, anchors, error);
    timeline_end(session, action, done);
    return done;
}
