#include "runner/heal.h"

#include "protocol/page/evaluate.h"
#include "runner/healing/holes.h"
#include "runner/healing/rules.h"
#include "runner/learn.h"
#include "runner/stage.h"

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
    Quest quest = {healing->quest->action, fresh, loss->use, .healed = healing->entry};
    /* A count changes from run to run, so the step keeps the name that it has. */
    if (!loss->revealed && loss->target->name && fresh->name &&
        rules_add_only_a_count(loss->target->name->pattern, fresh->name->pattern))
        quest.known_as = loss->target;
    /* By its new name, as every later run will find it. */
    if (!locate_and(session, &quest, healing->attempt, error))
        return HEAL_FAILED;
    if (quest.known_as)
        return HEAL_DONE;
    stage_retarget(session->stage, loss->target, fresh);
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
        result = heal_by_model(healing, error);
    return result;
}

/* The stage, if the quest is for its own action and not for a part or a retry of it. */
static Stage *find_stage(Session *session, const Quest *quest, const Target *stale) {
    Stage *stage = stage_get(session);
    return stage && !stage->is_healing && stage->at < stage->actions->len &&
                   stage->actions->pdata[stage->at] == quest->action &&
                   quest->target == quest->action->target && !stale->focused
               ? stage
               : NULL;
}

Impostor heal_examine(Session *session, const Quest *quest, const Target *stale,
                      const Node *found) {
    const Stage *stage = stale->css ? NULL : find_stage(session, quest, stale);
    const Entry *entry =
        stage ? learn_recall_exactly(session, found->snapshot, stale, quest->use) : NULL;
    if (!entry)
        return (Impostor){0};
    Loss loss = {found->snapshot, stale, quest->use, session_get_values(session), entry};
    g_autoptr(GPtrArray) taken = list_taken(stage, &loss);
    loss.taken = taken;
    return impostor_examine(&loss, found);
}

HealResult heal(Session *session, const Quest *quest, const Target *stale, Attempt attempt,
                const Snapshot *snapshot, const Node *successor, HealMoment moment, char **why,
                GError **error) {
    Stage *stage = find_stage(session, quest, stale);
    if (!stage || quest->action->optional)
        return HEAL_DECLINED;
    g_autofree char *ailment = snapshot_diagnose(snapshot);
    if (ailment || snapshot_has_captcha(snapshot))
        return HEAL_DECLINED;
    Entry *entry = learn_recall(session, snapshot, stale, quest->use);
    Healing healing = {session,
                       quest,
                       attempt,
                       {snapshot, stale, quest->use, session_get_values(session), entry},
                       entry};
    g_autoptr(GPtrArray) taken = list_taken(stage, &healing.loss);
    healing.loss.taken = taken;
    stage->is_healing = TRUE;
    HealResult result = successor ? healing_use(&healing, &healing.loss, successor, NULL, error)
                                  : try_ways(&healing, moment, error);
    stage->is_healing = FALSE;
    *why = healing.declined;
    return result;
}
