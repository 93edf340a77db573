/* The launcher's part in a flow with mocks: their files, and keeping their answers from the judge.
 */
#pragma once

#include "launcher/trial/trial.h"

/* {"content_type", "base64"}. */
cJSON *mocked_read_file(const char *path, GError **error);
/* `described` is the runner's mocking_describe, or NULL. */
void mocked_take_report(Trial *trial, const cJSON *described);
/* Once the flow's pages are closed, and before the judge is handed any context. */
void mocked_quarantine(Trial *trial);
/* Makes a BLOCK of a FAIL that what was withheld from the judge could explain. */
void mocked_weigh_verdict(Trial *trial);
