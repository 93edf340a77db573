/* intent.md: the goal, and what the flow may use and must respect. */
#pragma once

#include "lib/base/source.h"

typedef struct {
    char *name; /* NULL for a red line */
    char *text; /* a parameter's value with its {holes} unfilled; a fact's description */
    Mark mark;
} IntentItem;

typedef struct {
    Source *source;
    char *description; /* may be NULL */
    GStrv tags;        /* never NULL */

    /* Overrides from the front matter: -1 for a number and NULL for a text that is not given. */
    gint64 timeout_ms, linger_ms;
    int viewport_width, viewport_height;
    char *locale;
    char *login; /* "none" turns the project's login off */

    GStrv locks;           /* scenarios that share one never overlap; never NULL */
    gboolean retry_writes; /* may be retried even after it has written */

    char *goal;
    char *prose;           /* the other sections, for models; never NULL */
    GPtrArray *parameters; /* IntentItem, as are the next two */
    GPtrArray *facts;
    GPtrArray *red_lines;
    GPtrArray *setup, *cleanup; /* the text of each fenced sh block */
    GPtrArray *doubts;          /* a message for each line that may not be read as it was meant */
} Intent;

Intent *intent_load(const char *path, GError **error);
/* Takes `source`. */
Intent *intent_parse(Source *source, GError **error);
void intent_free(Intent *intent);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Intent, intent_free)
