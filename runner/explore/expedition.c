#include "runner/explore/expedition.h"

#include "lib/base/text.h"
#include "lib/base/url.h"
#include "lib/check/evaluate.h"
#include "lib/page/query/find.h"
#include "runner/act/gate.h"
#include "runner/explore/guides.h"
#include "runner/explore/plan/change.h"
#include "runner/memory/holes.h"

#include <string.h>

#define MOST_MOVES 150
#define MOVING_TIME_MS (3L * 60 * 1000) /* a guide's own thinking is not counted */

typedef struct {
    Session *session;
    Situation *situation;
    Trail *trail;
    GPtrArray *history;
    GPtrArray *patterns; /* the values that the current step has used */
    Snapshot *snapshot;  /* now */
    Snapshot *earlier;   /* before the last move that was done */
    gint64 spent_ms;
    gboolean begins;
} Expedition;

static void past_move_free(PastMove *move) {
    g_free(move->action);
    g_free(move->purpose);
    g_free(move->from);
    g_free(move->to);
    g_free(move->failure);
    g_free(move->appeared);
    g_free(move);
}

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
    for (guint i = 0; i < situation->intent->parameters->len; i++) {
        const IntentItem *parameter = situation->intent->parameters->pdata[i];
        if (g_regex_match_simple("^\\w+$", parameter->text, 0, 0) &&
            !g_str_equal(parameter->text, value->pattern))
            g_hash_table_remove(telling, parameter->name);
    }
    g_autofree char *literal = value->pattern;
    value->pattern = holes_make(literal, telling);
}

static void note_value(Expedition *expedition, const Value *value) {
    if (value)
        g_ptr_array_add(expedition->patterns, g_strdup(value->pattern));
}

static void put_in_exact_form(Expedition *expedition, Action *action, gboolean is_look) {
    const Situation *situation = expedition->situation;
    make_holes(action->value, situation);
    if (action->kind != ACTION_OPEN)
        note_value(expedition, action->value);
    if (action->target) {
        make_holes(action->target->name, situation);
        make_holes(action->target->next_to, situation);
        if (action->target->name && strchr(action->target->name->pattern, '{'))
            note_value(expedition, action->target->name);
        for (Region *region = action->target->region; region; region = region->within) {
            make_holes(region->name, situation);
            if (region->kind == REGION_ROW && !is_look)
                note_value(expedition, region->name);
        }
    }
    g_free(action->text);
    action->text = action_format(action, situation->language);
}

/* Whether the action's element was there to be used before the last move, too. */
static gboolean was_at_hand(const Expedition *expedition, const Action *action) {
    if (!action->target || action->target->focused || !expedition->earlier)
        return FALSE;
    GHashTable *values = expedition->situation->values;
    const Node *now = target_find(expedition->snapshot, action->target, USE_CLICK, values, NULL);
    const Node *then = target_find(expedition->earlier, action->target, USE_CLICK, values, NULL);
    return now && then && now->ref == then->ref && g_str_equal(now->frame, then->frame);
}

/* A page that is only looked at gets no write through. */
static gboolean perform_look(Session *session, const Action *action, GError **error) {
    if (!session_drain(session, error))
        return FALSE;
    Tab *tab = session_get_tab(session);
    tab_forbid_writes(tab, TRUE);
    gboolean done =
        session->perform(session, action, NULL, error) && session_settle(session, error);
    tab_forbid_writes(tab, FALSE);
    return done;
}

static gboolean ends_the_run(const GError *failure) {
    return g_error_matches(failure, RB_ERROR, RB_ERROR_UNAVAILABLE) ||
           g_error_matches(failure, RB_ERROR, RB_ERROR_INTERRUPTED);
}

