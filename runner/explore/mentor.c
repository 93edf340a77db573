#include "runner/explore/mentor.h"

#include "lib/base/secrets.h"
#include "lib/browser/watch.h"
#include "runner/explore/explore.h"
#include "runner/explore/mentor_question.h"
#include "runner/explore/mentor_recording.h"
#include "runner/explore/mentor_window.h"
#include "runner/session/learn.h"
#include "runner/session/stage.h"

#define POLL_MS 40

typedef struct {
    Guide guide;
    Session *session;
    gboolean has_window, records;
    gboolean answers_once; /* one answer stands for the lost action, and the run goes on */
    gboolean has_asked, has_answered, is_finishing;
    Action *lost;  /* the step, if it is one action on an element */
    GQueue queued; /* Action: the rest of an answer that had several */
    char *purpose;
    GPtrArray *inherited; /* the names of an atom's entry that is being corrected */
    Recording *recording;
} Mentor;

/* One question, until it has given a move. */
typedef struct {
    Mentor *mentor;
    const Situation *situation;
    Move *move;
    GPtrArray *candidates;
    gboolean decided;
} Turn;

static Tab *tab_of(const Mentor *mentor) {
    return session_get_tab(mentor->session);
}

/* The lost action, while pointing at an element is enough to answer. */
static const Action *pointed_action(const Mentor *mentor) {
    return mentor->answers_once ? mentor->lost : NULL;
}

static void watch(Mentor *mentor, WatchMode mode) {
    if (mentor->has_window)
        tab_watch(tab_of(mentor), mode);
}

static void mark(Mentor *mentor, const GPtrArray *nodes) {
    if (mentor->has_window && !mentor->records)
        tab_mark(tab_of(mentor), nodes);
}

static void drop_queued(Mentor *mentor) {
    g_queue_clear_full(&mentor->queued, (GDestroyNotify)action_free);
}

/* `move` has its action. */
static gboolean decide(Turn *turn, GError **error) {
    Mentor *mentor = turn->mentor;
    Move *move = turn->move;
    move->kind = MOVE_ACT;
    move->why = g_strdup(mentor->purpose);
    move->after_step = mentor->purpose != NULL;
    turn->decided = recording_take(mentor->recording, turn->situation, move, error);
    mentor->has_answered |= turn->decided;
    if (turn->decided)
        return TRUE;
    g_clear_pointer(&move->action, action_free);
    g_clear_pointer(&move->why, g_free);
    *move = (Move){0};
    return !*error;
}

static gboolean take_queued(Turn *turn, GError **error) {
    watch(turn->mentor, WATCH_OFF);
    turn->move->action = g_queue_pop_head(&turn->mentor->queued);
    gboolean taken = decide(turn, error);
    g_clear_pointer(&turn->mentor->purpose, g_free);
    if (!taken)
        drop_queued(turn->mentor);
    return taken;
}

static gboolean take_actions(Turn *turn, const cJSON *answer, GError **error) {
    Mentor *mentor = turn->mentor;
    g_auto(GStrv) parts = actions_split(json_text(answer, "action"));
    for (char **part = parts; *part; part++) {
        Action *action = action_parse(*part, error);
        if (!action) {
            drop_queued(mentor);
            return FALSE;
        }
        g_queue_push_tail(&mentor->queued, action);
    }
    if (!*parts)
        return rb_fail(error, RB_ERROR_INPUT, "the action is empty");
    mentor->purpose = g_strdup(json_string(answer, "purpose"));
    return take_queued(turn, error);
}

static gboolean take_pick(Turn *turn, double number, GError **error) {
    if (number < 1 || number > turn->candidates->len)
        return rb_fail(error, RB_ERROR_INPUT, "there is no candidate %.0f", number);
    const Situation *situation = turn->situation;
    g_queue_push_tail(&turn->mentor->queued,
                      action_for_node(situation->snapshot,
                                      turn->candidates->pdata[(guint)number - 1],
                                      pointed_action(turn->mentor), situation->language));
    return take_queued(turn, error);
}

static Entry *recall(const Turn *turn, const Action *action) {
    return action ? learn_recall(turn->mentor->session, turn->situation->snapshot, action->target,
                                 use_of_action(action->kind))
                  : NULL;
}

static gboolean forget(Turn *turn, gboolean keeps_names, GError **error) {
    Entry *entry = recall(turn, turn->mentor->lost);
    if (!entry)
        return rb_fail(error, RB_ERROR_MISSING, "no atom remembers this element");
    for (guint i = 0; keeps_names && i < entry->called->len; i++)
        g_ptr_array_add(turn->mentor->inherited, g_strdup(entry->called->pdata[i]));
    session_note(turn->mentor->session, "atoms/%s.yaml forgets %s", entry->atom->name,
                 entry->description);
    entry->atom->changed = TRUE;
    return g_ptr_array_remove(entry->atom->entries, entry);
}

