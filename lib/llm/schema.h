/* The part of JSON Schema that every provider enforces. Builders take what they are given. */
#pragma once

#include "lib/base/json.h"

cJSON *schema_text(void);
cJSON *schema_integer(void);
/* One of the NULL-terminated `choices`. */
cJSON *schema_choice(const char *const *choices);
/* Pairs of a name and its schema, then NULL. Every member is required. */
cJSON *schema_object(const char *name, ...) G_GNUC_NULL_TERMINATED;
void schema_add_member(cJSON *object, const char *name, cJSON *member);

/* Checked here too, since a server may ignore the schema. */
gboolean schema_accepts(const cJSON *schema, const cJSON *value);
