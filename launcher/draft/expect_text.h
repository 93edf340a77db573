/* The text of an expect.yaml of several steps. No text from a page can become more than the
 * sentence that holds it. */
#pragma once

#include "lib/base/json.h"
#include "protocol/expect.h"

/* `steps` is [{"go", "checks"}]. `remarks` are lines, and like `goal` may be NULL. */
char *expect_text_write(const GPtrArray *remarks, const char *goal, const cJSON *steps);
Expect *expect_text_read(const char *text, GError **error);
