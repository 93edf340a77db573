/* A check is clauses, each a subject and what is said of it. The pair decides the kind of claim. */
#include "protocol/sentence/build.h"

#include "protocol/sentence/names.h"

typedef enum {
    SUBJECT_REGION,
    SUBJECT_TEXT, /* a label, a control's name or text on the page: the predicate tells which */
    SUBJECT_TARGET,
    SUBJECT_TITLE,
    SUBJECT_ADDRESS,
    SUBJECT_STATUS,
    SUBJECT_ITEM,   /* `whose name` */
    SUBJECT_NAMING, /* `the title`, `the name`: the item's after a count, else `alone` says whose */
    SUBJECT_SAME,   /* that of the clause before */
} SubjectKind;

static const char *const subject_names[] = {"region", "text", "target", "title", "address",
                                            "status", "item", "naming", NULL};

typedef enum {
    SAYS_SHOWS,
    SAYS_COMPARE,
    SAYS_COUNT,
    SAYS_HOLDS,
    SAYS_ITEM,
    SAYS_STATE,
    SAYS_VISIBLE,
    SAYS_BEFORE,
    SAYS_AFTER,
    SAYS_SIGN_IN,
    SAYS_SAME,
} Predicate;

static const char *const predicate_names[] = {"shows", "compare", "count",   "holds",
                                              "item",  "state",   "visible", "before",
                                              "after", "sign-in", NULL};

typedef struct {
    Builder *builder;
    GPtrArray *claims;
    Region *scope; /* of a leading `in the dialog,`, which holds until the next one */
    SubjectKind subject;
    Region *region;
    Target *target;
    GPtrArray *texts; /* Value */
    Predicate predicate;
    gboolean negated;
    Region *counted;    /* the list that an earlier clause counted */
    gboolean only_item; /* and it found exactly one there */
} Clauses;

static const char *const MISMATCH = "what it says does not fit what it speaks of";
static const char *const NEGATED_PAIR =
    "a negation over several things can be read in two ways; write one check for each";

static gboolean is_collection(const Region *region) {
    return region != NULL && (region->kind == REGION_LIST || region->kind == REGION_TABLE);
}

/* Whether a region that a clause names lies in the scope, or is a new start. */
static gboolean lies_in(const Region *region, const Region *scope) {
    if (region == NULL || region->kind == REGION_PAGE)
        return TRUE;
    if (region->kind == scope->kind ||
        (region->kind >= REGION_HEADER && region->kind <= REGION_DIALOG))
        return FALSE;
    return scope->kind != REGION_ROW && (!is_collection(scope) || region->kind == REGION_ROW);
}

static void apply_scope(Clauses *clauses, Region **region, gboolean is_own) {
    if (clauses->scope != NULL && (is_own || lies_in(*region, clauses->scope)))
        region_nest(region, region_copy(clauses->scope));
}

static void settle_item(Clauses *clauses, SubjectKind alone) {
    if (clauses->subject == SUBJECT_NAMING)
        clauses->subject = clauses->counted ? SUBJECT_ITEM : alone;
    if (clauses->subject == SUBJECT_TITLE && clauses->region != NULL && clauses->texts->len > 0)
        clauses->subject = SUBJECT_TEXT;
}

static void enter_counted_item(Clauses *clauses) {
    if (!clauses->only_item)
        builder_refuse(clauses->builder, "it is not clear which item is meant; count exactly one "
                                         "first, or name it: the row with \"…\"");
    region_free(clauses->region);
    clauses->region = region_copy(clauses->counted);
}

