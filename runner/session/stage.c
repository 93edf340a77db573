#include "runner/session/stage.h"

#include "protocol/proposal.h"
#include "runner/session/rewrite.h"

static guint index_of(const Flow *flow, const PlaybookStep *step) {
    guint index = G_MAXUINT;
    g_ptr_array_find(flow->playbook->steps, step, &index);
    return index;
}

Stage *stage_get(const Session *session) {
    return session->stage && session->stage->flow == session->call->flow ? session->stage : NULL;
}

void stage_begin(Session *session, Stage *stage, const PlaybookStep *step,
                 const GPtrArray *actions) {
    Flow *flow = session->call->flow;
    *stage = (Stage){flow, step, index_of(flow, step) + 1, actions, .outer = session->stage};
    session->stage = stage;
}

void stage_end(Session *session, gboolean done) {
    g_clear_pointer(&session->stage->cures, cJSON_Delete);
    Stage *stage = session->stage;
    session->stage = stage->outer;
    g_auto(GStrv) lines = g_new0(char *, FIELD_COUNT + 1);
    gboolean changed = FALSE;
    for (StepField field = 0; field < FIELD_COUNT; field++) {
        changed |= stage->fields[field] != NULL;
        lines[field] = stage->fields[field] ? stage->fields[field] : g_strdup("");
    }
    if (*lines[FIELD_ACTION])
        job_tell(session->job, "step_healed", json_object_new("s", "action", lines[FIELD_ACTION]));
    if (done && changed)
        g_hash_table_replace(session->rewrites, (gpointer)stage->step, g_steal_pointer(&lines));
    g_clear_pointer(&stage->new_option, value_free);
    g_free(stage->new_sign);
    cJSON_Delete(stage->comparison);
}

void stage_compare(Stage *stage, cJSON *comparison) {
    cJSON_Delete(stage->comparison);
    stage->comparison = comparison;
}

void stage_report(Session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Stage *stage = session->stage;
    gboolean is_own = !g_strcmp0(stage->flow->name, json_string(session->job->order, "scenario"));
    g_autofree char *line = g_strdup_printf("step %u%s%s: %s", stage->number, is_own ? "" : " of ",
                                            is_own ? "" : stage->flow->name, text);
    session->healed = TRUE;
    job_tell(
        session->job, "heal",
        json_object_new("so", "text", line, "comparison", g_steal_pointer(&stage->comparison)));
}

static const char *line_of(const Stage *stage, StepField field) {
    return stage->fields[field] ? stage->fields[field] : stage->step->fields[field];
}

void stage_rewrite(Stage *stage, StepField field, const char *text) {
    if (g_strcmp0(text, line_of(stage, field)) == 0)
        return;
    if (field == FIELD_ARRIVED)
        stage_compare(stage, json_object_new("ss", "was", line_of(stage, field), "now", text));
    g_free(stage->fields[field]);
    stage->fields[field] = g_strdup(text);
}

static void replace_action(Stage *stage, const char *text) {
    g_autofree char *line =
        rewrite_action_line(line_of(stage, FIELD_ACTION), stage->at + stage->inserted, text);
    stage_rewrite(stage, FIELD_ACTION, line);
    const Action *action = stage->actions->pdata[stage->at];
    stage_compare(stage, json_object_new("ss", "was", action->text, "now", text));
}

void stage_replace_action(Stage *stage, const char *line) {
    g_auto(GStrv) parts = actions_split(line);
    replace_action(stage, line);
    stage->inserted += MAX(g_strv_length(parts), 1) - 1;
}