static void leave_footprint(Expedition *expedition, const Move *move, const PastMove *past,
                            const Snapshot *before) {
    const Situation *situation = expedition->situation;
    g_autofree char *sign =
        before == expedition->snapshot
            ? NULL
            : change_sign(before, expedition->snapshot, move->action, expedition->patterns,
                          situation->values, situation->language);
    Footprint footprint = {
        past->action,      past->purpose, sign,
        past->from,        past->to,      move->kind == MOVE_LOOK && !past->wrote,
        expedition->begins};
    trail_add(expedition->trail, &footprint, move->action->kind == ACTION_OPEN);
    expedition->begins = FALSE;
}

static gboolean make_move(Expedition *expedition, const Move *move, GError **error) {
    Session *session = expedition->session;
    put_in_exact_form(expedition, move->action, move->kind == MOVE_LOOK);
    session_note(session, move->kind == MOVE_LOOK ? "looking: %s" : "exploring: %s",
                 move->action->text);
    if (!expedition->begins && was_at_hand(expedition, move->action))
        trail_drop_glance(expedition->trail);

    const Snapshot *before = expedition->snapshot;
    PastMove *past = g_new0(PastMove, 1);
    *past = (PastMove){g_strdup(move->action->text), g_strdup(move->why), g_strdup(before->url)};
    g_ptr_array_add(expedition->history, past);
    const BrowserLog *log = browser_get_log(session->browser);
    BrowserLog log_before = *log;
    g_autoptr(GError) failure = NULL;
    session->settled &= !move->is_made;
    if (move->kind == MOVE_LOOK)
        perform_look(session, move->action, &failure);
    else if (move->is_made || session->perform(session, move->action, NULL, &failure))
        session_settle(session, &failure);
    if (failure && (ends_the_run(failure) || hold_has_failed(gate_get_hold(session))))
        return rb_fail(error, failure->code, "`%s`: %s", past->action, failure->message);
    if (!look(expedition, error))
        return FALSE;

    past->to = g_strdup(expedition->snapshot->url);
    past->appeared = change_new_lines(before, expedition->snapshot);
    past->changed =
        change_happened(before, expedition->snapshot) || tab_get_dialog(session_get_tab(session));
    gboolean has_changed =
        log->writes > log_before.writes || log->local_changes > log_before.local_changes;
    past->wrote = (move->kind == MOVE_ACT && has_changed) || log->stored > log_before.stored;
    past->failure = failure ? g_strdup(failure->message) : NULL;
    if (!failure)
        leave_footprint(expedition, move, past, before);
    return TRUE;
}

static const char *find_unenforced(const Session *session) {
    for (const Call *call = session->call; call; call = call->caller)
        if (call->flow->not_enforced->len)
            return call->flow->not_enforced->pdata[0];
    return NULL;
}

static gboolean ask(Expedition *expedition, Guide *guide, Move *move, GError **error) {
    const char *red_line = guide->reads_prose ? NULL : find_unenforced(expedition->session);
    if (red_line) {
        *move = (Move){
            MOVE_GIVE_UP, NULL,
            g_strdup_printf(
                "the red line `%s` is not understood, so exploring needs a model or a person",
                red_line)};
        return TRUE;
    }
    job_tell(expedition->session->job, "alive", json_object_new("d", "patience_ms", 0.0));
    if (expedition->history->len >= MOST_MOVES || expedition->spent_ms > MOVING_TIME_MS)
        return rb_fail(error, RB_ERROR_TIMEOUT,
                       "exploring stopped after %u moves and %d s without reaching the goal",
                       expedition->history->len, (int)(expedition->spent_ms / 1000));
    const NativeDialog *dialog = tab_get_dialog(session_get_tab(expedition->session));
    expedition->situation->snapshot = expedition->snapshot;
    expedition->situation->dialog = dialog ? dialog->message : NULL;
    expedition->situation->prompts = dialog && g_str_equal(dialog->type, "prompt");
    return guide->next(guide, expedition->situation, move, error);
}