static void take_subject(Clauses *clauses, cJSON *facts) {
    Builder *builder = clauses->builder;
    gboolean has_scope = json_get(facts, "scope") != NULL;
    gboolean whole_page = take(builder, facts, "whole-page") != NULL;
    if (has_scope || whole_page) {
        region_free(clauses->scope);
        clauses->scope = take_region(builder, facts, "scope");
    }
    region_free(clauses->region);
    target_free(clauses->target);
    clauses->region = take_region(builder, facts, "region");
    clauses->target = take_target(builder, facts, "target");
    g_ptr_array_set_size(clauses->texts, 0);
    while (json_get(facts, "text") != NULL)
        g_ptr_array_add(clauses->texts, take_words(builder, facts, "text"));
    apply_scope(clauses, clauses->target ? &clauses->target->region : &clauses->region, has_scope);
    settle_item(clauses, take_choice(builder, facts, "alone", subject_names, SUBJECT_TEXT));
    if (take(builder, facts, "of-item") != NULL || clauses->subject == SUBJECT_ITEM)
        enter_counted_item(clauses);
    else
        g_clear_pointer(&clauses->counted, region_free);
    clauses->only_item &= clauses->counted != NULL;
}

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

/* The subject as an element. */
static Target *subject_target(Clauses *clauses, const Region *place) {
    Target *target = clauses->target ? target_copy(clauses->target) : g_new0(Target, 1);
    if (clauses->subject == SUBJECT_TEXT)
        target->name = only_text(clauses);
    else if (clauses->target == NULL && (clauses->subject != SUBJECT_REGION || !clauses->region))
        builder_refuse(clauses->builder, MISMATCH);
    region_nest(&target->region, region_copy(clauses->region));
    region_nest(&target->region, region_copy(place));
    return target;
}

static void add_exists(Clauses *clauses, Target *target) {
    add_claim(clauses, CLAIM_EXISTS)->target = target;
    /* `there is no red button` would hold just because nothing is named "red". */
    if (clauses->builder->saw_loose_name)
        builder_refuse(clauses->builder, "put the element's name in quotes, as the page shows it");
}

static void add_count(Clauses *clauses, Region *region, Comparison comparison, Value *value) {
    Claim *claim = add_claim(clauses, CLAIM_COUNT);
    claim->region = region;
    claim->comparison = comparison;
    claim->value = value;
    if (clauses->subject != SUBJECT_REGION || !is_collection(region) || region->part != NULL)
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
    if (kind == CLAIM_SHOWS && comparison == COMPARE_EMPTY) {
        Value *zero = value_new("0");
        zero->is_number = TRUE;
        add_count(clauses, locate(clauses, place), COMPARE_EQUAL, zero);
        return;
    }
    if (kind == CLAIM_FIELD && clauses->target->kind != KIND_FIELD &&
        clauses->target->kind != KIND_ANY) {
        add_naming(clauses, comparison, value, place);
        return;
    }
    Claim *claim = add_claim(clauses, kind);
    claim->comparison = kind == CLAIM_SHOWS ? COMPARE_EQUAL : comparison;
    claim->value = value;
    claim->label = kind == CLAIM_LABELLED ? only_text(clauses) : NULL;
    claim->target = kind == CLAIM_FIELD ? subject_target(clauses, place) : NULL;
    claim->region = kind == CLAIM_FIELD ? NULL : locate(clauses, place);
    gboolean is_document = kind == CLAIM_TITLE || kind == CLAIM_ADDRESS || kind == CLAIM_STATUS;
    gboolean is_textual = comparison == COMPARE_EQUAL || comparison >= COMPARE_CONTAINS;
    if ((kind == CLAIM_SHOWS && comparison != COMPARE_CONTAINS) || (is_document && claim->region) ||
        (is_document && kind != CLAIM_STATUS && !is_textual))
        builder_refuse(clauses->builder, MISMATCH);
}

static void say_comparison(Clauses *clauses, cJSON *facts, const Region *place) {
    Builder *builder = clauses->builder;
    Comparison usual = clauses->predicate == SAYS_SHOWS ? COMPARE_CONTAINS : COMPARE_EQUAL;
    guint first = clauses->claims->len;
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
    if (is_collection(region))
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
    add_count(clauses, locate_collection(clauses, facts, place), comparison, value);
    Claim *claim = clauses->claims->pdata[clauses->claims->len - 1];
    claim->noun = take_noun(builder, facts, "noun");
}

