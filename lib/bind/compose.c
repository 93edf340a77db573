/* A clause as a subject and what is said of it. Each function here tries one kind of subject. */
#include "lib/base/text.h"
#include "lib/bind/clause.h"
#include "lib/language/build.h"
#include "lib/page/query/find.h"
#include "lib/page/snapshot/words.h"

/* What any clause may have. */
typedef struct {
    Clause clause;
    gboolean negated;
    const Phrase *section, *place, *list;
    GPtrArray *claims;
} Draft;

static Region *make_place(const Draft *draft) {
    Region *region = draft->section ? region_new(REGION_SECTION) : NULL;
    if (region)
        region->name = value_copy(draft->section->value);
    region_nest(&region, draft->place ? region_new((RegionKind)draft->place->detail) : NULL);
    return region;
}

/* The exact sentence keeps a noun that a title has, so that it picks the list. */
static char *fold_noun(const Phrase *noun) {
    return noun && !((const Term *)noun->term)->label ? text_fold(noun->value->pattern) : NULL;
}

/* `term` stands in the list, and `noun` is what its rows were called; either may be NULL. */
static Region *make_list(const Draft *draft, const Term *term, const Phrase *noun) {
    const Collection *own = !term          ? NULL
                            : term->record ? term->record->collection
                                           : header_get_collection(term->node);
    gboolean is_table = own ? own->is_table : draft->list && draft->list->detail == REGION_TABLE;
    Region *list = region_new(is_table ? REGION_TABLE : REGION_LIST);
    list->name = draft->section ? value_copy(draft->section->value) : NULL;
    list->noun = list->name ? NULL : fold_noun(noun);
    list->within = draft->place ? region_new((RegionKind)draft->place->detail) : NULL;
    return list;
}

/* For what is said of one row among its own: where the page has several lists, that is its list. */
static Region *make_own_list(const Draft *draft, const Phrase *row) {
    const Term *term = row->term;
    return term && !draft->section && !draft->place
               ? region_for_collection(term->record->collection)
               : make_list(draft, term, NULL);
}

static Region *make_row(const Draft *draft, const Phrase *row) {
    Region *region = region_new(REGION_ROW);
    region->name = value_copy(row->value);
    region->within = draft->section ? make_list(draft, row->term, NULL) : make_place(draft);
    return region;
}

/* Takes both. The one place where a clause's negation is applied, and only to a lone claim. */
static gboolean add(Draft *draft, Claim *claim, Region *region) {
    if (!claim) {
        region_free(region);
        return FALSE;
    }
    *(claim->target ? &claim->target->region : &claim->region) = region;
    claim->negated ^= draft->negated;
    g_ptr_array_add(draft->claims, claim);
    return !draft->negated || (draft->claims->len == 1 && claim->kind != CLAIM_SOME);
}

static Value *number_new(const char *digits) {
    Value *value = value_new(digits);
    value->is_number = TRUE;
    return value;
}

/* Takes `each` and `value`. */
static Claim *quantify(Claim *each, Comparison comparison, Value *value) {
    gboolean is_every_row = !value && each->kind == CLAIM_SHOWS && !each->negated;
    if (is_every_row) {
        each->kind = CLAIM_EVERY;
        return each;
    }
    Claim *some = claim_new(CLAIM_SOME, NULL);
    *some = (Claim){CLAIM_SOME, .comparison = comparison, .value = value, .each = each};
    return some;
}

/* `no PO number is entered`, `Ada has no Edit button` */
static void take_none_as_negation(Draft *draft) {
    if (!draft->negated)
        draft->negated = clause_take(&draft->clause, SENSE_NONE) != NULL;
}

/* `the invoice is …`, on the page of one. */
static void take_topic(Clause *clause) {
    Part *first = &clause->parts[0];
    if (first->phrase->sense == SENSE_NOUN && first->phrase->is_marked)
        clause_take_part(clause, first);
}

static const Term *find_term_in_list(Clause *clause) {
    for (const Part *part = clause->parts; part < clause->parts + clause->count; part++) {
        const Term *term = part->phrase->sense >= SENSE_ROW ? part->phrase->term : NULL;
        if (term_is_listed(term))
            return term;
    }
    return NULL;
}

