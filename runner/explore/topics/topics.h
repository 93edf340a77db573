/* What a field is for, whatever the page calls it. */
#pragma once

#include "lib/base/source.h"
#include "lib/page/snapshot/snapshot.h"

/* An HTML autocomplete token such as "email" or "new-password", "search", or NULL. Never freed. */
const char *field_topic(const Snapshot *snapshot, const Node *field);
/* "sign-in" or "sign-up" for a field of such a form, else NULL. Never freed. */
const char *field_purpose(const Snapshot *snapshot, const Node *field);
/* The topic that a name alone suggests, such as a parameter's: "zip" gives "postal-code". Any
 * password gives "password". */
const char *name_topic(const char *name);

/* Takes a user's own lines of "label or name = topic". They win over everything else. */
gboolean topics_add_labelled(const Source *source, GError **error);
/* Replaces the built-in weights, for cross-validation. */
void topics_use_weights(const char *weights);
