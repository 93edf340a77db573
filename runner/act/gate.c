#include "runner/act/gate.h"

#include "lib/browser/guard.h"
#include "lib/browser/input.h"
#include "lib/page/query/region.h"
#include "lib/page/snapshot/node.h"
#include "runner/act/confirm.h"
#include "runner/act/controls.h"
#include "runner/act/permit.h"
#include "runner/act/red_lines.h"
#include "runner/act/state.h"
#include "runner/act/typing.h"
#include "runner/memory/survey.h"
#include "runner/session/learn.h"
#include "runner/session/one_time_codes.h"
#include "runner/session/rewrite.h"
#include "runner/session/timeline.h"

Gate *gate_new(Session *session) {
    Gate *gate = g_new0(Gate, 1);
    *gate = (Gate){hold_new(session), g_ptr_array_new_with_free_func((GDestroyNotify)typed_free),
                   .seen = effect_new("", 0), .diary = diary_new(session)};
    return gate;
}

void gate_free(Gate *gate) {
    hold_free(gate->hold);
    diary_free(gate->diary);
    g_ptr_array_unref(gate->typed);
    g_clear_pointer(&gate->before, snapshot_free);
    effect_free(gate->seen);
    g_free(gate->list_frame);
    g_free(gate);
}

gboolean gate_allows(Session *session, const Node *node, GError **error) {
    const char *goal = session->gate->goal;
    const Warrant *warrant = hold_get_warrant(session->gate->hold);
    Node named = *node;
    named.name = warrant && !*node->name && warrant->tooltip ? warrant->tooltip : node->name;
    return (named.name == node->name || gate_allows(session, &named, error)) &&
           red_lines_allow_click(session, node->snapshot, node, error) &&
           (!goal || permit_allows(goal, session_get_values(session), node, error));
}

static gboolean only_looks(const Action *action) {
    return action->kind == ACTION_HOVER || action->kind == ACTION_SCROLL;
}

static gboolean is_typing(const Action *action) {
    return action->kind == ACTION_TYPE || action->kind == ACTION_CLEAR;
}

/* A guide's form has to send what was typed into it. A name typed to confirm a deletion is not
 * sent. */
static Doubt doubt_explored(const Gate *gate, const Node *button) {
    return gate->goal && !gate->lost && hold_has_typed(gate->hold) &&
                   !(button && control_destroys(button))
               ? DOUBT_EXPLORED
               : DOUBT_NONE;
}

static Doubt doubt_use(const Gate *gate, const Locator *locator, const Node *node,
                       const char *place) {
    if (locator->doubt)
        return locator->doubt;
    if (gate->lost)
        return DOUBT_CONTEXT;
    if (gate->goal)
        return control_submits(node) ? doubt_explored(gate, node) : DOUBT_NONE;
    const Effect *known = gate->recalled;
    return known && known->place && place && !g_str_equal(known->place, place) ? DOUBT_CONTEXT
                                                                               : DOUBT_NONE;
}

static const Effect *recall(Session *session, const Locator *locator, const Lesson *lesson,
                            const Node *node) {
    const Effect *effect = lesson ? lesson_get_effect(lesson) : NULL;
    if (effect || !lesson || !hold_is_in_doubt(session->gate->hold))
        return effect;
    /* A heal may have led to a page of another name. */
    Target target = locator_refine(locator);
    return learn_recall_effect(session,
                               learn_recall(session, node->snapshot, &target, locator->use));
}

static gboolean begin(Session *session, const Locator *locator, const Node *node, const char *place,
                      GError **error) {
    Gate *gate = session->gate;
    const Node *dialog = gate->pressed && locator->action->kind == ACTION_CLICK
                             ? snapshot_find_dialog(node->snapshot)
                             : NULL;
    gboolean confirms =
        dialog && node_contains(dialog, node) && (locator->confirms || hold_is_unsent(gate->hold));
    if (confirms && gate->goal && !confirm_allows_answer(dialog, node, gate->pressed, gate->goal))
        return rb_fail(error, RB_ERROR_REFUSED, "its dialog asks for more than the goal does");
    g_autofree char *label = locator->doubt || gate->lost ? node_label(node) : NULL;
    gboolean may_learn = !gate->recalled && place && !json_flag(session->job->order, "frozen");
    Deed deed = {locator->action,
                 node->snapshot,
                 gate->lost ? gate->lost : gate->recalled,
                 doubt_use(gate, locator, node, place),
                 label,
                 confirms,
                 may_learn};
    deed.may_stay_quiet = gate->lost != NULL;
    return hold_begin(gate->hold, &deed, error);
}

