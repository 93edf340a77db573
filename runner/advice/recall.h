/* What the element memory has on a goal, for the model's briefing. */
#pragma once

#include "protocol/model/model.h"
#include "runner/healing/atoms.h"

/* The few entries that are nearest to `subject`, on one line: by meaning with an embeddings model,
 * and by shared words if that is NULL. */
char *recall_about(const Atoms *atoms, const char *subject, Model *embeddings, GError **error);
