/* One clause of a freely worded check, as the phrases that it was cut into. Each phrase is taken as
 * it is used, and one that is left over voids the reading, so that no word is lost unnoticed. */
#pragma once

#include "lib/bind/mentions.h"

#define CLAUSE_MOST_PARTS 12

typedef struct {
    const Phrase *phrase;
    gboolean follows_verb; /* one stands between this part and the one before */
    gboolean touches;      /* no word does */
    gboolean is_owner;     /* `Ada's`, `of Ada` */
    gboolean is_place;     /* `in Done`, `moved to Done` */
    gboolean is_taken;
} Part;

typedef struct {
    const Snapshot *snapshot;
    GHashTable *values;
    Part parts[CLAUSE_MOST_PARTS];
    guint count;
    gboolean has_verb;
    guint rank;
} Clause;

/* clause.c. The first part of that sense that is not taken, or NULL. */
Part *clause_find(Clause *clause, Sense sense);
/* Also raises the clause's rank to the phrase's. `part` may be NULL. */
const Phrase *clause_take_part(Clause *clause, Part *part);
const Phrase *clause_take(Clause *clause, Sense sense);
/* The part before or after it, if that is of the sense and not taken. */
Part *clause_find_beside(Clause *clause, const Part *part, int step, Sense sense);
/* The comparison that stands by the part: `at least 3`, `3 or more`. */
Comparison clause_take_bound(Clause *clause, const Part *part);
/* Takes the words that only say what kind of thing a name is: `the Spicy tag`, `Ada's order`. */
void clause_take_classifiers(Clause *clause);
gboolean clause_is_used_up(const Clause *clause);
void clause_guess(Clause *clause);

/* property.c. Each makes a claim with no region, or gives NULL. */
Claim *claim_new(ClaimKind kind, const Value *value);
Claim *clause_take_labelled(Clause *clause);
Claim *clause_take_cell(Clause *clause, gboolean in_row);
Claim *clause_take_control(Clause *clause);
Claim *clause_take_state(Clause *clause, const Node *node);

/* value_fit.c. Sets the claim's value to what was said, in the page's own spelling.
 * Returns FALSE if its label takes no such value. `is_choice` is set if it is one of the label's
 * choices. */
gboolean value_fit(Clause *clause, Claim *claim, const Phrase *said, gboolean *is_choice);

/* compose.c. Adds the clause's Claims to `claims`, or returns FALSE and adds none. */
gboolean clause_compose(Clause *clause, GPtrArray *claims);
