#include "runner/replay/replay.h"

#include "runner/explore/explore.h"
#include "runner/explore/mentor.h"
#include "runner/heal/heal_step.h"
#include "runner/replay/audit.h"
#include "runner/replay/await.h"
#include "runner/replay/perform.h"
#include "runner/session/stage.h"

#define VISITOR_PERSONA "a visitor"

static GPtrArray *parse_actions(const char *line, GError **error) {
    g_autoptr(GPtrArray) actions = g_ptr_array_new_with_free_func((GDestroyNotify)action_free);
    g_auto(GStrv) parts = actions_split(line ? line : "");
    for (char **part = parts; *part; part++) {
        Action *action = action_parse(*part, error);
        if (!action)
            return NULL;
        g_ptr_array_add(actions, action);
    }
    return g_steal_pointer(&actions);
}

static gboolean confirm_arrival(Session *session, const PlaybookStep *step, GError **error) {
    const char *text = step->fields[FIELD_ARRIVED];
    g_autoptr(GError) misread = NULL;
    g_autoptr(Check) sign = text ? check_parse(text, &misread) : NULL;
    if (misread)
        session_note(session, "the sign `%s` is not checked: %s", text, misread->message);
    if (!sign)
        return heal_confirmation(session, NULL, error) &&
               (session->untouched || session_settle_briefly(session, error));
    g_autofree char *obstacle = NULL;
    if (!await_sign(session, sign, &obstacle, error))
        return FALSE;
    return !obstacle || heal_sign(session, text, obstacle, error);
}

static void tell_stop(Session *session, const PlaybookStep *step, StepField field,
                      const char *text) {
    job_tell(session->job, "stop",
             json_object_new("sio", "text", text, "line", step->marks[field].line, "cures",
                             g_steal_pointer(&session->stage->cures)));
}

static gboolean play_actions(Session *session, const PlaybookStep *step, const GPtrArray *actions,
                             GError **error) {
    const char *anchor_line = step->fields[FIELD_ANCHOR];
    g_autoptr(GPtrArray) anchors = anchor_line ? anchors_parse(anchor_line) : NULL;
    for (guint i = 0; i < actions->len; i++) {
        const Action *action = actions->pdata[i];
        if (!audit_before_action(session, action, error))
            return FALSE;
        job_tell(session->job, "alive",
                 json_object_new("d", "patience_ms", (double)action->milliseconds));
        session->stage->at = i;
        g_clear_pointer(&session->stage->cures, cJSON_Delete);
        /* After the last action, the sign gets its look first. */
        gboolean is_last = i + 1 == actions->len;
        if (!(perform(session, action, anchors, error) || mentor_rescue(session, action, error)) ||
            (!is_last && !heal_confirmation(session, NULL, error))) {
            tell_stop(session, step, FIELD_ACTION, action->text);
            g_prefix_error(error, "`%s`: ", action->text);
            return FALSE;
        }
    }
    session->stage->has_acted = TRUE;
    g_clear_pointer(&session->stage->cures, cJSON_Delete);
    gboolean has_arrived = confirm_arrival(session, step, error);
    StepField field = step->fields[FIELD_ARRIVED] ? FIELD_ARRIVED : FIELD_ACTION;
    if (!has_arrived)
        tell_stop(session, step, field, step->fields[field]);
    return has_arrived;
}

static gboolean play_step(Session *session, const PlaybookStep *step, GError **error) {
    g_autoptr(GPtrArray) actions = parse_actions(step->fields[FIELD_ACTION], error);
    if (!actions)
        return FALSE;
    Stage stage;
    stage_begin(session, &stage, step, actions);
    gboolean done = play_actions(session, step, actions, error);
    stage_end(session, done);
    return done;
}

static gboolean play_and_tell(Session *session, const Flow *flow, guint index, GError **error) {
    const PlaybookStep *step = flow->playbook->steps->pdata[index];
    job_tell(session->job, "step",
             json_object_new("siss", "flow", flow->name, "number", index + 1, "purpose",
                             step->fields[FIELD_PURPOSE], "action", step->fields[FIELD_ACTION]));
    gboolean done = explore_is_loose(step) ? explore_loose_step(session, index, error) &&
                                                 confirm_arrival(session, step, error)
                                           : play_step(session, step, error);
    g_autofree char *screenshot = session_picture_step(session, done);
    job_tell(session->job, "step_end",
             json_object_new("bs", "done", done, "screenshot", screenshot));
    if (!done)
        g_prefix_error(error, "step %u of %s, ", index + 1, flow->name);
    return done;
}

static void copy_into(gpointer name, gpointer value, gpointer table) {
    g_hash_table_replace(table, g_strdup(name), g_strdup(value));
}

void replay_enter(Session *session, Flow *flow) {
    Call *call = g_new0(Call, 1);
    *call = (Call){flow, string_table_new(), session->call, g_hash_table_new(NULL, NULL)};
    g_hash_table_foreach(call->caller ? call->caller->values : session->remembered, copy_into,
                         call->values);
    g_hash_table_foreach(flow->parameters, copy_into, call->values);
    session->call = call;
}

void replay_leave(Session *session) {
    g_autofree Call *call = session->call;
    session->call = call->caller;
    g_hash_table_unref(call->values);
    g_hash_table_unref(call->turns);
}

static gboolean pass_arguments(Call *call, const GPtrArray *arguments, GError **error) {
    for (guint i = 0; arguments && i < arguments->len; i++) {
        const Argument *argument = arguments->pdata[i];
        char *text = value_resolve_or_empty(argument->value, call->caller->values, error);
        if (!text)
            return FALSE;
        g_hash_table_replace(call->values, g_strdup(argument->name), text);
    }
    return TRUE;
}

static gboolean play_flow(Session *session, const Flow *flow, GError **error) {
    for (guint i = 0; flow->playbook && i < flow->playbook->steps->len; i++)
        if (!play_and_tell(session, flow, i, error))
            return FALSE;
    return !explore_is_due(flow) || explore_goal(session, error);
}

gboolean replay_scenario(Session *session, const char *name, const GPtrArray *arguments,
                         GError **error) {
    Flow *flow = session_find_flow(session, name, error);
    if (!flow)
        return FALSE;
    replay_enter(session, flow);
    gboolean played =
        pass_arguments(session->call, arguments, error) && play_flow(session, flow, error);
    replay_leave(session);
    return played;
}

gboolean replay_become(Session *session, const char *name, GError **error) {
    if (!name)
        return session_begin_persona(session, VISITOR_PERSONA, error);
    const Flow *flow = session_find_flow(session, name, error);
    if (!flow)
        return FALSE;
    gboolean is_login = g_str_equal(flow->name, json_text(session->job->order, "login"));
    Tab *known = g_hash_table_lookup(session->tabs, is_login ? MAIN_PERSONA : flow->name);
    if (known) {
        session->tab = known;
        session->settled = session->untouched = FALSE;
        return TRUE;
    }
    if (!session_begin_persona(session, flow->name, error) ||
        !replay_scenario(session, flow->name, NULL, error) ||
        !session_prepare_briefly(session, error))
        return FALSE;
    session_keep_login_storage(session, flow->name);
    return TRUE;
}
