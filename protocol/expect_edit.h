/* Changes one sentence of an expect.yaml, and no other byte of it. */
#pragma once

#include "protocol/expect.h"

/* Every `go` and check, in the file's order; the Sentences are lent. */
GPtrArray *expect_list_sentences(const Expect *expect);
/* The file with `text` in place of the sentence at `index` of that list. It is read back before it
 * is returned. Fails for a sentence that runs over several lines. */
Expect *expect_replace(const Expect *expect, guint index, const char *text, GError **error);
