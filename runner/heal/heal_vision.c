#include "runner/heal/heal.h"
#include "runner/heal/marks.h"
#include "runner/session/stage.h"

HealResult heal_by_vision(Healing *healing, GError **error) {
    Session *session = healing->session;
    Model *vision = session->models->vision;
    g_autoptr(GPtrArray) rivals = vision ? repair_list_rivals(&healing->loss) : NULL;
    if (!rivals || rivals->len < 2 || rivals->len > MOST_MARKS)
        return HEAL_DECLINED;
    const Entry *entry = healing->entry;
    const char *purpose = session->stage->step->fields[FIELD_PURPOSE];
    g_autofree char *wanted = g_strdup_printf(
        "what was once %s, for `%s`%s%s", entry->description, healing->locator->action->text,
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
