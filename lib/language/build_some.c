/* Quantifiers. What can be said of one row or element can be said of every one, of none, or of so
 * many. */
#include "lib/language/clauses.h"

#include "lib/language/names.h"

/* `none of the "Size" radio buttons` names their group, and `every "Edit" link` each of them. */
static void take_elements(Clauses *clauses, cJSON *facts) {
    Target *set = clauses->some->target = take_target(clauses->builder, facts, "held");
    set->region = take_region(clauses->builder, facts, "region");
    if (set->name != NULL && (set->kind == KIND_CHECKBOX || set->kind == KIND_RADIO)) {
        Region *group = region_new(REGION_SECTION);
        group->name = g_steal_pointer(&set->name);
        group->within = set->region;
        set->region = group;
    }
    region_nest(&set->region, g_steal_pointer(&clauses->region));
    clauses->target = g_new0(Target, 1);
    clauses->target->kind = set->kind;
}

static void take_rows(Clauses *clauses, cJSON *facts) {
    Region *around = take_region(clauses->builder, facts, "region");
    RegionKind kind = take_choice(clauses->builder, facts, "of", region_names, REGION_LIST);
    clauses->some->region = region_is_collection(around) ? around : region_new(kind);
    if (clauses->some->region != around)
        clauses->some->region->within = around;
    if (clauses->subject == SUBJECT_REGION)
        region_nest(&clauses->some->region, g_steal_pointer(&clauses->region));
    if (clauses->some->region->part != NULL)
        builder_refuse(clauses->builder, MISMATCH);
}

void clauses_take_quantifier(Clauses *clauses, cJSON *facts) {
    Builder *builder = clauses->builder;
    cJSON *own = take(builder, facts, "some");
    if (own == NULL) {
        if (clauses->some != NULL)
            builder_refuse(builder, "the later clause may or may not be about the same rows; write "
                                    "one check for each");
        return;
    }
    claim_free(clauses->some);
    Claim *some = clauses->some = g_new0(Claim, 1);
    some->kind = CLAIM_SOME;
    some->comparison = take_choice(builder, own, "compare", comparison_names, COMPARE_EQUAL);
    some->value = take_words(builder, own, "value");
    if (json_get(own, "held") != NULL)
        take_elements(clauses, own);
    else
        take_rows(clauses, own);
}

static gboolean can_be_said_of_each(const Claim *claim, gboolean of_elements) {
    if (claim->region != NULL || (claim->target != NULL && claim->target->region != NULL))
        return FALSE;
    if (claim->kind == CLAIM_STATE || claim->kind == CLAIM_FIELD)
        return TRUE;
    return !of_elements && (claim->kind == CLAIM_SHOWS || claim->kind == CLAIM_LABELLED ||
                            claim->kind == CLAIM_EXISTS);
}

void clauses_quantify(Clauses *clauses, guint first) {
    GPtrArray *claims = clauses->claims;
    const Claim *some = clauses->some;
    for (guint i = first; some != NULL && i < claims->len; i++) {
        Claim *each = claims->pdata[i];
        if (!can_be_said_of_each(each, some->target != NULL))
            builder_refuse(clauses->builder, MISMATCH);
        if (each->negated && each->kind == CLAIM_SHOWS && some->value == NULL)
            builder_refuse(clauses->builder, "it may mean none of them, or not all");
        if (i > first && some->value != NULL)
            builder_refuse(clauses->builder, "it may count those with both, or with either; write "
                                             "one check for each");
        claims->pdata[i] = claim_copy(some);
        ((Claim *)claims->pdata[i])->each = each;
    }
}
