/* A model that reads sentences. Its word counts only where code has checked it, or where it has
 * answered questions whose answers are known in the same breath. */
#pragma once

#include "lib/language/forms.h"
#include "lib/llm/model.h"

typedef struct {
    Model *model;
    guint questioned; /* how often it has been asked what follows */
    char *discredit;  /* why its word no longer counts */
} Witness;

/* A Witness for each of the judge's models. */
GPtrArray *witnesses_new(const Models *models);

/* The sentence as a check in the built-in phrasings. The model sees no page and no value, so it
 * cannot pick a check that happens to hold. RB_ERROR_NOT_UNDERSTOOD if there is none to rely on. */
Check *witness_restate(Witness *witness, const char *sentence, GError **error);
/* Succeeds if the model finds that `facts` alone prove `claim` (or, without `holds`, contradict
 * it), and gets every control question right. */
gboolean witness_confirm(Witness *witness, const char *facts, const char *claim, gboolean holds,
                         GError **error);
/* Fails once it has got a control question wrong. */
gboolean witness_check_credit(const Witness *witness, GError **error);
