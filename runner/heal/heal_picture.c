/* Finding a control that the DOM cannot name by its picture. */
#include "runner/act/gate.h"
#include "runner/heal/heal.h"
#include "runner/heal/vision/vision.h"
#include "runner/memory/holes.h"
#include "runner/session/learn.h"
#include "runner/session/stage.h"

#include <math.h>

/* A sighting this much worse than the best is of something else. */
#define LOOKALIKE_MARGIN 0.04

static gboolean holds(Box box, const Sighting *sighting) {
    return sighting->x >= box.x && sighting->x < box.x + box.width && sighting->y >= box.y &&
           sighting->y < box.y + box.height;
}

/* The sightings that are about as good as the best. A picture that cannot be used is reported. */
static GArray *sight(Session *session, const char *name) {
    g_autoptr(GBytes) picture = name ? learn_read_picture(name) : NULL;
    if (!picture)
        return NULL;
    g_autoptr(GError) failure = NULL;
    g_autoptr(GBytes) page = tab_screenshot(session_get_tab(session), NULL, &failure);
    GArray *sightings = page ? vision_find(page, picture, &failure) : NULL;
    if (!sightings) {
        session_note(session, "atoms/%s: %s", name, failure->message);
        return NULL;
    }
    const Sighting *all = (const Sighting *)sightings->data;
    while (sightings->len && all[sightings->len - 1].score < all[0].score - LOOKALIKE_MARGIN)
        g_array_set_size(sightings, sightings->len - 1);
    return sightings;
}

/* The innermost visible node at the place that passes the test. */
static const Node *node_at(const Snapshot *snapshot, const Sighting *sighting,
                           gboolean (*test)(const Node *node)) {
    for (guint i = snapshot->nodes->len; i-- > 0;) {
        const Node *node = snapshot->nodes->pdata[i];
        if (node->flags & NODE_VISIBLE && holds(node->box, sighting) && test(node))
            return node;
    }
    return NULL;
}

static gboolean is_control(const Node *node) {
    return (node->flags & NODE_CLICKABLE) != 0;
}

static gboolean is_drawing(const Node *node) {
    return g_str_equal(node->tag, "canvas") || g_str_equal(node->tag, "img") ||
           g_str_equal(node->tag, "svg") || (is_control(node) && !*node->name);
}

static gboolean has_textless_control(const Snapshot *snapshot) {
    for (guint i = 0; i < snapshot->nodes->len; i++) {
        const Node *node = snapshot->nodes->pdata[i];
        if (!(node->flags & NODE_VISIBLE) || !is_control(node) || node->flags & NODE_EDITABLE)
            continue;
        g_autofree char *text = node_text(node);
        if (!*text)
            return TRUE;
    }
    return FALSE;
}

HealResult heal_by_picture(Healing *healing, GError **error) {
    Loss loss = healing->loss;
    const Variant *last = healing->entry->variants->pdata[healing->entry->variants->len - 1];
    if (loss.use != USE_CLICK || !has_textless_control(loss.snapshot))
        return HEAL_DECLINED;
    g_autoptr(GArray) sightings = sight(healing->session, last->picture);
    g_autoptr(GPtrArray) lookalikes = g_ptr_array_new();
    for (guint i = 0; sightings && i < sightings->len; i++) {
        const Node *node =
            node_at(loss.snapshot, &g_array_index(sightings, Sighting, i), is_control);
        /* Words are read, not matched as a picture: "Save" is seen in "Save and leave" too. */
        g_autofree char *text = node ? node_text(node) : NULL;
        if (text && !*text)
            g_ptr_array_add(lookalikes, (gpointer)node);
    }
    loss.lookalikes = lookalikes;
    const Node *node = lookalikes->len ? repair_find(&loss, NULL) : NULL;
    return node ? healing_use(healing, &loss, node, "known by its picture", error) : HEAL_DECLINED;
}

static double distance(Box box, const Sighting *sighting) {
    return hypot(fmax(fmax(box.x - sighting->x, sighting->x - box.x - box.width), 0),
                 fmax(fmax(box.y - sighting->y, sighting->y - box.y - box.height), 0));
}

/* The one in the target's region; of several, the one that is clearly `next to` its neighbour. */
static const Sighting *pick(const Loss *loss, const GArray *sightings, guint *count) {
    const Target *target = loss->target;
    const Snapshot *snapshot = loss->snapshot;
    const Node *region =
        target->region ? region_find(snapshot, target->region, loss->values, NULL) : NULL;
    const Node *neighbour = target->next_to
                                ? target_find(snapshot, &(Target){.name = target->next_to},
                                              USE_READ, loss->values, NULL)
                                : NULL;
    if ((target->region && !region) || (target->next_to && !neighbour) || target->ordinal)
        return NULL;
    const Sighting *best = NULL;
    double nearest = INFINITY, second = INFINITY;
    for (guint i = 0; i < sightings->len; i++) {
        const Sighting *sighting = &g_array_index(sightings, Sighting, i);
        if (region && !holds(region->box, sighting))
            continue;
        ++*count;
        double away = neighbour ? distance(neighbour->box, sighting) : 1;
        second = fmin(second, fmax(nearest, away));
        best = away < nearest ? sighting : best;
        nearest = fmin(nearest, away);
    }
    return second > 1.5 * nearest ? best : NULL;
}

HealResult heal_by_given_picture(Healing *healing, GError **error) {
    const Loss *loss = &healing->loss;
    Session *session = healing->session;
    ActionKind kind = healing->locator->action->kind;
    if (!loss->target->name || healing->locator->action->modifiers ||
        (kind != ACTION_CLICK && kind != ACTION_DOUBLE_CLICK))
        return HEAL_DECLINED;
    g_autofree char *label = holes_fill(loss->target->name->pattern, loss->values);
    g_autofree char *stem = atom_name_from(label);
    g_autofree char *name = g_strconcat(stem, ".png", NULL);
    g_autoptr(GArray) sightings = sight(session, name);
    if (!sightings)
        return HEAL_DECLINED;
    guint count = 0;
    const Sighting *sighting = pick(loss, sightings, &count);
    const Node *node = sighting ? node_at(loss->snapshot, sighting, is_drawing) : NULL;
    if (!node) {
        g_free(healing->declined);
        healing->declined = g_strdup_printf("atoms/%s is seen in %u places", name, count);
        return HEAL_DECLINED;
    }
    if (!gate_click_at(session, healing->locator->action, node, label, sighting->x - node->box.x,
                       sighting->y - node->box.y, error))
        return HEAL_FAILED;
    session_note(session, "\"%s\" was found by its picture, atoms/%s", label, name);
    return HEAL_DONE;
}
