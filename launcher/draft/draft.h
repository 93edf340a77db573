/* Proposes an expect.yaml from what a flow changes.
 *
 * A first play shows where to look, and the judge lists what holds there. A second, with fresh
 * values, is judged before and after like any run, which leaves the checks that the flow makes true
 * each time. */
#pragma once

#include "launcher/trial/trial.h"

typedef struct {
    gboolean writes;
    gboolean plays_once;
    GStrv pages; /* more addresses to look at; may be NULL */
} DraftFlags;

/* {"name", "expect" (the file's text), "checks", "uncovered": [{"parameter", "why"}], "notes",
 *  "proved" (by a second play), "written" (its path, if it was)}. Fails, saying why, if there is no
 * check to propose. */
cJSON *draft_run(Launch *launch, const char *name, const DraftFlags *flags, GError **error);
/* The same for a recording that was just driven with "traces", and is not played again; or NULL. */
cJSON *draft_recording(Trial *trial, const char *goal);