static gboolean add_missing(GPtrArray *texts, const GPtrArray *more) {
    guint count = texts->len;
    for (guint i = 0; i < more->len; i++)
        if (!g_ptr_array_find_with_equal_func(texts, more->pdata[i], g_str_equal, NULL))
            g_ptr_array_add(texts, g_strdup(more->pdata[i]));
    return texts->len > count;
}

static gboolean update_text(char **text, const char *news) {
    if (!news || !g_strcmp0(*text, news))
        return FALSE;
    g_free(*text);
    *text = g_strdup(news);
    return TRUE;
}

/* That a field or a link sends nothing goes without saying. */
static void keep(Session *session, Lesson *lesson, const Action *action, const char *place) {
    const Effect *seen = session->gate->seen;
    Atom *atom = NULL;
    Effect *effect = learn_keep(lesson, &atom);
    if (!effect || only_looks(action))
        return;
    atom->changed |=
        update_text(&effect->place, place) | add_missing(effect->red_lines, seen->red_lines);
    if (seen->option && (!effect->option || hold_is_in_doubt(session->gate->hold))) {
        g_ptr_array_set_size(effect->options, 0);
        atom->changed |= update_text(&effect->option, seen->option) |
                         add_missing(effect->options, seen->options);
    }
    hold_teach(session->gate->hold, atom, effect, place || seen->red_lines->len);
}

static void forget_use(Gate *gate, const Effect *recalled) {
    gate->recalled = recalled;
    effect_free(gate->seen);
    gate->seen = effect_new("", 0);
}

static gboolean make(Session *session, const Locator *locator, Lesson *lesson, const Node *node,
                     GError **error) {
    Gate *gate = session->gate;
    const Action *action = locator->action;
    gboolean is_plain =
        is_typing(action) || only_looks(action) || node_closest(node, node_leads_away);
    g_autofree char *place =
        is_plain ? NULL : control_describe_place(node, session_get_values(session));
    if (!only_looks(action) && !begin(session, locator, node, place, error))
        return FALSE;
    if (!gesture_make(session, locator, node, error)) {
        if (!only_looks(action))
            hold_cancel(gate->hold);
        return FALSE;
    }
    if (locator->doubt || gate->lost)
        hold_doubt(gate->hold, DOUBT_NONE);
    keep(session, lesson, action, place);
    return TRUE;
}

/* A list of several choices stays open, and may keep the rest of the page out of reach. */
static void close_list(Session *session, const Snapshot *snapshot, const GError *obstacle) {
    Gate *gate = session->gate;
    if (obstacle->code != RB_ERROR_STALE || !gate->list_frame)
        return;
    g_autofree char *frame = g_steal_pointer(&gate->list_frame);
    const Node *option = snapshot_find_ref(snapshot, frame, gate->list_ref);
    if (option && node_is_visible(option))
        gate_close_menu(session, NULL);
}

/* A heal aims the playbook's action at another target. */
static char *word_use(const Locator *locator) {
    const Action *action = locator->action;
    if (!action->text)
        return action_format(action, LANGUAGE_ENGLISH);
    return locator->target == action->target ? g_strdup(action->text)
                                             : rewrite_action(action, locator->target);
}

gboolean gate_use(Session *session, const Locator *locator, Snapshot **snapshot, const Node *node,
                  GError **error) {
    Gate *gate = session->gate;
    const Action *action = locator->action;
    gboolean may_send = !is_typing(action) && !only_looks(action);
    if (may_send && !typing_check_kept(session, *snapshot, error))
        return FALSE;
    Target target = locator->known_as ? *locator->known_as : locator_refine(locator);
    g_autoptr(Lesson) lesson =
        learn_observe(session, *snapshot, node, &target, locator->use, locator->healed);
    forget_use(gate, recall(session, locator, lesson, node));
    g_autofree char *text = word_use(locator);
    timeline_aim(session, text, node);
    guint leave_prompts = browser_get_log(session->browser)->leave_prompts;
    diary_note_use(gate->diary, action, node);
    session->settled = FALSE;
    if (!make(session, locator, lesson, node, error)) {
        close_list(session, *snapshot, *error);
        g_autofree char *name = node_describe(*snapshot, node);
        if (!hold_has_failed(gate->hold))
            g_prefix_error(error, "cannot use %s: ", name);
        return FALSE;
    }
    timeline_hit(session);
    if (may_send)
        g_ptr_array_set_size(gate->typed, 0);
    if (action->kind != ACTION_CHOOSE)
        g_clear_pointer(&gate->list_frame, g_free);
    gate->leave_prompts = leave_prompts;
    gboolean opens = action->kind == ACTION_CLICK && !node_is_in_dialog(*snapshot, node);
    gate->pressed = opens ? node : NULL;
    gate->has_answered = action->kind == ACTION_CLICK && !opens;
    g_clear_pointer(&gate->before, snapshot_free);
    gate->before = g_steal_pointer(snapshot);
    return TRUE;
}

