/* Actions, and the two kinds of sentence that are made of their parts: routes and red lines. */
#include "lib/language/build.h"

#include "lib/language/keys.h"
#include "lib/language/names.h"

#include <string.h>

#define MAX_WAIT_MS (5 * 60 * 1000)

/* The name of a scenario, a parameter or a remembered value; {name} means the name itself. */
static char *take_name(Builder *builder, cJSON *facts) {
    g_autoptr(Value) value = take_words(builder, facts, "name");
    if (value == NULL)
        return NULL;
    gsize length = strlen(value->pattern);
    if (length > 0 && value_hole_length(value->pattern) == length)
        return g_strndup(value->pattern + 1, length - 2);
    return g_steal_pointer(&value->pattern);
}

static void check_value_name(Builder *builder, const char *name) {
    g_autofree char *hole = g_strdup_printf("{%s}", name);
    if (value_hole_length(hole) != strlen(hole))
        builder_refuse(builder, "a value's name is one word, such as order_url");
}

static char *take_key(Builder *builder, cJSON *facts) {
    g_autoptr(GString) written = g_string_new(NULL);
    const char *part = NULL;
    while ((part = take_text(builder, facts, "token")) != NULL)
        g_string_append_printf(written, "%s%s", written->len > 0 ? "+" : "", part);
    char *name = key_normalize(written->str);
    if (name == NULL)
        builder_refuse(builder, "keys are pressed one at a time, as in Enter or Control+S");
    return name;
}

static gint64 take_milliseconds(Builder *builder, cJSON *facts) {
    g_autoptr(Value) amount = take_value(builder, facts, "amount");
    double unit = g_ascii_strtod(take_text(builder, facts, "milliseconds"), NULL);
    double milliseconds = g_ascii_strtod(amount->pattern, NULL) * unit;
    if (milliseconds >= 0 && milliseconds <= MAX_WAIT_MS)
        return (gint64)(milliseconds + 0.5);
    builder_refuse(builder, "a wait lasts from 0 seconds to 5 minutes");
    return 0;
}

static GPtrArray *take_arguments(Builder *builder, cJSON *facts) {
    GPtrArray *arguments = g_ptr_array_new_with_free_func((GDestroyNotify)argument_free);
    cJSON *own = NULL;
    while ((own = take(builder, facts, "argument")) != NULL) {
        Argument *argument = g_new0(Argument, 1);
        argument->name = take_name(builder, own);
        argument->value = take_value(builder, own, "value");
        check_value_name(builder, argument->name);
        for (guint i = 0; i < arguments->len; i++) {
            if (g_str_equal(((Argument *)arguments->pdata[i])->name, argument->name))
                builder_refuse(builder, "it gives one parameter twice");
        }
        g_ptr_array_add(arguments, argument);
    }
    return arguments;
}

static Check *build_page_check(Builder *builder, cJSON *facts, const char *text) {
    Check *check = build_check(builder, facts, text);
    if (!check_is_on_page(check))
        builder_refuse(builder, "only the judge can check this; put it in expect.yaml");
    return check;
}

static GPtrArray *take_more_files(Builder *builder, cJSON *facts) {
    if (json_get(facts, "value") == NULL)
        return NULL;
    GPtrArray *files = g_ptr_array_new_with_free_func((GDestroyNotify)value_free);
    while (json_get(facts, "value") != NULL)
        g_ptr_array_add(files, take_words(builder, facts, "value"));
    return files;
}

static void take_counted(Builder *builder, cJSON *facts, Action *action) {
    action->noun = take_noun(builder, facts, "noun");
    take(builder, facts, "of");
    action->is_drawn = take(builder, facts, "this-page") != NULL || builder->saw_this_page;
    const Region *region = action->region;
    if (!region || (region->kind != REGION_LIST && region->kind != REGION_TABLE) || region->part)
        builder_refuse(builder, "only the items of a list or table can be counted");
}

static int take_failing_status(Builder *builder, cJSON *facts) {
    int status = (int)g_ascii_strtoll(take_text(builder, facts, "token"), NULL, 10);
    if (status < 400)
        builder_refuse(builder, "a request fails with a status from 400 to 599");
    return status;
}

