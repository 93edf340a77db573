/* What GitHub Actions shows of a run: annotations in the user's files, and the job's summary. */
#pragma once

#include "report/result.h"

#include <stdio.h>

/* Does nothing unless $GITHUB_ACTIONS is "true". Workflow commands go to `stream`. */
void github_publish(const cJSON *run, FILE *stream);
