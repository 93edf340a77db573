/* Each request with its outcome and each console line, for a run's timeline. An item has `at_us`,
 * by the monotonic clock, and either `method`, `url`, `status`, `error`, `mocked`, `asset` and
 * `ms`, or `level` and `text`. One with `left_out` stands for those that found no room. */
#pragma once

#include "lib/browser/browser.h"

typedef struct Chronicle Chronicle;

/* From now on. */
void browser_keep_chronicle(Browser *browser);
/* The items that are complete, in no order; `with_open` adds the requests that have no answer. */
cJSON *browser_take_chronicle(Browser *browser, gboolean with_open);

/* For this folder. Both take NULL. */
void chronicle_free(Chronicle *chronicle);
void chronicle_on_event(Chronicle *chronicle, const char *method, const cJSON *params);
