/* A subject and what is said of it decide the kind of claim. */
#include "lib/language/clauses.h"

#include "lib/language/names.h"

#include <stdlib.h>

#define MOST_TALLIED 1000

static Claim *add_claim(Clauses *clauses, ClaimKind kind) {
    Claim *claim = g_new0(Claim, 1);
    claim->kind = kind;
    claim->negated = clauses->negated;
    g_ptr_array_add(clauses->claims, claim);
    return claim;
}

/* The subject's region, and the one that the predicate adds: `… in the header`. */
static Region *locate(const Clauses *clauses, const Region *place) {
    Region *region = region_copy(place);
    region_nest(&region, region_copy(clauses->region));
    return region;
}

static Value *only_text(Clauses *clauses) {
    if (clauses->texts->len != 1)
        builder_refuse(clauses->builder, MISMATCH);
    return clauses->texts->len > 0 ? value_copy(clauses->texts->pdata[0]) : NULL;
}

/* The subject as an element; `index` picks one of several names. */
static Target *nth_subject_target(Clauses *clauses, guint index, const Region *place) {
    Target *target = clauses->target ? target_copy(clauses->target) : g_new0(Target, 1);
    if (clauses->subject == SUBJECT_TEXT)
        target->name = value_copy(clauses->texts->pdata[index]);
    else if (clauses->target == NULL && (clauses->subject != SUBJECT_REGION || !clauses->region))
        builder_refuse(clauses->builder, MISMATCH);
    region_nest(&target->region, region_copy(clauses->region));
    region_nest(&target->region, region_copy(place));
    return target;
}

static Target *subject_target(Clauses *clauses, const Region *place) {
    if (clauses->texts->len > 1)
        builder_refuse(clauses->builder, MISMATCH);
    return nth_subject_target(clauses, 0, place);
}

static void add_exists(Clauses *clauses, Target *target) {
    add_claim(clauses, CLAIM_EXISTS)->target = target;
    /* `there is no red button` would hold just because nothing is named "red". */
    if (clauses->builder->saw_loose_name)
        builder_refuse(clauses->builder, UNQUOTED);
    if (!target->name && !target->kind && target->region && target->region->part)
        builder_refuse(clauses->builder, "a message or a badge is known by its text; say what the "
                                         "page shows or does not show");
}

static void add_count(Clauses *clauses, Region *region, Comparison comparison, Value *value) {
    Claim *claim = add_claim(clauses, CLAIM_COUNT);
    claim->region = region;
    claim->comparison = comparison;
    claim->value = value;
    if (clauses->subject != SUBJECT_REGION || !region_is_collection(region) || region->part != NULL)
        builder_refuse(clauses->builder, "only the items of a list or table can be counted");
    region_free(clauses->counted);
    clauses->counted = region_copy(region);
    clauses->only_item = !claim->negated && comparison == COMPARE_EQUAL && value != NULL &&
                         value->operand == NULL && g_str_equal(value->pattern, "1");
}

/* `the heading is "Orders"`: there is one of that name. */
static void add_naming(Clauses *clauses, Comparison comparison, Value *value, const Region *place) {
    Target *target = subject_target(clauses, place);
    if (comparison != COMPARE_EQUAL || target->name != NULL || (value && value->operand))
        builder_refuse(clauses->builder, MISMATCH);
    value_free(target->name);
    target->name = value;
    add_exists(clauses, target);
}

/* `"City" and "Street" are empty`. With a value, it might be their sum, or one value each. */
static void repeat_for_other_labels(Clauses *clauses, const Claim *first, const Region *place) {
    for (guint i = 1; i < clauses->texts->len; i++) {
        if (first->comparison != COMPARE_EMPTY || first->negated)
            builder_refuse(clauses->builder, MISMATCH);
        Claim *claim = add_claim(clauses, CLAIM_LABELLED);
        claim->comparison = COMPARE_EMPTY;
        claim->label = value_copy(clauses->texts->pdata[i]);
        claim->region = locate(clauses, place);
    }
}

