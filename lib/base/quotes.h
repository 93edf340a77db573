/* Quotation marks as people type them: straight, curly and Chinese. */
#pragma once

#include <glib.h>

/* Follows the quotes of a text from its start. Begin with {0}. */
typedef struct {
    gunichar closer; /* 0 outside quotes */
    gunichar previous;
    gboolean escaped;
} Quotes;

/* Takes in the character at `at`. An apostrophe within a word is no quote. */
void quotes_step(Quotes *quotes, const char *at);
/* What stands between the quotes if all of `text` is one quotation, else NULL. */
char *quotes_inside(const char *text);
