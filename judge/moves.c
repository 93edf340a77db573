#include "judge/moves.h"

#include "judge/hold.h"
#include "judge/route.h"
#include "lib/browser/input.h"
#include "lib/browser/outlook.h"
#include "lib/page/model/hints.h"
#include "lib/page/model/search.h"
#include "lib/page/query/find.h"
#include "protocol/route_limits.h"

typedef struct {
    Judge *judge;
    Tab *tab;
    Hold *hold;  /* from the first move that is more than following a link; else NULL */
    char *value; /* of the present move */
} Mover;

/* One try at an input. RB_ERROR_MISSING and RB_ERROR_STALE are tried again. */
typedef gboolean (*Attempt)(Mover *mover, const Snapshot *snapshot, const Node *node,
                            GError **error);

static gboolean only_shows(const Node *node) {
    return g_str_equal(node->role, "link") || g_str_equal(node->role, "tab") ||
           g_str_equal(node->tag, "summary") || node_attribute(node, "aria-expanded") ||
           (g_str_equal(node->tag, "a") && node_attribute(node, "href"));
}

static gboolean is_clickable(const Node *node) {
    return (node->flags & NODE_CLICKABLE) != 0;
}

static const Node *find_control(const Node *node) {
    for (const Node *control = node; control; control = control->parent)
        if (only_shows(control) || g_str_equal(control->role, "button"))
            return control;
    return node;
}

gboolean moves_may_click(const Snapshot *snapshot, const Node *node, GError **error) {
    const Node *control = find_control(node);
    g_autofree char *label = node_label(control);
    gboolean acts_on_record =
        !only_shows(control) && node_get_record(control) && hint_in_text("record-action", label);
    if (!acts_on_record && !route_link_may_act(label, node_attribute(control, "href")))
        return TRUE;
    g_autofree char *name = node_describe(snapshot, node);
    return rb_fail(error, RB_ERROR_REFUSED, "the judge only looks, and does not click %s", name);
}

static void hold_writes(Mover *mover, const Snapshot *snapshot) {
    if (!mover->hold)
        mover->hold = hold_new(mover->judge);
    hold_begin_input(mover->hold, mover->tab, snapshot);
}

static gboolean try_click(Mover *mover, const Snapshot *snapshot, const Node *node,
                          GError **error) {
    if (!moves_may_click(snapshot, node, error))
        return FALSE;
    if (!only_shows(find_control(node)) && !node_closest(node, is_clickable)) {
        g_autofree char *name = node_describe(snapshot, node);
        return rb_fail(error, RB_ERROR_REFUSED, "the judge clicks only controls, and %s is none",
                       name);
    }
    if (mover->hold || !only_shows(find_control(node)))
        hold_writes(mover, snapshot);
    tab_forbid_writes(mover->tab, TRUE);
    gboolean clicked = input_point(mover->tab, snapshot, node, POINTER_CLICK, error);
    if (!clicked && !mover->hold)
        tab_forbid_writes(mover->tab, FALSE);
    if (clicked && !only_shows(find_control(node)))
        tab_note_own_input(mover->tab, "");
    return clicked;
}

static gboolean try_type(Mover *mover, const Snapshot *snapshot, const Node *node, GError **error) {
    g_autofree char *name = node_describe(snapshot, node);
    if (!node_is_search_field(node))
        return rb_fail(error, RB_ERROR_REFUSED,
                       "the judge types only into search and filter fields, and nothing says that "
                       "%s is one",
                       name);
    if (strpbrk(mover->value, "\r\n"))
        return rb_fail(error, RB_ERROR_REFUSED, "the judge types one line; add `then press Enter`");
    hold_writes(mover, snapshot);
    hold_note_typed(mover->hold, mover->value);
    tab_note_own_input(mover->tab, mover->value);
    return input_fill(mover->tab, snapshot, node, mover->value, error);
}

/* For a dropdown that is not native, this opens it, and its option is yet to be clicked. */
static gboolean try_choose(Mover *mover, const Snapshot *snapshot, const Node *node,
                           GError **error) {
    if (route_link_may_act(mover->value, NULL))
        return rb_fail(error, RB_ERROR_REFUSED, "the judge only looks, and does not choose \"%s\"",
                       mover->value);
    hold_writes(mover, snapshot);
    tab_note_own_input(mover->tab, mover->value);
    if (!node_has_tag(node, "select"))
        return try_click(mover, snapshot, node, error);
    if (!input_select(mover->tab, node, mover->value, error))
        return FALSE;
    g_clear_pointer(&mover->value, g_free);
    return TRUE;
}

