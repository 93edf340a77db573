#include "runner/choose.h"

#include "protocol/base/text.h"
#include "protocol/browser/input.h"
#include "protocol/page/field.h"
#include "protocol/page/node.h"
#include "runner/red_lines.h"

typedef enum { RANK_NONE, RANK_APPEARED, RANK_OPTION, RANK_NEW_OPTION } Rank;

static gboolean is_called(const Node *node, const char *wanted) {
    g_autofree char *text = node_text(node);
    g_autofree char *folded = text_fold(text);
    g_autofree char *name = text_fold(node->name);
    return g_str_equal(folded, wanted) || g_str_equal(name, wanted);
}

static gboolean is_option(const Node *node) {
    return g_str_equal(node->role, "option") || g_str_equal(node->role, "treeitem") ||
           g_str_has_prefix(node->role, "menuitem");
}

/* Text that was on the page before the dropdown opened is none of its options. */
static Rank rank(const Node *node, const Snapshot *before, const Node *dropdown) {
    if (!(node->flags & NODE_VISIBLE) || *node->tag == '#' || node->flags & NODE_EDITABLE ||
        g_str_equal(node->tag, "option"))
        return RANK_NONE;
    const Node *earlier = snapshot_find_ref(before, node->frame, node->ref);
    if (!earlier || !(earlier->flags & NODE_VISIBLE))
        return is_option(node) ? RANK_NEW_OPTION : RANK_APPEARED;
    gboolean was_open =
        dropdown->flags & (NODE_EXPANDED | NODE_FOCUSED) || node_contains(dropdown, earlier);
    return (is_option(node) || node_is_styled_as(node, "option")) && was_open ? RANK_OPTION
                                                                              : RANK_NONE;
}

/* The option that a part of it names: "Ada" in an entry that also shows her address. */
static const Node *whole_option(const Node *node) {
    for (const Node *holder = node; holder; holder = holder->parent)
        if (is_option(holder))
            return holder;
    return node;
}

/* The bold part of a suggestion, "user1" in "user10", is not its name. */
static gboolean is_part_of_word(const Node *node) {
    if (node->flags & NODE_BLOCK || is_option(node) || !node->parent)
        return FALSE;
    g_autofree char *own = node_text(node);
    g_autofree char *around = node_text(node->parent);
    return !g_str_equal(own, around);
}

static const Node *find_option(const Snapshot *snapshot, const Snapshot *before,
                               const Node *dropdown, const char *label, GError **error) {
    g_autofree char *wanted = text_fold(label);
    const Node *best = NULL;
    Rank best_rank = RANK_NONE;
    gboolean tied = FALSE;
    for (guint i = 0; i < snapshot->nodes->len; i++) {
        const Node *node = snapshot->nodes->pdata[i];
        Rank own = rank(node, before, dropdown);
        if (own == RANK_NONE || own < best_rank || !is_called(node, wanted) ||
            is_part_of_word(node))
            continue;
        tied = own == best_rank && (tied || !node_contains(best, node));
        best = node;
        best_rank = own;
    }
    if (best && !tied)
        return whole_option(best);
    rb_fail(error, best ? RB_ERROR_AMBIGUOUS : RB_ERROR_MISSING, "it offers %s \"%s\"",
            best ? "more than one" : "no", label);
    return NULL;
}

static const Node *find_search_field(const Snapshot *snapshot) {
    for (guint i = 0; i < snapshot->nodes->len; i++) {
        const Node *node = snapshot->nodes->pdata[i];
        if (node->flags & NODE_FOCUSED && node->flags & NODE_EDITABLE)
            return node;
    }
    return NULL;
}

static gboolean click(Session *session, const Snapshot *snapshot, const Node *node,
                      GError **error) {
    session->settled = FALSE;
    return red_lines_allow_click(session, snapshot, node, error) &&
           input_point(session_get_tab(session), snapshot, node, POINTER_CLICK, error);
}

