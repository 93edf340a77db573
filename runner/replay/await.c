#include "runner/replay/await.h"

#include "lib/check/evaluate.h"
#include "runner/heal/heal_step.h"

/* A toast can be gone again by the time the page is idle, so a sign gets an early look. */
#define EARLY_LOOK_MS 300

/* Sets `obstacle` unless the check holds now. */
static gboolean look(Session *session, const Check *check, Deadline deadline, char **obstacle,
                     GError **error) {
    g_autoptr(Snapshot) snapshot = session_snapshot(session, deadline, error);
    if (!snapshot)
        return FALSE;
    g_autoptr(Finding) finding = check_evaluate(snapshot, check, session_get_values(session));
    if (finding->outcome == OUTCOME_PASS)
        return TRUE;
    if (deadline_passed(deadline) && snapshot_has_captcha(snapshot))
        return rb_fail(error, RB_ERROR_REFUSED, "the page shows a captcha, which needs a person");
    if (session->settled && !session->hurried)
        heal_note_missed_sign(session, snapshot);
    *obstacle = g_strdup(finding->note ? finding->note : "it does not hold");
    return TRUE;
}

static gboolean await_check(Session *session, const Check *check, gboolean once, char **obstacle,
                            GError **error) {
    Deadline deadline = deadline_in_ms(session->timeout_ms);
    gboolean (*prepare)(Session *, GError **) = once ? session_prepare : session_prepare_briefly;
    for (;; prepare = session_prepare) {
        if (!prepare(session, error) || !look(session, check, deadline, obstacle, error))
            return FALSE;
        if (!*obstacle || once || deadline_passed(deadline))
            return TRUE;
        g_clear_pointer(obstacle, g_free);
        session->settled = FALSE;
        if (!tab_wait_unless_finished(session_get_tab(session), &deadline, error))
            return FALSE;
    }
}

static gboolean glimpse(Session *session, const Check *sign) {
    if (session->settled || session->starts_over ||
        tab_settle_briefly(session->tab, deadline_in_ms(EARLY_LOOK_MS), NULL))
        return FALSE;
    g_autofree char *early = NULL;
    return look(session, sign, deadline_in_ms(session->timeout_ms), &early, NULL) && !early;
}

gboolean await_sign(Session *session, const Check *sign, char **obstacle, GError **error) {
    gboolean seen = glimpse(session, sign), confirmed = FALSE;
    if (!heal_confirmation(session, &confirmed, error))
        return FALSE;
    return (confirmed ? glimpse(session, sign) : seen) ||
           await_check(session, sign, FALSE, obstacle, error);
}

gboolean await_condition(Session *session, const Action *action, GError **error) {
    g_autofree char *obstacle = NULL;
    if (!await_check(session, action->check, action->optional, &obstacle, error))
        return FALSE;
    return !obstacle || action->optional ||
           rb_fail(error, RB_ERROR_TIMEOUT, "it never came: %s", obstacle);
}
