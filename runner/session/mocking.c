#include "runner/session/mocking.h"

#include "lib/base/url.h"
#include "lib/browser/mocks.h"

/* `{}`, for a page that reads every answer as JSON. */
#define FAILURE_BASE64 "e30="

static cJSON *fetch_answer(Session *session, const Action *action, GError **error) {
    if (!action->file)
        return json_object_new("ss", "content_type", "application/json", "base64", FAILURE_BASE64);
    g_autofree char *file = value_resolve(action->file, session_get_values(session), error);
    return file ? job_ask(session->job, "mock_file",
                          json_object_new("ss", "flow", session->call->flow->name, "file", file),
                          error)
                : NULL;
}

gboolean mocking_begin(Session *session, const Action *action, GError **error) {
    g_autofree char *address =
        value_resolve_address(action->value, session_get_values(session), error);
    g_autofree char *url = address ? url_resolve(session->base_url, address, error) : NULL;
    g_autoptr(cJSON) answer = url ? fetch_answer(session, action, error) : NULL;
    /* A save that is still pending belongs to the time before. */
    if (!answer || !session_drain(session, error))
        return FALSE;
    Mock mock = {g_strdup(action->text),
                 g_strdup(action->name),
                 g_steal_pointer(&url),
                 action->file ? 200 : action->status,
                 g_strdup(json_text(answer, "content_type")),
                 g_strdup(json_text(answer, "base64")),
                 action->optional};
    browser_add_mock(session->browser, g_memdup2(&mock, sizeof mock));
    /* No request is answered before the runner next listens to the browser. */
    mocking_keep_clean_state(session);
    return TRUE;
}

void mocking_keep_clean_state(Session *session) {
    if (browser_get_mocks(session->browser)->len == 0)
        return;
    GHashTableIter each;
    g_hash_table_iter_init(&each, session->tabs);
    for (gpointer persona, tab; g_hash_table_iter_next(&each, &persona, &tab);)
        if (!tab_was_mocked(tab))
            cJSON_Delete(job_ask(
                session->job, "clean_state",
                json_object_new("ss", "persona", persona, "tab", tab_get_id(tab_front(tab))),
                NULL));
}

static const Mock *find_unused(const Session *session) {
    const GPtrArray *mocks = browser_get_mocks(session->browser);
    for (guint i = 0; i < mocks->len; i++) {
        const Mock *mock = mocks->pdata[i];
        if (mock->answers == 0 && !mock->is_optional)
            return mock;
    }
    return NULL;
}

gboolean mocking_end(Session *session, GError **error) {
    browser_confine_mocks(session->browser);
    Deadline deadline =
        deadline_in_ms(session->timeout_ms + (gint64)json_number(session->job->order, "linger_ms"));
    for (const Mock *mock; (mock = find_unused(session));) {
        if (deadline_passed(deadline))
            return rb_fail(error, RB_ERROR_FAILED,
                           "`%s` answered no request; check its method and address, and that it "
                           "comes before the action that sends one",
                           mock->text);
        session->settled = FALSE;
        if (!tab_wait_unless_finished(session_get_tab(session), &deadline, error) ||
            !session_prepare_briefly(session, error))
            return FALSE;
    }
    mocking_keep_clean_state(session);
    return TRUE;
}

cJSON *mocking_describe(const Session *session) {
    const GPtrArray *mocks = browser_get_mocks(session->browser);
    if (mocks->len == 0)
        return NULL;
    cJSON *lines = cJSON_CreateArray(), *personas = cJSON_CreateArray();
    for (guint i = 0; i < mocks->len; i++) {
        const Mock *mock = mocks->pdata[i];
        g_autofree char *line = g_strdup_printf("%s (%u request%s)", mock->text, mock->answers,
                                                mock->answers == 1 ? "" : "s");
        cJSON_AddItemToArray(lines, cJSON_CreateString(line));
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, session->tabs);
    for (gpointer persona, tab; g_hash_table_iter_next(&each, &persona, &tab);)
        if (tab_was_mocked(tab))
            cJSON_AddItemToArray(personas, cJSON_CreateString(persona));
    return json_object_new("oo", "lines", lines, "personas", personas);
}
