#include "runner/replay/inspect.h"

#include "lib/check/evaluate.h"
#include "lib/page/query/outline.h"
#include "runner/explore/topics/topics.h"

static cJSON *text_or_null(const char *text) {
    return text ? cJSON_CreateString(text) : cJSON_CreateNull();
}

static cJSON *outline_with_topics(const Snapshot *snapshot) {
    cJSON *outline = snapshot_outline(snapshot);
    cJSON *control = NULL;
    cJSON_ArrayForEach (control, json_get(outline, "controls")) {
        const Node *node = snapshot->nodes->pdata[(guint)json_number(control, "node")];
        cJSON_DeleteItemFromObject(control, "topic");
        cJSON_AddItemToObject(control, "topic", text_or_null(field_topic(snapshot, node)));
        cJSON_AddItemToObject(control, "purpose", text_or_null(field_purpose(snapshot, node)));
    }
    return outline;
}

gboolean inspect_address(Session *session, const char *address, GError **error) {
    if (!session_open(session, address, error) || !session_prepare(session, error))
        return FALSE;
    g_autoptr(Snapshot) snapshot =
        session_snapshot(session, deadline_in_ms(session->timeout_ms), error);
    if (!snapshot)
        return FALSE;
    g_autofree char *ailment = snapshot_diagnose(snapshot);
    if (ailment)
        session_note(session, "%s", ailment);
    cJSON *outline = outline_with_topics(snapshot);
    json_set(outline, "clocks",
             tab_list_clocks(session_get_tab(session), deadline_in_ms(session->timeout_ms)));
    job_tell(session->job, "outline", json_object_new("o", "outline", outline));
    return TRUE;
}
