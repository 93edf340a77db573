#include "runner/locate.h"

#include "protocol/base/text.h"
#include "protocol/browser/input.h"
#include "protocol/page/evaluate.h"
#include "runner/heal.h"
#include "runner/heal_step.h"
#include "runner/learn.h"

/* How many levels of a hover menu are opened on the way to an element. */
#define MAX_REVEALS 3

static gboolean names_same(const Target *a, const Target *b) {
    if (!a->name || !b->name)
        return FALSE;
    g_autofree char *one = text_fold(a->name->pattern);
    g_autofree char *other = text_fold(b->name->pattern);
    return g_str_equal(one, other);
}

static gboolean kind_suits(TargetKind kind, Use use) {
    if (use == USE_TYPE)
        return kind == KIND_ANY || kind == KIND_FIELD;
    if (use == USE_TICK)
        return kind != KIND_BUTTON && kind != KIND_LINK && kind != KIND_HEADING;
    return TRUE;
}

static const Target *find_anchor(const Quest *quest) {
    const Target *best = NULL;
    for (guint i = 0; quest->anchors && i < quest->anchors->len; i++) {
        const Target *anchor = quest->anchors->pdata[i];
        gboolean contradicts =
            quest->target->kind && anchor->kind && quest->target->kind != anchor->kind;
        if (!names_same(anchor, quest->target) || contradicts ||
            !kind_suits(anchor->kind, quest->use))
            continue;
        /* Of a field and a button with one name, a click means the button. */
        if (!best || (best->kind == KIND_FIELD && quest->use == USE_CLICK))
            best = anchor;
    }
    return best;
}

/* The action's target, with what it leaves open taken from its anchor. It borrows from both. */
static Target refine(const Quest *quest) {
    Target target = *quest->target;
    const Target *anchor = find_anchor(quest);
    if (!anchor)
        return target;
    if (!target.kind)
        target.kind = anchor->kind;
    if (!target.region && !target.next_to && !target.ordinal) {
        target.region = anchor->region;
        target.next_to = anchor->next_to;
        target.ordinal = anchor->ordinal;
    }
    return target;
}

static const Node *find_by_selector(Session *session, const Snapshot *snapshot, const char *css,
                                    GError **error) {
    g_autoptr(GPtrArray) nodes = tab_select(session_get_tab(session), snapshot, css, error);
    if (!nodes)
        return NULL;
    for (guint i = nodes->len; nodes->len > 1 && i-- > 0;)
        if (!(((const Node *)nodes->pdata[i])->flags & NODE_VISIBLE))
            g_ptr_array_remove_index(nodes, i);
    if (nodes->len == 1)
        return nodes->pdata[0];
    rb_fail(error, nodes->len ? RB_ERROR_AMBIGUOUS : RB_ERROR_MISSING,
            "the selector \"%s\" finds %u elements", css, nodes->len);
    return NULL;
}

const Node *locate_now(Session *session, const Quest *quest, const Snapshot *snapshot,
                       GError **error) {
    if (quest->target->css)
        return find_by_selector(session, snapshot, quest->target->css, error);
    Target target = refine(quest);
    return target_find(snapshot, &target, quest->use, session_get_values(session), error);
}

/* Points at the place of an element that shows only on hover, like a row's delete button. */
static gboolean reveal(Session *session, const Quest *quest, const Snapshot *snapshot) {
    Target target = refine(quest);
    const Node *holder = target.css ? NULL
                                    : target_find_hidden(snapshot, &target, quest->use,
                                                         session_get_values(session), NULL);
    while (holder && !(holder->flags & NODE_VISIBLE))
        holder = holder->parent;
    session->settled = FALSE;
    return holder && input_point(session_get_tab(session), snapshot, holder, POINTER_HOVER, NULL) &&
           session_prepare(session, NULL);
}

