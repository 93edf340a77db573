/* The facts that the judge found after a flow, and what is known of each. */
#pragma once

#include "lib/base/json.h"
#include "lib/base/outcome.h"
#include "lib/check/facts.h"

#define NO_TURN (-1)

typedef struct {
    cJSON *surveyed;       /* see judge/survey.h; lent */
    const char *place;     /* as the trace calls it; NULL if the flow was never there */
    GPtrArray *candidates; /* Candidate */
    gboolean has_id;       /* in its `go`, which another database may not have */
    gboolean was_missing;  /* its status was not 200 before the flow, and is after it */
} Page;

typedef struct {
    Page *page;
    const cJSON *fact;
    const char *text;
    FactKind kind;
    Outcome before; /* BLOCK where that is not known */
    gboolean holds_after;
    int turn; /* how many changes the flow had made when it last saw this not hold */
    gboolean is_chosen;
} Candidate;

/* Pages, of `surveyed` and `trace`, which must outlive them, with the facts that could be the
 * flow's doing. */
GPtrArray *candidates_gather(const cJSON *surveyed, const cJSON *trace);
/* For a flow that is played once: what held before is taken from the pages as it saw them. */
void candidates_assume(GPtrArray *pages, const cJSON *trace);
/* Takes the turns from a second play, and rules out the pages that it did not share. */
void candidates_retrace(GPtrArray *pages, const cJSON *trace);

/* Whether the flow made it true. */
gboolean candidate_is_proof(const Candidate *candidate);
/* Of one of the trace's pages. */
gboolean seen_has_id(const cJSON *seen);
