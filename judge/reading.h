/* A step's checks, decided together on one snapshot. */
#pragma once

#include "lib/browser/outlook.h"

typedef struct {
    const GPtrArray *checks; /* Check; lent */
    Snapshot *snapshot;
    GPtrArray *findings; /* Finding, one for each check */
} Reading;

/* Takes the snapshot. On a page with a fault, nothing passes for being empty. */
Reading *reading_new_take(Snapshot *snapshot, const Outlook *outlook, const GPtrArray *checks,
                          GHashTable *values);
void reading_free(Reading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reading, reading_free)

gboolean reading_passes(const Reading *reading);
gboolean readings_have_same_outcomes(const Reading *a, const Reading *b);
gboolean readings_have_same_evidence(const Reading *a, const Reading *b);

/* Whether a check passes as an absence, an emptiness or an upper bound, which more data could undo.
 */
gboolean reading_has_absence(const Reading *reading);
/* The same, where the data may well be yet to come: the region is empty or absent, or messages have
 * been filling it. */
gboolean reading_has_open_absence(const Reading *reading, const Outlook *outlook);

/* Blocks each check that the answer to a request could overturn, and notes it on the others. */
void reading_doubt_unanswered(Reading *reading, const char *request);
/* Adds to `checks` each that only asks for something to be shown, and passes only `before`. */
void readings_list_vanished(const Reading *before, const Reading *after, GPtrArray *checks);
/* Blocks those of `checks` that fail: what they ask for was shown, as a toast is, for a while. */
void reading_doubt_vanished(Reading *reading, GPtrArray *checks);

/* For a page that is read as the flow left it. What was to be shown passes if it is in either, and
 * what was not to be fails; any other check blocks if they differ. Takes `later`, and adds its text
 * to `transcript` if that is quoted. */
void reading_merge_later_take(Reading *reading, Reading *later, GString *transcript);
/* Blocks each check that something unseen could have overturned. */
void reading_doubt_missed(Reading *reading, const char *why);