static Claim *take_property_of_row(Clause *clause) {
    const Part *label = clause_find(clause, SENSE_LABEL),
               *control = clause_find(clause, SENSE_CONTROL);
    if (label) {
        const Term *term = label->phrase->term;
        return term_is_listed(term) && !term->is_main ? clause_take_labelled(clause) : NULL;
    }
    if (clause_find(clause, SENSE_CELL))
        return clause_take_cell(clause, TRUE);
    if (control)
        return term_is_listed(control->phrase->term) ? clause_take_control(clause) : NULL;
    Part *state = clause_find(clause, SENSE_STATE);
    Claim *claim = state && (state->phrase->detail == CONTROL_CHECKED ||
                             state->phrase->detail == CONTROL_SELECTED)
                       ? clause_take_state(clause, NULL)
                       : NULL;
    if (claim) {
        claim->state = CONTROL_CHECKED;
        claim->target = g_new0(Target, 1);
        claim->target->kind = KIND_CHECKBOX;
    }
    return claim;
}

/* `only Ada is an admin`, `Ada is the only admin` */
static gboolean about_only_row(Draft *draft, const Part *row) {
    Clause *clause = &draft->clause;
    Part *only = clause_find(clause, SENSE_ONLY);
    if (draft->negated || (only != row - 1 && !only->phrase->is_marked))
        return FALSE;
    clause_take_part(clause, only);
    clause_take(clause, SENSE_ITEM);
    const Phrase *noun = clause_take(clause, SENSE_NOUN);
    Claim *claim = take_property_of_row(clause);
    g_autoptr(Value) one = number_new("1");
    const Term *term = row->phrase->term;
    if (claim)
        return add(draft, claim_copy(claim), make_row(draft, row->phrase)) &
               add(draft, quantify(claim, COMPARE_EQUAL, value_copy(one)),
                   make_list(draft, term, noun));
    return only->phrase->is_marked &&
           add(draft, claim_new(CLAIM_COUNT, one), make_list(draft, term, noun)) &&
           add(draft, claim_new(CLAIM_SHOWS, row->phrase->value), make_list(draft, term, noun));
}

static Claim *compare_labels(const Phrase *label, Comparison comparison, const Phrase *other,
                             Region *where) {
    Claim *claim = claim_new(CLAIM_LABELLED, NULL);
    claim->label = value_copy(label->value);
    claim->comparison = comparison;
    claim->other = claim_new(CLAIM_LABELLED, NULL);
    claim->other->label = value_copy(other->value);
    claim->other->region = where;
    return claim;
}

/* A list that shows a name need not have that row: another row may speak of it. */
static void doubt_mere_mention(Clause *clause, const Phrase *row) {
    const GPtrArray *terms = snapshot_get_terms(clause->snapshot);
    const Term *own = row->term;
    g_autofree char *name = value_resolve(row->value, clause->values, NULL),
                    *folded = text_fold(name ? name : "");
    for (guint i = 0; own && i < terms->len; i++) {
        const Term *term = terms->pdata[i];
        if (term->sense == SENSE_CELL && term->record &&
            (term->record != own->record || !own->is_main) &&
            !g_str_equal(term->key, own->is_main && term->is_main ? own->key : "") &&
            words_find(term->folded, folded) != MATCH_NONE) {
            clause_guess(clause);
            return;
        }
    }
}