/* Takes `value`. */
static void add_comparison(Clauses *clauses, Comparison comparison, Value *value,
                           const Region *place) {
    static const ClaimKind kinds[] = {
        [SUBJECT_REGION] = CLAIM_SHOWS,    [SUBJECT_TEXT] = CLAIM_LABELLED,
        [SUBJECT_TARGET] = CLAIM_FIELD,    [SUBJECT_TITLE] = CLAIM_TITLE,
        [SUBJECT_ADDRESS] = CLAIM_ADDRESS, [SUBJECT_STATUS] = CLAIM_STATUS,
        [SUBJECT_ITEM] = CLAIM_ITEM_TEXT,
    };
    ClaimKind kind = kinds[clauses->subject];
    /* One element has a text or a value, like a field. */
    gboolean is_element =
        kind == CLAIM_SHOWS && region_is_element(clauses->region) && clauses->region->part == NULL;
    if (is_element && comparison != COMPARE_CONTAINS) {
        Claim *claim = add_claim(clauses, CLAIM_FIELD);
        claim->target = subject_target(clauses, place);
        claim->comparison = comparison;
        claim->value = value;
        return;
    }
    if (kind == CLAIM_SHOWS && comparison == COMPARE_EMPTY) {
        Value *zero = value_new("0");
        zero->is_number = TRUE;
        add_count(clauses, locate(clauses, place), COMPARE_EQUAL, zero);
        return;
    }
    if (kind == CLAIM_SHOWS && comparison == COMPARE_MATCHES) {
        kind = CLAIM_PATTERN;
        if (clauses->region != NULL && clauses->region->part != NULL)
            builder_refuse(clauses->builder, MISMATCH);
    }
    /* `the first row is "Ada"` names the row, which is more than showing the text. */
    if (kind == CLAIM_SHOWS && comparison == COMPARE_EQUAL && clauses->region != NULL &&
        clauses->region->kind == REGION_ROW && clauses->region->part == NULL)
        kind = CLAIM_ITEM_TEXT;
    if (kind == CLAIM_FIELD && clauses->target->kind != KIND_FIELD &&
        clauses->target->kind != KIND_ANY) {
        add_naming(clauses, comparison, value, place);
        return;
    }
    Claim *claim = add_claim(clauses, kind);
    claim->comparison = kind == CLAIM_SHOWS ? COMPARE_EQUAL : comparison;
    claim->value = value;
    claim->label = kind == CLAIM_LABELLED ? value_copy(clauses->texts->pdata[0]) : NULL;
    if (kind == CLAIM_LABELLED)
        repeat_for_other_labels(clauses, claim, place);
    claim->target = kind == CLAIM_FIELD ? subject_target(clauses, place) : NULL;
    claim->region = kind == CLAIM_FIELD ? NULL : locate(clauses, place);
    if (kind == CLAIM_ITEM_TEXT && clauses->subject == SUBJECT_REGION && place != NULL) {
        region_free(claim->region);
        claim->region = region_copy(clauses->region);
        region_nest(&claim->region, region_copy(place));
    }
    if (comparison >= COMPARE_MATCHES &&
        (kind == CLAIM_ITEM_TEXT || (comparison == COMPARE_DATE && kind == CLAIM_ADDRESS)))
        builder_refuse(clauses->builder, MISMATCH);
    gboolean is_document = kind == CLAIM_TITLE || kind == CLAIM_ADDRESS || kind == CLAIM_STATUS;
    gboolean is_textual = comparison == COMPARE_EQUAL || comparison >= COMPARE_CONTAINS;
    if ((kind == CLAIM_SHOWS && comparison != COMPARE_CONTAINS) || (is_document && claim->region) ||
        (is_document && kind != CLAIM_STATUS && !is_textual))
        builder_refuse(clauses->builder, MISMATCH);
}

/* `"Paid" is at most the value of "Total"` */
static void say_against_label(Clauses *clauses, cJSON *facts, const Region *place) {
    Builder *builder = clauses->builder;
    if (clauses->subject != SUBJECT_TEXT || clauses->texts->len != 1) {
        builder_refuse(builder, MISMATCH);
        return;
    }
    Claim *claim = add_claim(clauses, CLAIM_LABELLED);
    claim->label = only_text(clauses);
    claim->region = locate(clauses, place);
    claim->comparison = take_choice(builder, facts, "compare", comparison_names, COMPARE_EQUAL);
    cJSON *other = take(builder, facts, "other");
    claim->other = g_new0(Claim, 1);
    claim->other->label = take_words(builder, other, "text");
    claim->other->region = take_region(builder, other, "region");
}

