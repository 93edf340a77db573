#include "runner/explore/expedition.h"

#include "lib/base/url.h"
#include "lib/check/evaluate.h"
#include "runner/act/gate.h"
#include "runner/explore/guides.h"
#include "runner/explore/plan/change.h"
#include "runner/memory/holes.h"

#define MOST_MOVES 150
#define MOVING_TIME_MS (3L * 60 * 1000) /* a guide's own thinking is not counted */

typedef struct {
    Session *session;
    Situation *situation;
    Trail *trail;
    const char *goal;    /* or the step */
    GPtrArray *patterns; /* the values that the current step has used */
    Snapshot *snapshot;  /* now */
    Snapshot *earlier;   /* before the last move that was done */
    gint64 spent_ms;
    gboolean begins;
} Expedition;

/* A native dialog is left open for the guide to answer; the page answers no call meanwhile. */
static gboolean look(Expedition *expedition, GError **error) {
    Session *session = expedition->session;
    if (!session_settle(session, error))
        return FALSE;
    const NativeDialog *dialog = tab_get_dialog(session_get_tab(session));
    if (dialog && expedition->snapshot)
        return TRUE;
    Snapshot *fresh = session_prepare(session, error)
                          ? session_snapshot(session, deadline_in_ms(session->timeout_ms), error)
                          : NULL;
    if (!fresh)
        return FALSE;
    g_clear_pointer(&expedition->earlier, snapshot_free);
    expedition->earlier = expedition->snapshot;
    expedition->snapshot = fresh;
    return TRUE;
}

/* A value that is a plain word may be on a page by chance: "admin" in "Site admin". */
static void make_holes(Value *value, const Situation *situation) {
    if (!value || strchr(value->pattern, '{'))
        return;
    g_autoptr(GHashTable) telling = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter each;
    g_hash_table_iter_init(&each, situation->values);
    for (gpointer name, text; g_hash_table_iter_next(&each, &name, &text);)
        g_hash_table_insert(telling, name, text);
    FOR_EACH (const IntentItem, parameter, situation->intent->parameters)
        if (g_regex_match_simple("^\\w+$", parameter->text, 0, 0) &&
            !g_str_equal(parameter->text, value->pattern))
            g_hash_table_remove(telling, parameter->name);
    g_autofree char *literal = value->pattern;
    value->pattern = holes_make(literal, telling);
}

static void put_in_exact_form(Expedition *expedition, Action *action, gboolean is_look) {
    const Situation *situation = expedition->situation;
    Target *target = action->target ? action->target : &(Target){0};
    make_holes(action->value, situation);
    make_holes(target->name, situation);
    make_holes(target->next_to, situation);
    if (action->value && action->kind != ACTION_OPEN)
        g_ptr_array_add(expedition->patterns, g_strdup(action->value->pattern));
    if (target->name && strchr(target->name->pattern, '{'))
        g_ptr_array_add(expedition->patterns, g_strdup(target->name->pattern));
    for (Region *region = target->region; region; region = region->within) {
        make_holes(region->name, situation);
        if (region->name && region->kind == REGION_ROW && !is_look)
            g_ptr_array_add(expedition->patterns, g_strdup(region->name->pattern));
    }
    g_free(action->text);
    action->text = action_format(action, situation->language);
}

static void perform(Session *session, const Move *move, Warrant *warrant, GError **error) {
    Hold *hold = gate_get_hold(session);
    if (warrant && !session_drain(session, error))
        return;
    if (warrant)
        warrant->tooltip = move->action->target ? move->action->name : NULL;
    hold_set_warrant(hold, warrant);
    /* A write that a timer delays is the move's too. But a toast must last for a judge who stays.
     */
    gboolean stays = json_flag(session->job->order, "leaves_page");
    if ((move->is_made || session->perform(session, move->action, NULL, error)) &&
        session_settle(session, error) && warrant &&
        (warrant->only_looks || warrant->thing || !(stays || warrant->released)))
        session->settled = !session_drain(session, error); /* a menu may only now fade in */
    hold_set_warrant(hold, NULL);
}

