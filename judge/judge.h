/* What the judge works with: its job, the values of context.yaml, and a tab for each persona. */
#pragma once

#include "lib/base/error.h"
#include "lib/browser/tab.h"
#include "lib/llm/witness.h"
#include "protocol/job.h"

/* A feed, a poll or a request is given 4 s to bring something, and time for that to be drawn. */
#define SILENCE_MS 4500

typedef struct {
    Job *job;
    Browser *browser;
    const char *base_url;
    gint64 timeout_ms;
    GHashTable *values;
    GHashTable *tabs; /* context id to Tab */
    Models *models;
    GPtrArray *witnesses; /* Witness, one for each of the judge's models */
} Judge;

Judge *judge_new(Job *job, GError **error);
void judge_free(Judge *judge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Judge, judge_free)

/* The tab of the persona that the route names. */
Tab *judge_get_tab(Judge *judge, const Route *route, GError **error);
/* A needed model is down, so the run is BLOCK whatever the other checks say. */
void judge_report_outage(const Judge *judge, const char *cause);
/* Settles in that way. A data request that outlasts the deadline and SILENCE_MS is left open. */
gboolean judge_settle(Tab *tab, gboolean (*settle)(Tab *, Deadline, GError **), Deadline deadline,
                      GError **error);
/* The front tab, once it is idle. */
Snapshot *judge_read(Tab *tab, Deadline deadline, GError **error);
