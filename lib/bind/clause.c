#include "lib/bind/clause.h"

Part *clause_find(Clause *clause, Sense sense) {
    for (guint i = 0; i < clause->count; i++)
        if (!clause->parts[i].is_taken && clause->parts[i].phrase->sense == sense)
            return &clause->parts[i];
    return NULL;
}

const Phrase *clause_take_part(Clause *clause, Part *part) {
    if (!part || part->is_taken)
        return part ? part->phrase : NULL;
    part->is_taken = TRUE;
    clause->rank += part->phrase->rank;
    return part->phrase;
}

const Phrase *clause_take(Clause *clause, Sense sense) {
    return clause_take_part(clause, clause_find(clause, sense));
}

static Part *find_neighbour(Clause *clause, const Part *part, int step) {
    guint index = (guint)((int)(part - clause->parts) + step);
    return index < clause->count ? &clause->parts[index] : NULL;
}

Part *clause_find_beside(Clause *clause, const Part *part, int step, Sense sense) {
    Part *other = find_neighbour(clause, part, step);
    return other && !other->is_taken && other->phrase->sense == sense ? other : NULL;
}

Comparison clause_take_bound(Clause *clause, const Part *part) {
    Part *before = clause_find_beside(clause, part, -1, SENSE_BOUND);
    Part *after = clause_find_beside(clause, part, 1, SENSE_BOUND);
    Part *bound = before && !before->phrase->is_marked ? before
                  : after && after->phrase->is_marked  ? after
                                                       : NULL;
    return bound ? (Comparison)clause_take_part(clause, bound)->detail : COMPARE_EQUAL;
}

/* Whether the part and its neighbour are of one noun phrase, and that neighbour is a name. */
static gboolean describes(Clause *clause, const Part *part, int step) {
    const Part *other = find_neighbour(clause, part, step), *later = step > 0 ? other : part;
    if (!other || (part->phrase->sense == SENSE_KIND ? !later->touches : later->follows_verb))
        return FALSE;
    Sense sense = other->phrase->sense;
    /* `the recipe card for …` */
    gboolean is_chained = (sense == SENSE_ITEM || sense == SENSE_NOUN) && later->touches;
    return sense >= SENSE_ROW || (sense == SENSE_LIST && later->touches) ||
           (is_chained && describes(clause, other, step));
}

void clause_take_classifiers(Clause *clause) {
    for (Part *part = clause->parts; part < clause->parts + clause->count; part++) {
        const Phrase *phrase = part->phrase;
        gboolean may_be_idle = phrase->sense == SENSE_KIND || phrase->sense == SENSE_ITEM ||
                               (phrase->sense == SENSE_NOUN && phrase->is_marked);
        part->is_taken |=
            may_be_idle && (describes(clause, part, -1) || describes(clause, part, 1));
    }
}

gboolean clause_is_used_up(const Clause *clause) {
    for (guint i = 0; i < clause->count; i++)
        if (!clause->parts[i].is_taken)
            return FALSE;
    return TRUE;
}

void clause_guess(Clause *clause) {
    clause->rank += RANK_GUESS;
}
