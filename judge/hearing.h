/* The checks of one step that are outside the built-in phrasings, put to the models. */
#pragma once

#include "judge/court.h"
#include "protocol/files/judgment.h"

typedef struct Hearing Hearing;

Hearing *hearing_new(Court *court);
void hearing_free(Hearing *hearing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Hearing, hearing_free)

/* Takes on an answer whose note says why the parser gave up; with no model it stays as it is. Each
 * restatement is added to `checks`, and its vote to `open`, to be evaluated with the rest. */
void hearing_add(Hearing *hearing, Answer *answer, GPtrArray *checks, GPtrArray *open);
/* Decides every answer, once the votes in `open` are filled in. `snapshot` is NULL if the page was
 * not reached. */
void hearing_close(Hearing *hearing, Tab *tab, const Snapshot *snapshot, guint step_number,
                   JudgedStep *judged);