/* `Ada comes before Bob`, `Ada has more points than Bob` */
static gboolean about_two_rows(Draft *draft, const Phrase *row, Part *second) {
    Clause *clause = &draft->clause;
    Part *order = clause_find(clause, SENSE_ORDER),
         *than = clause_find_beside(clause, second, -1, SENSE_THAN);
    const Phrase *other = clause_take_part(clause, second);
    if (order && order->phrase->from >= row->to) {
        doubt_mere_mention(clause, row);
        doubt_mere_mention(clause, other);
        gboolean is_after = clause_take_part(clause, order)->is_marked;
        Claim *claim = claim_new(CLAIM_ORDER, (is_after ? other : row)->value);
        claim->later = value_copy((is_after ? row : other)->value);
        return add(draft, claim, make_own_list(draft, row));
    }
    const Phrase *label = clause_take(clause, SENSE_LABEL);
    const Phrase *more =
        clause_take_part(clause, than) ? clause_take(clause, SENSE_COMPARATIVE) : NULL;
    Comparison comparison = more ? (Comparison)more->detail : clause_take_bound(clause, second);
    return label && comparison != COMPARE_EQUAL &&
           add(draft, compare_labels(label, comparison, label, make_row(draft, other)),
               make_row(draft, row));
}

static Region *make_nth_row(const Draft *draft, const Phrase *nth, const Term *term,
                            const Phrase *noun) {
    Region *region = region_new(REGION_ROW);
    region->ordinal = nth->detail;
    region->within = make_list(draft, term, noun);
    return region;
}

static gboolean about_row(Draft *draft) {
    Clause *clause = &draft->clause;
    Part *part = clause_find(clause, SENSE_ROW);
    const Phrase *row = clause_take_part(clause, part);
    if (!row)
        return FALSE;
    /* `order A-17`, where that stands under "Order". */
    Part *column = part->touches ? clause_find_beside(clause, part, -1, SENSE_LABEL) : NULL;
    if (column && row->term &&
        g_strcmp0(((const Term *)row->term)->label, column->phrase->value->pattern) == 0)
        clause_take_part(clause, column);
    clause_take_classifiers(clause);
    take_none_as_negation(draft);
    /* `the invoice includes Hosting`, `the flight offers Free cancellation` */
    if (!clause_find(clause, SENSE_LABEL) && clause_take(clause, SENSE_OFFERS))
        take_topic(clause);
    if (clause_find(clause, SENSE_ONLY))
        return about_only_row(draft, part);
    if (clause_find(clause, SENSE_ROW))
        return about_two_rows(draft, row, clause_find(clause, SENSE_ROW));
    const Phrase *nth = clause_take(clause, SENSE_NTH),
                 *extreme = nth ? NULL : clause_take(clause, SENSE_EXTREME);
    const Phrase *label = extreme ? clause_take(clause, SENSE_LABEL) : NULL;
    const Phrase *noun = nth || extreme ? clause_take(clause, SENSE_NOUN) : NULL;
    if (nth || extreme)
        clause_take(clause, SENSE_ITEM);
    if (nth || (!extreme && clause_is_used_up(clause)))
        doubt_mere_mention(clause, row);
    if (nth)
        return add(draft, claim_new(CLAIM_SHOWS, row->value),
                   make_nth_row(draft, nth, row->term, noun));
    if (extreme)
        return label && add(draft,
                            quantify(compare_labels(label, (Comparison)extreme->detail, label,
                                                    make_row(draft, row)),
                                     0, NULL),
                            make_list(draft, row->term, noun));
    if (clause_is_used_up(clause))
        return (clause->has_verb || draft->list || draft->section || draft->negated) &&
               add(draft, claim_new(CLAIM_SHOWS, row->value), make_own_list(draft, row));
    while (!clause_is_used_up(clause))
        if (!add(draft, take_property_of_row(clause), make_row(draft, row)))
            return FALSE;
    return TRUE;
}

typedef struct {
    gboolean is_all;
    Comparison comparison;
    const Value *count; /* NULL for none of them */
} Quantity;

/* Returns the last part of `every`, `all four`, `no` or `at least 2`; or NULL. */
static const Part *take_quantity(Clause *clause, Quantity *quantity) {
    Part *part = clause_find(clause, SENSE_EVERY);
    quantity->is_all = part != NULL;
    Part *count =
        part ? clause_find_beside(clause, part, 1, SENSE_COUNT) : clause_find(clause, SENSE_COUNT);
    part = part || count ? part : clause_find(clause, SENSE_NONE);
    clause_take_part(clause, part);
    clause_take_part(clause, count);
    quantity->comparison = count ? clause_take_bound(clause, count) : COMPARE_EQUAL;
    quantity->count = count ? count->phrase->value : part ? part->phrase->value : NULL;
    return count ? count : part;
}