static const Node *find_focused(const Snapshot *snapshot) {
    for (guint i = snapshot->nodes->len; i-- > 0;)
        if (snapshot_node(snapshot, i)->flags & NODE_FOCUSED)
            return snapshot_node(snapshot, i);
    return NULL;
}

/* The last field was read back a moment ago, so only those before it can have been reset. */
static Snapshot *look_before_key(Session *session, GError **error) {
    for (;;) {
        g_autoptr(Snapshot) snapshot =
            session_snapshot(session, deadline_in_ms(session->timeout_ms), error);
        g_autoptr(GError) obstacle = NULL;
        if (!snapshot || typing_check_kept(session, snapshot, &obstacle))
            return g_steal_pointer(&snapshot);
        if (obstacle->code != RB_ERROR_STALE) {
            g_propagate_error(error, g_steal_pointer(&obstacle));
            return NULL;
        }
    }
}

gboolean gate_press(Session *session, const Action *action, GError **error) {
    Gate *gate = session->gate;
    gboolean is_enter = !g_strcmp0(input_key_name(action->name), "Enter");
    gboolean must_look =
        red_lines_apply(session) || gate->goal || (is_enter && gate->typed->len > 1);
    g_autoptr(Snapshot) snapshot = must_look ? look_before_key(session, error) : NULL;
    if (must_look && !snapshot)
        return FALSE;
    const Node *focused = snapshot ? find_focused(snapshot) : NULL;
    const Node *button = is_enter ? control_find_default_button(focused) : NULL;
    forget_use(gate, hold_get_expected(gate->hold));
    if ((snapshot && !red_lines_allow_key(session, snapshot, focused, action->name, error)) ||
        (button && gate->goal && !gate_allows(session, button, error)))
        return FALSE;
    Deed deed = {action, snapshot, gate->lost, is_enter ? doubt_explored(gate, button) : DOUBT_NONE,
                 .continues = TRUE};
    g_ptr_array_set_size(gate->typed, 0);
    session->settled = FALSE;
    return hold_begin(gate->hold, &deed, error) &&
           input_press(session_get_tab(session), action->name, error);
}

/* A prompt on leaving the page is accepted as it opens, since nothing else can go on. */
static gboolean answers_leave_prompt(Session *session, const Action *action) {
    guint count = browser_get_log(session->browser)->leave_prompts;
    if (action->kind != ACTION_ACCEPT_DIALOG || count == session->gate->leave_prompts)
        return FALSE;
    session->gate->leave_prompts = count;
    return TRUE;
}

gboolean gate_answer_dialog(Session *session, const Action *action, GError **error) {
    g_autofree char *text =
        action->value ? one_time_codes_resolve(session, action->value, error) : NULL;
    if ((action->value && !text) || !session_settle(session, error))
        return FALSE;
    Deadline deadline = deadline_in_ms(session->timeout_ms);
    const NativeDialog *dialog = NULL;
    while (!(dialog = tab_get_dialog(session_get_tab(session)))) {
        if (answers_leave_prompt(session, action) || action->optional)
            return TRUE;
        if (deadline_passed(deadline))
            return rb_fail(error, RB_ERROR_MISSING,
                           "no native alert, confirm or prompt is open; for a dialog drawn by the "
                           "page, click its button");
        if (!tab_wait_unless_finished(session_get_tab(session), &deadline, error))
            return FALSE;
    }
    Gate *gate = session->gate;
    gboolean accepts = action->kind != ACTION_DISMISS_DIALOG;
    if (accepts && gate->goal && g_str_equal(dialog->type, "confirm") &&
        !confirm_only_restates(dialog->message, gate->pressed, gate->goal))
        return rb_fail(error, RB_ERROR_REFUSED, "it asks for more than the goal does: \"%s\"",
                       dialog->message);
    timeline_start(session, FALSE);
    if (!hold_begin(gate->hold, &(Deed){action, .continues = TRUE}, error))
        return FALSE;
    if (text)
        hold_note_typing(gate->hold, action->value->pattern, text);
    diary_note_use(gate->diary, action, NULL);
    tab_answer_dialog(session_get_tab(session), accepts, text);
    session->settled = FALSE;
    return TRUE;
}

