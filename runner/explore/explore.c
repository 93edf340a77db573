#include "runner/explore/explore.h"

#include "lib/base/secrets.h"
#include "protocol/proposal.h"
#include "runner/explore/expedition.h"
#include "runner/session/stage.h"

#include <glib/gstdio.h>

static char *list_field(const Playbook *playbook, StepField field, guint count) {
    GString *lines = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        const PlaybookStep *step = playbook->steps->pdata[i];
        if (step->fields[field])
            g_string_append_printf(lines, "%s\n", step->fields[field]);
    }
    return g_string_free(lines, FALSE);
}

static void set_masked(Playbook *playbook, guint index, StepField field, const char *text) {
    g_autofree char *masked = text ? secrets_mask_message(text) : NULL;
    playbook_set_field(playbook, index, field, masked);
}

static void append_steps(Playbook *playbook, const Trail *trail, gboolean unconfirmed) {
    g_autoptr(GPtrArray) steps = trail_steps(trail);
    FOR_EACH (const TrailStep, step, steps) {
        guint index = playbook->steps->len;
        playbook_insert_step(playbook, index);
        set_masked(playbook, index, FIELD_PURPOSE, step->purpose);
        set_masked(playbook, index, FIELD_ACTION, step->action);
        set_masked(playbook, index, FIELD_ARRIVED, step->sign);
    }
    for (guint i = 0; i < playbook->steps->len; i++)
        playbook_set_unconfirmed(playbook, i, unconfirmed);
}

static gboolean save(const Flow *flow, const Playbook *playbook, const char *file, GError **error) {
    g_autofree char *path = g_build_filename(flow->folder, file, NULL);
    g_autofree char *bytes = playbook_to_bytes(playbook);
    return g_file_set_contents(path, bytes, -1, error);
}

/* `earlier` are the bytes of the playbook before this run's exploring. */
static void journal(Session *session, const Trail *trail, gpointer earlier) {
    g_autoptr(GError) failure = NULL;
    Source *source = source_new(JOURNALLED_PLAYBOOK, earlier, strlen(earlier), &failure);
    g_autoptr(Playbook) playbook = source ? playbook_parse(source, &failure) : NULL;
    if (playbook) {
        playbook->language = session->call->flow->playbook->language;
        append_steps(playbook, trail, TRUE);
    }
    if (playbook && playbook->steps->len)
        save(session->call->flow, playbook, JOURNALLED_PLAYBOOK, &failure);
    if (failure)
        session_note(session, "the steps explored so far could not be kept: %s", failure->message);
}

gboolean explore_is_due(const Flow *flow) {
    for (guint i = 0; flow->playbook && i < flow->playbook->steps->len; i++)
        if (!((const PlaybookStep *)flow->playbook->steps->pdata[i])->unconfirmed)
            return FALSE;
    return TRUE;
}

gboolean explore_goal(Session *session, GError **error) {
    Flow *flow = session->call->flow;
    if (!flow->playbook) {
        g_autofree char *title = g_path_get_basename(flow->name);
        flow->playbook = playbook_new(title, sentence_language(flow->intent->goal));
    }
    g_autofree char *earlier = playbook_to_bytes(flow->playbook);
    guint count = flow->playbook->steps->len;
    g_autofree char *done = list_field(flow->playbook, FIELD_ACTION, count);
    g_autofree char *purposes = list_field(flow->playbook, FIELD_PURPOSE, count);
    Situation situation = {
        .done = done, .purposes = purposes, .language = flow->playbook->language};
    g_autoptr(Trail) trail = trail_new();
    job_tell(session->job, "step",
             json_object_new("siss", "flow", flow->name, "number", count + 1, "purpose", "Explore",
                             "action", flow->intent->goal));
    gboolean arrived = expedition_run(session, &situation, trail, journal, earlier, error);
    g_autofree char *screenshot = session_picture_step(session, arrived);
    job_tell(session->job, "step_end",
             json_object_new("bs", "done", arrived, "screenshot", screenshot));
    if (!arrived) {
        g_prefix_error(error, "exploring %s, ", flow->name);
        return FALSE;
    }
    append_steps(flow->playbook, trail, FALSE);
    /* A whole route that the judge then rejects may be a wrong one, and must not be kept. */
    g_autofree char *journalled = g_build_filename(flow->folder, JOURNALLED_PLAYBOOK, NULL);
    g_unlink(journalled);
    return flow->playbook->steps->len == 0 || save(flow, flow->playbook, PROPOSED_PLAYBOOK, error);
}

char *explore_step(Session *session, const char *step, const char *lost, const char *done,
                   GError **error) {
    Situation situation = {.step = step,
                           .lost = lost,
                           .others = lost && session->stage ? session->stage->others : NULL,
                           .done = done,
                           .purposes = "",
                           .language = session->call->flow->playbook->language};
    g_autoptr(Trail) trail = trail_new();
    if (!expedition_run(session, &situation, trail, NULL, NULL, error))
        return NULL;
    g_autoptr(GPtrArray) steps = trail_steps(trail);
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < steps->len; i++)
        g_string_append_printf(line, "%s%s", i ? " → " : "",
                               ((TrailStep *)steps->pdata[i])->action);
    return secrets_mask_message(line->str);
}

gboolean explore_is_loose(const PlaybookStep *step) {
    g_auto(GStrv) parts =
        actions_split(step->fields[FIELD_ACTION] ? step->fields[FIELD_ACTION] : "");
    for (char **part = parts; *part; part++) {
        g_autoptr(Action) action = action_parse(*part, NULL);
        if (!action)
            return TRUE;
    }
    return FALSE;
}

/* Returns the part in exact form. */
static char *play_part(Session *session, const char *part, const GPtrArray *anchors,
                       const char *done, GError **error) {
    g_autoptr(GError) misread = NULL;
    g_autoptr(Action) action = action_parse(part, &misread);
    if (action)
        return session->perform(session, action, anchors, error) ? g_strdup(part) : NULL;
    char *exact = explore_step(session, part, NULL, done, error);
    /* It may have been meant as an exact action, with a slip in it. */
    if (!exact)
        g_prefix_error(error, "%s; explored as loose prose, ", misread->message);
    return exact;
}

gboolean explore_loose_step(Session *session, guint index, GError **error) {
    Flow *flow = session->call->flow;
    const PlaybookStep *step = flow->playbook->steps->pdata[index];
    g_auto(GStrv) parts = actions_split(step->fields[FIELD_ACTION]);
    g_autoptr(GPtrArray) anchors =
        step->fields[FIELD_ANCHOR] ? anchors_parse(step->fields[FIELD_ANCHOR]) : NULL;
    g_autofree char *earlier = list_field(flow->playbook, FIELD_ACTION, index);
    g_autoptr(GString) line = g_string_new(NULL);
    for (char **part = parts; *part; part++) {
        g_autofree char *done = g_strconcat(earlier, line->str, NULL);
        g_autofree char *exact = play_part(session, *part, anchors, done, error);
        if (!exact)
            return FALSE;
        if (*exact)
            g_string_append_printf(line, "%s%s", line->len ? " → " : "", exact);
    }
    if (line->len == 0)
        return TRUE;
    if (!step->fields[FIELD_PURPOSE]) {
        g_autofree char *prose = g_strdup(step->fields[FIELD_ACTION]);
        playbook_set_field(flow->playbook, index, FIELD_PURPOSE, prose);
    }
    playbook_set_field(flow->playbook, index, FIELD_ACTION, line->str);
    return save(flow, flow->playbook, PROPOSED_PLAYBOOK, error);
}
