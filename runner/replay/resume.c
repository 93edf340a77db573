#include "runner/replay/resume.h"

#include "lib/check/evaluate.h"
#include "lib/check/health.h"
#include "lib/page/query/find.h"
#include "lib/page/snapshot/node.h"

static char *digest_controls(const Snapshot *snapshot) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < snapshot->nodes->len; i++) {
        const Node *node = snapshot_node(snapshot, i);
        g_autofree char *name =
            node_is_visible(node) && node_is_control(node) ? node_label(node) : NULL;
        if (name)
            g_string_append_printf(names, "%s\n", name);
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, names->str, -1);
}

static Snapshot *look(Session *session) {
    return session_prepare(session, NULL)
               ? session_snapshot(session, deadline_in_ms(session->timeout_ms), NULL)
               : NULL;
}

static gboolean last_sign_holds(Session *session, const Snapshot *snapshot) {
    Flow *login = session_find_flow(session, json_text(session->job->order, "login"), NULL);
    const GPtrArray *steps = login && login->playbook ? login->playbook->steps : NULL;
    const PlaybookStep *last = steps && steps->len ? steps->pdata[steps->len - 1] : NULL;
    Check *sign =
        last && last->fields[FIELD_ARRIVED] ? check_parse(last->fields[FIELD_ARRIVED], NULL) : NULL;
    if (!sign)
        return FALSE;
    g_autoptr(GPtrArray) checks = g_ptr_array_new_with_free_func((GDestroyNotify)check_free);
    g_ptr_array_add(checks, sign);
    g_autoptr(GPtrArray) findings = checks_evaluate(snapshot, checks, login->parameters);
    return ((const Finding *)findings->pdata[0])->outcome == OUTCOME_PASS;
}

static gboolean still_works(Session *session, const cJSON *order) {
    const cJSON *landing = json_get(order, "landing");
    const char *address = json_text(landing, "address");
    g_autoptr(Snapshot) snapshot = session_open(session, address, NULL) ? look(session) : NULL;
    if (!snapshot || !g_str_equal(snapshot->url, address) || snapshot->status >= 400 ||
        snapshot_asks_to_sign_in(snapshot))
        return FALSE;
    g_autofree char *controls = digest_controls(snapshot);
    return g_str_equal(controls, json_text(landing, "controls")) ||
           (json_flag(order, "by_sign") && last_sign_holds(session, snapshot));
}

gboolean resume_sign_in(Session *session, gboolean *resumed, GError **error) {
    const cJSON *order = json_get(session->job->order, "sign_in");
    if (!json_get(order, "landing"))
        return TRUE;
    *resumed = still_works(session, order);
    if (!*resumed)
        return session_begin_persona(session, MAIN_PERSONA, error);
    session_note(session, "the sign-in of an earlier scenario was used again");
    return TRUE;
}

void resume_offer(Session *session) {
    if (!json_get(session->job->order, "sign_in"))
        return;
    gboolean only_cookies = !browser_get_log(session->browser)->stored &&
                            g_hash_table_size(session->remembered) == 0 &&
                            g_hash_table_size(session->tabs) == 1;
    g_autoptr(Snapshot) snapshot = only_cookies ? look(session) : NULL;
    g_autofree char *controls = snapshot ? digest_controls(snapshot) : NULL;
    cJSON *landing =
        snapshot ? json_object_new("ss", "address", snapshot->url, "controls", controls) : NULL;
    cJSON_Delete(
        job_ask(session->job, "signed_in", json_object_new("o", "landing", landing), NULL));
}
