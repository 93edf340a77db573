/* A check is clauses, each a subject and what is said of it. This file follows the subject from
 * clause to clause. */
#include "lib/language/clauses.h"

#include "lib/language/names.h"

static const char *const subject_names[] = {"region",  "text",     "target", "title", "address",
                                            "status",  "item",     "naming", "file",  "file-name",
                                            "console", "requests", NULL};

static const char *const predicate_names[] = {
    "shows",       "compare",   "count", "holds", "item",  "state",    "visible", "before",
    "after",       "sign-in",   "clean", "tally", "times", "sorted",   "struck",  "done",
    "placeholder", "page-name", "link",  "offer", "error", "elements", NULL};

/* Whether a region that a clause names lies in the scope, or is a new start. */
static gboolean lies_in(const Region *region, const Region *scope) {
    if (region == NULL || region->kind == REGION_PAGE)
        return TRUE;
    if (region->kind == scope->kind ||
        (region->kind >= REGION_HEADER && region->kind <= REGION_DIALOG))
        return FALSE;
    return scope->kind != REGION_ROW &&
           (!region_is_collection(scope) || region->kind == REGION_ROW);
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
    /* A quantifier over rows has left the row that an earlier clause spoke of. */
    if (clauses->scope != NULL && clauses->scope->kind == REGION_ROW && json_get(facts, "some"))
        whole_page |= json_get(json_get(facts, "some"), "held") == NULL;
    if (has_scope || whole_page) {
        region_free(clauses->scope);
        clauses->scope = take_region(builder, facts, "scope");
    }
    region_free(clauses->region);
    target_free(clauses->target);
    gboolean names_region = json_get(facts, "region") != NULL;
    clauses->region = take_region(builder, facts, "region");
    /* `in the row with "Ada", … and the page shows` has left that row. */
    if (names_region && clauses->region == NULL && !has_scope)
        g_clear_pointer(&clauses->scope, region_free);
    clauses->is_choice = g_strcmp0(json_string(json_get(facts, "target"), "look"), "choice") == 0;
    clauses->is_column = take(builder, facts, "column") != NULL;
    clauses->is_every = take(builder, facts, "every") != NULL;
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

/* In `the status of the row with "Ada" is "Open"`, the part is a label. */
static void take_part_as_label(Clauses *clauses) {
    Region *region = clauses->region;
    if (clauses->subject != SUBJECT_REGION || !region || region->kind < REGION_DIALOG ||
        !region->part)
        return;
    g_autofree char *label = g_steal_pointer(&region->part);
    g_ptr_array_add(clauses->texts, value_new_literal(label));
    clauses->subject = SUBJECT_TEXT;
}

static void take_clause(Clauses *clauses, cJSON *facts) {
    Builder *builder = clauses->builder;
    SubjectKind subject = take_choice(builder, facts, "subject", subject_names, SUBJECT_SAME);
    if (subject != SUBJECT_SAME) {
        builder->saw_loose_name = take(builder, facts, "loose") != NULL;
        clauses->subject = subject;
        take_subject(clauses, facts);
    }
    clauses_take_quantifier(clauses, facts);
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
    if (clauses->predicate == SAYS_COMPARE && json_get(facts, "reads") == NULL)
        take_part_as_label(clauses);
    if (builder->refusal == NULL)
        clauses_add_claims(clauses, facts);
}

static gboolean has_whole_list(const Region *region) {
    return region != NULL && (region->is_whole || has_whole_list(region->within));
}

/* Says of each claim from `first` on how much of its list it means. */
static void settle_reach(Builder *builder, GPtrArray *claims, guint first) {
    for (guint i = first; i < claims->len; i++) {
        Claim *claim = claims->pdata[i];
        const Region *region = claim->target ? claim->target->region : claim->region;
        claim->is_drawn = builder->saw_this_page && claim_get_source(claim) == SOURCE_PAGE;
        if (!has_whole_list(region))
            continue;
        if (builder->saw_this_page)
            builder_refuse(builder, "it means either the whole list or this page");
        if (!claim_can_be_walked(claim) || has_whole_list(region->within))
            builder_refuse(builder, "of a whole list, one can say how many items it has, what it "
                                    "shows, and what every item shows");
    }
}

Check *build_check(Builder *builder, cJSON *facts, const char *text) {
    Check *check = g_new0(Check, 1);
    check->text = g_strdup(text);
    check->claims = g_ptr_array_new_with_free_func((GDestroyNotify)claim_free);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func((GDestroyNotify)value_free);
    Clauses clauses = {.builder = builder, .claims = check->claims, .texts = texts};
    builder->in_action = FALSE;
    for (cJSON *clause; (clause = take(builder, facts, "clause")) != NULL;) {
        guint first = check->claims->len;
        builder->saw_this_page = take(builder, clause, "this-page") != NULL;
        take_clause(&clauses, clause);
        clauses_quantify(&clauses, first);
        settle_reach(builder, check->claims, first);
    }
    claim_free(clauses.some);
    region_free(clauses.scope);
    region_free(clauses.region);
    region_free(clauses.counted);
    target_free(clauses.target);
    return check;
}
