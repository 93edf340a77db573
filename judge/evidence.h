/* Decides a step's checks together, on one idle snapshot whose evidence holds still. */
#pragma once

#include "judge/court.h"

typedef struct {
    Snapshot *snapshot;
    GPtrArray *findings; /* Finding, one for each check */
} Reading;

/* A contradiction is read again until the timeout. Fails if the page never holds still. */
Reading *evidence_gather(Court *court, Tab *tab, const GPtrArray *checks, GError **error);
void reading_free(Reading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reading, reading_free)
