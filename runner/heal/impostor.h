/* An element may fit a step's words, and still not be the one that is remembered for them. */
#pragma once

#include "runner/heal/repair.h"

typedef struct {
    char *reason;          /* why it is not that one; NULL if it may be used */
    const Node *successor; /* the one that is, if the page has it */
    gboolean is_final;     /* its row is gone, and nothing can stand in for a row */
} Impostor;

/* `found` is what the loss's target finds, and the loss has an entry. The caller frees `reason`. */
Impostor impostor_examine(const Loss *loss, const Node *found);