static void say_comparison(Clauses *clauses, cJSON *facts, const Region *place) {
    Builder *builder = clauses->builder;
    Comparison usual = clauses->predicate == SAYS_SHOWS ? COMPARE_CONTAINS : COMPARE_EQUAL;
    if (take(builder, facts, "of-region") != NULL && clauses->subject != SUBJECT_REGION)
        builder_refuse(builder, MISMATCH);
    /* What a region reads or says is among its text; what a button says is its name. */
    if (clauses->reads && clauses->subject == SUBJECT_REGION)
        usual = COMPARE_CONTAINS;
    else if (clauses->reads && !clauses->negated && clauses->target != NULL &&
             clauses->target->kind != KIND_FIELD)
        usual = COMPARE_EQUAL;
    guint first = clauses->claims->len;
    if (json_get(facts, "other") != NULL) {
        say_against_label(clauses, facts, place);
        return;
    }
    do {
        Comparison comparison = take_choice(builder, facts, "compare", comparison_names, usual);
        const char *token = json_string(json_get(facts, "value"), "token");
        if (comparison == COMPARE_EQUAL && g_strcmp0(token, "") == 0) {
            value_free(take_value(builder, facts, "value"));
            comparison = COMPARE_EMPTY;
        }
        add_comparison(clauses, comparison, take_words(builder, facts, "value"), place);
    } while (json_get(facts, "value") != NULL);
    if (clauses->negated && clauses->claims->len > first + 1 && !take(builder, facts, "each"))
        builder_refuse(builder, NEGATED_PAIR);
}

/* The list that a count or an item is in: the subject, or the one list within it. */
static Region *locate_collection(Clauses *clauses, cJSON *facts, const Region *place) {
    Region *region = locate(clauses, place);
    RegionKind kind = take_choice(clauses->builder, facts, "of", region_names, REGION_LIST);
    if (region_is_collection(region))
        return region;
    /* `the header shows 3 items` speaks of a counter, not of a list. */
    if (region != NULL && (region->part != NULL || region->kind == REGION_HEADER ||
                           region->kind == REGION_FOOTER || region->kind == REGION_ROW))
        return region;
    Region *list = region_new(kind);
    list->within = region;
    return list;
}

static void say_count(Clauses *clauses, cJSON *facts, const Region *place) {
    Builder *builder = clauses->builder;
    Comparison comparison = take_choice(builder, facts, "compare", comparison_names, COMPARE_EQUAL);
    Value *value = take_words(builder, facts, "value");
    Region *list = locate_collection(clauses, facts, place);
    char *noun = take_noun(builder, facts, "noun");
    /* With no list named, `3 orders` are those of the order list, and of no other. */
    if (!region_is_collection(clauses->region) && !region_is_collection(place) &&
        region_is_collection(list))
        list->noun = g_strdup(noun);
    add_count(clauses, list, comparison, value);
    ((Claim *)clauses->claims->pdata[clauses->claims->len - 1])->noun = noun;
}

static void add_nth(Clauses *clauses, const Target *target, long ordinal, gboolean exists) {
    Target *nth = target_copy(target);
    nth->ordinal = (int)ordinal;
    clauses->negated = !exists;
    add_exists(clauses, nth);
}

/* `4 links`: there is a 4th, and no 5th. */
static void say_tally(Clauses *clauses, cJSON *facts, const Region *place) {
    Builder *builder = clauses->builder;
    Comparison comparison = take_choice(builder, facts, "compare", comparison_names, COMPARE_EQUAL);
    g_autoptr(Value) value = take_value(builder, facts, "value");
    g_autoptr(Target) target = take_target(builder, facts, "held");
    if (clauses->subject == SUBJECT_REGION && !clauses->negated &&
        (!value->is_number || value->operand)) {
        region_nest(&target->region, locate(clauses, place));
        Claim *claim = add_claim(clauses, CLAIM_TALLY);
        *claim = (Claim){CLAIM_TALLY, .target = g_steal_pointer(&target), .comparison = comparison,
                         .value = g_steal_pointer(&value)};
        return;
    }
    char *rest = NULL;
    long count = strtol(value->pattern, &rest, 10);
    if (clauses->subject != SUBJECT_REGION || clauses->negated || *rest != '\0' || count < 1 ||
        count > MOST_TALLIED) {
        builder_refuse(builder, "elements are counted in a region, from 1 to 1000");
        return;
    }
    region_nest(&target->region, locate(clauses, place));
    if (comparison != COMPARE_LESS && comparison != COMPARE_AT_MOST)
        add_nth(clauses, target, count + (comparison == COMPARE_MORE), TRUE);
    if (comparison != COMPARE_MORE && comparison != COMPARE_AT_LEAST)
        add_nth(clauses, target, count + (comparison != COMPARE_LESS), FALSE);
}