static gboolean make_move(Expedition *expedition, const Move *move, GError **error) {
    Session *session = expedition->session;
    put_in_exact_form(expedition, move->action, move->kind == MOVE_LOOK);
    session_note(session, move->kind == MOVE_LOOK ? "looking: %s" : "exploring: %s",
                 move->action->text);
    const Snapshot *before = expedition->snapshot;
    PastMove *past = g_new0(PastMove, 1);
    *past = (PastMove){g_strdup(move->action->text), g_strdup(move->why), g_strdup(before->url)};
    g_ptr_array_add(expedition->trail->history, past);
    const BrowserLog *log = browser_get_log(session->browser);
    BrowserLog log_before = *log;
    g_autoptr(GError) failure = NULL;
    session->settled &= !move->is_made;
    Warrant look_only = {.only_looks = TRUE};
    Warrant *warrant = move->kind == MOVE_LOOK ? &look_only : move->warrant;
    guint released = warrant ? warrant->released : 0;
    perform(session, move, warrant, &failure);
    /* Apps note where their users go and what they search for, and get there without that. */
    if (look_only.stopped && !failure && use_of_action(move->action->kind) == USE_CLICK &&
        move->action->target && g_str_equal(before->url, tab_get_url(session_get_tab(session))))
        rb_fail(&failure, RB_ERROR_REFUSED, "%s", look_only.stopped);
    if (failure &&
        (failure->code == RB_ERROR_UNAVAILABLE || failure->code == RB_ERROR_INTERRUPTED ||
         hold_has_failed(gate_get_hold(session))))
        return rb_fail(error, failure->code, "`%s`: %s", past->action, failure->message);
    if (!look(expedition, error))
        return FALSE;
    past->to = g_strdup(expedition->snapshot->url);
    past->appeared = change_new_lines(before, expedition->snapshot);
    g_autofree char *old = snapshot_to_text(before), *new = snapshot_to_text(expedition->snapshot);
    past->changed = !g_str_equal(old, new) || tab_get_dialog(session_get_tab(session));
    gboolean has_changed =
        (warrant ? warrant->released > released : log->writes > log_before.writes) ||
        log->local_changes > log_before.local_changes;
    past->wrote = (move->kind == MOVE_ACT && has_changed) || log->stored > log_before.stored;
    past->failure = failure ? g_strdup(failure->message) : NULL;
    if (failure)
        return TRUE;
    const Situation *situation = expedition->situation;
    if (before != expedition->snapshot)
        past->sign = change_sign(before, expedition->snapshot, move->action, expedition->patterns,
                                 situation->values, situation->language);
    past->looks = move->kind == MOVE_LOOK && !past->wrote;
    past->tries = move->warrant && !past->wrote && move->action->kind != ACTION_OPEN;
    past->begins = expedition->begins;
    expedition->begins = FALSE;
    trail_add(expedition->trail, past, move->action->kind == ACTION_OPEN);
    return TRUE;
}

static gboolean ask(Expedition *expedition, Guide *guide, Move *move, GError **error) {
    for (const Call *call = expedition->session->call; call; call = call->caller) {
        if (guide->reads_prose || !call->flow->not_enforced->len)
            continue;
        const char *red_line = call->flow->not_enforced->pdata[0];
        move->kind = MOVE_GIVE_UP;
        move->why = g_strdup_printf(
            "the red line `%s` is not understood, so exploring needs a model or a person",
            red_line);
        return TRUE;
    }
    job_tell(expedition->session->job, "alive", json_object_new("d", "patience_ms", 0.0));
    if (expedition->trail->history->len >= MOST_MOVES || expedition->spent_ms > MOVING_TIME_MS)
        return rb_fail(error, RB_ERROR_TIMEOUT,
                       "exploring stopped after %u moves and %d s without reaching the goal",
                       expedition->trail->history->len, (int)(expedition->spent_ms / 1000));
    const NativeDialog *dialog = tab_get_dialog(session_get_tab(expedition->session));
    expedition->situation->snapshot = expedition->snapshot;
    expedition->situation->earlier = expedition->earlier;
    expedition->situation->dialog = dialog ? dialog->message : NULL;
    expedition->situation->prompts = dialog && g_str_equal(dialog->type, "prompt");
    return guide->next(guide, expedition->situation, move, error);
}

