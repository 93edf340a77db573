/* Whether a model's restatement says what the sentence said, as far as code can tell. */
#pragma once

#include "lib/language/forms.h"

typedef enum {
    FIDELITY_BROKEN,    /* it drops, adds or flips something */
    FIDELITY_PLAUSIBLE, /* nothing is seen to be wrong, but some words could not be weighed */
    FIDELITY_EXACT,     /* every word of the sentence is accounted for */
} Fidelity;

/* Sets `error` to the reason for FIDELITY_BROKEN. */
Fidelity fidelity_of(const char *sentence, const Check *restatement, GError **error);
