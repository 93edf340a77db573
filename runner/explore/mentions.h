/* Which data a clause speaks of, and what part each plays in its errand. */
#pragma once

#include "runner/explore/clause.h"
#include "runner/explore/goal.h"

typedef struct {
    Goal *goal;
    GHashTable *values;
    guint parameters;  /* how many of the goal's data are parameters */
    GPtrArray *spoken; /* Datum: those that an earlier errand has taken */
} Reader;

Datum *errand_main_datum(const Errand *errand);
gboolean datum_is_credential(const Datum *datum);
void errand_take_data(Reader *reader, Errand *errand, const Clause *clause,
                      const GPtrArray *clauses);
void errand_take_spares(const Reader *reader, Errand *errand);