/* Takes `each` and `set`, which is NULL for the rows of `region`. */
static gboolean add_quantified(Draft *draft, Quantity quantity, Claim *each, Target *set,
                               Region *region) {
    g_autoptr(Claim) property = each;
    g_autoptr(Target) elements = set;
    g_autoptr(Region) where = region;
    gboolean is_sound = each && !draft->negated;
    for (int all = 0; is_sound && all <= quantity.is_all; all++) {
        if (!all && quantity.is_all && !quantity.count)
            continue;
        Value *count = all ? NULL : quantity.count ? value_copy(quantity.count) : number_new("0");
        Claim *claim = quantify(claim_copy(each), quantity.comparison, count);
        claim->target = target_copy(set);
        is_sound = add(draft, claim, region_copy(region));
    }
    return is_sound;
}

static gboolean about_some_rows(Draft *draft) {
    Clause *clause = &draft->clause;
    Quantity quantity = {0};
    const Part *last = take_quantity(clause, &quantity);
    if (!last)
        return FALSE;
    /* `3 open tickets`: what is counted may follow its property. */
    gboolean has_adjective = clause_find_beside(clause, last, 1, SENSE_CELL) &&
                             !last[1].follows_verb && !(quantity.is_all && quantity.count);
    const Part *at = last + has_adjective;
    const Phrase *item = NULL, *noun = NULL;
    for (Part *next; (next = clause_find_beside(clause, at, 1, item ? SENSE_NOUN : SENSE_ITEM)) ||
                     (!noun && (next = clause_find_beside(clause, at, 1, SENSE_NOUN)));
         at = next) {
        if (next->follows_verb || (noun && next->phrase->sense == SENSE_NOUN))
            break;
        *(next->phrase->sense == SENSE_ITEM ? &item : &noun) = clause_take_part(clause, next);
    }
    if (!item && !noun && !has_adjective && !last->phrase->is_marked)
        return FALSE;
    take_topic(clause);
    clause_take_classifiers(clause);
    if (!clause_find(clause, SENSE_LABEL))
        clause_take(clause, SENSE_OFFERS);
    Region *list = make_list(draft, find_term_in_list(clause), noun);
    if (clause_is_used_up(clause) && !quantity.is_all) {
        g_autoptr(Value) zero = number_new("0");
        Claim *claim = claim_new(CLAIM_COUNT, quantity.count ? quantity.count : zero);
        claim->comparison = quantity.comparison;
        claim->noun = item ? NULL : fold_noun(noun);
        return add(draft, claim, list);
    }
    /* `Ada has 2 items` may speak of her one order. */
    const Part *cell = clause_find(clause, SENSE_CELL);
    if (cell && cell < last && !noun && (!item || item->is_marked))
        clause_guess(clause);
    return add_quantified(draft, quantity, take_property_of_row(clause), NULL, list);
}

static gboolean about_nth_row(Draft *draft) {
    Clause *clause = &draft->clause;
    Part *nth = clause_find(clause, SENSE_NTH);
    const Phrase *item =
        nth ? clause_take_part(clause, clause_find_beside(clause, nth, 1, SENSE_ITEM)) : NULL;
    const Phrase *noun =
        nth ? clause_take_part(clause, clause_find_beside(clause, nth, item ? 2 : 1, SENSE_NOUN))
            : NULL;
    if (!item && !noun)
        return FALSE;
    clause_take_classifiers(clause);
    Region *row =
        make_nth_row(draft, clause_take_part(clause, nth), find_term_in_list(clause), noun);
    return add(draft, take_property_of_row(clause), row);
}

