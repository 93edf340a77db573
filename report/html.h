/* report.html: one file that holds its pictures and the saved pages, and asks for nothing else. */
#pragma once

#include "report/result.h"

/* Reads the scenarios' files from `folder`, and writes the report there. */
gboolean html_write(const cJSON *run, const char *folder, GError **error);
