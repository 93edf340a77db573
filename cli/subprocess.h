/* One piece of a server's work, in a process of its own: its browser, its memory and any crash end
 * with it. The project is read anew each time. */
#pragma once

#include "launcher/host/launch.h"

typedef struct Subprocess Subprocess;

/* `request` has one of "scenario" (a name), "case" (a JSON test case), "inspect" (an address) or
 * "after", "draft" (a name) and "audit" (addresses). With "foreign" the case is not trusted. With
 * "mentor", a name for whoever asked, the runner's questions are passed on. */
Subprocess *subprocess_start(const Options *options, const cJSON *request, GError **error);
/* Its next message, or NULL if none comes by the deadline. One with "asks" wants subprocess_answer.
 * The last has the type "end", and a "result" or an "error". */
cJSON *subprocess_receive(Subprocess *subprocess, Deadline deadline);
/* Takes `answer`. */
void subprocess_answer(Subprocess *subprocess, cJSON *answer);
/* Returns at once; the end still comes, after Cleanup has run. */
void subprocess_cancel(Subprocess *subprocess);
/* Cancels it if need be, and waits for it. */
void subprocess_free(Subprocess *subprocess);

/* Fails unless `name` is a scenario of the project: never a path or a pattern. */
gboolean subprocess_check_scenario(const char *root, const char *name, GError **error);
