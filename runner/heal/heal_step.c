#include "runner/heal/heal_step.h"

#include "lib/browser/outlook.h"
#include "lib/check/evaluate.h"
#include "lib/page/query/region.h"
#include "runner/act/confirm.h"
#include "runner/act/gate.h"
#include "runner/heal/repair.h"
#include "runner/heal/signs.h"
#include "runner/memory/holes.h"
#include "runner/session/learn.h"
#include "runner/session/stage.h"
#include "runner/session/timeline.h"

void heal_note_click(Session *session, const Locator *locator) {
    Stage *stage = stage_get(session);
    const Node *pressed = gate_get_pressed(session);
    if (!pressed || !stage || stage->at >= stage->actions->len ||
        stage->actions->pdata[stage->at] != locator->action)
        return;
    g_autofree char *label = node_label(pressed);
    g_autoptr(Words) words = words_new(label);
    /* Only a deed is asked about, which spares other clicks a look at the page. */
    const Effect *known = hold_get_expected(gate_get_hold(session));
    gboolean is_deed = words->traits & TRAIT_VERB || (known && known->writes->len);
    stage->may_be_asked = is_deed && !snapshot_find_dialog(pressed->snapshot);
}

/* The next action that is an input, or NULL at the end. */
static const Action *next_input(const GPtrArray *actions) {
    for (guint i = 0; i < actions->len; i++) {
        const Action *action = actions->pdata[i];
        if (action->kind != ACTION_WAIT && action->kind != ACTION_WAIT_UNTIL &&
            !action_remembers(action) && action->kind != ACTION_MOCK_FAILURE &&
            action->kind != ACTION_MOCK_ANSWER)
            return action;
    }
    return NULL;
}

static gboolean may_answer_any_dialog(const Action *next) {
    ActionKind kind = next->kind;
    return kind == ACTION_ACCEPT_DIALOG || kind == ACTION_DISMISS_DIALOG ||
           kind == ACTION_ANSWER_DIALOG || kind == ACTION_PRESS || kind == ACTION_DO ||
           (next->target && next->target->region && next->target->region->kind == REGION_DIALOG);
}

static gboolean is_meant_for(Session *session, const Action *next, const Snapshot *snapshot,
                             const Node *dialog) {
    if (!next->target || (next->kind != ACTION_CLICK && next->kind != ACTION_DOUBLE_CLICK))
        return FALSE;
    g_autoptr(GError) failure = NULL;
    const Node *node =
        locate_now(session, &(Locator){next, next->target, USE_CLICK}, snapshot, &failure);
    if (node)
        return node_contains(dialog, node);
    /* It may be one of the dialog's buttons under an old name, and perhaps the one that cancels. */
    const Entry *entry = learn_recall(session, snapshot, next->target, USE_CLICK);
    return !entry || ((Variant *)entry->variants->pdata[0])->in_dialog;
}

