#include "runner/act/choose.h"

#include "lib/base/text.h"
#include "lib/browser/input.h"
#include "lib/page/model/hints.h"
#include "lib/page/model/widget.h"
#include "lib/page/snapshot/node.h"
#include "lib/page/snapshot/words.h"
#include "runner/act/options.h"
#include "runner/act/red_lines.h"
#include "runner/act/state.h"
#include "runner/session/stage.h"
#include "runner/session/timeline.h"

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

static gboolean click(Session *session, const Node *node, GError **error) {
    session->settled = FALSE;
    return gate_allows(session, node, error) &&
           input_point(session_get_tab(session), node->snapshot, node, POINTER_CLICK, error);
}

/* One `choose`. */
typedef struct {
    Session *session;
    const Action *action;
    const Node *dropdown; /* before it was opened */
    char *label;
} Choice;

/* Makes the choice that of the option which stands for a renamed one, if there is such an option. A
 * parameter cannot be rewritten. */
static gboolean follow_rename(Choice *choice, const GPtrArray *options, GError **error) {
    Session *session = choice->session;
    Stage *stage = stage_get(session);
    if (!stage || stage->at >= stage->actions->len ||
        stage->actions->pdata[stage->at] != choice->action ||
        strchr(choice->action->value->pattern, '{'))
        return TRUE;
    g_autofree char *wanted = text_fold(choice->label);
    for (guint i = 0; i < options->len; i++)
        if (is_called(options->pdata[i], wanted))
            return TRUE;
    const Node *successor = options_find_successor(session->gate->recalled, options, choice->label,
                                                   session_get_values(session));
    if (!successor)
        return TRUE;
    g_autofree char *old = g_steal_pointer(&choice->label);
    choice->label = option_get_label(successor);
    if (!session_may_change(session, error, "the option \"%s\" would be healed to \"%s\"", old,
                            choice->label))
        return FALSE;
    hold_doubt(session->gate->hold, DOUBT_CONTEXT);
    stage_rename_option(stage, choice->label);
    timeline_requote(session, choice->action->value, stage->new_option);
    stage_report(session, "the option \"%s\" is now \"%s\"", old, choice->label);
    return TRUE;
}

static void note_choice(const Choice *choice, const GPtrArray *options, const Node *option) {
    if (option && !strchr(choice->action->value->pattern, '{'))
        options_note(choice->session->gate->seen, options, option,
                     session_get_values(choice->session));
}

static GPtrArray *list_offered(const Snapshot *snapshot, const Node *dropdown) {
    GPtrArray *options = g_ptr_array_new();
    for (guint i = 0; i < snapshot->nodes->len; i++)
        if (rank(snapshot_node(snapshot, i), dropdown->snapshot, dropdown) >= RANK_OPTION &&
            is_option(snapshot_node(snapshot, i)))
            g_ptr_array_add(options, snapshot->nodes->pdata[i]);
    return options;
}

/* Some lists mark the option under the cursor as selected, so the closed dropdown must show it too.
 */
static gboolean is_chosen(const Choice *choice, const Node *option) {
    g_autofree char *text = node_text(choice->dropdown), *wanted = text_fold(choice->label);
    g_autofree char *shown = g_strconcat(text, ",", choice->dropdown->value, NULL);
    g_auto(GStrv) names = g_regex_split_simple("[,;、，]", shown, 0, 0);
    gboolean is_shown = words_match("[,;、，]", wanted) && words_contain(shown, wanted);
    for (char **name = names; *name; name++)
        is_shown |= name_is(*name, wanted);
    return is_shown && option->flags & (NODE_SELECTED | NODE_CHECKED);
}

/* A second click on a chosen option may take it out again. */
static gboolean take(const Choice *choice, const Node *option, const GPtrArray *options,
                     GError **error) {
    if (is_chosen(choice, option))
        gate_close_menu(
            choice->session,
            snapshot_find_ref(option->snapshot, choice->dropdown->frame, choice->dropdown->ref));
    else if (!click(choice->session, option, error))
        return FALSE;
    Gate *gate = choice->session->gate;
    g_free(gate->list_frame);
    gate->list_frame = g_strdup(option->frame);
    gate->list_ref = option->ref;
    note_choice(choice, options, option);
    return TRUE;
}

/* With the dropdown open: clicks the option, typing its name or scrolling to it if it is not on
 * show. */
static gboolean pick(Choice *choice, GError **error) {
    Session *session = choice->session;
    const Node *dropdown = choice->dropdown;
    Deadline deadline = deadline_in_ms(session->timeout_ms);
    Seek seek = SEEK_UNTRIED;
    for (gboolean typed = FALSE;;) {
        session->settled = FALSE;
        g_autoptr(Snapshot) snapshot =
            session_prepare(session, error) ? session_snapshot(session, deadline, error) : NULL;
        if (!snapshot)
            return FALSE;
        if (!g_str_equal(snapshot->url, dropdown->snapshot->url) &&
            !snapshot_find_ref(snapshot, dropdown->frame, dropdown->ref))
            return rb_fail(error, RB_ERROR_FAILED, "it is no dropdown: it led to %s",
                           snapshot->url);
        g_autoptr(GPtrArray) options = list_offered(snapshot, dropdown);
        g_autoptr(GError) obstacle = NULL;
        if (!typed && seek == SEEK_UNTRIED && !follow_rename(choice, options, error))
            return FALSE;
        const Node *option =
            find_option(snapshot, dropdown->snapshot, dropdown, choice->label, &obstacle);
        if (option && take(choice, option, options, &obstacle))
            return TRUE;
        Tab *tab = session_get_tab(session);
        if (obstacle->code == RB_ERROR_MISSING && !typed && find_search_field(snapshot)) {
            typed = TRUE;
            hold_note_typing(session->gate->hold, choice->action->value->pattern, choice->label);
            if (!input_press(tab, "Control+A", error) || !input_type(tab, choice->label, error))
                return FALSE;
            continue;
        }
        if (obstacle->code == RB_ERROR_MISSING && !deadline_passed(deadline) &&
            gate_seek(session, choice->label, &seek))
            continue;
        /* The dropdown was clicked, so whatever went wrong must not start the action again. */
        gboolean may_pass = obstacle->code == RB_ERROR_MISSING || obstacle->code == RB_ERROR_STALE;
        if (!may_pass || deadline_passed(deadline))
            return rb_fail(error, may_pass ? RB_ERROR_FAILED : obstacle->code, "%s",
                           obstacle->message);
        if (!tab_wait_for_change(tab, deadline, error))
            return FALSE;
    }
}

