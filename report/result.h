/* The one result that every report is written from. It is JSON, as result.json and --json have it;
 * docs/ci.md lists its members. Secrets are already masked. */
#pragma once

#include "lib/base/json.h"
#include "lib/base/outcome.h"

#define RESULT_VERSION 1
#define RESULT_FULL_ISOLATION "runner, judge and browser"
#define RESULT_NOT_RELOADED "`stay on the page` shows what was drawn, not what was stored"
#define RESULT_MANUAL "docs/language.md"

/* One scenario's, which is BLOCK until it is decided. */
cJSON *result_new(const char *name);
/* Of a scenario or a run. Anything but "PASS" and "FAIL" is BLOCK. */
Outcome result_get_verdict(const cJSON *result);
void result_set_verdict(cJSON *result, Outcome verdict, const char *reason);
/* Masks the outside text in a scenario's result, or in an event on the way to one. */
void result_mask(cJSON *result);

/* A heal counts only in a run that passed; any other discards it. */
gboolean result_is_healed(const cJSON *result);
/* "healed", "explored", "unconfirmed steps" for what exploring left of a BLOCK; or NULL. */
const char *result_name_change(const cJSON *result);
/* "healed", or what says that the run's heals were discarded. */
const char *result_label_heals(const cJSON *result);
/* Whether it healed or explored, so that its playbook is worth a review. */
gboolean result_has_changes(const cJSON *result);
/* The folder of a scenario's files, or NULL if it has none or names one outside `run_folder`. */
char *result_find_files(const cJSON *result, const char *run_folder);

Outcome result_of_check(const cJSON *check);
/* Its sentence, then what was expected, found and quoted, and its cures, in lines of plain text. */
char *result_explain_check(const cJSON *check);
/* The innermost step that stopped and names its file or has cures; or NULL. */
const cJSON *result_find_stop(const cJSON *result);
/* Its place, action and cures, in lines of plain text. */
char *result_explain_stop(const cJSON *step);

/* A run's, with no scenarios yet. */
cJSON *run_result_new(const char *folder);
/* Something wrong with the run as a whole, such as a missing shard, which makes it BLOCK. */
void run_result_add_problem(cJSON *run, const char *problem);
/* Sets its verdict and counts from its scenarios. */
void run_result_conclude(cJSON *run, gint64 milliseconds);
gboolean run_result_save(const cJSON *run, const char *folder, GError **error);
/* `path` is a run folder or its result.json. */
cJSON *run_result_load(const char *path, GError **error);