static gboolean try_enter(Mover *mover, const Snapshot *snapshot, G_GNUC_UNUSED const Node *node,
                          GError **error) {
    for (guint i = 0; i < snapshot->nodes->len; i++) {
        const Node *field = snapshot_node(snapshot, i);
        if (field->flags & NODE_FOCUSED && node_is_search_field(field)) {
            hold_writes(mover, snapshot);
            return input_press(mover->tab, "Enter", error);
        }
    }
    return rb_fail(error, RB_ERROR_REFUSED,
                   "the judge presses Enter only in a search or filter field");
}

/* Sets `address` to that at which the input was made. */
static gboolean act(Mover *mover, const Target *target, Use use, Attempt attempt, char **address,
                    GError **error) {
    Deadline deadline = deadline_in_ms(mover->judge->timeout_ms);
    for (;;) {
        g_autoptr(Snapshot) snapshot = judge_read(mover->tab, deadline, error);
        if (!snapshot)
            return FALSE;
        mover->tab = tab_front(mover->tab);
        g_autoptr(GError) obstacle = NULL;
        const Node *node =
            target ? target_find(snapshot, target, use, mover->judge->values, &obstacle) : NULL;
        if (!obstacle && attempt(mover, snapshot, node, &obstacle)) {
            *address = g_strdup(snapshot->url);
            return TRUE;
        }
        gboolean may_pass = obstacle->code == RB_ERROR_MISSING || obstacle->code == RB_ERROR_STALE;
        if (!may_pass || deadline_passed(deadline)) {
            g_propagate_error(error, g_steal_pointer(&obstacle));
            return FALSE;
        }
        if (!tab_wait_unless_finished(mover->tab, &deadline, error))
            return FALSE;
    }
}

/* What a link paints may be optimistic too, so a new address is loaded afresh. */
static gboolean follow_link(Judge *judge, Tab *tab, const char *before, GError **error) {
    gboolean settled = tab_settle(tab, deadline_in_ms(judge->timeout_ms), error);
    Tab *front = tab_front(tab);
    tab_forbid_writes(tab, FALSE);
    tab_forbid_writes(front, FALSE);
    g_autofree char *after = g_strdup(tab_get_url(front));
    /* `href="#"` moves nowhere. */
    gboolean moved = !g_str_equal(before, after) && !g_str_has_suffix(after, "#") &&
                     browser_allows(judge->browser, after);
    /* A page that was reached may have read its data by POST; its fresh load is allowed to. */
    gboolean unguarded = tab_check_guard(tab, settled && !moved ? error : NULL);
    return settled && (moved ? route_load(judge, front, after, error) : unguarded);
}

/* After a search nothing is loaded afresh, since the address may not hold all of it. */
static gboolean act_and_settle(Mover *mover, const Target *target, Use use, Attempt attempt,
                               GError **error) {
    g_autofree char *address = NULL;
    return act(mover, target, use, attempt, &address, error) &&
           (mover->hold ? hold_end_input(mover->hold, mover->tab, error)
                        : follow_link(mover->judge, mover->tab, address, error));
}

static gboolean make_move(Mover *mover, const Action *move, GError **error) {
    g_free(mover->value);
    mover->value = move->value ? value_resolve(move->value, mover->judge->values, error) : NULL;
    if (move->value && !mover->value)
        return FALSE;
    Attempt attempt = move->kind == ACTION_TYPE     ? try_type
                      : move->kind == ACTION_CHOOSE ? try_choose
                      : move->kind == ACTION_PRESS  ? try_enter
                                                    : try_click;
    if (!act_and_settle(mover, move->target, use_of_action(move->kind), attempt, error))
        return FALSE;
    Target option = {KIND_OPTION, move->value};
    return move->kind != ACTION_CHOOSE || !mover->value ||
           act_and_settle(mover, &option, USE_CLICK, try_click, error);
}

gboolean moves_make(Judge *judge, Tab *tab, const Route *route, GError **error) {
    Mover mover = {judge, tab};
    gboolean made = TRUE;
    for (guint i = 0; made && i < route->moves->len; i++)
        made = make_move(&mover, route->moves->pdata[i], error);
    g_clear_pointer(&mover.hold, hold_free);
    g_free(mover.value);
    return made;
}