static void say_item(Clauses *clauses, cJSON *facts, const Region *place) {
    Builder *builder = clauses->builder;
    Claim *claim = add_claim(clauses, CLAIM_ITEM_TEXT);
    claim->region = locate_collection(clauses, facts, place);
    claim->comparison = take_choice(builder, facts, "compare", comparison_names, COMPARE_EQUAL);
    claim->value = take_words(builder, facts, "value");
    if (clauses->subject != SUBJECT_REGION || !is_collection(claim->region))
        builder_refuse(builder, MISMATCH);
}

static void say_holds(Clauses *clauses, cJSON *facts, const Region *place) {
    guint first = clauses->claims->len;
    Target *target = NULL;
    while ((target = take_target(clauses->builder, facts, "held")) != NULL) {
        region_nest(&target->region, locate(clauses, place));
        add_exists(clauses, target);
    }
    if (clauses->subject != SUBJECT_REGION)
        builder_refuse(clauses->builder, MISMATCH);
    if (clauses->negated && clauses->claims->len > first + 1)
        builder_refuse(clauses->builder, NEGATED_PAIR);
}

static void say_state(Clauses *clauses, cJSON *facts, const Region *place) {
    Claim *claim = add_claim(clauses, CLAIM_STATE);
    claim->target = subject_target(clauses, place);
    claim->state = take_choice(clauses->builder, facts, "state", state_names, CONTROL_CHECKED);
    claim->negated ^= take(clauses->builder, facts, "opposite") != NULL;
}

static void say_visible(Clauses *clauses, const Region *place) {
    if (clauses->subject != SUBJECT_TEXT) {
        add_exists(clauses, subject_target(clauses, place));
        return;
    }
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

static void say(Clauses *clauses, cJSON *facts) {
    g_autoptr(Region) place = take_region(clauses->builder, facts, "place");
    switch (clauses->predicate) {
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

static void take_clause(Clauses *clauses, cJSON *facts) {
    Builder *builder = clauses->builder;
    SubjectKind subject = take_choice(builder, facts, "subject", subject_names, SUBJECT_SAME);
    if (subject != SUBJECT_SAME) {
        builder->saw_loose_name = take(builder, facts, "loose") != NULL;
        clauses->subject = subject;
        take_subject(clauses, facts);
    }
    /* `is not "A" and more than 5`: the first verb's negation may or may not reach the second. */
    if (take(builder, facts, "shares-verb") != NULL && clauses->negated)
        builder_refuse(builder, NEGATED_PAIR);
    Predicate predicate = take_choice(builder, facts, "says", predicate_names, SAYS_SAME);
    if (predicate != SAYS_SAME)
        clauses->predicate = predicate;
    else if (clauses->predicate > SAYS_HOLDS)
        builder_refuse(builder, MISMATCH);
    else if (clauses->predicate != SAYS_COMPARE)
        clauses->predicate = SAYS_SHOWS;
    clauses->negated = take(builder, facts, "not") != NULL;
    if (builder->refusal == NULL)
        say(clauses, facts);
}

Check *build_check(Builder *builder, cJSON *facts, const char *text) {
    Check *check = g_new0(Check, 1);
    check->text = g_strdup(text);
    check->claims = g_ptr_array_new_with_free_func((GDestroyNotify)claim_free);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func((GDestroyNotify)value_free);
    Clauses clauses = {.builder = builder, .claims = check->claims, .texts = texts};
    builder->in_action = FALSE;
    while (json_get(facts, "clause") != NULL)
        take_clause(&clauses, take(builder, facts, "clause"));
    region_free(clauses.scope);
    region_free(clauses.region);
    region_free(clauses.counted);
    target_free(clauses.target);
    return check;
}
