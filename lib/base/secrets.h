/* The secrets that this process knows. Decisions use true values. Text from outside (a page, a log,
 * a value, a model) is masked as it enters a file, an event, a prompt or the result. */
#pragma once

#include "lib/base/json.h"

/* `name` is the environment variable's, or "totp.NAME" for a code that was made from one. An empty
 * value is ignored. */
void secrets_add(const char *name, const char *value);

/* For outside text. Replaces each secret with {env.NAME}: in any letter case, percent-encoded,
 * escaped for JSON or HTML, or anywhere in base64. A secret that is a plain word is masked only as
 * a whole word: "pass" is not in "Password", and masking it there would give it away. */
char *secrets_mask(const char *text);
/* The same for what a page calls its elements. The secret "password" is left there: to mask the
 * label of its field would tell what it is. */
char *secrets_mask_label(const char *text);
gboolean secret_is_own_label(const char *value);
/* For a message of ours or a sentence. These share plain words with weak passwords, so such a
 * secret is looked for only in the outside text that they hold: quotations and addresses. */
char *secrets_mask_message(const char *message);
/* Each masks every string value below `json`, in place. */
void secrets_mask_json(cJSON *json);
void secrets_mask_messages(cJSON *json);
/* Puts the known secrets back into a value that was saved masked. */
char *secrets_unmask(const char *text);

/* A flag for each byte of `text`, set within a secret. NULL if it holds none. */
guint8 *secrets_mark(const char *text);
gboolean secrets_found_in(const char *text);
gboolean secrets_any(void);

/* For handing the secrets to a child over its channel. */
cJSON *secrets_export(void);
void secrets_import(const cJSON *exported);