static void move_clear(Move *move) {
    g_clear_pointer(&move->action, action_free);
    g_clear_pointer(&move->why, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Move, move_clear)

/* Whoever reads that exploring gave up must know what it has changed already. */
static char *describe_written(const GPtrArray *history) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < history->len; i++) {
        const PastMove *past = history->pdata[i];
        if (past->wrote && !past->failure)
            g_string_append_printf(
                text, "%s`%s`", text->len ? ", " : "; a change was already made by ", past->action);
    }
    return g_string_free(text, FALSE);
}

/* Why a FAIL after this route could be the route's fault; NULL if its writes took. */
static char *doubt_route(const Expedition *expedition, guint failures_before) {
    const GPtrArray *failures = browser_get_log(expedition->session->browser)->failed_requests;
    for (guint i = failures_before; i < failures->len; i++)
        if (!g_str_has_prefix(failures->pdata[i], "GET ") &&
            url_is_on_site(strchr(failures->pdata[i], ' ') + 1,
                           (const char *[]){expedition->session->base_url, NULL}))
            return g_strdup_printf("the app did not accept its write (%s)",
                                   (const char *)failures->pdata[i]);
    for (guint i = 0; i < expedition->history->len; i++)
        if (((const PastMove *)expedition->history->pdata[i])->wrote)
            return NULL;
    return g_strdup("it sent and stored nothing");
}

static gboolean travel(Expedition *expedition, GPtrArray *guides, Milestone milestone,
                       gpointer data, GError **error) {
    g_autofree char *given_up = NULL;
    for (guint turn = 0; turn < guides->len;) {
        g_auto(Move) move = {0};
        if (!ask(expedition, guides->pdata[turn], &move, error))
            return FALSE;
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
        const Situation *situation = expedition->situation;
        const Guide *guide = guides->pdata[turn];
        gate_set_goal(expedition->session, guide->is_person  ? NULL
                                           : situation->step ? situation->step
                                                             : situation->intent->goal);
        gboolean made = make_move(expedition, &move, error);
        gate_set_goal(expedition->session, NULL);
        if (!made)
            return FALSE;
        expedition->spent_ms += (g_get_monotonic_time() - start) / 1000;
    }
    g_autofree char *ailment = snapshot_diagnose(expedition->snapshot);
    const char *trouble =
        snapshot_has_captcha(expedition->snapshot) ? "the page shows a captcha" : ailment;
    g_autofree char *written = describe_written(expedition->history);
    return rb_fail(error, RB_ERROR_MISSING, "%s%s%s%s", given_up, trouble ? "; " : "",
                   trouble ? trouble : "", written);
}

gboolean expedition_run(Session *session, Situation *situation, Trail *trail, Milestone milestone,
                        gpointer data, GError **error) {
    g_autoptr(GPtrArray) guides = guides_new(session, situation->lost != NULL);
    if (guides->len == 0)
        return rb_fail(error, RB_ERROR_MISSING, "%s", situation->lost);
    if (!session_may_change(session, error, "`%s` would be explored",
                            situation->step ? situation->step : session->call->flow->intent->goal))
        return FALSE;
    g_autoptr(GPtrArray) history = g_ptr_array_new_with_free_func((GDestroyNotify)past_move_free);
    g_autoptr(GPtrArray) patterns = g_ptr_array_new_with_free_func(g_free);
    situation->intent = session->call->flow->intent;
    situation->values = session_get_values(session);
    situation->history = history;
    g_autofree char *left =
        session->starts_over ? g_strdup(tab_get_url(session_get_tab(session))) : NULL;
    situation->left = left;
    Expedition expedition = {session, situation, trail, history, patterns};
    guint failures = browser_get_log(session->browser)->failed_requests->len;
    gboolean arrived =
        look(&expedition, error) && travel(&expedition, guides, milestone, data, error);
    if (arrived && !situation->step && !session->unproven_route)
        session->unproven_route = doubt_route(&expedition, failures);
    g_clear_pointer(&expedition.snapshot, snapshot_free);
    g_clear_pointer(&expedition.earlier, snapshot_free);
    return arrived;
}
