#include "runner/explore/lost_action.h"

#include "runner/act/gate.h"
#include "runner/explore/explore.h"
#include "runner/heal/heal.h"
#include "runner/memory/variant.h"
#include "runner/session/stage.h"

/* The names by which the flow and its memory know other controls. */
static GStrv list_others(const Loss *loss) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < loss->taken->len; i++)
        g_strv_builder_add(names, loss->taken->pdata[i]);
    for (guint i = 0; loss->entry && i < loss->entry->variants->len; i++) {
        g_autoptr(Variant) variant = variant_fill(loss->entry->variants->pdata[i], loss->values);
        g_strv_builder_addv(names, (const char **)variant->others);
    }
    return g_strv_builder_end(names);
}

int explore_lost_action(Healing *healing, GError **error) {
    Session *session = healing->session;
    const Loss *loss = &healing->loss;
    const Node *scope = NULL;
    g_autoptr(GError) absence = NULL;
    /* A guide can neither hold a key nor give several files. */
    if (healing->locator->action->modifiers || healing->locator->action->more_files)
        return HEAL_DECLINED;
    /* Neither a row that is gone nor a choice among equals is for a model to settle. */
    if (!session->models->runner || loss->target->css || !repair_find_scope(loss, &scope, NULL) ||
        target_find(loss->snapshot, loss->target, loss->use, loss->values, &absence) ||
        absence->code != RB_ERROR_MISSING)
        return HEAL_DECLINED;
    Stage *stage = session->stage;
    Action lost = *healing->locator->action;
    lost.target = (Target *)loss->target;
    g_autofree char *step = action_format(&lost, stage->flow->playbook->language);
    g_auto(GStrv) others = list_others(loss);
    stage->others = others;
    gate_set_lost(session, loss->effect);
    g_autofree char *line = explore_step(session, step, absence->message, "", error);
    stage->others = NULL;
    gate_set_lost(session, NULL);
    if (!line)
        return HEAL_FAILED;
    stage_replace_action(stage, line);
    stage_report(session, "`%s` is now `%s`, found by exploring", healing->locator->action->text,
                 line);
    return HEAL_DONE;
}