static void say_of_every(Clauses *clauses, cJSON *facts, const Region *place) {
    if (clauses->predicate != SAYS_SHOWS || clauses->negated || place != NULL)
        builder_refuse(clauses->builder, "say what every item shows, what no item shows, or what "
                                         "holds `in every row`");
    g_autoptr(Region) list = locate_collection(clauses, facts, NULL);
    if (!region_is_collection(list) || list->part != NULL)
        builder_refuse(clauses->builder, MISMATCH);
    while (json_get(facts, "value") != NULL) {
        Claim *claim = add_claim(clauses, CLAIM_EVERY);
        claim->region = region_copy(list);
        claim->value = take_words(clauses->builder, facts, "value");
    }
}

static void say_item(Clauses *clauses, cJSON *facts, const Region *place) {
    Builder *builder = clauses->builder;
    Claim *claim = add_claim(clauses, CLAIM_ITEM_TEXT);
    claim->region = locate_collection(clauses, facts, place);
    claim->comparison = take_choice(builder, facts, "compare", comparison_names, COMPARE_EQUAL);
    claim->value = take_words(builder, facts, "value");
    /* `there is no user named "Ada"` need not speak of a list, unless one is named. */
    gboolean lacks_list = take(builder, facts, "noun") != NULL &&
                          !region_is_collection(clauses->region) && !region_is_collection(place);
    if (clauses->subject != SUBJECT_REGION || !region_is_collection(claim->region) || lacks_list)
        builder_refuse(builder, MISMATCH);
}

/* `the dropdown "Country" has the option "Spain"`. Takes `option`. */
static void add_offer(Clauses *clauses, Target *option, const Region *place) {
    Claim *claim = add_claim(clauses, CLAIM_OFFER);
    claim->target = subject_target(clauses, place);
    claim->value = g_steal_pointer(&option->name);
    if (option->kind != KIND_OPTION || !claim->value || option->ordinal || option->next_to ||
        option->region || clauses->builder->saw_loose_name)
        builder_refuse(clauses->builder, MISMATCH);
    target_free(option);
}

static void say_holds(Clauses *clauses, cJSON *facts, const Region *place) {
    guint first = clauses->claims->len;
    Target *target = NULL;
    while ((target = take_target(clauses->builder, facts, "held")) != NULL) {
        if (clauses->subject != SUBJECT_REGION) {
            add_offer(clauses, target, place);
            continue;
        }
        region_nest(&target->region, locate(clauses, place));
        add_exists(clauses, target);
    }
    if (clauses->negated && clauses->claims->len > first + 1)
        builder_refuse(clauses->builder, NEGATED_PAIR);
}

static void say_state(Clauses *clauses, cJSON *facts, const Region *place) {
    Builder *builder = clauses->builder;
    /* Of a label it may be the value; negated, it may mean absent or disabled. */
    if (take(builder, facts, "available") != NULL &&
        (clauses->subject != SUBJECT_TARGET || clauses->negated))
        builder_refuse(builder, "\"available\" has several meanings; say visible or enabled, or "
                                "put it in quotes");
    ControlState state = take_choice(builder, facts, "state", state_names, CONTROL_CHECKED);
    gboolean opposite = take(builder, facts, "opposite") != NULL;
    const GPtrArray *texts = clauses->texts;
    if (clauses->negated && texts->len > 1)
        builder_refuse(builder, NEGATED_PAIR);
    for (guint i = 0; i < MAX(texts->len, 1); i++) {
        Claim *claim = add_claim(clauses, CLAIM_STATE);
        claim->target = nth_subject_target(clauses, i, place);
        claim->state = state;
        /* `the "Agree" box is ticked` */
        if (state == CONTROL_CHECKED && claim->target->kind == KIND_FIELD &&
            !claim->target->focused)
            claim->target->kind = KIND_CHECKBOX;
        claim->negated ^= opposite;
    }
}

