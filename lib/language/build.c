/* The parts that all sentences share: values, regions and targets. */
#include "lib/language/build.h"

#include "lib/base/pattern.h"
#include "lib/base/text.h"
#include "lib/language/names.h"
#include "lib/language/selectors.h"

#include <stdlib.h>

#define MAX_ORDINAL 100000

void builder_refuse(Builder *builder, const char *reason) {
    if (builder->refusal == NULL)
        builder->refusal = reason;
}

cJSON *take(Builder *builder, cJSON *facts, const char *key) {
    cJSON *fact = cJSON_DetachItemFromObjectCaseSensitive(facts, key);
    if (fact != NULL)
        g_ptr_array_add(builder->taken, fact);
    return fact;
}

const char *take_text(Builder *builder, cJSON *facts, const char *key) {
    return cJSON_GetStringValue(take(builder, facts, key));
}

int take_choice(Builder *builder, cJSON *facts, const char *key, const char *const *names,
                int otherwise) {
    const char *text = take_text(builder, facts, key);
    if (text == NULL)
        return otherwise;
    for (int i = 0; names[i] != NULL; i++) {
        if (g_str_equal(names[i], text))
            return i;
    }
    g_error("a language table has the unknown %s \"%s\"", key, text);
}

/* A number in words: each `add` counts up, and each `times` closes a place. */
static char *take_numeral(Builder *builder, cJSON *facts) {
    long total = 0, place = 0;
    while (facts->child != NULL) {
        gboolean closes = g_str_equal(facts->child->string, "times");
        long number = strtol(take_text(builder, facts, facts->child->string), NULL, 10);
        total += closes ? place * number : 0;
        place = closes ? 0 : place + number;
    }
    return g_strdup_printf("%ld", total + place);
}

static Value *read_regex(Builder *builder, const char *written) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GRegex) compiled = pattern_compile(written, &error);
    if (!compiled)
        builder_refuse(builder, g_intern_string(error->message));
    Value *value = value_new_literal(written);
    value->is_regex = TRUE;
    return value;
}

static Value *take_plain_value(Builder *builder, cJSON *facts) {
    if (take(builder, facts, "regex") != NULL)
        return read_regex(builder, take_text(builder, facts, "token"));
    const char *written = take_text(builder, facts, "written");
    builder->saw_bare_name |= written != NULL;
    if (written != NULL)
        return value_new_literal(written);
    cJSON *numeral = take(builder, facts, "numeral");
    g_autofree char *spelled = numeral ? take_numeral(builder, numeral) : NULL;
    g_autoptr(GString) text = g_string_new(spelled ? spelled : take_text(builder, facts, "token"));
    gboolean is_number = take(builder, facts, "number") != NULL;
    /* What is typed into a page goes in as written; only a check compares it as a number. */
    if (is_number && builder->in_action && strchr(text->str, ',') != NULL)
        is_number = FALSE;
    if (is_number)
        g_string_replace(text, ",", "", 0);
    Value *value = value_new(text->str);
    value->is_number = is_number;
    return value;
}

Value *take_value(Builder *builder, cJSON *facts, const char *key) {
    cJSON *own = take(builder, facts, key);
    if (own == NULL)
        return NULL;
    Value *value = take_plain_value(builder, own);
    value->arithmetic = take_choice(builder, own, "arithmetic", arithmetic_names, ARITHMETIC_NONE);
    value->operand = take_words(builder, own, "operand");
    return value;
}

Value *take_words(Builder *builder, cJSON *facts, const char *key) {
    Value *value = take_value(builder, facts, key);
    g_autofree char *squeezed = value ? text_squeeze(value->pattern) : NULL;
    if (value != NULL && text_is_empty(squeezed))
        builder_refuse(builder, "there is nothing between the quotes");
    return value;
}

char *take_noun(Builder *builder, cJSON *facts, const char *key) {
    const char *noun = take_text(builder, facts, key);
    builder->saw_bare_name |= noun != NULL;
    return noun ? text_fold(noun) : NULL;
}

Region *region_new(RegionKind kind) {
    Region *region = g_new0(Region, 1);
    region->kind = kind;
    return region;
}

