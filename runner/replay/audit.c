#include "runner/replay/audit.h"

#include "audit/opinion.h"
#include "audit/visit.h"
#include "lib/browser/examine.h"
#include "runner/replay/replay.h"

/* A sweep of a long page in many settings says nothing until it is done. */
#define PATIENCE_PER_SETTING_MS 30000

struct StateAudit {
    SweepOrder order;
    const char *prefix;
    GHashTable *seen; /* fingerprints */
    char *last_action;
};

static void ask_for_patience(Session *session, const GArray *matrix) {
    job_tell(session->job, "alive",
             json_object_new("d", "patience_ms", (double)matrix->len * PATIENCE_PER_SETTING_MS));
}

static void hand_back(Session *session, cJSON *screen) {
    audit_add_opinions(screen, session->models->vision);
    job_tell(session->job, "screen", screen);
}

gboolean audit_addresses(Session *session, GError **error) {
    g_autoptr(GArray) matrix = matrix_from_json(json_get(session->job->order, "audit"));
    Tab *tab = session_get_tab(session);
    g_autoptr(cJSON) kept = json_string(session->job->order, "login")
                                ? visit_list_stored(tab, session->timeout_ms)
                                : cJSON_CreateObject();
    for (;;) {
        g_autoptr(cJSON) task = job_ask(session->job, "next_screen", NULL, error);
        if (!json_string(task, "url"))
            return task != NULL;
        SweepOrder order = {matrix, json_text(task, "scope"), json_text(task, "prefix"),
                            session->timeout_ms};
        ask_for_patience(session, matrix);
        cJSON *screen = visit_address(&tab, json_text(task, "url"), kept, &order, error);
        if (!screen)
            return FALSE;
        hand_back(session, screen);
    }
}

static gboolean sweep_state(Session *session, Tab *tab, GError **error) {
    StateAudit *audit = session->audit;
    guint number = g_hash_table_size(audit->seen);
    g_autofree char *prefix = g_strdup_printf("%s-%u", audit->prefix, number);
    SweepOrder order = audit->order;
    order.prefix = prefix;
    ask_for_patience(session, order.matrix);
    g_autofree char *failure =
        tab_get_status(tab) >= 400
            ? g_strdup_printf("the app answered HTTP %d", tab_get_status(tab))
            : NULL;
    cJSON *screen =
        failure ? sweep_failed_screen(tab, &order, failure) : sweep_screen(tab, &order, error);
    if (!screen)
        return FALSE;
    g_autofree char *state = audit->last_action ? g_strconcat("after ", audit->last_action, NULL)
                                                : g_strdup("at the start");
    cJSON_AddStringToObject(screen, "state", state);
    cJSON_AddStringToObject(screen, "url", tab_get_url(tab));
    hand_back(session, screen);
    session->settled = FALSE;
    return sweep_restore(tab, deadline_in_ms(session->timeout_ms), error);
}

static gboolean audit_state(Session *session, GError **error) {
    if (!session_settle(session, error))
        return FALSE;
    Tab *tab = session_get_tab(session);
    /* A native dialog is the browser's own, and the page under it answers nothing. */
    if (tab_get_dialog(tab) || !browser_allows(session->browser, tab_get_url(tab)))
        return TRUE;
    char *fingerprint = sweep_fingerprint(tab, &session->audit->order, error);
    return fingerprint && (!g_hash_table_add(session->audit->seen, fingerprint) ||
                           sweep_state(session, tab, error));
}

gboolean audit_before_action(Session *session, const Action *action, GError **error) {
    StateAudit *audit = session->audit;
    if (!audit || action->kind == ACTION_DO)
        return TRUE;
    /* A flow that begins by going elsewhere does not pass through the front page. */
    gboolean leaves_at_once =
        !audit->last_action && (action->kind == ACTION_OPEN || action->kind == ACTION_AS);
    if (!leaves_at_once && !audit_state(session, error))
        return FALSE;
    g_free(audit->last_action);
    audit->last_action = g_strdup(action->text);
    return TRUE;
}

gboolean audit_scenario(Session *session, const Flow *scenario, GError **error) {
    g_autoptr(GArray) matrix = matrix_from_json(json_get(session->job->order, "audit"));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *prefix = json_text(session->job->order, "prefix");
    StateAudit audit = {{matrix, scenario->name, prefix, session->timeout_ms}, prefix, seen};
    session->audit = &audit;
    gboolean done = replay_scenario(session, scenario->name, NULL, error) &&
                    session_prepare(session, error) && audit_state(session, error) &&
                    session_drain(session, error);
    session->audit = NULL;
    g_free(audit.last_action);
    return done;
}
