/* roadbook-runner: drives the flow. It never sees what is expected of it. */
#include "lib/browser/left_page.h"
#include "lib/browser/mocks.h"
#include "protocol/proposal.h"
#include "runner/act/gate.h"
#include "runner/explore/lost_action.h"
#include "runner/explore/topics/topics.h"
#include "runner/replay/audit.h"
#include "runner/replay/inspect.h"
#include "runner/replay/perform.h"
#include "runner/replay/replay.h"
#include "runner/replay/resume.h"
#include "runner/replay/trace.h"
#include "runner/session/mocking.h"
#include "runner/session/stage.h"
#include "runner/session/timeline.h"

/* The scenario's red lines bind its sign-ins too. */
static gboolean sign_in(Session *session, Flow *scenario, const char *name, gboolean is_main,
                        GError **error) {
    if (scenario)
        replay_enter(session, scenario);
    gboolean signed_in =
        is_main ? replay_scenario(session, name, NULL, error) : replay_become(session, name, error);
    if (scenario)
        replay_leave(session);
    return signed_in && session_prepare_briefly(session, error) && session_drain(session, error) &&
           gate_finish(session, error);
}

static void report_not_enforced(Session *session) {
    for (guint i = 0; i < session->flows->len; i++) {
        const Flow *flow = session->flows->pdata[i];
        for (guint j = 0; j < flow->not_enforced->len; j++)
            session_note(session, "the red line `%s` is not understood, and is not enforced",
                         (const char *)flow->not_enforced->pdata[j]);
    }
}

static gboolean play(Session *session, const Flow *scenario, GError **error) {
    gint64 linger_ms = (gint64)json_number(session->job->order, "linger_ms");
    if (!replay_scenario(session, scenario->name, NULL, error) ||
        !session_prepare_briefly(session, error) || !mocking_end(session, error))
        return FALSE;
    /* A toast would not outlast the page's timers, so those are left for the judge to sit out. */
    if (json_flag(session->job->order, "leaves_page")) {
        job_tell(session->job, "left_page", tab_leave_open(session_get_tab(session)));
        linger_ms = 0;
    }
    if (!session_drain(session, error))
        return FALSE;
    return linger_ms == 0 ||
           (browser_linger(session->browser, linger_ms, error) && session_drain(session, error));
}

static void hand_over(Session *session, guint writes_before) {
    cJSON *tabs = cJSON_CreateArray();
    g_autoptr(GList) first_tabs = g_hash_table_get_values(session->tabs);
    for (const GList *item = first_tabs; item; item = item->next)
        cJSON_AddItemToArray(tabs, cJSON_CreateString(tab_get_id(tab_front(item->data))));
    const BrowserLog *log = browser_get_log(session->browser);
    job_tell(session->job, "hand_over",
             json_object_new("ooosoooiboo", "sent", diary_list_sent(gate_get_diary(session)),
                             "mocks", mocking_describe(session), "missed_signs",
                             json_from_lines(session->missed_signs), "unproven_route",
                             session->unproven_route, "effects",
                             browser_describe_effects(session->browser), "remembered",
                             json_from_table(session->remembered), "tabs", tabs, "writes",
                             log->writes - writes_before, "stored", log->stored, "console_errors",
                             json_from_lines(log->console_errors), "failed_requests",
                             json_from_lines(log->failed_requests)));
}

static gboolean drive(Session *session, guint *login_writes, GError **error) {
    const cJSON *order = session->job->order;
    const char *name = json_string(order, "scenario");
    const char *login = json_string(order, "login");
    Flow *scenario = name ? session_find_flow(session, name, error) : NULL;
    if ((name && !scenario) || !session_begin_persona(session, MAIN_PERSONA, error))
        return FALSE;
    gboolean resumed = FALSE;
    if (!resume_sign_in(session, &resumed, error))
        return FALSE;
    if (login && !resumed) {
        if (!sign_in(session, scenario, login, TRUE, error))
            return FALSE;
        session_keep_login_storage(session, MAIN_PERSONA);
        /* A scenario that went on from this sign-in would lack its mocks. */
        if (browser_get_mocks(session->browser)->len == 0)
            resume_offer(session);
    }
    browser_forget_effects(session->browser);
    diary_restart(gate_get_diary(session));
    session->starts_over = login != NULL;
    *login_writes = browser_get_log(session->browser)->writes;

    if (json_get(order, "audit"))
        return scenario ? audit_scenario(session, scenario, error)
                        : audit_addresses(session, error);
    if (scenario && json_get(order, "inspect_after"))
        return inspect_after(session, scenario, (int)json_number(order, "inspect_after"),
                             json_string(order, "inspect"), error);
    if (json_string(order, "inspect"))
        return inspect_address(session, json_string(order, "inspect"), error);
    if (json_flag(order, "plays") && scenario && !play(session, scenario, error))
        return FALSE;
    if (json_flag(order, "traces") && scenario)
        trace_tell(session, scenario);
    session->starts_over = FALSE;
    /* The judge cannot sign in by itself, so those whom it will look as are signed in here. */
    const cJSON *persona = NULL;
    cJSON_ArrayForEach (persona, json_get(order, "personas"))
        if (!sign_in(session, scenario, persona->valuestring, FALSE, error))
            return FALSE;
    return TRUE;
}

static gboolean load_labelled_fields(GError **error) {
    if (!g_file_test(ATOMS_FOLDER "/" LABELLED_FIELDS, G_FILE_TEST_EXISTS))
        return TRUE;
    g_autoptr(Source) source = source_load(ATOMS_FOLDER "/" LABELLED_FIELDS, error);
    return source && topics_add_labelled(source, error);
}

/* What went wrong a step earlier is often why this one could not go on. */
static void explain_stop(Session *session, GError **error) {
    g_autoptr(GError) earlier = NULL;
    gboolean is_loss = (*error)->code == RB_ERROR_MISSING || (*error)->code == RB_ERROR_TIMEOUT;
    if (is_loss && !gate_finish(session, &earlier) && earlier->code == RB_ERROR_REFUSED)
        g_prefix_error(error, "%s. Then ", earlier->message);
    else if (session->missed_signs->len)
        g_prefix_error(error, "%s, and then ", (const char *)session->missed_signs->pdata[0]);
}

static gboolean work(Job *job, GError **error) {
    if (!load_labelled_fields(error))
        return FALSE;
    g_autoptr(Session) session = session_new(job, error);
    if (!session)
        return FALSE;
    g_autoptr(Gate) gate = gate_new(session);
    session->gate = gate;
    session->perform = perform;
    session->explore_lost_action = explore_lost_action;
    report_not_enforced(session);
    guint login_writes = 0;
    gboolean finished = drive(session, &login_writes, error) && gate_finish(session, error) &&
                        stage_propose(session, error);
    if (!finished)
        explain_stop(session, error);
    gate_leave_if_failed(session);
    timeline_finish(session);
    hand_over(session, login_writes);
    return finished;
}

int main(void) {
    return job_main(work);
}