/* Other playbooks that use the old name then heal to the element that was picked. */
static void pass_names_on(Turn *turn) {
    const GPtrArray *history = turn->situation->history, *names = turn->mentor->inherited;
    const PastMove *last = names->len && history->len ? history->pdata[history->len - 1] : NULL;
    g_autoptr(Action) action = last && !last->failure ? action_parse(last->action, NULL) : NULL;
    Entry *entry = action && action->target ? recall(turn, action) : NULL;
    for (guint i = 0; entry && i < names->len; i++)
        entry_add_target(entry, names->pdata[i]);
    g_ptr_array_set_size(turn->mentor->inherited, 0);
}

static gboolean finish(Turn *turn, GError **error) {
    const Situation *situation = turn->situation;
    turn->mentor->is_finishing = FALSE;
    for (guint i = 0;
         !situation->step && !turn->mentor->records && i < situation->intent->facts->len; i++) {
        const char *name = ((const IntentItem *)situation->intent->facts->pdata[i])->name;
        if (!g_hash_table_contains(situation->values, name))
            return rb_fail(error, RB_ERROR_MISSING,
                           "the judge needs %s; first `remember the address as %s` or `remember "
                           "the value of \"Label\" as %s`",
                           name, name, name);
    }
    gboolean moved = FALSE;
    FOR_EACH (const PastMove, past, situation->history)
        moved |= !past->failure;
    if (!moved && (situation->step || !*situation->done))
        return rb_fail(error, RB_ERROR_MISSING, "no action has been done yet");
    turn->move->kind = MOVE_DONE;
    return turn->decided = TRUE;
}

static gboolean take_answer(Turn *turn, const cJSON *answer, GError **error) {
    Mentor *mentor = turn->mentor;
    mentor->is_finishing = json_flag(answer, "done");
    mentor->answers_once &= !json_flag(answer, "more");
    if (json_string(answer, "action"))
        return take_actions(turn, answer, error);
    if (json_get(answer, "pick"))
        return take_pick(turn, json_number(answer, "pick"), error) &&
               (!json_flag(answer, "corrects") || forget(turn, TRUE, NULL));
    if (json_flag(answer, "forget"))
        return forget(turn, FALSE, error);
    if (json_string(answer, "give_up")) {
        const char *earlier =
            turn->situation->lost ? turn->situation->lost : turn->situation->given_up;
        turn->move->kind = MOVE_GIVE_UP;
        turn->move->why = g_strdup_printf(
            "%s%s%s gave up%s%s", earlier ? earlier : "", earlier ? "; " : "", mentor->guide.name,
            *json_text(answer, "give_up") ? ": " : "", json_text(answer, "give_up"));
        turn->decided = TRUE;
    }
    return TRUE;
}

/* Returns whether anything was done there. `documents` is the tab's count when it was last seen. */
static gboolean hear_window(Turn *turn, guint *documents, GError **error) {
    Mentor *mentor = turn->mentor;
    Tab *tab = tab_of(mentor);
    gboolean has_loaded = tab_count_documents(tab) != *documents;
    *documents = tab_count_documents(tab);
    if (has_loaded && tab_was_steered(tab) &&
        browser_allows(mentor->session->browser, tab_get_url(tab))) {
        window_read_address(mentor->session, turn->move);
        mentor->answers_once = FALSE;
        decide(turn, error);
        return TRUE;
    }
    g_autoptr(cJSON) deed = tab_take_deed(tab, mentor->is_finishing);
    if (!deed || (!json_get(deed, "ref") && !turn->situation->dialog))
        return FALSE;
    mark(mentor, NULL);
    const Action *pointed = pointed_action(mentor);
    if (window_read_deed(mentor->session, turn->situation, deed, pointed, turn->move, error))
        decide(turn, error);
    if (pointed)
        watch(mentor, WATCH_OFF);
    return TRUE;
}

/* Closing the window ends a recording, and gives up anything else. */
static gboolean on_browser_gone(Turn *turn, GError **error) {
    turn->decided = turn->mentor->records;
    turn->move->kind = MOVE_DONE;
    return turn->decided || rb_fail(error, RB_ERROR_UNAVAILABLE, "the browser's window was closed");
}

static cJSON *put_question(Turn *turn, const GError *complaint, GError **error) {
    Mentor *mentor = turn->mentor;
    const Action *pointed = pointed_action(mentor);
    g_clear_pointer(&turn->candidates, g_ptr_array_unref);
    turn->candidates =
        mentor->records ? g_ptr_array_new() : candidates_find(turn->situation, pointed);
    watch(mentor, pointed ? WATCH_POINT : WATCH_USE);
    mark(mentor, turn->candidates);
    if (mentor->is_finishing)
        return json_object_new("b", "wait", TRUE);
    cJSON *question = question_new(turn->situation, pointed, turn->candidates);
    g_autoptr(cJSON) more = json_object_new(
        "bssb", "is_first", !mentor->has_asked, "scenario", mentor->session->call->flow->name,
        "complaint", complaint ? complaint->message : NULL, "answers_once", mentor->answers_once);
    mentor->has_asked = TRUE;
    json_merge(question, more);
    const Entry *entry = recall(turn, mentor->lost);
    if (entry)
        json_set(question, "atom",
                 json_object_new("ss", "name", entry->atom->name, "remembers", entry->description));
    secrets_mask_json(question);
    return job_ask(mentor->session->job, "mentor_question", question, error);
}

