/* For a draft: loads the pages that a flow has been on, and lists what holds there. */
#pragma once

#include "judge/judge.h"

/* `order` has
 *   "pages": [{"address" (a pattern), "opened" (that, or the name that it is remembered by),
 *              "has_id" (in `opened`), "with_parent"}]
 *   "subjects" (as lib/check/facts.h takes them), "keys" (those worth a search or a click)
 *   "language".
 * Sends "surveyed" for each page that could be read: {"go", "address" (that it starts from),
 * "distance" (the place of that in "pages"), "url" (whose content it shows), "moves", "crowded" (it
 * is reached through a row that others may push off the page), "facts"}. */
void survey_pages(Judge *judge, const cJSON *order);
