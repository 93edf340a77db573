#include "runner/perform.h"

#include "protocol/browser/input.h"
#include "runner/await.h"
#include "runner/choose.h"
#include "runner/fill_form.h"
#include "runner/red_lines.h"
#include "runner/replay.h"

static gboolean point(Session *session, const Quest *quest, const Snapshot *snapshot,
                      const Node *node, GError **error) {
    ActionKind kind = quest->action->kind;
    Gesture gesture = kind == ACTION_HOVER          ? POINTER_HOVER
                      : kind == ACTION_DOUBLE_CLICK ? POINTER_DOUBLE_CLICK
                      : kind == ACTION_RIGHT_CLICK  ? POINTER_RIGHT_CLICK
                                                    : POINTER_CLICK;
    return (gesture == POINTER_HOVER || red_lines_allow_click(session, snapshot, node, error)) &&
           input_point(session_get_tab(session), snapshot, node, gesture, error);
}

static gboolean tick(Session *session, const Quest *quest, const Snapshot *snapshot,
                     const Node *node, GError **error) {
    gboolean wanted = quest->action->kind == ACTION_TICK;
    if (wanted == ((node->flags & NODE_CHECKED) != 0))
        return !(node->flags & NODE_MIXED) ||
               rb_fail(error, RB_ERROR_FAILED,
                       "it shows a dash, and one click would not %s it; say which clicks are meant",
                       wanted ? "tick" : "untick");
    if (!wanted && g_str_equal(node->role, "radio"))
        return rb_fail(error, RB_ERROR_FAILED, "a radio button cannot be unticked; tick another");
    return point(session, quest, snapshot, node, error);
}

/* In a field of one line, a line break is the Enter key. A playbook may mean that; data does not.
 */
static gboolean allow_line_breaks(Session *session, const Snapshot *snapshot, const Node *node,
                                  const Value *value, const char *text, GError **error) {
    if (!g_str_equal(node->tag, "input") || !strpbrk(text, "\r\n"))
        return TRUE;
    if (!strchr(value->pattern, '\n'))
        return rb_fail(error, RB_ERROR_FAILED,
                       "it holds one line, and the line break in %s would send its form",
                       value->pattern);
    return red_lines_allow_key(session, snapshot, node, "Enter", error);
}

static gboolean fill(Session *session, const Quest *quest, const Snapshot *snapshot,
                     const Node *node, GError **error) {
    const Value *value = quest->action->value;
    g_autofree char *text =
        value ? value_resolve_or_empty(value, session_get_values(session), error) : g_strdup("");
    return text && red_lines_allow_click(session, snapshot, node, error) &&
           allow_line_breaks(session, snapshot, node, value, text, error) &&
           input_fill(session_get_tab(session), snapshot, node, text, error);
}

static gboolean press_on(Session *session, const Quest *quest, const Snapshot *snapshot,
                         const Node *node, GError **error) {
    Tab *tab = session_get_tab(session);
    return red_lines_allow_key(session, snapshot, node, quest->action->name, error) &&
           input_focus(tab, node, error) && input_press(tab, quest->action->name, error);
}

static gboolean upload(Session *session, const Quest *quest, const Snapshot *snapshot,
                       const Node *node, GError **error) {
    g_autofree char *file = value_resolve(quest->action->value, session_get_values(session), error);
    if (!file || !red_lines_allow_click(session, snapshot, node, error))
        return FALSE;
    g_autoptr(cJSON) staged =
        job_ask(session->job, "upload",
                json_object_new("ss", "flow", session->call->flow->name, "file", file), error);
    return staged &&
           input_upload(session_get_tab(session), snapshot, node, json_text(staged, "path"), error);
}

static gboolean drag(Session *session, const Quest *quest, const Snapshot *snapshot,
                     const Node *node, GError **error) {
    Quest other = *quest;
    other.target = quest->action->destination;
    const Node *destination = locate_now(session, &other, snapshot, error);
    return destination && red_lines_allow_click(session, snapshot, node, error) &&
           red_lines_allow_click(session, snapshot, destination, error) &&
           input_drag(session_get_tab(session), snapshot, node, destination, error);
}

static gboolean scroll(Session *session, G_GNUC_UNUSED const Quest *quest,
                       G_GNUC_UNUSED const Snapshot *snapshot, const Node *node, GError **error) {
    return input_scroll_to(session_get_tab(session), node, error);
}

static const Attempt on_elements[] = {
    [ACTION_CLICK] = point,    [ACTION_DOUBLE_CLICK] = point, [ACTION_RIGHT_CLICK] = point,
    [ACTION_HOVER] = point,    [ACTION_TYPE] = fill,          [ACTION_CLEAR] = fill,
    [ACTION_PRESS] = press_on, [ACTION_CHOOSE] = choose_in,   [ACTION_TICK] = tick,
    [ACTION_UNTICK] = tick,    [ACTION_UPLOAD] = upload,      [ACTION_DRAG] = drag,
    [ACTION_SCROLL] = scroll,
};

