#include "runner/heal/cures.h"

#include "lib/base/secrets.h"
#include "lib/cure/cure.h"
#include "lib/page/snapshot/words.h"
#include "runner/act/controls.h"
#include "runner/heal/repair.h"
#include "runner/memory/holes.h"
#include "runner/session/learn.h"
#include "runner/session/rewrite.h"
#include "runner/session/stage.h"

/* Those that resemble what is remembered, then those of a like name. A cure gets pasted, so none
 * that destroys is offered on a likeness. */
static void add_lookalikes(GPtrArray *nodes, const Loss *loss) {
    const Node *scope = NULL;
    if (!repair_find_scope(loss, &scope, NULL))
        return;
    g_ptr_array_extend_and_steal(nodes, repair_list_rivals(loss));
    g_autofree char *name =
        loss->target->name ? holes_fill(loss->target->name->pattern, loss->values) : NULL;
    for (guint i = scope ? scope->index : 0;
         name && i < (scope ? scope->end : loss->snapshot->nodes->len); i++) {
        const Node *node = snapshot_node(loss->snapshot, i);
        g_autofree char *label =
            node_is_present(node) && node_is_control(node) && node_can(node, loss->use)
                ? node_label(node)
                : NULL;
        if (label && (name_is(label, name) || names_are_near(name, label)) &&
            !g_ptr_array_find(nodes, node, NULL))
            g_ptr_array_add(nodes, (gpointer)node);
    }
    for (guint i = nodes->len; i-- > 0;)
        if (!node_is_field(nodes->pdata[i]) && control_destroys(nodes->pdata[i]))
            g_ptr_array_remove_index(nodes, i);
}

static char *write_cure(const Locator *locator, const Loss *loss, const Node *node) {
    g_autoptr(Target) target = repair_name(loss, node);
    g_autofree char *sentence = target ? rewrite_action(locator->action, target) : NULL;
    g_autoptr(Action) action =
        sentence && !secrets_found_in(sentence) ? action_parse(sentence, NULL) : NULL;
    gboolean finds_it =
        action && !g_str_equal(sentence, locator->action->text) &&
        target_find(loss->snapshot, action->target, loss->use, loss->values, NULL) == node;
    return finds_it ? g_steal_pointer(&sentence) : NULL;
}

void cures_find(Session *session, const Locator *locator, const Snapshot *snapshot) {
    Target stale = locator_refine(locator);
    Stage *stage = stage_get(session);
    if (!stage || stage->is_healing || locator->target != locator->action->target || stale.css)
        return;
    Loss loss = {snapshot, &stale, locator->use, session_get_values(session),
                 learn_recall(session, snapshot, &stale, locator->use)};
    g_autoptr(GPtrArray) nodes = target_find_all(snapshot, &stale, loss.use, loss.values, NULL);
    nodes = nodes ? nodes : g_ptr_array_new();
    if (nodes->len == 0)
        add_lookalikes(nodes, &loss);
    cJSON *cures = cJSON_CreateArray();
    for (guint i = 0; i < MIN(nodes->len, 2 * MOST_CURES) && cJSON_GetArraySize(cures) < MOST_CURES;
         i++) {
        g_autofree char *sentence = write_cure(locator, &loss, nodes->pdata[i]);
        if (sentence)
            cJSON_AddItemToArray(cures, cJSON_CreateString(sentence));
    }
    cJSON_Delete(stage->cures);
    stage->cures = cures;
}