static void move_clear(Move *move) {
    g_clear_pointer(&move->action, action_free);
    g_clear_pointer(&move->why, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Move, move_clear)

/* Why a FAIL after this route could be the route's fault; NULL if its writes took. */
static char *doubt_route(const Expedition *expedition, guint failures_before) {
    const GPtrArray *failures = browser_get_log(expedition->session->browser)->failed_requests;
    for (guint i = failures_before; i < failures->len; i++)
        if (!g_str_has_prefix(failures->pdata[i], "GET ") &&
            url_is_on_site(strchr(failures->pdata[i], ' ') + 1,
                           (const char *[]){expedition->session->base_url, NULL}))
            return g_strdup_printf("the app did not accept its write (%s)",
                                   (const char *)failures->pdata[i]);
    FOR_EACH (const PastMove, past, expedition->trail->history)
        if (past->wrote)
            return NULL;
    return g_strdup("it sent and stored nothing");
}

static gboolean travel(Expedition *expedition, GPtrArray *guides, Milestone milestone,
                       gpointer data, GError **error) {
    Session *session = expedition->session;
    g_autofree char *given_up = NULL;
    for (guint turn = 0; turn < guides->len;) {
        g_auto(Move) move = {0};
        Guide *guide = guides->pdata[turn];
        if (!ask(expedition, guide, &move, error))
            return FALSE;
        if (move.kind == MOVE_DONE && !guide->reads_prose && !session->unproven_route)
            session->unproven_route = g_steal_pointer(&move.why);
        if (move.kind == MOVE_DONE)
            return TRUE;
        if (move.after_step) {
            expedition->begins = TRUE;
            g_ptr_array_set_size(expedition->patterns, 0);
            if (milestone)
                milestone(expedition->session, expedition->trail, data);
        }
        if (move.kind == MOVE_GIVE_UP) {
            g_free(given_up);
            expedition->situation->given_up = given_up =
                g_strdup(move.why ? move.why : "no way was found");
            turn++;
            continue;
        }
        gint64 start = g_get_monotonic_time();
        gate_set_goal(session, guide->is_person ? NULL : expedition->goal);
        gboolean made = make_move(expedition, &move, error);
        gate_set_goal(session, NULL);
        if (!made)
            return FALSE;
        expedition->spent_ms += (g_get_monotonic_time() - start) / 1000;
    }
    g_autofree char *ailment = snapshot_diagnose(expedition->snapshot);
    const char *trouble =
        snapshot_has_captcha(expedition->snapshot) ? "the page shows a captcha" : ailment;
    /* Whoever reads that exploring gave up must know what it has changed already. */
    g_autoptr(GString) written = g_string_new(NULL);
    FOR_EACH (const PastMove, past, expedition->trail->history)
        if (past->wrote && !past->failure)
            g_string_append_printf(written, "%s`%s`",
                                   written->len ? ", " : "; a change was already made by ",
                                   past->action);
    return rb_fail(error, RB_ERROR_MISSING, "%s%s%s%s", given_up, trouble ? "; " : "",
                   trouble ? trouble : "", written->str);
}

gboolean expedition_run(Session *session, Situation *situation, Trail *trail, Milestone milestone,
                        gpointer data, GError **error) {
    g_autoptr(GPtrArray) guides = guides_new(session, situation->lost != NULL);
    if (guides->len == 0)
        return rb_fail(error, RB_ERROR_MISSING, "%s", situation->lost);
    const char *goal = situation->step ? situation->step : session->call->flow->intent->goal;
    if (!session_may_change(session, error, "`%s` would be explored", goal))
        return FALSE;
    g_autoptr(GPtrArray) patterns = g_ptr_array_new_with_free_func(g_free);
    situation->intent = session->call->flow->intent;
    situation->values = session_get_values(session);
    situation->history = trail->history;
    g_autofree char *left =
        session->starts_over ? g_strdup(tab_get_url(session_get_tab(session))) : NULL;
    situation->left = left;
    Expedition expedition = {session, situation, trail, goal, patterns};
    guint failures = browser_get_log(session->browser)->failed_requests->len;
    gboolean arrived =
        look(&expedition, error) && travel(&expedition, guides, milestone, data, error);
    if (arrived && !situation->step && !session->unproven_route)
        session->unproven_route = doubt_route(&expedition, failures);
    g_clear_pointer(&expedition.snapshot, snapshot_free);
    g_clear_pointer(&expedition.earlier, snapshot_free);
    return arrived;
}
