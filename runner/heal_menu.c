/* Healing a control that has moved into a menu, a disclosure or a tab. */
#include "protocol/browser/input.h"
#include "runner/heal.h"
#include "runner/healing/holes.h"
#include "runner/healing/menus.h"
#include "runner/learn.h"
#include "runner/red_lines.h"
#include "runner/stage.h"

#define MOST_MENUS_TRIED 4

static Snapshot *look(Session *session, GError **error) {
    session->settled = FALSE;
    return session_prepare(session, error)
               ? session_snapshot(session, deadline_in_ms(session->timeout_ms), error)
               : NULL;
}

static GPtrArray *list_revealed(const Snapshot *before, const Snapshot *after) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < before->nodes->len; i++) {
        const Node *node = before->nodes->pdata[i];
        if (node->flags & NODE_VISIBLE)
            g_hash_table_add(seen, g_strdup_printf("%s %d", node->frame, node->ref));
    }
    GPtrArray *revealed = g_ptr_array_new();
    for (guint i = 0; i < after->nodes->len; i++) {
        const Node *node = after->nodes->pdata[i];
        g_autofree char *key = g_strdup_printf("%s %d", node->frame, node->ref);
        if (node->flags & NODE_VISIBLE && !g_hash_table_contains(seen, key))
            g_ptr_array_add(revealed, (gpointer)node);
    }
    return revealed;
}

static void close_again(Session *session, const Snapshot *snapshot, const Node *opener) {
    Tab *tab = session_get_tab(session);
    const Node *same = snapshot_find_ref(snapshot, opener->frame, opener->ref);
    if (!same || !input_point(tab, snapshot, same, POINTER_CLICK, NULL))
        input_press(tab, "Escape", NULL);
    session->settled = FALSE;
}

/* Opening a menu is only looking, so a write that it would send is stopped and ends the run. Sets
 * `after` unless the opener could not be pressed. */
static gboolean open_menu(Session *session, const Snapshot *snapshot, const Node *opener,
                          Snapshot **after, GError **error) {
    Tab *tab = session_get_tab(session);
    if (!red_lines_allow_click(session, snapshot, opener, NULL))
        return TRUE;
    tab_forbid_writes(tab, TRUE);
    gboolean pressed = input_point(tab, snapshot, opener, POINTER_CLICK, NULL);
    *after = pressed ? look(session, error) : NULL;
    tab_forbid_writes(tab, FALSE);
    return !pressed || *after;
}

static HealResult try_menu(Healing *healing, const Snapshot *snapshot, const Node *opener,
                           GError **error) {
    Session *session = healing->session;
    Target place = {.region = healing->loss.target->region};
    Loss naming = {snapshot, &place, USE_CLICK, healing->loss.values};
    g_autoptr(Target) menu = repair_name(&naming, opener);
    if (!menu)
        return HEAL_DECLINED;
    g_autoptr(Lesson) lesson = learn_observe(session, snapshot, opener, menu, USE_CLICK, NULL);
    g_autoptr(Snapshot) after = NULL;
    if (!open_menu(session, snapshot, opener, &after, error))
        return HEAL_FAILED;
    if (!after)
        return HEAL_DECLINED;
    g_autoptr(GPtrArray) revealed = list_revealed(snapshot, after);
    Loss loss = healing->loss;
    loss.snapshot = after;
    loss.revealed = revealed;
    g_autofree char *name = target_format(menu, LANGUAGE_ENGLISH);
    g_autofree char *how = g_strdup_printf("behind %s", name);
    const Node *node = repair_find(&loss, NULL);
    HealResult result = node ? healing_use(healing, &loss, node, how, error) : HEAL_DECLINED;
    if (result == HEAL_DONE) {
        learn_keep(lesson);
        stage_insert_click(session->stage, menu, TRUE);
    } else if (result == HEAL_DECLINED) {
        close_again(session, after, opener);
    }
    return result;
}

/* The row that the target names, else the one that it was remembered in. */
static gboolean find_scope(const Healing *healing, const Variant *last, const Node **scope) {
    const Loss *loss = &healing->loss;
    if (loss->target->ordinal || !repair_find_scope(loss, scope, NULL))
        return FALSE;
    Value *key = loss->target->next_to ? loss->target->next_to
                 : last && last->row   ? &(Value){last->row}
                                       : NULL;
    if (!key || (*scope && node_find_row(loss->snapshot, *scope)))
        return TRUE;
    *scope = region_find(loss->snapshot, &(Region){REGION_ROW, key}, loss->values, NULL);
    return *scope != NULL;
}

static HealResult try_closed(Healing *healing, const Node *tried, GError **error) {
    const Entry *entry = healing->entry;
    const Variant *last = entry ? entry->variants->pdata[entry->variants->len - 1] : NULL;
    const Node *scope = NULL;
    if (!find_scope(healing, last, &scope))
        return HEAL_DECLINED;
    g_autoptr(GPtrArray) menus =
        menus_list(healing->loss.snapshot, scope, last ? &last->element->box : NULL);
    HealResult result = HEAL_DECLINED;
    for (guint i = 0; i < MIN(menus->len, MOST_MENUS_TRIED) && result == HEAL_DECLINED; i++) {
        const Node *listed = menus->pdata[i];
        if (listed == tried)
            continue;
        g_autoptr(Snapshot) snapshot = look(healing->session, error);
        if (!snapshot)
            return HEAL_FAILED;
        const Node *opener = snapshot_find_ref(snapshot, listed->frame, listed->ref);
        if (opener && g_str_equal(snapshot->url, healing->loss.snapshot->url))
            result = try_menu(healing, snapshot, opener, error);
    }
    return result;
}

HealResult heal_through_menu(Healing *healing, gboolean try_closed_menus, GError **error) {
    Loss loss = healing->loss;
    loss.hidden = TRUE;
    const Node *hidden = repair_find(&loss, NULL);
    const Node *opener = hidden ? menus_find_opener(loss.snapshot, hidden) : NULL;
    HealResult result = opener ? try_menu(healing, loss.snapshot, opener, error) : HEAL_DECLINED;
    if (result == HEAL_DECLINED && try_closed_menus && loss.use == USE_CLICK)
        result = try_closed(healing, opener, error);
    return result;
}