static void say_times(Clauses *clauses, cJSON *facts, const Region *place) {
    Builder *builder = clauses->builder;
    Claim *claim = add_claim(clauses, CLAIM_TIMES);
    claim->region = locate(clauses, place);
    claim->label = only_text(clauses);
    claim->comparison = take_choice(builder, facts, "compare", comparison_names, COMPARE_EQUAL);
    claim->value = take_words(builder, facts, "value");
    if (builder->saw_loose_name)
        builder_refuse(builder, UNQUOTED);
    if (claim->region != NULL && claim->region->part != NULL)
        builder_refuse(builder, MISMATCH);
}

static void say_visible(Clauses *clauses, const Region *place) {
    if (clauses->subject != SUBJECT_TEXT || clauses->is_column) {
        Target *target = subject_target(clauses, place);
        target->kind = clauses->is_column ? KIND_COLUMN : target->kind;
        add_exists(clauses, target);
        return;
    }
    /* `the spinner is gone` would hold just because the page never spells "spinner". */
    if (clauses->builder->saw_loose_name)
        builder_refuse(clauses->builder, UNQUOTED);
    if (clauses->negated && clauses->texts->len > 1)
        builder_refuse(clauses->builder, NEGATED_PAIR);
    for (guint i = 0; i < clauses->texts->len; i++) {
        Claim *claim = add_claim(clauses, CLAIM_SHOWS);
        claim->region = locate(clauses, place);
        claim->value = value_copy(clauses->texts->pdata[i]);
    }
}

static void say_order(Clauses *clauses, cJSON *facts, const Region *place) {
    Claim *claim = add_claim(clauses, CLAIM_ORDER);
    gboolean before = clauses->predicate == SAYS_BEFORE;
    claim->region = locate(clauses, place);
    *(before ? &claim->value : &claim->later) = only_text(clauses);
    *(before ? &claim->later : &claim->value) = take_words(clauses->builder, facts, "value");
}

static void say_sorted(Clauses *clauses, cJSON *facts) {
    Claim *claim = add_claim(clauses, CLAIM_SORTED);
    claim->region = locate_collection(clauses, facts, NULL);
    claim->label = take_words(clauses->builder, facts, "value");
    claim->comparison =
        take_choice(clauses->builder, facts, "compare", comparison_names, COMPARE_EQUAL);
    if (clauses->subject != SUBJECT_REGION || !region_is_collection(claim->region) ||
        claim->region->part)
        builder_refuse(clauses->builder, MISMATCH);
}

static void say_marked(Clauses *clauses, const Region *place) {
    gboolean is_done = clauses->predicate == SAYS_DONE;
    Claim *claim = add_claim(clauses, is_done ? CLAIM_DONE : CLAIM_STRUCK);
    claim->region = locate(clauses, place);
    claim->value = only_text(clauses);
    if (is_done && claim->region != NULL)
        builder_refuse(clauses->builder, MISMATCH);
    if (is_done && claim->region == NULL) {
        claim->region = region_new(REGION_ROW);
        claim->region->name = g_steal_pointer(&claim->value);
    }
    if (clauses->builder->saw_loose_name)
        builder_refuse(clauses->builder, UNQUOTED);
}

static void say_name(Clauses *clauses, cJSON *facts) {
    gboolean of_field = clauses->predicate == SAYS_PLACEHOLDER;
    Claim *claim = add_claim(clauses, of_field ? CLAIM_PLACEHOLDER : CLAIM_PAGE_NAME);
    claim->target = of_field ? subject_target(clauses, NULL) : NULL;
    claim->value = take_words(clauses->builder, facts, "value");
}

