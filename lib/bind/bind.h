/* Reads a freely worded check against a page. Each word must be of a closed class or name something
 * there. The result is exact sentences, which are decided like any other. */
#pragma once

#include "lib/page/snapshot/snapshot.h"

typedef struct {
    GPtrArray *readings;   /* exact sentences; the best rivals, or none */
    gboolean is_guess;     /* they may be offered, and must not decide */
    char *unbound;         /* words that mean nothing here; may be NULL */
    gboolean is_too_large; /* the page, so nothing was tried */
} Binding;

Binding *sentence_bind(const Snapshot *snapshot, const char *text, GHashTable *values);
void binding_free(Binding *binding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Binding, binding_free)
