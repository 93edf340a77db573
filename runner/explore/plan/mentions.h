/* Which data a clause speaks of, and what part each plays in its subgoal. */
#pragma once

#include "runner/explore/plan/clause.h"
#include "runner/explore/plan/goal.h"

typedef struct {
    Goal *goal;
    GHashTable *values;
    guint parameters;  /* how many of the goal's data are parameters */
    GPtrArray *spoken; /* Datum: those that an earlier subgoal has taken */
} Reader;

Datum *subgoal_main_datum(const Subgoal *subgoal);
gboolean datum_is_credential(const Datum *datum);
void subgoal_take_data(Reader *reader, Subgoal *subgoal, const Clause *clause,
                       const GPtrArray *clauses);
void subgoal_take_spares(const Reader *reader, Subgoal *subgoal);
