#include "runner/heal/heal.h"

#include "lib/check/evaluate.h"
#include "runner/act/gate.h"
#include "runner/heal/comparison.h"
#include "runner/heal/rules.h"
#include "runner/memory/holes.h"
#include "runner/session/learn.h"
#include "runner/session/stage.h"

static void add_names(GPtrArray *names, const char *line, const Loss *loss) {
    g_auto(GStrv) parts = actions_split(line ? line : "");
    for (char **part = parts; *part; part++) {
        g_autoptr(Action) action = action_parse(*part, NULL);
        if (action && action->target && action->target->name)
            g_ptr_array_add(names, holes_fill(action->target->name->pattern, loss->values));
    }
}

/* The names that the step gives to other controls. */
static GPtrArray *list_taken(const Stage *stage, const Loss *loss) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    add_names(names, stage->step->fields[FIELD_ACTION], loss);
    add_names(names, stage->fields[FIELD_ACTION], loss);
    /* With no memory of the page, the other steps are all that is known of it. */
    for (guint i = 0; !loss->entry && i < stage->flow->playbook->steps->len; i++)
        add_names(names,
                  ((PlaybookStep *)stage->flow->playbook->steps->pdata[i])->fields[FIELD_ACTION],
                  loss);
    const Value *name = loss->target->name;
    g_autofree char *own = name ? holes_fill(name->pattern, loss->values) : NULL;
    for (guint i = names->len; own && i-- > 0;)
        if (g_ascii_strcasecmp(names->pdata[i], own) == 0)
            g_ptr_array_remove_index(names, i);
    return names;
}

static char *describe_lost(const Healing *healing) {
    Target lost = *healing->loss.target;
    if (!lost.kind && lost.name && healing->entry) {
        const Variant *first = healing->entry->variants->pdata[0];
        lost.kind = kind_of_role(first->element->properties[PROPERTY_ROLE]);
    }
    return target_format(&lost, LANGUAGE_ENGLISH);
}

/* A field keeps its place in the form's request, which is checked when that is sent. */
static Doubt find_doubt(const Loss *loss, const Node *node) {
    if (loss->use != USE_CLICK)
        return DOUBT_CONTEXT;
    return repair_keeps_deed(loss, node) ? DOUBT_RENAMED : DOUBT_UNNAMED;
}

HealResult healing_use(Healing *healing, const Loss *loss, const Node *node, const char *how,
                       GError **error) {
    Session *session = healing->session;
    g_autofree char *found = node_describe(loss->snapshot, node);
    g_autoptr(Target) fresh = repair_name(loss, node);
    if (!fresh) {
        g_free(healing->declined);
        healing->declined = g_strdup_printf("it may be %s, which no sentence can name", found);
        return HEAL_DECLINED;
    }
    g_autofree char *lost = describe_lost(healing);
    Locator locator = {healing->locator->action, fresh, loss->use, .healed = healing->entry,
                       .doubt = find_doubt(loss, node)};
    /* A count changes from run to run, so the step keeps the name that it has. */
    if (!loss->revealed && loss->target->name && fresh->name &&
        rules_add_only_a_count(loss->target->name->pattern, fresh->name->pattern))
        locator.known_as = loss->target;
    if (locator.known_as)
        locator.doubt = DOUBT_NONE;
    else if (!session_may_change(session, error, "%s would be healed to %s%s%s", lost, found,
                                 how ? ", " : "", how ? how : ""))
        return HEAL_FAILED;
    g_autoptr(cJSON) comparison =
        locator.known_as ? NULL : comparison_new(healing, node, lost, found);
    /* By its new name, as every later run will find it. */
    if (!locate_and(session, &locator, error))
        return HEAL_FAILED;
    if (locator.known_as)
        return HEAL_DONE;
    /* A guess is not told as a heal if its request is stopped at once. */
    if (locator.doubt == DOUBT_UNNAMED && !session_settle_briefly(session, error))
        return HEAL_FAILED;
    stage_retarget(session->stage, loss->target, fresh);
    stage_compare(session->stage, g_steal_pointer(&comparison));
    if (how && g_str_equal(lost, found))
        stage_report(session, "%s is now %s", lost, how);
    else
        stage_report(session, "%s is now %s%s%s", lost, found, how ? ", " : "", how ? how : "");
    return HEAL_DONE;
}

