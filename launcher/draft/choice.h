/* Picks a few candidates that between them look at all that a flow did. */
#pragma once

#include "launcher/draft/candidates.h"

/* Each page costs two more loads to prove, so only those of the best choice and of the next stay.
 */
void choice_narrow(GPtrArray *pages);
/* [{"go", "checks"}], which may be empty. */
cJSON *choice_make(GPtrArray *pages, const cJSON *trace);
/* After that: [{"parameter", "why"}] for each that was entered and that no step looks at. */
cJSON *choice_list_uncovered(GPtrArray *pages, const cJSON *trace);
/* Adds a line for each ticked box that only the first play's page showed. */
void choice_note_unreached(GPtrArray *pages, GPtrArray *lines);
/* The sentence that a page is there. */
char *choice_format_status(Language language);
