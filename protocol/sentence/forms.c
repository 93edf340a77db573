#include "protocol/sentence/forms.h"

Region *region_copy(const Region *region) {
    if (region == NULL)
        return NULL;
    Region *copy = g_memdup2(region, sizeof *region);
    copy->name = value_copy(region->name);
    copy->noun = g_strdup(region->noun);
    copy->part = g_strdup(region->part);
    copy->within = region_copy(region->within);
    return copy;
}

Target *target_copy(const Target *target) {
    if (target == NULL)
        return NULL;
    Target *copy = g_memdup2(target, sizeof *target);
    copy->name = value_copy(target->name);
    copy->next_to = value_copy(target->next_to);
    copy->region = region_copy(target->region);
    copy->css = g_strdup(target->css);
    return copy;
}

void region_free(Region *region) {
    if (region == NULL)
        return;
    value_free(region->name);
    g_free(region->noun);
    g_free(region->part);
    region_free(region->within);
    g_free(region);
}

void target_free(Target *target) {
    if (target == NULL)
        return;
    value_free(target->name);
    value_free(target->next_to);
    region_free(target->region);
    g_free(target->css);
    g_free(target);
}

void claim_free(Claim *claim) {
    if (claim == NULL)
        return;
    region_free(claim->region);
    target_free(claim->target);
    value_free(claim->label);
    value_free(claim->value);
    value_free(claim->later);
    g_free(claim->noun);
    g_free(claim);
}

void argument_free(Argument *argument) {
    g_free(argument->name);
    value_free(argument->value);
    g_free(argument);
}

void check_free(Check *check) {
    if (check == NULL)
        return;
    g_free(check->text);
    g_clear_pointer(&check->claims, g_ptr_array_unref);
    g_free(check);
}

void action_free(Action *action) {
    if (action == NULL)
        return;
    g_free(action->text);
    target_free(action->target);
    target_free(action->destination);
    value_free(action->value);
    g_free(action->name);
    check_free(action->check);
    g_clear_pointer(&action->arguments, g_ptr_array_unref);
    g_free(action);
}

void route_free(Route *route) {
    if (route == NULL)
        return;
    value_free(route->address);
    g_free(route->description);
    g_free(route->persona);
    g_clear_pointer(&route->clicks, g_ptr_array_unref);
    g_free(route);
}

void red_line_free(RedLine *red_line) {
    if (red_line == NULL)
        return;
    target_free(red_line->never_click);
    value_free(red_line->never_open);
    check_free(red_line->must_hold);
    g_free(red_line);
}