static HealResult heal_in_sight(Healing *healing, GError **error) {
    g_autoptr(GError) declined = NULL;
    const Node *node = repair_find(&healing->loss, &declined);
    if (node)
        return healing_use(healing, &healing->loss, node, NULL, error);
    if (declined->code == RB_ERROR_REFUSED)
        healing->declined = g_strdup(declined->message);
    return HEAL_DECLINED;
}

/* Presses the likeliest control, whatever it is called. Its request is held until it is seen to
 * match. */
static HealResult heal_by_request(Healing *healing, GError **error) {
    Loss *loss = &healing->loss;
    if (healing->locator->action->kind != ACTION_CLICK || !effect_can_prove(loss->effect))
        return HEAL_DECLINED;
    loss->by_request = TRUE;
    const Node *node = repair_find(loss, NULL);
    return node ? healing_use(healing, loss, node, NULL, error)
                : heal_through_menu(healing, TRUE, error);
}

/* A control that is out of sight under its own name has moved, whatever is in sight. */
static gboolean is_hidden(const Loss *loss) {
    return !loss->target->css &&
           target_find_hidden(loss->snapshot, loss->target, loss->use, loss->values, NULL);
}

static HealResult try_ways(Healing *healing, HealMoment moment, GError **error) {
    HealResult result = HEAL_DECLINED;
    if (moment == HEAL_AMBIGUOUS)
        return healing->entry ? heal_in_sight(healing, error) : HEAL_DECLINED;
    if (healing->entry || moment == HEAL_LAST) {
        if (!is_hidden(&healing->loss))
            result = heal_in_sight(healing, error);
        if (result == HEAL_DECLINED)
            result = heal_through_menu(healing, moment == HEAL_LAST, error);
    }
    if (result == HEAL_DECLINED)
        result = heal_by_given_picture(healing, error);
    if (result == HEAL_DECLINED && healing->entry && moment == HEAL_LAST)
        result = heal_by_picture(healing, error);
    if (result == HEAL_DECLINED && healing->entry && moment == HEAL_LAST)
        result = heal_by_vision(healing, error);
    if (result == HEAL_DECLINED && moment == HEAL_LAST)
        result = healing->session->explore_lost_action(healing, error);
    if (result == HEAL_DECLINED && moment == HEAL_LAST && !is_hidden(&healing->loss))
        result = heal_by_request(healing, error);
    return result;
}

/* The stage, if the locator is for its own action and not for a part or a retry of it. */
static Stage *find_stage(Session *session, const Locator *locator, const Target *stale) {
    Stage *stage = stage_get(session);
    return stage && !stage->is_healing && stage->at < stage->actions->len &&
                   stage->actions->pdata[stage->at] == locator->action &&
                   locator->target == locator->action->target && !stale->focused
               ? stage
               : NULL;
}

Impostor heal_examine(Session *session, const Locator *locator, const Target *stale,
                      const Node *found) {
    const Stage *stage = stale->css ? NULL : find_stage(session, locator, stale);
    Entry *entry =
        stage ? learn_recall_exactly(session, found->snapshot, stale, locator->use) : NULL;
    if (!entry)
        return (Impostor){0};
    Loss loss = {found->snapshot, stale, locator->use, session_get_values(session), entry};
    g_autoptr(GPtrArray) taken = list_taken(stage, &loss);
    loss.taken = taken;
    loss.effect = learn_recall_effect(session, entry);
    return impostor_examine(&loss, found);
}

HealResult heal(Session *session, const Locator *locator, const Target *stale,
                const Snapshot *snapshot, const Node *successor, HealMoment moment, char **why,
                GError **error) {
    Stage *stage = find_stage(session, locator, stale);
    if (!stage || locator->action->optional)
        return HEAL_DECLINED;
    g_autofree char *ailment = snapshot_diagnose(snapshot);
    if (ailment || snapshot_has_captcha(snapshot))
        return HEAL_DECLINED;
    Entry *entry = learn_recall(session, snapshot, stale, locator->use);
    Healing healing = {session,
                       locator,
                       {snapshot, stale, locator->use, session_get_values(session), entry},
                       entry};
    g_autoptr(GPtrArray) taken = list_taken(stage, &healing.loss);
    healing.loss.taken = taken;
    healing.loss.effect = learn_recall_effect(session, entry);
    healing.loss.has_typed = hold_has_typed(gate_get_hold(session));
    stage->is_healing = TRUE;
    HealResult result = successor ? healing_use(&healing, &healing.loss, successor, NULL, error)
                                  : try_ways(&healing, moment, error);
    stage->is_healing = FALSE;
    *why = healing.declined;
    return result;
}