void stage_retarget(Stage *stage, const Target *stale, const Target *fresh) {
    const Action *action = stage->actions->pdata[stage->at];
    const char *anchors = line_of(stage, FIELD_ANCHOR);
    g_autofree char *new_anchors = anchors ? rewrite_anchor_line(anchors, stale, fresh) : NULL;
    stage_rewrite(stage, FIELD_ANCHOR, new_anchors);

    /* What the anchor said, it goes on saying. */
    Target aim = *fresh;
    const Target *own = action->target;
    if (fresh->name && stale->kind && !own->kind)
        aim.kind = KIND_ANY;
    gboolean placed_by_anchor = !own->region && !own->next_to && !own->ordinal &&
                                (stale->region || stale->next_to || stale->ordinal);
    if (fresh->name && placed_by_anchor)
        aim = (Target){aim.kind, aim.name};
    g_autofree char *aimed = rewrite_action(action, &aim);
    g_autofree char *text = rewrite_quotation(aimed, action->value, stage->new_option);
    replace_action(stage, text);
}

void stage_rename_option(Stage *stage, const char *label) {
    const Action *action = stage->actions->pdata[stage->at];
    g_clear_pointer(&stage->new_option, value_free);
    stage->new_option = value_new_literal(label);
    Action renamed = *action;
    renamed.value = stage->new_option;
    g_autofree char *reworded = rewrite_quotation(action->text, action->value, renamed.value);
    g_autofree char *exact = action_format(&renamed, sentence_language(action->text));
    replace_action(stage, g_str_equal(reworded, action->text) ? exact : reworded);
}

void stage_insert(Stage *stage, const Action *action, gboolean before) {
    const char *line = line_of(stage, FIELD_ACTION);
    g_auto(GStrv) parts = actions_split(line);
    const char *current = parts[stage->at + stage->inserted];
    g_autofree char *added = action_format(action, sentence_language(current));
    const char *arrow = strstr(line, " -> ") && !strstr(line, "→") ? " -> " : " → ";
    g_autofree char *both =
        g_strconcat(before ? added : current, arrow, before ? current : added, NULL);
    replace_action(stage, both);
    stage->inserted++;
}

void stage_insert_click(Stage *stage, const Target *target, gboolean before) {
    stage_insert(stage, &(Action){ACTION_CLICK, .target = (Target *)target}, before);
}

static gboolean add_actions(GPtrArray *actions, const PlaybookStep *step, guint from) {
    g_auto(GStrv) parts =
        actions_split(step->fields[FIELD_ACTION] ? step->fields[FIELD_ACTION] : "");
    for (guint i = from; i < g_strv_length(parts); i++) {
        Action *action = action_parse(parts[i], NULL);
        if (!action)
            return FALSE;
        g_ptr_array_add(actions, action);
    }
    return TRUE;
}

GPtrArray *stage_look_ahead(const Stage *stage, gboolean *is_open) {
    GPtrArray *actions = g_ptr_array_new_with_free_func((GDestroyNotify)action_free);
    for (*is_open = FALSE; stage && !*is_open; stage = stage->outer) {
        const GPtrArray *steps = stage->flow->playbook->steps;
        guint first = index_of(stage->flow, stage->step);
        for (guint i = first; i < steps->len && !*is_open; i++)
            *is_open = !add_actions(actions, steps->pdata[i], i == first ? stage->at + 1 : 0);
    }
    return actions;
}

static gboolean propose_playbook(const Session *session, const Flow *flow, GError **error) {
    gboolean changed = FALSE;
    for (guint i = 0; flow->playbook && i < flow->playbook->steps->len; i++) {
        GStrv lines = g_hash_table_lookup(session->rewrites, flow->playbook->steps->pdata[i]);
        for (StepField field = 0; lines && field < FIELD_COUNT; field++)
            if (*lines[field])
                playbook_set_field(flow->playbook, i, field, lines[field]);
        changed |= lines != NULL;
    }
    if (!changed)
        return TRUE;
    g_autofree char *path = g_build_filename(flow->folder, PROPOSED_PLAYBOOK, NULL);
    g_autofree char *bytes = playbook_to_bytes(flow->playbook);
    return g_file_set_contents(path, bytes, -1, error);
}

gboolean stage_propose(Session *session, GError **error) {
    for (guint i = 0; i < session->flows->len; i++)
        if (!propose_playbook(session, session->flows->pdata[i], error))
            return FALSE;
    return !session->atoms || atoms_save(session->atoms, error);
}
