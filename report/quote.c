#include "report/quote.h"

#include <string.h>

/* Whole lines or cells are likelier to be the quoted ones than the same words within others. */
static const char *find_passage(const char *page, const char *passage) {
    const char *first = *passage ? strstr(page, passage) : NULL;
    gsize length = strlen(passage);
    for (const char *at = first; at; at = strstr(at + 1, passage))
        if ((at == page || strchr("\n\t", at[-1])) && strchr("\n\t", at[length]))
            return at;
    return first;
}

static gboolean mark_passage(const char *page, const char *passage, guint8 *marked,
                             QuoteSpan *span) {
    const char *at = find_passage(page, passage);
    if (!at)
        return FALSE;
    gsize start = (gsize)(at - page), length = strlen(passage);
    memset(marked + start, 1, length);
    *span =
        (QuoteSpan){span->end ? MIN(span->start, start) : start, MAX(span->end, start + length)};
    return TRUE;
}

QuoteSpan quote_mark(const char *page, const char *quote, guint8 *marked) {
    QuoteSpan span = {0};
    if (mark_passage(page, quote, marked, &span))
        return span;
    g_auto(GStrv) lines = g_strsplit(quote, "\n", -1);
    for (char **line = lines; *line; line++)
        mark_passage(page, *line, marked, &span);
    return span;
}
