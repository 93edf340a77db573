/* report.html: one file that holds its pictures and the saved pages, and asks for nothing else. */
#pragma once

#include "report/result.h"

/* Reads the scenarios' files from `folder`, and writes the report there. */
gboolean html_write(const cJSON *run, const char *folder, GError **error);

/* For html.c: all of a scenario but its heading. `files` is the folder of its files. */
void html_add_scenario(GString *out, const cJSON *scenario, const char *files);
/* The class of style.css for it. */
const char *html_tone(Outcome outcome);