/* Where a link leads, what a dropdown offers, and which error a field shows. */
static void say_of_control(Clauses *clauses, cJSON *facts, const Region *place, ClaimKind kind) {
    guint first = clauses->claims->len;
    while (json_get(facts, "value") != NULL) {
        Claim *claim = add_claim(clauses, kind);
        claim->target = subject_target(clauses, place);
        claim->value = take_words(clauses->builder, facts, "value");
    }
    if (clauses->negated && clauses->claims->len > first + 1 &&
        !take(clauses->builder, facts, "each"))
        builder_refuse(clauses->builder, NEGATED_PAIR);
}

static void say_elements(Clauses *clauses, cJSON *facts, const Region *place) {
    Builder *builder = clauses->builder;
    Claim *claim = add_claim(clauses, CLAIM_ELEMENTS);
    claim->comparison = take_choice(builder, facts, "compare", comparison_names, COMPARE_EQUAL);
    claim->value = take_words(builder, facts, "value");
    claim->region = take_region(builder, facts, "elements");
    region_nest(&claim->region, locate(clauses, place));
    if (clauses->subject != SUBJECT_REGION)
        builder_refuse(builder, MISMATCH);
}

static gboolean is_entry(const Target *target) {
    return target->kind == KIND_FIELD || target->kind == KIND_CHECKBOX ||
           target->kind == KIND_RADIO;
}

void clauses_add_claims(Clauses *clauses, cJSON *facts) {
    g_autoptr(Region) place = take_region(clauses->builder, facts, "place");
    clauses->reads = take(clauses->builder, facts, "reads") != NULL;
    gboolean among = take(clauses->builder, facts, "among") != NULL;
    if (take(clauses->builder, facts, "offers") != NULL && clauses->is_choice &&
        clauses->predicate == SAYS_SHOWS)
        clauses->predicate = SAYS_OFFER;
    while (take(clauses->builder, facts, "error") != NULL)
        if (clauses->target != NULL && clauses->predicate == SAYS_SHOWS &&
            is_entry(clauses->target))
            clauses->predicate = SAYS_ERROR;
    if (among && clauses->is_choice && clauses->predicate == SAYS_SHOWS)
        builder_refuse(clauses->builder,
                       "it may mean the dropdown's options or its value; say `offers` or `is`");
    if (clauses->subject >= SUBJECT_FILE && clauses->subject <= SUBJECT_REQUESTS) {
        region_nest(&clauses->region, g_steal_pointer(&place));
        clauses_add_claims_off_page(clauses, facts);
        return;
    }
    if (clauses->is_every) {
        say_of_every(clauses, facts, place);
        return;
    }
    switch (clauses->predicate) {
    case SAYS_TIMES:
        say_times(clauses, facts, place);
        break;
    case SAYS_SORTED:
        say_sorted(clauses, facts);
        break;
    case SAYS_STRUCK:
    case SAYS_DONE:
        say_marked(clauses, place);
        break;
    case SAYS_PLACEHOLDER:
    case SAYS_PAGE_NAME:
        say_name(clauses, facts);
        break;
    case SAYS_LINK:
        say_of_control(clauses, facts, place, CLAIM_LINK);
        break;
    case SAYS_OFFER:
        say_of_control(clauses, facts, place, CLAIM_OFFER);
        break;
    case SAYS_ERROR:
        say_of_control(clauses, facts, place, CLAIM_ERROR);
        break;
    case SAYS_ELEMENTS:
        say_elements(clauses, facts, place);
        break;
    case SAYS_TALLY:
        say_tally(clauses, facts, place);
        break;
    case SAYS_COUNT:
        say_count(clauses, facts, place);
        break;
    case SAYS_HOLDS:
        say_holds(clauses, facts, place);
        break;
    case SAYS_ITEM:
        say_item(clauses, facts, place);
        break;
    case SAYS_STATE:
        say_state(clauses, facts, place);
        break;
    case SAYS_VISIBLE:
        say_visible(clauses, place);
        break;
    case SAYS_BEFORE:
    case SAYS_AFTER:
        say_order(clauses, facts, place);
        break;
    case SAYS_SIGN_IN:
        add_claim(clauses, CLAIM_SIGN_IN);
        if (clauses->subject != SUBJECT_REGION || clauses->region != NULL)
            builder_refuse(clauses->builder, MISMATCH);
        break;
    default:
        say_comparison(clauses, facts, place);
    }
}
