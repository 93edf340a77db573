/* Sentences to paste in place of one that is blocked. Each pins down one reading of it, and has
 * been parsed and tried on the page. None leaves out anything that the sentence asks. */
#pragma once

#include "lib/check/evaluate.h"

#define MOST_CURES 4

typedef struct {
    char *sentence;
    char *result; /* on this page: `passes, on "Status Draft"`, `fails, finding 3 items` */
} Cure;

/* An array of Cure. Empty if the snapshot decides the check, so that the doubt lies elsewhere. */
GPtrArray *check_find_cures(const Snapshot *snapshot, const Check *check, GHashTable *values);
/* Whether a person who wrote the one name could well mean the other. */
gboolean names_are_near(const char *written, const char *shown);
