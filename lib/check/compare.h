/* Whether a value on the page is what a claim wants. */
#pragma once

#include "lib/language/forms.h"
#include "lib/page/model/support.h"

/* The claim's value as text, with its arithmetic done; "" if it has none. */
char *claim_resolve(const Claim *claim, const char *language, GHashTable *values, GError **error);
/* Without regard to Claim.negated. `wanted` is from claim_resolve. Sets `doubt` if unknown. */
Truth claim_compare(const Claim *claim, const char *wanted, const char *found, const char *language,
                    char **doubt);
/* "at least 3", ""Draft"". */
char *claim_describe_wanted(const Claim *claim, const char *wanted);
