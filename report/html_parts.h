/* What the files behind report.html share. `files` is the folder of a scenario's files, or NULL. */
#pragma once

#include "report/markup.h"
#include "report/result.h"

/* html_parts.c */
/* The class of style.css for it. */
const char *html_tone(Outcome outcome);
/* NULL unless `name` is that of a file directly in the folder. */
char *html_read_file(const char *files, const char *name, gsize *length);
/* An <img>. Returns whether the file was there. */
gboolean html_add_image(GString *out, const char *files, const char *name, const char *alt);
/* A picture that can be enlarged. `outline` and `caption` may be NULL. */
void html_add_figure(GString *out, const char *files, const char *name, const char *alt,
                     const cJSON *outline, const char *caption);
/* `title` may be NULL. */
void html_add_list(GString *out, const char *title, const cJSON *texts);
/* The `cures` or `forms` of a check or a step. */
void html_add_cures(GString *out, const cJSON *item);

/* html_heals.c */
/* For the closed card. */
void html_add_heal_glance(GString *out, const cJSON *scenario, const char *files);
/* The heals beside the diff. */
void html_add_changes(GString *out, const cJSON *scenario, const char *files);

/* html_timeline.c */
void html_add_timeline(GString *out, const cJSON *scenario, const char *files);

/* html_scenario.c: all of a scenario but its heading. */
void html_add_scenario(GString *out, const cJSON *scenario, const char *files);