/* With the dropdown open: clicks the option, typing its name first if it is not on show. */
static gboolean pick(Session *session, const Snapshot *before, const Node *dropdown,
                     const char *label, GError **error) {
    Deadline deadline = deadline_in_ms(session->timeout_ms);
    for (gboolean typed = FALSE;;) {
        session->settled = FALSE;
        g_autoptr(Snapshot) snapshot =
            session_prepare(session, error) ? session_snapshot(session, deadline, error) : NULL;
        if (!snapshot)
            return FALSE;
        if (!g_str_equal(snapshot->url, before->url) &&
            !snapshot_find_ref(snapshot, dropdown->frame, dropdown->ref))
            return rb_fail(error, RB_ERROR_FAILED, "it is no dropdown: it led to %s",
                           snapshot->url);
        g_autoptr(GError) obstacle = NULL;
        const Node *option = find_option(snapshot, before, dropdown, label, &obstacle);
        if (option && click(session, snapshot, option, &obstacle))
            return TRUE;
        Tab *tab = session_get_tab(session);
        if (obstacle->code == RB_ERROR_MISSING && !typed && find_search_field(snapshot)) {
            typed = TRUE;
            if (!input_press(tab, "Control+A", error) || !input_type(tab, label, error))
                return FALSE;
            continue;
        }
        /* The dropdown was clicked, so whatever went wrong must not start the action again. */
        gboolean may_pass = obstacle->code == RB_ERROR_MISSING || obstacle->code == RB_ERROR_STALE;
        if (!may_pass || deadline_passed(deadline))
            return rb_fail(error, may_pass ? RB_ERROR_FAILED : obstacle->code, "%s",
                           obstacle->message);
        if (!tab_wait_for_change(tab, deadline, error))
            return FALSE;
    }
}

static const Node *find_inside(const Snapshot *snapshot, const Node *holder, const char *role,
                               const char *label) {
    g_autofree char *wanted = text_fold(label);
    for (guint i = holder->index + 1; i < holder->end; i++) {
        const Node *node = snapshot->nodes->pdata[i];
        if (g_str_equal(node->role, role) && is_called(node, wanted))
            return node;
    }
    return NULL;
}

/* Returns TRUE with `done` unset if a widget that stands in for the select has to fetch it. */
static gboolean choose_native(Session *session, const Snapshot *snapshot, const Node *select,
                              const char *label, gboolean *done, GError **error) {
    Tab *tab = session_get_tab(session);
    gboolean shown = select->flags & NODE_VISIBLE && select->box.width > 8;
    if (!red_lines_allow_click(session, snapshot, find_inside(snapshot, select, "option", label),
                               error) ||
        (shown && !input_point(tab, snapshot, select, POINTER_HOVER, error)))
        return FALSE;
    g_autoptr(GError) failure = NULL;
    *done = input_select(tab, select, label, &failure);
    if (*done || (!shown && g_error_matches(failure, RB_ERROR, RB_ERROR_MISSING)))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

gboolean choose_in(Session *session, const Quest *quest, const Snapshot *snapshot, const Node *node,
                   GError **error) {
    g_autofree char *label =
        value_resolve(quest->action->value, session_get_values(session), error);
    if (!label)
        return FALSE;
    if (g_str_equal(node->tag, "select")) {
        gboolean done = FALSE;
        if (!choose_native(session, snapshot, node, label, &done, error) || done)
            return done;
    }
    /* A second click on the option would take it out again. */
    if (node_field_has_among_several(node, label))
        return TRUE;
    if (node_attribute(node, "list"))
        return input_fill(session_get_tab(session), snapshot, node, label, error);
    const Node *inside = find_inside(snapshot, node, "radio", label);
    if (!inside && g_str_equal(node->role, "listbox"))
        inside = find_inside(snapshot, node, "option", label);
    if (inside && inside->flags & NODE_RENDERED)
        return click(session, snapshot, inside, error);
    return (node->flags & NODE_EXPANDED || click(session, snapshot, node, error)) &&
           pick(session, snapshot, node, label, error);
}
