/* The sentences of a test case's step, in roadbook's phrasings and with its test data bound. */
#pragma once

#include "lib/base/json.h"

typedef struct {
    char *key;     /* the name that the case gives it, or NULL */
    char *pattern; /* a Value's */
    char *name;    /* of its parameter; NULL until it is bound */
    guint step;
    gboolean unused; /* no sentence of its step takes it */
} Datum;

typedef struct {
    GPtrArray *actions; /* text: exact, or loose prose for the explorer */
    GPtrArray *checks;  /* text, understood */
    GPtrArray *unread;  /* text: expected results outside the built-in phrasings */
    char *complaint;    /* why the first of those is not understood */
} CaseStep;

GPtrArray *case_data_new(void);
/* Adds a step's `testData`: a text, a number, an object of them, or a list of any of these. */
gboolean case_data_add(GPtrArray *data, guint step, const cJSON *given, GError **error);

/* Binds the data of this `step`. `expected` has one result an item. */
CaseStep *case_step_new(const char *description, GStrv expected, GPtrArray *data, guint step,
                        GError **error);
void case_step_free(CaseStep *step);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CaseStep, case_step_free)