static GPtrArray *list_inside(const Node *holder, const char *role) {
    GPtrArray *nodes = g_ptr_array_new();
    for (guint i = holder->index + 1; i < holder->end; i++)
        if (g_str_equal(snapshot_node(holder->snapshot, i)->role, role))
            g_ptr_array_add(nodes, holder->snapshot->nodes->pdata[i]);
    return nodes;
}

static const Node *find_inside(const Node *holder, const char *role, const char *label) {
    g_autofree char *wanted = text_fold(label);
    g_autoptr(GPtrArray) nodes = list_inside(holder, role);
    for (guint i = 0; i < nodes->len; i++)
        if (is_called(nodes->pdata[i], wanted))
            return nodes->pdata[i];
    return NULL;
}

/* A select that falls back with nothing else happening has not taken the choice. One that acts on a
 * choice and then resets itself has. */
static gboolean select_surely(const Choice *choice, GError **error) {
    Session *session = choice->session;
    const Node *select = choice->dropdown;
    guint local_changes = browser_get_log(session->browser)->local_changes;
    for (int round = 0; round < 2; round++) {
        session->settled = FALSE;
        if (!input_select(session_get_tab(session), select, choice->label, error) ||
            !session_settle_briefly(session, error))
            return FALSE;
        if (gate_saw_effect(session, local_changes))
            return TRUE;
        Snapshot *now = session_snapshot(session, deadline_in_ms(session->timeout_ms), error);
        if (!now)
            return FALSE;
        const Node *same = snapshot_find_ref(now, select->frame, select->ref);
        g_autofree char *wanted = text_fold(choice->label);
        gboolean fell_back = same && g_str_equal(same->value, select->value) && *select->value &&
                             !words_contain(same->value, wanted) &&
                             g_str_equal(now->text->str, select->snapshot->text->str) &&
                             g_str_equal(now->url, select->snapshot->url);
        session_spare_snapshot(session, now);
        if (!fell_back)
            return TRUE;
    }
    return rb_fail(error, RB_ERROR_FAILED, "it goes back to \"%s\" each time \"%s\" is chosen",
                   select->value, choice->label);
}

/* Returns TRUE with `done` unset if a widget that stands in for the select has to fetch it. */
static gboolean choose_native(Choice *choice, gboolean *done, GError **error) {
    Session *session = choice->session;
    const Node *select = choice->dropdown;
    gboolean shown = select->flags & NODE_VISIBLE && select->box.width > 8;
    g_autoptr(GPtrArray) options = list_inside(select, "option");
    if (!follow_rename(choice, options, error))
        return FALSE;
    const Node *option = find_inside(select, "option", choice->label);
    if (!(option ? gate_allows(session, option, error)
                 : red_lines_allow_click(session, select->snapshot, NULL, error)) ||
        (shown &&
         !input_point(session_get_tab(session), select->snapshot, select, POINTER_HOVER, error)))
        return FALSE;
    g_autoptr(GError) failure = NULL;
    *done = select_surely(choice, &failure);
    if (*done)
        note_choice(choice, options, option);
    if (*done || (!shown && g_error_matches(failure, RB_ERROR, RB_ERROR_MISSING)))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

static gboolean make_choice(Choice *choice, GError **error) {
    Session *session = choice->session;
    const Node *node = choice->dropdown;
    if (g_str_equal(node->tag, "select")) {
        gboolean done = FALSE;
        if (!choose_native(choice, &done, error) || done)
            return done;
    }
    if (node_field_has_among_several(node, choice->label))
        return TRUE;
    if (node_attribute(node, "list"))
        return gate_allows(session, node, error) &&
               input_fill(session_get_tab(session), node->snapshot, node, choice->label, error);
    const Node *inside = find_inside(node, "radio", choice->label);
    if (!inside && g_str_equal(node->role, "listbox"))
        inside = find_inside(node, "option", choice->label);
    if (inside && inside->flags & NODE_RENDERED) {
        gboolean would_undo = words_match("^true$", node_attribute(node, "aria-multiselectable")) &&
                              inside->flags & NODE_SELECTED;
        return would_undo || click(session, inside, error);
    }
    return (node->flags & NODE_EXPANDED || click(session, node, error)) && pick(choice, error);
}

gboolean choose_in(Session *session, const Locator *locator, const Node *node, GError **error) {
    Choice choice = {session, locator->action, node,
                     value_resolve(locator->action->value, session_get_values(session), error)};
    gboolean done = choice.label && make_choice(&choice, error);
    g_free(choice.label);
    return done;
}
