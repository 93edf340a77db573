/* The ways of healing that ask a model, once all the others have declined. */
#include "runner/advice/marks.h"
#include "runner/explore.h"
#include "runner/heal.h"
#include "runner/healing/variant.h"
#include "runner/stage.h"

HealResult heal_by_vision(Healing *healing, GError **error) {
    Session *session = healing->session;
    Model *vision = session->models->vision;
    g_autoptr(GPtrArray) rivals = vision ? repair_list_rivals(&healing->loss) : NULL;
    if (!rivals || rivals->len < 2 || rivals->len > MOST_MARKS)
        return HEAL_DECLINED;
    const Entry *entry = healing->entry;
    const char *purpose = session->stage->step->fields[FIELD_PURPOSE];
    g_autofree char *wanted = g_strdup_printf(
        "what was once %s, for `%s`%s%s", entry->description, healing->quest->action->text,
        purpose ? ", in order to: " : "", purpose ? purpose : "");
    g_autoptr(GError) failure = NULL;
    g_autoptr(GBytes) page = tab_screenshot(session_get_tab(session), NULL, &failure);
    const Node *node =
        page ? marks_choose(vision, page, healing->loss.snapshot, rivals, wanted, &failure) : NULL;
    if (!node) {
        session_note(session, "%u elements are alike, and %s", rivals->len, failure->message);
        return HEAL_DECLINED;
    }
    g_autofree char *how =
        g_strdup_printf(", chosen on a screenshot by the model %s", model_get_name(vision));
    return healing_use(healing, &healing->loss, node, how, error);
}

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

HealResult heal_by_model(Healing *healing, GError **error) {
    Session *session = healing->session;
    const Loss *loss = &healing->loss;
    const Node *scope = NULL;
    g_autoptr(GError) absence = NULL;
    /* Neither a row that is gone nor a choice among equals is for a model to settle. */
    if (!session->models->runner || loss->target->css || !repair_find_scope(loss, &scope, NULL) ||
        target_find(loss->snapshot, loss->target, loss->use, loss->values, &absence) ||
        absence->code != RB_ERROR_MISSING)
        return HEAL_DECLINED;
    Stage *stage = session->stage;
    Action lost = *healing->quest->action;
    lost.target = (Target *)loss->target;
    g_autofree char *step = action_format(&lost, stage->flow->playbook->language);
    g_auto(GStrv) others = list_others(loss);
    stage->others = others;
    g_autofree char *line = explore_step(session, step, absence->message, "", error);
    stage->others = NULL;
    if (!line)
        return HEAL_FAILED;
    stage_replace_action(stage, line);
    stage_report(session, "`%s` is now `%s`, found by exploring", healing->quest->action->text,
                 line);
    return HEAL_DONE;
}