static gboolean is_whole_page(const Region *region) {
    return region != NULL && region->kind == REGION_PAGE && region->part == NULL;
}

void region_nest(Region **region, Region *outer) {
    if (outer == NULL || is_whole_page(outer)) {
        region_free(outer);
        return;
    }
    while (*region != NULL && (*region)->kind != REGION_PAGE)
        region = &(*region)->within;
    /* `the counter`, a part of the page, becomes a part of the region that it is put in. */
    if (*region != NULL && outer->part == NULL) {
        outer->part = g_steal_pointer(&(*region)->part);
        g_clear_pointer(region, region_free);
    }
    *(*region ? &(*region)->within : region) = outer;
}

static int take_ordinal(Builder *builder, cJSON *facts) {
    if (take(builder, facts, "last") != NULL)
        return ORDINAL_LAST;
    g_autoptr(Value) value = take_value(builder, facts, "ordinal");
    if (value == NULL)
        return 0;
    char *rest = NULL;
    long ordinal = strtol(value->pattern, &rest, 10);
    if (ordinal < 1 || ordinal > MAX_ORDINAL || *rest == '.' || *rest == ',')
        builder_refuse(builder, "places are counted in whole numbers from the first");
    return (int)CLAMP(ordinal, 1, MAX_ORDINAL);
}

static void take_selector(Builder *builder, const Value *selector) {
    g_autofree char *css = value_resolve(selector, NULL, NULL);
    if (css != NULL && selector_is_well_formed(css))
        selectors_add(css);
    else
        builder_refuse(builder, css ? "that is no CSS selector"
                                    : "a selector cannot hold a value; a test id can");
}

Region *take_region(Builder *builder, cJSON *facts, const char *key) {
    cJSON *own = take(builder, facts, key);
    if (own == NULL)
        return NULL;
    Region *region = region_new(take_choice(builder, own, "kind", region_names, REGION_PAGE));
    region->name = take_words(builder, own, "name");
    region->ordinal = take_ordinal(builder, own);
    region->noun = take_noun(builder, own, "noun");
    region->part = take_noun(builder, own, "part");
    region->is_mention = take(builder, own, "mention") != NULL;
    region->is_card = take(builder, own, "card") != NULL;
    region->is_whole = take(builder, own, "whole") != NULL;
    if (region->is_whole && builder->in_action)
        builder_refuse(builder, "an action finds only what is drawn, and not the whole list");
    builder->saw_this_page |= take(builder, own, "this-page") != NULL;
    take(builder, own, "unnamed"); /* the noun in `the last task` or `the settings page` */
    if (region->kind == REGION_ELEMENT)
        take_selector(builder, region->name);
    if (is_whole_page(region))
        g_clear_pointer(&region, region_free);
    while (json_get(own, "within") != NULL)
        region_nest(&region, take_region(builder, own, "within"));
    return region;
}

Target *take_target(Builder *builder, cJSON *facts, const char *key) {
    cJSON *own = take(builder, facts, key);
    if (own == NULL)
        return NULL;
    Target *target = g_new0(Target, 1);
    target->kind = take_choice(builder, own, "role", role_names, KIND_ANY);
    target->name = take_words(builder, own, "name");
    /* A dropdown or an icon is built from anything; the action says what it must be able to do. */
    gboolean is_look = take(builder, own, "look") != NULL;
    if (is_look && builder->in_action && target->name != NULL)
        target->kind = KIND_ANY;
    /* Any image would prove `the logo is visible`. */
    builder->saw_loose_name |= is_look && !builder->in_action && target->name == NULL;
    builder->saw_loose_name |= take(builder, own, "loose") != NULL;
    target->ordinal = take_ordinal(builder, own);
    target->next_to = take_words(builder, own, "next-to");
    target->region = take_region(builder, own, "region");
    target->focused = take(builder, own, "focused") != NULL;
    g_autoptr(Value) css = take_words(builder, own, "css");
    target->css = css ? g_steal_pointer(&css->pattern) : NULL;
    if (target->css != NULL)
        selectors_add(target->css);
    if (target->kind == KIND_ANY && !target->name && !target->region && !target->css)
        builder_refuse(builder, "it names no element");
    return target;
}
