/* Holds a model's quote against the saved page and the sentence. Pure. */
#pragma once

#include <glib.h>

/* The whole lines of `page` that `quote` was copied from, so that "paid" is not cut out of "Not
 * paid". Fails if it is not there verbatim and in one piece, or is too long to be a quote. */
char *quote_locate(const char *page, const char *quote, GError **error);
/* To prove the sentence, the evidence must carry all of its values; to contradict it, one value or
 * word. `values` fills the sentence's {names}. */
gboolean quote_bears_on(const char *evidence, const char *sentence, GHashTable *values,
                        gboolean proves, GError **error);
