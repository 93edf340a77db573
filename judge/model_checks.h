/* The checks of one step that are outside the built-in phrasings, put to the models. */
#pragma once

#include "judge/judge.h"
#include "protocol/judgment.h"

typedef struct ModelChecks ModelChecks;

ModelChecks *model_checks_new(Judge *judge);
void model_checks_free(ModelChecks *model_checks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ModelChecks, model_checks_free)

/* Takes on an answer whose note says why the parser gave up; with no model it stays as it is. Each
 * restatement is added to `checks`, and its vote to `open`, to be evaluated with the rest. */
void model_checks_add(ModelChecks *model_checks, Answer *answer, GPtrArray *checks,
                      GPtrArray *open);
/* Whether a model is to be shown the page. */
gboolean model_checks_read_page(const ModelChecks *model_checks);
/* Decides every answer, once the votes in `open` are filled in. `snapshot` is NULL if the page was
 * not reached. */
void model_checks_decide(ModelChecks *model_checks, Tab *tab, const Snapshot *snapshot,
                         guint step_number, JudgedStep *judged);