static gboolean speaks_of(const Check *check, const Snapshot *snapshot, const Node *dialog,
                          GHashTable *values) {
    g_autofree char *text = node_text(dialog);
    for (guint i = 0; check && i < check->claims->len; i++) {
        const Claim *claim = check->claims->pdata[i];
        const Region *region = claim->target ? claim->target->region : claim->region;
        const Value *value = claim->target ? claim->target->name : claim->value;
        g_autofree char *wanted = value ? holes_fill(value->pattern, values) : NULL;
        g_autoptr(Finding) finding = check_evaluate(snapshot, check, values);
        if ((region && region->kind == REGION_DIALOG) ||
            (finding->outcome == OUTCOME_PASS && wanted && strcasestr(text, wanted)))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_expected(Session *session, const GPtrArray *ahead, const Snapshot *snapshot,
                            const Node *dialog) {
    const char *text = session->stage->step->fields[FIELD_ARRIVED];
    g_autoptr(Check) sign = text ? check_parse(text, NULL) : NULL;
    GHashTable *values = session_get_values(session);
    const Action *next = next_input(ahead);
    for (guint i = 0; i < ahead->len && ahead->pdata[i] != next; i++)
        if (speaks_of(((Action *)ahead->pdata[i])->check, snapshot, dialog, values))
            return TRUE;
    return speaks_of(sign, snapshot, dialog, values) ||
           (next && is_meant_for(session, next, snapshot, dialog));
}

/* `answer` is a click on the dialog's button, or `accept the dialog`. */
static gboolean confirm(Session *session, Action *answer, const char *how, GError **error) {
    const Node *pressed = gate_get_pressed(session);
    g_autofree char *label = node_label(pressed);
    if (!session_may_change(session, error, "a new confirmation of \"%s\" would be given with %s",
                            label, how) ||
        !timeline_begin(session, answer, error))
        return FALSE;
    hold_doubt(gate_get_hold(session), DOUBT_RENAMED);
    Locator locator = {answer, answer->target, USE_CLICK, .confirms = TRUE};
    gboolean done = answer->target ? locate_and(session, &locator, error)
                                   : gate_answer_dialog(session, answer, error);
    timeline_end(session, answer, done);
    if (!done)
        return FALSE;
    stage_insert(session->stage, answer, FALSE);
    stage_report(session, "\"%s\" now asks for confirmation, given with %s", label, how);
    return TRUE;
}

/* A playbook may count on its being dismissed, so the click must be known to have changed
 * something. */
static gboolean confirm_natively(Session *session, const NativeDialog *dialog, gboolean *confirmed,
                                 GError **error) {
    const Effect *known = hold_get_expected(gate_get_hold(session));
    if (!known || (known->is_quiet && !known->is_local) || !g_str_equal(dialog->type, "confirm"))
        return TRUE;
    *confirmed = confirm_only_restates(dialog->message, gate_get_pressed(session), NULL);
    if (!*confirmed)
        return known->is_quiet ||
               rb_fail(error, RB_ERROR_REFUSED,
                       "it now asks \"%s\", which says more than the action does; if that is "
                       "meant, add `accept the dialog`",
                       dialog->message);
    return confirm(session, &(Action){ACTION_ACCEPT_DIALOG, (char *)"accept the dialog"},
                   "`accept the dialog`", error);
}

static gboolean confirm_in_page(Session *session, const GPtrArray *ahead, gboolean *confirmed,
                                GError **error) {
    if (tab_is_as_before_press(session_get_tab(session)))
        return TRUE;
    g_autoptr(Snapshot) snapshot =
        session_snapshot(session, deadline_in_ms(session->timeout_ms), error);
    if (!snapshot)
        return FALSE;
    const Node *dialog = snapshot_find_dialog(snapshot);
    const Node *button = dialog ? confirm_find_button(dialog, gate_get_pressed(session)) : NULL;
    Loss naming = {snapshot, &(Target){.region = &(Region){REGION_DIALOG}}, USE_CLICK,
                   session_get_values(session)};
    g_autoptr(Target) target = button && !is_expected(session, ahead, snapshot, dialog)
                                   ? repair_name(&naming, button)
                                   : NULL;
    if (!target) {
        session_spare_snapshot(session, g_steal_pointer(&snapshot));
        return TRUE;
    }
    *confirmed = TRUE;
    g_autofree char *name = node_describe(snapshot, button);
    Action click = {ACTION_CLICK, .target = target};
    g_autofree char *text = action_format(&click, session->call->flow->playbook->language);
    click.text = text;
    return confirm(session, &click, name, error);
}

gboolean heal_confirmation(Session *session, gboolean *confirmed, GError **error) {
    Stage *stage = stage_get(session);
    if (!stage || !stage->may_be_asked)
        return TRUE;
    stage->may_be_asked = FALSE;
    gboolean is_open = FALSE, unheeded = FALSE;
    g_autoptr(GPtrArray) ahead = stage_look_ahead(session->stage, &is_open);
    const Action *next = next_input(ahead);
    if (next ? may_answer_any_dialog(next) : is_open)
        return TRUE;
    if (!session_settle_briefly(session, error))
        return FALSE;
    /* Once the deed is done, a question is about something else. */
    if (hold_has_matched(gate_get_hold(session)))
        return TRUE;
    const NativeDialog *dialog = tab_get_dialog(session_get_tab(session));
    confirmed = confirmed ? confirmed : &unheeded;
    return dialog ? confirm_natively(session, dialog, confirmed, error)
                  : confirm_in_page(session, ahead, confirmed, error);
}

void heal_note_missed_sign(Session *session, const Snapshot *snapshot) {
    Stage *stage = stage_get(session);
    if (stage && stage->has_acted && !stage->new_sign && stage->step->fields[FIELD_ARRIVED])
        stage->new_sign = sign_renew(snapshot, stage->step->fields[FIELD_ARRIVED],
                                     gate_get_before(session), session_get_values(session));
}

gboolean heal_sign(Session *session, const char *sign, const char *obstacle, GError **error) {
    Stage *stage = stage_get(session);
    if (stage && stage->new_sign) {
        if (!session_may_change(session, error, "the sign `%s` would be healed to `%s`", sign,
                                stage->new_sign))
            return FALSE;
        stage_rewrite(stage, FIELD_ARRIVED, stage->new_sign);
        stage_report(session, "the sign `%s` never came; it is now `%s`", sign, stage->new_sign);
        return TRUE;
    }
    if (!session_may_change(session, error, "the sign `%s` never came (%s)", sign, obstacle))
        return FALSE;
    session_note(session, "the sign `%s` never came (%s); going on", sign, obstacle);
    g_ptr_array_add(session->missed_signs, g_strdup_printf("the sign `%s` of %s never came", sign,
                                                           session->call->flow->name));
    return TRUE;
}