static gboolean press(Session *session, const Action *action, GError **error) {
    if (red_lines_apply(session)) {
        g_autoptr(Snapshot) snapshot =
            session_snapshot(session, deadline_in_ms(session->timeout_ms), error);
        if (!snapshot)
            return FALSE;
        const Node *focused = NULL;
        for (guint i = 0; i < snapshot->nodes->len; i++)
            if (((const Node *)snapshot->nodes->pdata[i])->flags & NODE_FOCUSED)
                focused = snapshot->nodes->pdata[i];
        if (!red_lines_allow_key(session, snapshot, focused, action->name, error))
            return FALSE;
    }
    return input_press(session_get_tab(session), action->name, error);
}

static gboolean open_address(Session *session, const Action *action, GError **error) {
    g_autofree char *address =
        value_resolve_address(action->value, session_get_values(session), error);
    if (!address || !red_lines_allow_address(session, address, error))
        return FALSE;
    /* The page that is about to be left need not finish loading, unless it was acted on or
     * its address carries settings for the app. */
    gboolean unused =
        (session->starts_over || session->untouched) && !strpbrk(session->base_url, "?#");
    return (unused || session_prepare(session, error)) && session_open(session, address, error);
}

static gboolean answer_dialog(Session *session, const Action *action, GError **error) {
    g_autofree char *text =
        action->value ? value_resolve_or_empty(action->value, session_get_values(session), error)
                      : NULL;
    if ((action->value && !text) || !session_settle(session, error))
        return FALSE;
    Deadline deadline = deadline_in_ms(session->timeout_ms);
    while (!tab_get_dialog(session_get_tab(session))) {
        if (action->optional)
            return TRUE;
        if (deadline_passed(deadline))
            return rb_fail(error, RB_ERROR_MISSING,
                           "no native alert, confirm or prompt is open; for a dialog drawn by the "
                           "page, click its button");
        if (!tab_wait_for_change(session_get_tab(session), deadline, error))
            return FALSE;
    }
    tab_answer_dialog(session_get_tab(session), action->kind != ACTION_DISMISS_DIALOG, text);
    session->settled = FALSE;
    return TRUE;
}

static gboolean remember_value(Session *session, const Action *action, GError **error) {
    Deadline deadline = deadline_in_ms(session->timeout_ms);
    for (;;) {
        g_autoptr(Snapshot) snapshot = session_snapshot(session, deadline, error);
        if (!snapshot)
            return FALSE;
        g_autoptr(GError) obstacle = NULL;
        g_autofree char *value = NULL;
        if (action->target->css) {
            const Node *node =
                locate_now(session, &(Quest){action, action->target}, snapshot, &obstacle);
            value = !node ? NULL : *node->value ? g_strdup(node->value) : node_text(node);
        } else {
            value = target_read(snapshot, action->target, session_get_values(session), &obstacle);
        }
        if (value)
            session_remember(session, action->name, value);
        gboolean missing = g_error_matches(obstacle, RB_ERROR, RB_ERROR_MISSING);
        if (value || (missing && action->optional))
            return TRUE;
        if (!missing || deadline_passed(deadline)) {
            g_propagate_error(error, g_steal_pointer(&obstacle));
            return FALSE;
        }
        if (!tab_wait_for_change(session_get_tab(session), deadline, error))
            return FALSE;
    }
}

/* The page is idle when these begin. */
static gboolean act(Session *session, const Action *action, const GPtrArray *anchors,
                    GError **error) {
    Tab *tab = session_get_tab(session);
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
    case ACTION_REMEMBER_VALUE:
        return remember_value(session, action, error);
    default:
        break;
    }
    if (action->kind == ACTION_PRESS && !action->target)
        return press(session, action, error);
    if (action->kind >= G_N_ELEMENTS(on_elements) || !on_elements[action->kind])
        return rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "the runner cannot do this");
    Quest quest = {action, action->target, use_of_action(action->kind), anchors};
    return locate_and(session, &quest, on_elements[action->kind], error);
}

gboolean perform(Session *session, const Action *action, const GPtrArray *anchors, GError **error) {
    switch (action->kind) {
    case ACTION_OPEN:
        return open_address(session, action, error);
    case ACTION_ACCEPT_DIALOG:
    case ACTION_DISMISS_DIALOG:
    case ACTION_ANSWER_DIALOG:
        return answer_dialog(session, action, error);
    case ACTION_DO:
        return replay_scenario(session, action->name, action->arguments, error);
    case ACTION_AS:
    case ACTION_AS_VISITOR:
        return session_prepare(session, error) && session_drain(session, error) &&
               replay_become(session, action->name, error);
    default:
        break;
    }
    gboolean done = session_prepare(session, error) && act(session, action, anchors, error);
    session->untouched = FALSE;
    session->settled &= action->kind == ACTION_REMEMBER_ADDRESS;
    return done;
}
