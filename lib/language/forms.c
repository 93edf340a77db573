#include "lib/language/forms.h"

gboolean action_remembers(const Action *action) {
    return action->kind >= ACTION_REMEMBER_ADDRESS && action->kind <= ACTION_REMEMBER_VALUE;
}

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

Claim *claim_copy(const Claim *claim) {
    if (claim == NULL)
        return NULL;
    Claim *copy = g_memdup2(claim, sizeof *claim);
    copy->region = region_copy(claim->region);
    copy->target = target_copy(claim->target);
    copy->label = value_copy(claim->label);
    copy->value = value_copy(claim->value);
    copy->later = value_copy(claim->later);
    copy->noun = g_strdup(claim->noun);
    copy->each = claim_copy(claim->each);
    copy->other = claim_copy(claim->other);
    return copy;
}

ClaimSource claim_get_source(const Claim *claim) {
    switch (claim->kind) {
    case CLAIM_FILE_TEXT:
    case CLAIM_FILE_NAME:
    case CLAIM_FILE_ROWS:
        return SOURCE_FILE;
    case CLAIM_NO_CONSOLE_ERROR:
    case CLAIM_NO_FAILED_REQUEST:
        return SOURCE_LOG;
    default:
        return claim->region && claim->region->is_whole ? SOURCE_WALK : SOURCE_PAGE;
    }
}

gboolean claim_can_be_walked(const Claim *claim) {
    const Region *region = claim->region;
    return region && (region->kind == REGION_LIST || region->kind == REGION_TABLE) &&
           !region->part &&
           (claim->kind == CLAIM_SHOWS || claim->kind == CLAIM_COUNT ||
            claim->kind == CLAIM_ITEM_TEXT || claim->kind == CLAIM_EVERY);
}

gboolean check_is_free(const Check *check) {
    return ((const Claim *)check->claims->pdata[0])->kind == CLAIM_FREE;
}

gboolean check_has_source(const Check *check, ClaimSource source) {
    for (guint i = 0; i < check->claims->len; i++)
        if (claim_get_source(check->claims->pdata[i]) == source)
            return TRUE;
    return FALSE;
}

gboolean check_is_on_page(const Check *check) {
    for (guint i = 0; i < check->claims->len; i++)
        if (claim_get_source(check->claims->pdata[i]) != SOURCE_PAGE)
            return FALSE;
    return TRUE;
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
    claim_free(claim->each);
    claim_free(claim->other);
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
    g_free(action->modifiers);
    g_clear_pointer(&action->more_files, g_ptr_array_unref);
    region_free(action->region);
    g_free(action->noun);
    value_free(action->file);
    g_free(action);
}

void route_free(Route *route) {
    if (route == NULL)
        return;
    value_free(route->address);
    g_free(route->description);
    g_free(route->persona);
    g_clear_pointer(&route->moves, g_ptr_array_unref);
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
