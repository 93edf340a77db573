/* The input of each kind of action on an element. */
#include "lib/browser/input.h"
#include "runner/act/choose.h"
#include "runner/act/red_lines.h"
#include "runner/act/rows.h"
#include "runner/act/state.h"
#include "runner/act/typing.h"

static gboolean point(Session *session, const Locator *locator, const Node *node, GError **error) {
    ActionKind kind = locator->action->kind;
    Gesture gesture = kind == ACTION_HOVER          ? POINTER_HOVER
                      : kind == ACTION_DOUBLE_CLICK ? POINTER_DOUBLE_CLICK
                      : kind == ACTION_RIGHT_CLICK  ? POINTER_RIGHT_CLICK
                                                    : POINTER_CLICK;
    if (gesture != POINTER_HOVER && !gate_allows(session, node, error))
        return FALSE;
    Tab *tab = session_get_tab(session);
    gboolean done = input_hold_keys(tab, locator->action->modifiers, TRUE, error) &&
                    input_point(tab, node->snapshot, node, gesture, error);
    input_hold_keys(tab, locator->action->modifiers, FALSE, NULL);
    return done;
}

/* Sets `is_ignored` if the box is as it was and nothing else happened either. Anything more is the
 * app's answer, which is for the judge: a row that left its list, a question, a refused write. */
static gboolean click_box(Session *session, const Locator *locator, const Node *node,
                          gboolean *is_ignored, GError **error) {
    guint local_changes = browser_get_log(session->browser)->local_changes;
    session->settled = FALSE;
    if (!point(session, locator, node, error) || !session_settle_briefly(session, error))
        return FALSE;
    *is_ignored = FALSE;
    if (gate_saw_effect(session, local_changes))
        return TRUE;
    Snapshot *now = session_snapshot(session, deadline_in_ms(session->timeout_ms), error);
    if (!now)
        return FALSE;
    const Node *same = snapshot_find_ref(now, node->frame, node->ref);
    *is_ignored = same && !((same->flags ^ node->flags) & NODE_CHECKED) &&
                  g_str_equal(now->text->str, node->snapshot->text->str);
    session_spare_snapshot(session, now);
    return TRUE;
}

static gboolean tick(Session *session, const Locator *locator, const Node *node, GError **error) {
    gboolean wanted = locator->action->kind == ACTION_TICK;
    if (wanted == ((node->flags & NODE_CHECKED) != 0))
        return !(node->flags & NODE_MIXED) ||
               rb_fail(error, RB_ERROR_FAILED,
                       "it shows a dash, and one click would not %s it; say which clicks are meant",
                       wanted ? "tick" : "untick");
    if (!wanted && g_str_equal(node->role, "radio"))
        return rb_fail(error, RB_ERROR_FAILED, "a radio button cannot be unticked; tick another");
    gboolean is_ignored = FALSE;
    if (!click_box(session, locator, node, &is_ignored, error))
        return FALSE;
    /* A box that states nothing may have changed unseen, and a second click would undo that. */
    gboolean tells_state = g_str_equal(node->tag, "input") || node_attribute(node, "aria-checked");
    if (!is_ignored || !tells_state)
        return TRUE;
    return click_box(session, locator, node, &is_ignored, error) &&
           (!is_ignored || rb_fail(error, RB_ERROR_FAILED, "it is still %s after two clicks",
                                   wanted ? "unticked" : "ticked"));
}

static gboolean press_on(Session *session, const Locator *locator, const Node *node,
                         GError **error) {
    Tab *tab = session_get_tab(session);
    return red_lines_allow_key(session, node->snapshot, node, locator->action->name, error) &&
           (!session->gate->goal || gate_allows(session, node, error)) &&
           input_focus(tab, node, error) && input_press(tab, locator->action->name, error);
}

static gboolean stage_file(Session *session, const Value *name, GPtrArray *paths, GError **error) {
    g_autofree char *file = value_resolve(name, session_get_values(session), error);
    g_autoptr(cJSON) staged =
        file
            ? job_ask(session->job, "upload",
                      json_object_new("ss", "flow", session->call->flow->name, "file", file), error)
            : NULL;
    if (staged)
        g_ptr_array_add(paths, g_strdup(json_text(staged, "path")));
    return staged != NULL;
}

static gboolean upload(Session *session, const Locator *locator, const Node *node, GError **error) {
    const GPtrArray *more = locator->action->more_files;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (!gate_allows(session, node, error) ||
        !stage_file(session, locator->action->value, paths, error))
        return FALSE;
    for (guint i = 0; more && i < more->len; i++)
        if (!stage_file(session, more->pdata[i], paths, error))
            return FALSE;
    return input_upload(session_get_tab(session), node->snapshot, node, paths, error);
}

static gboolean drag(Session *session, const Locator *locator, const Node *node, GError **error) {
    Locator other = *locator;
    other.target = locator->action->destination;
    const Node *destination = locate_now(session, &other, node->snapshot, error);
    g_autofree char *objection =
        destination ? rows_object(other.target, session_get_values(session), NULL, destination)
                    : NULL;
    if (objection)
        return rb_fail(error, RB_ERROR_MISSING, "%s", objection);
    return destination && gate_allows(session, node, error) &&
           gate_allows(session, destination, error) &&
           input_drag(session_get_tab(session), node->snapshot, node, destination, error);
}

gboolean gesture_make(Session *session, const Locator *locator, const Node *node, GError **error) {
    switch (locator->action->kind) {
    case ACTION_CLICK:
    case ACTION_DOUBLE_CLICK:
    case ACTION_RIGHT_CLICK:
    case ACTION_HOVER:
        return point(session, locator, node, error);
    case ACTION_TYPE:
    case ACTION_CLEAR:
        return typing_fill(session, locator, node, error);
    case ACTION_PRESS:
        return press_on(session, locator, node, error);
    case ACTION_CHOOSE:
        return choose_in(session, locator, node, error);
    case ACTION_TICK:
    case ACTION_UNTICK:
        return tick(session, locator, node, error);
    case ACTION_UPLOAD:
        return upload(session, locator, node, error);
    case ACTION_DRAG:
        return drag(session, locator, node, error);
    case ACTION_SCROLL:
        return input_scroll_to(session_get_tab(session), node, error);
    default:
        return rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "the runner cannot do this");
    }
}