static void take_particulars(Builder *builder, cJSON *facts, Action *action) {
    switch (action->kind) {
    case ACTION_PRESS:
        action->name = take_key(builder, facts);
        break;
    case ACTION_WAIT:
        builder->in_action = FALSE;
        action->milliseconds = take_milliseconds(builder, facts);
        break;
    case ACTION_WAIT_UNTIL:
        action->check = build_page_check(builder, facts, action->text);
        break;
    case ACTION_DO:
        action->arguments = take_arguments(builder, facts);
        break;
    case ACTION_UPLOAD:
        action->more_files = take_more_files(builder, facts);
        break;
    case ACTION_MOCK_FAILURE:
        action->status = take_failing_status(builder, facts);
        break;
    case ACTION_MOCK_ANSWER:
        action->file = take_words(builder, facts, "file");
        break;
    case ACTION_REMEMBER_COUNT:
        take_counted(builder, facts, action);
        break;
    case ACTION_REMEMBER_MATCH:
        if (action->region != NULL && action->region->part != NULL)
            builder_refuse(builder, "name a region, such as the dialog or the section \"Inbox\"");
        break;
    case ACTION_TICK:
    case ACTION_UNTICK:
        if (action->target->kind == KIND_HEADING || action->target->kind == KIND_LINK ||
            action->target->kind == KIND_IMAGE)
            builder_refuse(builder, "only a checkbox, radio or switch can be ticked");
        break;
    default:
        break;
    }
}

Action *build_action(Builder *builder, cJSON *facts, const char *text) {
    builder->in_action = TRUE;
    Action *action = g_new0(Action, 1);
    action->text = g_strdup(text);
    action->kind = take_choice(builder, facts, "do", action_names, ACTION_OPEN);
    action->target = take_target(builder, facts, "target");
    action->destination = take_target(builder, facts, "destination");
    action->value = take_value(builder, facts, "value");
    action->name = take_name(builder, facts);
    action->optional = take(builder, facts, "optional") != NULL;
    if (action->target != NULL)
        region_nest(&action->target->region, take_region(builder, facts, "scope"));
    cJSON *held = take(builder, facts, "modifiers");
    action->modifiers = held ? take_key(builder, held) : NULL;
    action->region = take_region(builder, facts, "place");
    if (action->kind == ACTION_REMEMBER_COUNT || action->kind == ACTION_REMEMBER_MATCH)
        region_nest(&action->region, take_region(builder, facts, "scope"));
    if (action_remembers(action))
        check_value_name(builder, action->name);
    take_particulars(builder, facts, action);
    return action;
}

Route *build_route(Builder *builder, cJSON *facts) {
    Route *route = g_new0(Route, 1);
    route->address = take_words(builder, facts, "address");
    route->persona = take_name(builder, facts);
    route->as_visitor = take(builder, facts, "visitor") != NULL;
    route->stays = take(builder, facts, "stay") != NULL;
    route->moves = g_ptr_array_new_with_free_func((GDestroyNotify)action_free);
    for (cJSON *move; (move = take(builder, facts, "move")) != NULL;)
        g_ptr_array_add(route->moves, build_action(builder, move, ""));
    for (const char *words; (words = take_text(builder, facts, "described")) != NULL;) {
        g_autofree char *before = route->description;
        route->description = before ? g_strconcat(before, " ", words, NULL) : g_strdup(words);
    }
    if (json_get(facts, "address") != NULL)
        builder_refuse(builder, "it holds two addresses; give each its own step");
    if (route->as_visitor && route->persona != NULL)
        builder_refuse(builder, "it names two people to look as");
    return route;
}

RedLine *build_red_line(Builder *builder, cJSON *facts, const char *text) {
    RedLine *red_line = g_new0(RedLine, 1);
    builder->in_action = TRUE;
    red_line->never_click = take_target(builder, facts, "target");
    red_line->never_open = take_words(builder, facts, "address");
    /* `never click the red button` would guard nothing, and look enforced. */
    if (builder->saw_loose_name)
        builder_refuse(builder, "put the element's name in quotes, as the page shows it");
    if (json_get(facts, "clause") != NULL)
        red_line->must_hold = build_page_check(builder, facts, text);
    return red_line;
}
