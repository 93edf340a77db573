/* The claims of a step that no one snapshot decides: on a download, on what a page has logged, or
 * on all of a list.
 */
#pragma once

#include "judge/judge.h"
#include "judge/reading.h"

/* What a step has come to. */
typedef struct {
    Judge *judge;
    const Route *route;
    guint earlier_downloads;
    Tab *tab;             /* NULL if no page was reached */
    Reading *reading;     /* of the page checks; NULL with `obstacle` */
    const char *obstacle; /* why the page could not be read */
    GString *transcript;  /* what is saved after the page's text, for the quotes */
    gboolean has_walked;  /* so that the tab shows another page of a list */
} Visit;

gboolean checks_have_source(const GPtrArray *checks, ClaimSource source);
/* For each check that has claims on the page, a Check with just those. They lend the claims. */
GPtrArray *checks_keep_page_claims(const GPtrArray *checks);
/* A Finding for each of `checks`. Takes those of the reading, and decides the other claims. */
GPtrArray *visit_decide(Visit *visit, const GPtrArray *checks);
