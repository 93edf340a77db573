#include "runner/explore/plan/plan.h"

#include "lib/language/sentence.h"
#include "lib/page/query/outline.h"

Plan *plan_new(void) {
    Plan *plan = g_new0(Plan, 1);
    plan->actions = g_ptr_array_new_with_free_func((GDestroyNotify)action_free);
    plan->placed = g_ptr_array_new();
    return plan;
}

void plan_free(Plan *plan) {
    g_ptr_array_unref(plan->actions);
    g_ptr_array_unref(plan->placed);
    g_free(plan->obstacle);
    g_free(plan);
}

gboolean plan_add(Plan *plan, Action *action) {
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

static gboolean remember_address(Plan *plan, const Scene *scene, const Subgoal *subgoal) {
    if (subgoal->subject && !scene_is_about(scene, subgoal->subject))
        for (guint i = 0; i < scene->controls->len; i++) {
            const Control *control = scene->controls->pdata[i];
            if (control->url && !control->hidden &&
                datum_is_in(subgoal->subject, control->label, TRUE))
                return FALSE;
        }
    return plan_add(plan, plain_action(ACTION_REMEMBER_ADDRESS, NULL, subgoal->fact->name));
}

gboolean plan_remember(Plan *plan, const Scene *scene, const Subgoal *subgoal) {
    g_autoptr(Terms) name = terms_new(subgoal->fact->name);
    if (terms_have(name, "address path") ||
        (name->len == 0 && terms_have(subgoal->words, "address")) ||
        g_regex_match_simple("^(the )?(address|url|link) |的(地址|网址|链接)", subgoal->text,
                             G_REGEX_CASELESS, 0))
        return remember_address(plan, scene, subgoal);
    g_autoptr(cJSON) outline = snapshot_outline(scene->snapshot);
    const char *best = NULL;
    guint best_count = 0;
    const cJSON *labelled = NULL;
    cJSON_ArrayForEach (labelled, json_get(outline, "values")) {
        g_autoptr(Terms) label = terms_new(json_text(labelled, "label"));
        if (label->len < MAX(best_count, 1) || terms_count_foreign(label, subgoal->words, ""))
            continue;
        best = label->len > best_count ? json_text(labelled, "label") : NULL;
        best_count = label->len;
    }
    if (!best)
        return best_count && plan_decline(plan, "several labels fit it equally");
    Action *action = plain_action(ACTION_REMEMBER_VALUE, NULL, subgoal->fact->name);
    action->target = g_new0(Target, 1);
    action->target->name = value_new_literal(best);
    return plan_add(plan, action);
}
