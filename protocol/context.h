/* context.yaml: all that passes from the flow to the judge. */
#pragma once

#include <glib.h>

typedef struct {
    GHashTable *parameters; /* name to text; the launcher's */
    GHashTable *remembered; /* name to text; the runner's */
    gboolean finished;
    char *reason; /* why the runner did not finish */
} Context;

Context *context_new(void);
/* Also reads a plain mapping of names to values, as a person writes for `roadbook judge`; that
 * counts as finished. */
Context *context_load(const char *path, GError **error);
/* Secrets are masked. */
gboolean context_save(const Context *context, const char *path, GError **error);
/* A new table of the parameters and remembered values; a parameter wins over the runner. */
GHashTable *context_values_new(const Context *context);
void context_free(Context *context);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Context, context_free)