static gboolean use(Session *session, const Quest *quest, Attempt attempt, const Snapshot *snapshot,
                    const Node *node, GError **error) {
    Target target = quest->known_as ? *quest->known_as : refine(quest);
    g_autoptr(Lesson) lesson =
        learn_observe(session, snapshot, node, &target, quest->use, quest->healed);
    if (attempt(session, quest, snapshot, node, error)) {
        learn_keep(lesson);
        heal_note_click(session, quest, snapshot, node);
        return TRUE;
    }
    g_autofree char *name = node_describe(snapshot, node);
    g_prefix_error(error, "cannot use %s: ", name);
    return FALSE;
}

static void explain_page(const Snapshot *snapshot, GError **error) {
    g_autofree char *ailment = snapshot_diagnose(snapshot);
    if (snapshot_has_captcha(snapshot))
        g_prefix_error(error, "the page shows a captcha, and ");
    else if (ailment)
        g_prefix_error(error, "%s, and ", ailment);
}

/* Tries to heal when the time has come: once after the grace, and once more before giving up. */
static HealResult heal_when_due(Session *session, const Quest *quest, Attempt attempt,
                                const Snapshot *snapshot, const Node *successor, Deadline *grace,
                                gboolean is_last, GError *obstacle, GError **error) {
    if (!is_last && !deadline_passed(*grace))
        return HEAL_DECLINED;
    *grace = deadline_in_ms(2 * session->timeout_ms);
    HealMoment moment = obstacle->code == RB_ERROR_AMBIGUOUS ? HEAL_AMBIGUOUS
                        : is_last                            ? HEAL_LAST
                                                             : HEAL_EARLY;
    Target stale = refine(quest);
    g_autofree char *why = NULL;
    HealResult result =
        heal(session, quest, &stale, attempt, snapshot, successor, moment, &why, error);
    if (why) {
        g_autofree char *message = obstacle->message;
        obstacle->message = g_strdup_printf("%s; %s", message, why);
    }
    return result;
}

gboolean locate_and(Session *session, const Quest *quest, Attempt attempt, GError **error) {
    Deadline deadline = deadline_in_ms(session->timeout_ms);
    Deadline grace = deadline_in_ms(HEAL_GRACE_MS);
    for (int reveals = 0;;) {
        g_autoptr(Snapshot) snapshot = session_snapshot(session, deadline, error);
        if (!snapshot)
            return FALSE;
        g_autoptr(GError) obstacle = NULL;
        const Node *node = locate_now(session, quest, snapshot, &obstacle);
        Target stale = refine(quest);
        Impostor impostor = node ? heal_examine(session, quest, &stale, node) : (Impostor){0};
        g_autofree char *reason = impostor.reason;
        if (reason) {
            rb_fail(&obstacle, RB_ERROR_MISSING, "%s", reason);
            node = NULL;
        }
        if (node && use(session, quest, attempt, snapshot, node, &obstacle))
            return TRUE;
        gboolean missing = g_error_matches(obstacle, RB_ERROR, RB_ERROR_MISSING);
        if (missing && quest->action->optional && !node)
            return TRUE;
        if (missing && !impostor.is_final && reveals++ < MAX_REVEALS &&
            reveal(session, quest, snapshot))
            continue;
        gboolean may_pass = missing || g_error_matches(obstacle, RB_ERROR, RB_ERROR_STALE);
        gboolean is_last = !may_pass || deadline_passed(deadline);
        if (!node && !impostor.is_final &&
            (missing || g_error_matches(obstacle, RB_ERROR, RB_ERROR_AMBIGUOUS))) {
            HealResult healed = heal_when_due(session, quest, attempt, snapshot, impostor.successor,
                                              &grace, is_last, obstacle, error);
            if (healed != HEAL_DECLINED)
                return healed == HEAL_DONE;
        }
        if (is_last) {
            if (may_pass)
                explain_page(snapshot, &obstacle);
            g_propagate_error(error, g_steal_pointer(&obstacle));
            return FALSE;
        }
        session->settled = FALSE;
        if (!tab_wait_for_change(session_get_tab(session), deadline, error) ||
            !session_prepare(session, error))
            return FALSE;
    }
}
