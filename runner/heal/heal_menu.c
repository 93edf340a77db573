/* Healing a control that has moved into a menu, a disclosure or a tab. */
#include "runner/act/gate.h"
#include "runner/heal/heal.h"
#include "runner/heal/menus.h"
#include "runner/memory/holes.h"
#include "runner/session/learn.h"
#include "runner/session/stage.h"

#define MOST_MENUS_TRIED 4
#define DEEPEST_MENU 2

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

/* A menu that is open on the way to the lost control. */
typedef struct Opened Opened;
struct Opened {
    const Node *opener;
    Target *target;
    Lesson *lesson;
    const Opened *outer;
    guint depth;
};

static HealResult try_menu(Healing *healing, const Node *opener, const Opened *outer,
                           GError **error);

/* Outermost first, as every later run will click them. */
static void write_down(Session *session, const Opened *menu) {
    if (menu->outer)
        write_down(session, menu->outer);
    Atom *atom = NULL;
    Effect *effect = learn_keep(menu->lesson, &atom);
    if (effect)
        gate_teach_peek(session, atom, effect, menu->opener);
    stage_insert_click(session->stage, menu->target, TRUE);
}

static HealResult try_submenus(Healing *healing, const Loss *loss, const Opened *menu,
                               GError **error) {
    Loss unseen = healing->loss;
    unseen.snapshot = loss->snapshot;
    unseen.hidden = TRUE;
    const Node *hidden = repair_find(&unseen, NULL);
    const Node *opener = hidden ? menus_find_opener(loss->snapshot, hidden) : NULL;
    if (opener && g_ptr_array_find((GPtrArray *)loss->revealed, opener, NULL))
        return try_menu(healing, opener, menu, error);
    g_autoptr(GPtrArray) menus = menus_list_among(loss->revealed);
    HealResult result = HEAL_DECLINED;
    for (guint i = 0; i < MIN(menus->len, MOST_MENUS_TRIED) && result == HEAL_DECLINED; i++) {
        const Node *listed = menus->pdata[i];
        g_autoptr(Snapshot) snapshot = look(healing->session, error);
        if (!snapshot)
            return HEAL_FAILED;
        opener = snapshot_find_ref(snapshot, listed->frame, listed->ref);
        if (opener && opener->flags & NODE_VISIBLE)
            result = try_menu(healing, opener, menu, error);
    }
    return result;
}

static char *describe_way(const Opened *menu) {
    g_autofree char *name = target_format(menu->target, LANGUAGE_ENGLISH);
    g_autofree char *before = menu->outer ? describe_way(menu->outer) : NULL;
    return g_strconcat(before ? before : "behind", before ? " and " : " ", name, NULL);
}

static gboolean is_same_path(const char *one, const char *other) {
    gsize length = strcspn(one, "?#");
    return length == strcspn(other, "?#") && strncmp(one, other, length) == 0;
}

/* Opening a menu is only looking, so a write that it would send is stopped and ends the run. */
static HealResult try_menu(Healing *healing, const Node *opener, const Opened *outer,
                           GError **error) {
    Session *session = healing->session;
    const Snapshot *snapshot = opener->snapshot;
    Target place = {.region = healing->loss.target->region};
    Loss naming = {snapshot, &place, USE_CLICK, healing->loss.values};
    g_autoptr(Target) target = repair_name(&naming, opener);
    if (!target)
        return HEAL_DECLINED;
    g_autoptr(Lesson) lesson = learn_observe(session, snapshot, opener, target, USE_CLICK, NULL);
    g_autoptr(GError) failure = NULL;
    g_autoptr(Snapshot) after =
        gate_peek(session, opener, &failure) ? look(session, &failure) : NULL;
    if (failure) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return HEAL_FAILED;
    }
    if (!after)
        return HEAL_DECLINED;
    if (!node_has_role(opener, "tab") && !is_same_path(snapshot->url, after->url)) {
        g_autofree char *name = node_describe(snapshot, opener);
        rb_fail(error, RB_ERROR_FAILED, "%s was tried as a menu, but led to %s", name, after->url);
        return HEAL_FAILED;
    }
    Opened menu = {opener, target, lesson, outer, outer ? outer->depth + 1 : 1};
    g_autoptr(GPtrArray) revealed = list_revealed(snapshot, after);
    Loss loss = healing->loss;
    loss.snapshot = after;
    loss.revealed = revealed;
    g_autofree char *how = describe_way(&menu);
    const Node *node = repair_find(&loss, NULL);
    HealResult result = HEAL_DECLINED;
    if (node && (result = healing_use(healing, &loss, node, how, error)) == HEAL_DONE)
        write_down(session, &menu);
    else if (!node && menu.depth < DEEPEST_MENU)
        result = try_submenus(healing, &loss, &menu, error);
    if (result == HEAL_DECLINED)
        gate_close_menu(session, snapshot_find_ref(after, opener->frame, opener->ref));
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
    if (!key || (*scope && node_find_row(*scope)))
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
            result = try_menu(healing, opener, NULL, error);
    }
    return result;
}

HealResult heal_through_menu(Healing *healing, gboolean try_closed_menus, GError **error) {
    Loss loss = healing->loss;
    loss.hidden = TRUE;
    const Node *hidden = repair_find(&loss, NULL);
    const Node *opener = hidden ? menus_find_opener(loss.snapshot, hidden) : NULL;
    HealResult result = opener ? try_menu(healing, opener, NULL, error) : HEAL_DECLINED;
    if (result == HEAL_DECLINED && try_closed_menus && loss.use == USE_CLICK)
        result = try_closed(healing, opener, error);
    return result;
}
