/* Runs entries, one by one or in several jobs. */
#pragma once

#include "launcher/suite/plan.h"

typedef struct {
    Launch *launch;
    const GPtrArray *entries;
    guint jobs, retries;
    gboolean flat; /* the one entry's files go straight into the run folder */
    /* Told of each entry as it starts, with a NULL `result`, and as it ends. May be NULL. */
    void (*on_progress)(gpointer data, const Entry *entry, const cJSON *result);
    gpointer data;
} Suite;

/* An array of results in the order of the entries. Needs the launch's run folder. */
cJSON *suite_run(const Suite *suite);

/* For jobs.c: */

/* With its retries. */
cJSON *suite_run_entry(const Suite *suite, guint index);
/* The result of an entry that was not run, or whose end was not seen. */
cJSON *suite_block_entry(const Entry *entry, const char *reason);
/* Fills in `results`, which is as long as the entries, but for those left when interrupted. */
void suite_run_in_jobs(const Suite *suite, cJSON **results);
