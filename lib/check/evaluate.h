/* Decides checks over a snapshot. When unsure, the outcome is OUTCOME_BLOCK with the reason. */
#pragma once

#include "lib/base/outcome.h"
#include "lib/language/forms.h"
#include "lib/page/snapshot/snapshot.h"

typedef struct {
    Outcome outcome;
    /* Whole lines of snapshot_to_text(), or whole cells and values within them, so that no secret
     * is cut in half. Several quotes are joined by "\n". Never empty on a pass or a fail. */
    char *evidence;
    char *note;                /* why it is blocked or contradicted; may be NULL on a pass */
    char *expected, *found;    /* short; set on a fail, and `expected` on a denial that holds */
    char *read_as;             /* how its list, label or region was read; may be NULL */
    gboolean rests_on_nothing; /* its region is absent, or is empty without saying so */
    gboolean lacks_name;       /* it is blocked because nothing on the page is called so */
    gboolean is_bound;         /* the page told what the sentence means, so its claims do not */
} Finding;

Finding *finding_blocked(const char *why);
/* For two claims that must both hold. Takes both; `so_far` may be NULL. */
Finding *finding_join(Finding *so_far, Finding *next);
void finding_free(Finding *finding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Finding, finding_free)

/* The Findings of one step's Checks, in order, under the rules of health; a check on the status
 * or on signing in waives that rule for the whole step. */
GPtrArray *checks_evaluate(const Snapshot *snapshot, const GPtrArray *checks, GHashTable *values);
/* One check with no regard to the page's health: for Arrived, `wait until` and red lines. */
Finding *check_evaluate(const Snapshot *snapshot, const Check *check, GHashTable *values);

/* Why the page is unhealthy (an HTTP error, blank, a redirect to a sign-in page), or NULL. */
char *snapshot_diagnose(const Snapshot *snapshot);
gboolean snapshot_has_captcha(const Snapshot *snapshot);
/* snapshot_to_text, and the links' addresses if a check asks for one: they may hold tokens. */
char *checks_transcribe(const Snapshot *snapshot, const GPtrArray *checks);