static gboolean about_some_controls(Draft *draft) {
    Clause *clause = &draft->clause;
    Quantity quantity = {0};
    const Phrase *role = take_quantity(clause, &quantity) ? clause_take(clause, SENSE_ROLE) : NULL;
    if (!role || !role->detail || role->detail > KIND_TAB || draft->list)
        return FALSE;
    const Phrase *name = role->detail <= KIND_LINK ? clause_take(clause, SENSE_CONTROL) : NULL;
    Target set = {(TargetKind)role->detail, name ? name->value : NULL, .region = make_place(draft)};
    g_autoptr(GPtrArray) found =
        target_find_all(clause->snapshot, &set, USE_READ, clause->values, NULL);
    Region *region = g_steal_pointer(&set.region);
    Claim *each = found && found->len ? clause_take_state(clause, found->pdata[0]) : NULL;
    if (each) {
        each->target = g_new0(Target, 1);
        each->target->kind = set.kind;
        return add_quantified(draft, quantity, each, target_copy(&set), region);
    }
    Claim *tally = found && found->len && quantity.count && !quantity.is_all && !draft->negated
                       ? claim_new(CLAIM_TALLY, quantity.count)
                       : NULL;
    if (tally) {
        tally->comparison = quantity.comparison;
        tally->target = target_copy(&set);
    }
    return add(draft, tally, region);
}

static gboolean about_sorting(Draft *draft) {
    Clause *clause = &draft->clause;
    gboolean is_said = FALSE;
    for (const Phrase *word; (word = clause_take(clause, SENSE_SORTED));)
        is_said |= !word->is_marked;
    const Phrase *direction = clause_take(clause, SENSE_DIRECTION),
                 *label = clause_take(clause, SENSE_LABEL);
    if (!label || !(is_said || direction) ||
        !header_get_collection(((const Term *)label->term)->node))
        return FALSE;
    clause_take(clause, SENSE_ITEM);
    Claim *claim = claim_new(CLAIM_SORTED, NULL);
    claim->label = value_copy(label->value);
    claim->comparison = direction ? (Comparison)direction->detail : COMPARE_EQUAL;
    return add(draft, claim, make_list(draft, label->term, clause_take(clause, SENSE_NOUN)));
}

static gboolean about_empty_list(Draft *draft) {
    Clause *clause = &draft->clause;
    const Phrase *empty = clause_take(clause, SENSE_EMPTY);
    clause_take_classifiers(clause);
    g_autoptr(Value) zero = number_new("0");
    return empty && !empty->is_marked && (draft->section || draft->list) &&
           add(draft, claim_new(CLAIM_COUNT, zero), make_list(draft, NULL, NULL));
}

static gboolean about_column(Draft *draft) {
    Clause *clause = &draft->clause;
    const Phrase *label = clause_take(clause, SENSE_LABEL), *role = clause_take(clause, SENSE_ROLE);
    if (!label || !role || role->detail != KIND_COLUMN ||
        !header_get_collection(((const Term *)label->term)->node))
        return FALSE;
    take_none_as_negation(draft);
    clause_take(clause, SENSE_OFFERS);
    Claim *claim = claim_new(CLAIM_EXISTS, NULL);
    claim->target = target_copy(&(Target){KIND_COLUMN, label->value});
    return add(draft, claim, make_list(draft, label->term, NULL));
}

static gboolean about_two_labels(Draft *draft) {
    Clause *clause = &draft->clause;
    const Phrase *label = clause_take(clause, SENSE_LABEL);
    Part *second = clause_find(clause, SENSE_LABEL);
    const Phrase *than =
        second ? clause_take_part(clause, clause_find_beside(clause, second, -1, SENSE_THAN))
               : NULL;
    const Phrase *sign =
        than     ? clause_take(clause, SENSE_COMPARATIVE)
        : second ? clause_take_part(clause, clause_find_beside(clause, second, -1, SENSE_BOUND))
                 : NULL;
    clause_take_classifiers(clause);
    return sign && add(draft,
                       compare_labels(label, (Comparison)sign->detail,
                                      clause_take_part(clause, second), NULL),
                       make_place(draft));
}

