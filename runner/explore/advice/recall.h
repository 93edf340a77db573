/* What the element memory has on a goal, for the model's briefing. */
#pragma once

#include "lib/llm/model.h"
#include "runner/memory/atoms.h"

/* The few entries that are nearest to `subject`, on one line: by meaning with an embeddings model,
 * and by shared words if that is NULL. */
char *recall_about(const Atoms *atoms, const char *subject, Model *embeddings, GError **error);
