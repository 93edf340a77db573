#include "runner/inspect.h"

#include "protocol/page/evaluate.h"
#include "protocol/page/outline.h"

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
    job_tell(session->job, "outline", json_object_new("o", "outline", snapshot_outline(snapshot)));
    return TRUE;
}
