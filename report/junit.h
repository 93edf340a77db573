/* JUnit XML: a test case for each scenario. FAIL is a failure and BLOCK an error. */
#pragma once

#include "report/result.h"

gboolean junit_write(const cJSON *run, const char *path, GError **error);
