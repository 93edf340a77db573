#include "runner/heal_step.h"

#include "protocol/page/evaluate.h"
#include "protocol/page/region.h"
#include "runner/healing/confirmation.h"
#include "runner/healing/holes.h"
#include "runner/healing/repair.h"
#include "runner/healing/signs.h"
#include "runner/learn.h"
#include "runner/perform.h"
#include "runner/stage.h"

void heal_note_click(Session *session, const Quest *quest, const Snapshot *snapshot,
                     const Node *node) {
    Stage *stage = stage_get(session);
    if (!stage || stage->at >= stage->actions->len ||
        stage->actions->pdata[stage->at] != quest->action || quest->action->kind != ACTION_CLICK)
        return;
    g_autofree char *label = node_label(snapshot, node);
    g_autoptr(Words) words = words_new(label);
    /* Only a deed is asked about, which spares other clicks a look at the page. */
    if (!(words->traits & TRAIT_VERB) || snapshot_find_dialog(snapshot))
        return;
    stage->pressed = g_steal_pointer(&label);
    stage->subject = node_row_key(snapshot, node);
    stage->row = stage->subject ? node_lines(node_find_row(snapshot, node)) : NULL;
}

/* The next action that is an input, or NULL at the end. */
static const Action *next_input(const GPtrArray *actions) {
    for (guint i = 0; i < actions->len; i++) {
        const Action *action = actions->pdata[i];
        if (action->kind != ACTION_WAIT && action->kind != ACTION_WAIT_UNTIL &&
            action->kind != ACTION_REMEMBER_ADDRESS && action->kind != ACTION_REMEMBER_VALUE)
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
        locate_now(session, &(Quest){next, next->target, USE_CLICK}, snapshot, &failure);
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

static gboolean press(Session *session, const Snapshot *snapshot, const Node *button,
                      const char *pressed, gboolean *confirmed, GError **error) {
    Loss naming = {snapshot, &(Target){.region = &(Region){REGION_DIALOG}}, USE_CLICK,
                   session_get_values(session)};
    g_autoptr(Target) target = repair_name(&naming, button);
    if (!target)
        return TRUE;
    g_autofree char *name = node_describe(snapshot, button);
    if (!perform(session, &(Action){ACTION_CLICK, name, target}, NULL, error))
        return FALSE;
    stage_insert_click(session->stage, target, FALSE);
    stage_report(session, "\"%s\" now asks for confirmation, given with %s", pressed, name);
    if (confirmed)
        *confirmed = TRUE;
    return TRUE;
}

gboolean heal_confirmation(Session *session, gboolean *confirmed, GError **error) {
    Stage *stage = stage_get(session);
    if (!stage || !stage->pressed)
        return TRUE;
    g_autofree char *pressed = g_steal_pointer(&stage->pressed);
    g_autofree char *subject = g_steal_pointer(&stage->subject);
    g_autofree char *row = g_steal_pointer(&stage->row);
    gboolean is_open = FALSE;
    g_autoptr(GPtrArray) ahead = stage_look_ahead(session->stage, &is_open);
    const Action *next = next_input(ahead);
    if (next ? may_answer_any_dialog(next) : is_open)
        return TRUE;
    if (!session_settle(session, error))
        return FALSE;
    if (tab_get_dialog(session_get_tab(session)))
        return TRUE;
    g_autoptr(Snapshot) snapshot =
        session_snapshot(session, deadline_in_ms(session->timeout_ms), error);
    if (!snapshot)
        return FALSE;
    const Node *dialog = snapshot_find_dialog(snapshot);
    const Node *button = dialog ? confirmation_find(snapshot, dialog, pressed, subject, row) : NULL;
    if (button && !is_expected(session, ahead, snapshot, dialog))
        return press(session, snapshot, button, pressed, confirmed, error);
    session_spare_snapshot(session, g_steal_pointer(&snapshot));
    return TRUE;
}

void heal_note_missed_sign(Session *session, const Snapshot *snapshot) {
    Stage *stage = stage_get(session);
    if (!stage || !stage->has_acted || stage->new_sign || !stage->step->fields[FIELD_ARRIVED])
        return;
    gboolean has_moved = !g_str_equal(stage->first_address, snapshot->url);
    for (guint i = 0; i < stage->actions->len; i++)
        has_moved |= ((Action *)stage->actions->pdata[i])->kind == ACTION_OPEN;
    stage->new_sign = sign_renew(snapshot, stage->step->fields[FIELD_ARRIVED], has_moved,
                                 session_get_values(session));
}

gboolean heal_sign(Session *session) {
    Stage *stage = stage_get(session);
    if (!stage || !stage->new_sign)
        return FALSE;
    stage_rewrite(stage, FIELD_ARRIVED, stage->new_sign);
    stage_report(session, "the sign `%s` never came; it is now `%s`",
                 stage->step->fields[FIELD_ARRIVED], stage->new_sign);
    return TRUE;
}
