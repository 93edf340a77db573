/* Finds a remembered element among a page's, by a weighted similarity over their properties. */
#pragma once

#include "runner/memory/element.h"

#define MATCH_THRESHOLD 0.73
#define MATCH_MARGIN 0.12

typedef struct {
    int best;                      /* an index into the candidates, or -1 if there are none */
    int runner_up;                 /* the best that is not the same thing as `best`, or -1 */
    double score, runner_up_score; /* from 0 to 1 */
} ElementMatch;

/* `variants` (Element) are the looks that one element has had; `candidates` holds Element. */
ElementMatch match_element(const GPtrArray *variants, const GPtrArray *candidates);

/* Above the threshold and clear of the runner-up. */
static inline gboolean match_is_sure(ElementMatch match) {
    return match.score >= MATCH_THRESHOLD && match.score - match.runner_up_score >= MATCH_MARGIN;
}

/* Whether both pages say what language they are in, and it is not the same. */
gboolean elements_differ_in_language(const Element *a, const Element *b);
/* Whether they have the same test id, the same id that a person chose, or the same field name. */
gboolean elements_share_identifier(const Element *a, const Element *b);
