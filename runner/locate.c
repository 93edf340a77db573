#include "runner/locate.h"

#include "protocol/base/text.h"
#include "protocol/browser/input.h"
#include "protocol/page/evaluate.h"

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

static gboolean try_once(Session *session, const Quest *quest, Attempt attempt,
                         const Snapshot *snapshot, GError **error) {
    const Node *node = locate_now(session, quest, snapshot, error);
    if (!node)
        return FALSE;
    if (attempt(session, quest, snapshot, node, error))
        return TRUE;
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

gboolean locate_and(Session *session, const Quest *quest, Attempt attempt, GError **error) {
    Deadline deadline = deadline_in_ms(session->timeout_ms);
    for (int reveals = 0;;) {
        g_autoptr(Snapshot) snapshot = session_snapshot(session, deadline, error);
        if (!snapshot)
            return FALSE;
        g_autoptr(GError) obstacle = NULL;
        if (try_once(session, quest, attempt, snapshot, &obstacle))
            return TRUE;
        gboolean missing = g_error_matches(obstacle, RB_ERROR, RB_ERROR_MISSING);
        if (missing && quest->action->optional && !locate_now(session, quest, snapshot, NULL))
            return TRUE;
        if (missing && reveals++ < MAX_REVEALS && reveal(session, quest, snapshot))
            continue;
        gboolean may_pass = missing || g_error_matches(obstacle, RB_ERROR, RB_ERROR_STALE);
        if (!may_pass || deadline_passed(deadline)) {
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