/* A label, a control or a state of the page, outside any list. */
static gboolean about_page(Draft *draft) {
    Clause *clause = &draft->clause;
    take_topic(clause);
    clause_take_classifiers(clause);
    if (clause_find(clause, SENSE_EMPTY) || clause_find(clause, SENSE_ROLE))
        take_none_as_negation(draft);
    Part *label = clause_find(clause, SENSE_LABEL);
    /* `3 members have the role Editor` is no claim about the label "Role". */
    const Term *term = label ? label->phrase->term : NULL;
    if (term && (header_get_collection(term->node) ||
                 (term->record && term->is_of_figure && !term->is_main)))
        return FALSE;
    Part *says = clause_find(clause, SENSE_SAYS);
    clause_take_part(clause, label && says > label ? says : NULL);
    Claim *claim = label                             ? clause_take_labelled(clause)
                   : clause_find(clause, SENSE_CELL) ? clause_take_cell(clause, FALSE)
                                                     : clause_take_control(clause);
    return add(draft, claim, draft->list ? make_list(draft, NULL, NULL) : make_place(draft));
}

static gboolean about_text(Draft *draft) {
    Clause *clause = &draft->clause;
    Part *part = clause_find(clause, SENSE_TEXT);
    const Term *term = part ? part->phrase->term : NULL;
    gboolean is_cited = FALSE;
    while (clause_take(clause, SENSE_SAYS))
        is_cited = TRUE;
    if (!part || (!is_cited && !clause->has_verb && !(term && term->shape)))
        return FALSE;
    take_none_as_negation(draft);
    clause_take(clause, SENSE_OFFERS);
    take_topic(clause);
    clause_take_classifiers(clause);
    part->is_taken = TRUE;
    /* A word that is somewhere on the page does not show that it is true of the page. */
    if (term && !is_cited && (!term->shape || part->phrase->rank == RANK_GUESS))
        clause_guess(clause);
    /* That the page does not use some words says little, unless they were quoted. */
    return !(draft->negated && term && (!is_cited || part->phrase->rank == RANK_GUESS)) &&
           add(draft, claim_new(CLAIM_SHOWS, part->phrase->value),
               draft->list ? make_list(draft, NULL, NULL) : make_place(draft));
}

/* `Done has 3 cards`, `3 cards are in Done`, `the Done column` */
static const Phrase *take_section(Clause *clause) {
    Part *part = clause_find(clause, SENSE_SECTION);
    if (!part || (part != clause->parts && !part->is_place && !part->is_owner &&
                  !clause_find_beside(clause, part, 1, SENSE_LIST) &&
                  !clause_find_beside(clause, part, 1, SENSE_ROLE) &&
                  !clause_find_beside(clause, part, 1, SENSE_KIND)))
        return NULL;
    if (part->phrase->rank >= RANK_GUESS && !part->is_place &&
        !clause_find_beside(clause, part, 1, SENSE_LIST))
        return NULL;
    Part *column = clause_find_beside(clause, part, 1, SENSE_ROLE);
    clause_take_part(clause, column && column->phrase->detail == KIND_COLUMN ? column : NULL);
    return clause_take_part(clause, part);
}

gboolean clause_compose(Clause *clause, GPtrArray *claims) {
    static gboolean (*const subjects[])(Draft *) = {
        about_row,        about_some_rows, about_nth_row,    about_some_controls, about_sorting,
        about_empty_list, about_column,    about_two_labels, about_page,          about_text,
    };
    for (gsize i = 0; i < G_N_ELEMENTS(subjects); i++) {
        g_autoptr(GPtrArray) own = g_ptr_array_new_with_free_func((GDestroyNotify)claim_free);
        Draft draft = {*clause, .claims = own};
        draft.negated = clause_take(&draft.clause, SENSE_NOT) != NULL;
        draft.section = take_section(&draft.clause);
        draft.place = clause_take(&draft.clause, SENSE_PLACE);
        draft.list = clause_take(&draft.clause, SENSE_LIST);
        if (subjects[i](&draft) && clause_is_used_up(&draft.clause)) {
            clause->rank = draft.clause.rank;
            g_ptr_array_extend_and_steal(claims, g_steal_pointer(&own));
            return TRUE;
        }
    }
    return FALSE;
}