/* Until something is said or done. What is wrong with that goes to `complaint`. */
static gboolean converse(Turn *turn, GError **complaint, GError **error) {
    Mentor *mentor = turn->mentor;
    guint documents = tab_count_documents(tab_of(mentor));
    g_autoptr(cJSON) answer = put_question(turn, *complaint, error);
    g_clear_error(complaint);
    while (json_flag(answer, "wait")) {
        /* The page's requests wait for the runner's guard, so it keeps listening. */
        if (!browser_linger(mentor->session->browser, POLL_MS, NULL) ||
            tab_is_closed(tab_of(mentor)))
            return on_browser_gone(turn, error);
        if (mentor->has_window && hear_window(turn, &documents, complaint))
            return TRUE;
        if (mentor->is_finishing) {
            finish(turn, complaint);
            return TRUE;
        }
        cJSON_Delete(answer);
        answer = job_ask(mentor->session->job, "mentor_poll", NULL, error);
    }
    mark(mentor, NULL);
    if (answer)
        take_answer(turn, answer, complaint);
    return answer != NULL;
}

static gboolean next(Guide *guide, const Situation *situation, Move *move, GError **error) {
    Mentor *mentor = (Mentor *)guide;
    Turn turn = {mentor, situation, move};
    const GPtrArray *history = situation->history;
    if (situation->lost && !mentor->lost) {
        g_autoptr(Action) action = action_parse(situation->step, NULL);
        mentor->lost = action && action->target ? g_steal_pointer(&action) : NULL;
    }
    mentor->answers_once &= situation->lost != NULL;
    if (history->len && ((const PastMove *)history->pdata[history->len - 1])->failure) {
        drop_queued(mentor);
        mentor->has_answered = mentor->is_finishing = FALSE;
    }
    pass_names_on(&turn);
    recording_report(mentor->recording, situation);
    g_autoptr(GError) complaint = NULL;
    if (mentor->queued.length)
        take_queued(&turn, &complaint);
    else if (mentor->answers_once && mentor->has_answered)
        finish(&turn, &complaint);
    gboolean works = TRUE;
    while (works && !turn.decided)
        works = converse(&turn, &complaint, error);
    if (move->kind == MOVE_DONE)
        recording_report(mentor->recording, situation);
    g_clear_pointer(&turn.candidates, g_ptr_array_unref);
    return works;
}

static void mentor_free(Guide *guide) {
    Mentor *mentor = (Mentor *)guide;
    watch(mentor, WATCH_OFF);
    drop_queued(mentor);
    g_clear_pointer(&mentor->lost, action_free);
    g_ptr_array_unref(mentor->inherited);
    recording_free(mentor->recording);
    g_free(mentor);
}

Guide *mentor_guide_new(Session *session) {
    const cJSON *order = session->job->order;
    Mentor *mentor = g_new0(Mentor, 1);
    *mentor = (Mentor){
        .guide = {.name = json_text(order, "mentor"),
                  .reads_prose = TRUE,
                  .next = next,
                  .free = mentor_free},
        .session = session,
        .inherited = g_ptr_array_new_with_free_func(g_free),
        .has_window = json_flag(order, "window"),
        .records = mentor_records(session),
        .answers_once = json_flag(order, "answers_once"),
    };
    mentor->recording = recording_new(session, mentor->records);
    return &mentor->guide;
}

gboolean mentor_records(const Session *session) {
    const cJSON *order = session->job->order;
    return json_flag(order, "records") &&
           !g_strcmp0(session->call->flow->name, json_string(order, "scenario"));
}

gboolean mentor_rescue(Session *session, const Action *action, GError **error) {
    const char *name = json_string(session->job->order, "mentor");
    RbError code = (RbError)(*error)->code;
    /* A red line, or a `wait until` that never came, is nobody's to waive. */
    if (!name || !action->target ||
        (code != RB_ERROR_MISSING && code != RB_ERROR_AMBIGUOUS && code != RB_ERROR_STALE))
        return FALSE;
    g_autoptr(GError) loss = g_steal_pointer(error);
    Stage *stage = session->stage;
    stage->is_healing = TRUE;
    g_autofree char *line = explore_step(session, action->text, loss->message, "", error);
    stage->is_healing = FALSE;
    if (!line)
        return FALSE;
    stage_replace_action(stage, line);
    stage_report(session, "`%s` is now `%s`, as %s showed", action->text, line, name);
    return TRUE;
}
