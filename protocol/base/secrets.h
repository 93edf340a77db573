/* The secrets that this process knows. Decisions use true values; whatever leaves the process
 * (a file, an event, a prompt, the terminal) goes through secrets_mask first. */
#pragma once

#include "protocol/base/json.h"

/* `name` is the environment variable's. An empty value is ignored. */
void secrets_add(const char *name, const char *value);
/* Replaces each secret with {env.NAME}: in any letter case, and also percent-encoded, escaped for
 * JSON or HTML, or in base64. */
char *secrets_mask(const char *text);
/* Masks every string value below `json`, in place. */
void secrets_mask_json(cJSON *json);
gboolean secrets_found_in(const char *text);
gboolean secrets_any(void);

/* For handing the secrets to a child over its channel. */
cJSON *secrets_export(void);
void secrets_import(const cJSON *exported);
