/* The text of a new intent.md and expect.yaml. Each is read back, and refused unless it says just
 * what was given, so no outside text becomes a section, a script or another check. */
#pragma once

#include "lib/base/json.h"

/* The fact by which the judge finds the page that the flow ended on. */
#define LAST_ADDRESS "last_address"

/* `title` is one line. `steps` and `preconditions` are Markdown lists, and may be "". `parameters`
 * maps names to patterns. */
char *intent_text_new(const char *title, const char *steps, const char *preconditions,
                      const cJSON *parameters, GError **error);
char *expect_text_new(const char *goal, const GPtrArray *checks, GError **error);
