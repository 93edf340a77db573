#include "runner/explore/plan/plan.h"

#include "lib/page/query/outline.h"

Plan *plan_new(const Scene *scene, const Subgoal *subgoal) {
    GPtrArray *actions = g_ptr_array_new_with_free_func((GDestroyNotify)action_free);
    return g_memdup2(&(Plan){scene, subgoal, actions, g_ptr_array_new()}, sizeof(Plan));
}

void plan_free(Plan *plan) {
    g_ptr_array_unref(plan->actions);
    g_ptr_array_unref(plan->placed);
    g_free(plan->obstacle);
    g_free(plan);
}

gboolean plan_add(Plan *plan, ActionKind kind, const Node *node, const Value *value) {
    Action *action = node ? scene_aim(plan->scene, kind, node, plan->subgoal->subject, value)
                          : plain_action(kind, value, kind == ACTION_PRESS ? "Enter" : NULL);
    if (!action)
        return plan_decline(plan, "the control that fits has no name by which to find it again");
    g_ptr_array_add(plan->actions, action);
    return TRUE;
}

gboolean plan_decline(Plan *plan, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_free(plan->obstacle);
    plan->obstacle = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_set_size(plan->actions, 0);
    g_ptr_array_set_size(plan->placed, 0);
    return FALSE;
}

static gboolean remember(Plan *plan, ActionKind kind, const char *label) {
    Action *action = plain_action(kind, NULL, plan->subgoal->fact->name);
    g_autoptr(Value) name = label ? value_new_literal(label) : NULL;
    action->target = name ? target_copy(&(Target){.name = name}) : NULL;
    g_ptr_array_add(plan->actions, action);
    return TRUE;
}

gboolean plan_remember(Plan *plan) {
    const Subgoal *subgoal = plan->subgoal;
    g_autoptr(Terms) name = terms_new(subgoal->fact->name);
    if (terms_have(name, "address path") || (!name->len && terms_have(subgoal->words, "address")) ||
        words_match("^(the )?(address|url|link) |的(地址|网址|链接)", subgoal->text)) {
        const Datum *subject = subgoal->subject;
        FOR_EACH (const Control, link, plan->scene->controls)
            if (subject && link->url && !link->hidden && datum_is_in(subject, link->label, TRUE) &&
                !scene_is_about(plan->scene, subject))
                return FALSE;
        return remember(plan, ACTION_REMEMBER_ADDRESS, NULL);
    }
    g_autoptr(cJSON) outline = snapshot_outline(plan->scene->snapshot);
    const char *best = NULL;
    guint best_count = 0;
    const cJSON *labelled = NULL;
    cJSON_ArrayForEach (labelled, json_get(outline, "values")) {
        g_autoptr(Terms) label = terms_new(json_text(labelled, "label"));
        if (label->len < MAX(best_count, 1) || terms_beyond(label, subgoal->words, ""))
            continue;
        best = label->len > best_count ? json_text(labelled, "label") : NULL;
        best_count = label->len;
    }
    return best ? remember(plan, ACTION_REMEMBER_VALUE, best)
                : best_count && plan_decline(plan, "several labels fit it equally");
}