gboolean gate_click_at(Session *session, const Action *action, const Node *node, const char *label,
                       double x, double y, GError **error) {
    /* The page does not know the control's name, so the red lines are told it. */
    Node named = *node;
    named.name = label;
    named.role = "button";
    forget_use(session->gate, NULL);
    session->gate->pressed = NULL;
    session->settled = FALSE;
    timeline_aim(session, action->text, node);
    return gate_allows(session, node, error) && gate_allows(session, &named, error) &&
           hold_begin(session->gate->hold, &(Deed){action, node->snapshot}, error) &&
           input_point_at(session_get_tab(session), node->snapshot, node, x, y,
                          action->kind == ACTION_CLICK ? POINTER_CLICK : POINTER_DOUBLE_CLICK,
                          error);
}

gboolean gate_finish(Session *session, GError **error) {
    return hold_end(session->gate->hold, error);
}

gboolean gate_leave_window(Session *session, GError **error) {
    g_ptr_array_set_size(session->gate->typed, 0);
    session->gate->pressed = NULL;
    return gate_finish(session, error);
}

void gate_leave_if_failed(Session *session) {
    if (hold_has_failed(session->gate->hold))
        browser_leave_pages(session->browser);
}

gboolean gate_hover(Session *session, const Node *node) {
    session->settled = FALSE;
    return input_point(session_get_tab(session), node->snapshot, node, POINTER_HOVER, NULL) &&
           session_prepare(session, NULL);
}

gboolean gate_peek(Session *session, const Node *opener, GError **error) {
    Tab *tab = session_get_tab(session);
    forget_use(session->gate, NULL);
    if (!gate_allows(session, opener, NULL))
        return FALSE;
    g_autofree char *name = node_describe(opener->snapshot, opener);
    g_autofree char *text = g_strconcat("click ", name, ", to look behind it", NULL);
    timeline_aim(session, text, opener);
    timeline_hit(session);
    tab_forbid_writes(tab, TRUE);
    session->settled = FALSE;
    gboolean opened = input_point(tab, opener->snapshot, opener, POINTER_CLICK, NULL) &&
                      session_prepare(session, error);
    tab_forbid_writes(tab, FALSE);
    return opened;
}

void gate_teach_peek(Session *session, Atom *atom, Effect *effect, const Node *opener) {
    g_autofree char *place = control_describe_place(opener, session_get_values(session));
    atom->changed |= update_text(&effect->place, place);
    /* A later run takes a click in what is drawn as a dialog for the opener's confirmation. */
    if (session->gate->has_answered && !node_is_in_dialog(opener->snapshot, opener)) {
        hold_teach(session->gate->hold, atom, effect, TRUE);
        return;
    }
    atom->changed |= !effect->is_quiet;
    effect->is_quiet = TRUE;
}

void gate_close_menu(Session *session, const Node *opener) {
    Tab *tab = session_get_tab(session);
    if (!opener || !input_point(tab, opener->snapshot, opener, POINTER_CLICK, NULL))
        input_press(tab, "Escape", NULL);
    session->settled = FALSE;
}

gboolean gate_seek(Session *session, const char *text, Seek *seek) {
    if (*seek == SEEK_EXHAUSTED)
        return FALSE;
    Drawn drawn = input_scroll_until_drawn(session_get_tab(session), text, *seek == SEEK_FOUND,
                                           deadline_in_ms(session->timeout_ms));
    if (drawn == DRAWN_ALL_ALREADY)
        return FALSE;
    *seek = drawn == DRAWN_NOW ? SEEK_FOUND : SEEK_EXHAUSTED;
    session->settled = FALSE;
    return session_prepare(session, NULL);
}

void gate_set_goal(Session *session, const char *goal) {
    session->gate->goal = goal;
}

void gate_set_lost(Session *session, const Effect *lost) {
    session->gate->lost = lost;
}

Hold *gate_get_hold(const Session *session) {
    return session->gate->hold;
}

Diary *gate_get_diary(const Session *session) {
    return session->gate->diary;
}

const Snapshot *gate_get_before(const Session *session) {
    return session->gate->before;
}

const Node *gate_get_pressed(const Session *session) {
    return session->gate->pressed;
}

gboolean gate_saw_effect(Session *session, guint local_changes) {
    return tab_get_dialog(session_get_tab(session)) || !hold_is_unsent(session->gate->hold) ||
           browser_get_log(session->browser)->local_changes != local_changes;
}
