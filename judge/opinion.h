/* A model's own verdict, on a sentence that the code cannot evaluate. Each function fills in the
 * vote's result, evidence and note, or fails with the reason why the verdict does not count. */
#pragma once

#include "lib/llm/witness.h"
#include "lib/page/snapshot/snapshot.h"
#include "protocol/judgment.h"

gboolean opinion_on_text(Witness *witness, const Snapshot *snapshot, GHashTable *values,
                         Answer *vote, GError **error);
/* For a sentence that begins with "visually,". The evidence is the caller's to set. */
gboolean opinion_on_picture(Model *model, GBytes *picture, GHashTable *values, Answer *vote,
                            GError **error);
