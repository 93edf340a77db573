#include "runner/heal/locate.h"

#include "lib/check/evaluate.h"
#include "runner/act/gate.h"
#include "runner/act/rows.h"
#include "runner/heal/cures.h"
#include "runner/heal/heal.h"
#include "runner/heal/heal_step.h"
#include "runner/memory/holes.h"
#include "runner/memory/row_mark.h"
#include "runner/session/learn.h"

/* How many levels of a hover menu are opened on the way to an element. */
#define MAX_REVEALS 3

/* Points at the place of an element that shows only on hover, like a row's delete button. */
static gboolean reveal(Session *session, const Locator *locator, const Snapshot *snapshot) {
    Target target = locator_refine(locator);
    const Node *holder = target.css ? NULL
                                    : target_find_hidden(snapshot, &target, locator->use,
                                                         session_get_values(session), NULL);
    while (holder && !(holder->flags & NODE_VISIBLE))
        holder = holder->parent;
    return holder && gate_hover(session, holder);
}

/* Scrolls to a row that a virtual list has not drawn yet. */
static gboolean draw(Session *session, const Locator *locator, const Snapshot *snapshot,
                     Seek *seek) {
    Target target = locator_refine(locator);
    GHashTable *values = session_get_values(session);
    g_autofree char *mark = row_mark_of(&target, values);
    g_autofree char *name = !mark && target.name ? holes_fill(target.name->pattern, values) : NULL;
    gboolean has_row = target.region && mark && region_find(snapshot, target.region, values, NULL);
    return (mark || name) && !has_row && gate_seek(session, mark ? mark : name, seek);
}

/* Why the element that fits the words is not to be used, if that is so. */
static Impostor examine(Session *session, const Locator *locator, const Node *node) {
    Target target = locator_refine(locator);
    g_autofree char *mark = row_mark_of(&target, session_get_values(session));
    const Entry *entry = locator->healed || !mark
                             ? locator->healed
                             : learn_recall_exactly(session, node->snapshot, &target, locator->use);
    char *other_row = rows_object(&target, session_get_values(session), entry, node);
    return other_row ? (Impostor){other_row, NULL, TRUE}
                     : heal_examine(session, locator, &target, node);
}

static void explain_page(const Snapshot *snapshot, GError **error) {
    g_autofree char *ailment = snapshot_diagnose(snapshot);
    if (snapshot_has_captcha(snapshot))
        g_prefix_error(error, "the page shows a captcha, and ");
    else if (ailment)
        g_prefix_error(error, "%s, and ", ailment);
}

/* Tries to heal when the time has come: once after the grace, and once more before giving up. */
static HealResult heal_when_due(Session *session, const Locator *locator, const Snapshot *snapshot,
                                const Node *successor, Deadline *grace, gboolean is_last,
                                GError *obstacle, GError **error) {
    if (!is_last && !deadline_passed(*grace))
        return HEAL_DECLINED;
    *grace = deadline_in_ms(2 * session->timeout_ms);
    HealMoment moment = obstacle->code == RB_ERROR_AMBIGUOUS ? HEAL_AMBIGUOUS
                        : is_last                            ? HEAL_LAST
                                                             : HEAL_EARLY;
    Target stale = locator_refine(locator);
    g_autofree char *why = NULL;
    HealResult result = heal(session, locator, &stale, snapshot, successor, moment, &why, error);
    if (why) {
        g_autofree char *message = obstacle->message;
        obstacle->message = g_strdup_printf("%s; %s", message, why);
    }
    return result;
}

gboolean locate_and(Session *session, const Locator *locator, GError **error) {
    Deadline deadline = deadline_in_ms(session->timeout_ms);
    Deadline grace = deadline_in_ms(HEAL_GRACE_MS);
    Seek seek = SEEK_UNTRIED;
    for (int reveals = 0;;) {
        g_autoptr(Snapshot) snapshot = session_snapshot(session, deadline, error);
        if (!snapshot)
            return FALSE;
        g_autoptr(GError) obstacle = NULL;
        const Node *node = locate_now(session, locator, snapshot, &obstacle);
        if (!node && session->hurried) {
            if (!session_prepare(session, error))
                return FALSE;
            continue;
        }
        Impostor impostor = node ? examine(session, locator, node) : (Impostor){0};
        g_autofree char *reason = impostor.reason;
        if (reason) {
            rb_fail(&obstacle, RB_ERROR_MISSING, "%s", reason);
            node = NULL;
        }
        if (node && gate_use(session, locator, &snapshot, node, &obstacle)) {
            heal_note_click(session, locator);
            return TRUE;
        }
        gboolean missing = g_error_matches(obstacle, RB_ERROR, RB_ERROR_MISSING);
        if (missing && locator->action->optional && !node)
            return TRUE;
        if (missing && !impostor.is_final && reveals++ < MAX_REVEALS &&
            reveal(session, locator, snapshot))
            continue;
        if (missing && !node && !deadline_passed(deadline) &&
            draw(session, locator, snapshot, &seek)) {
            deadline = deadline_in_ms(session->timeout_ms);
            continue;
        }
        gboolean may_pass = missing || g_error_matches(obstacle, RB_ERROR, RB_ERROR_STALE);
        gboolean is_last = !may_pass || deadline_passed(deadline);
        if (!node && !impostor.is_final &&
            (missing || g_error_matches(obstacle, RB_ERROR, RB_ERROR_AMBIGUOUS))) {
            HealResult healed = heal_when_due(session, locator, snapshot, impostor.successor,
                                              &grace, is_last, obstacle, error);
            if (healed != HEAL_DECLINED)
                return healed == HEAL_DONE;
        }
        if (is_last) {
            if (!node && !reason)
                cures_find(session, locator, snapshot);
            if (may_pass)
                explain_page(snapshot, &obstacle);
            g_propagate_error(error, g_steal_pointer(&obstacle));
            return FALSE;
        }
        session->settled = FALSE;
        if (!tab_wait_unless_finished(session_get_tab(session), &deadline, error) ||
            !session_prepare(session, error))
            return FALSE;
    }
}
