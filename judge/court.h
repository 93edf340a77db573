/* What the judge works with: its job, the values of context.yaml, and a tab for each persona. */
#pragma once

#include "protocol/base/error.h"
#include "protocol/base/job.h"
#include "protocol/browser/tab.h"
#include "protocol/prose/witness.h"

typedef struct {
    Job *job;
    Browser *browser;
    const char *base_url;
    gint64 timeout_ms;
    GHashTable *values;
    GHashTable *tabs; /* context id to Tab */
    Models *models;
    GPtrArray *witnesses; /* Witness, one for each of the judge's models */
} Court;

Court *court_new(Job *job, GError **error);
void court_free(Court *court);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Court, court_free)

/* The tab of the persona that the route names. */
Tab *court_get_tab(Court *court, const Route *route, GError **error);
/* A needed model is down, so the run is BLOCK whatever the other checks say. */
void court_report_outage(const Court *court, const char *cause);
/* The front tab, once it is idle. */
Snapshot *court_read(Tab *tab, Deadline deadline, GError **error);
