/* Where a check's quote stands in the saved page. */
#pragma once

#include <glib.h>

/* In bytes; empty if nothing was found. */
typedef struct {
    gsize start, end;
} QuoteSpan;

/* Sets the flag in `marked`, which has one for each byte of `page`, of every quoted byte. A quote
 * that is not one passage is looked for line by line. */
QuoteSpan quote_mark(const char *page, const char *quote, guint8 *marked);
