/* The result of an audit as one HTML file that needs no other. */
#pragma once

#include "lib/base/json.h"

/* Images are read from `folder`, the run folder. */
char *audit_report_html(const cJSON *result, const char *folder);
