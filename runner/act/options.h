/* What is remembered of a dropdown's options, and which one stands for an option that was renamed.
 */
#pragma once

#include "lib/page/snapshot/snapshot.h"
#include "runner/memory/effect.h"

char *option_get_label(const Node *option);
/* Notes the chosen one of the Nodes in `seen`. */
void options_note(Effect *seen, const GPtrArray *options, const Node *chosen, GHashTable *values);
/* The one new option that has the remembered value, or a listed synonym for a name; or NULL. */
const Node *options_find_successor(const Effect *known, const GPtrArray *options, const char *label,
                                   GHashTable *values);
