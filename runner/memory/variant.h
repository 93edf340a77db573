/* Between a page's elements and their remembered variants. */
#pragma once

#include "runner/memory/atoms.h"
#include "runner/memory/survey.h"

/* The node's role and name alone, as they would be remembered: enough for entry_has_look. */
Element *variant_glance(const Node *node, GHashTable *values);
/* All that is remembered of the node, but its picture. */
Variant *variant_record(const Snapshot *snapshot, const Node *node, Use use, GHashTable *values);
/* A copy with this run's values in its holes. */
Variant *variant_fill(const Variant *variant, GHashTable *values);
Variant *variant_copy(const Variant *variant);
/* `the button "Save" under "New note"` */
char *variant_describe(const Variant *variant);
/* The word for it in an atom. */
const char *use_word(Use use);
