/* Hands the runner one-time codes. An app takes each only once, so none is handed out twice. */
#pragma once

#include "launcher/trial/trial.h"

/* For a `name` like "totp.X" that the trial's files use: {"code", "wait_ms" (until it holds)}. The
 * code becomes a secret. */
cJSON *one_time_code_issue(Trial *trial, const char *name, GError **error);
