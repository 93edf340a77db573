/* What a suite shows while it runs: a line for each verdict, and on a terminal a live line below.
 */
#pragma once

#include "report/terminal.h"

typedef struct Progress Progress;

/* Verdicts go to `stream`. With `quiet`, a scenario that passed shows no checks. */
Progress *progress_new(FILE *stream, guint total, gboolean quiet);
void progress_free(Progress *progress);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Progress, progress_free)

void progress_begin(Progress *progress, const char *name);
void progress_end(Progress *progress, const cJSON *scenario);
/* Those that did not pass once more, then the run's verdict. */
void progress_show_summary(FILE *stream, const cJSON *run);
