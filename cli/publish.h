/* The reports that `run` and `merge` both write. */
#pragma once

#include "cli/command.h"

typedef struct {
    gboolean json;
    char *junit;
} Outputs;

/* Removes the reports of an earlier run, which must not speak for one that is killed. */
void publish_begin(const Outputs *outputs, const char *folder);
/* Writes every report of a concluded run, and returns the exit code. */
int publish(const Outputs *outputs, cJSON *run, GError **error);
/* Tells those who read --json or --junit why nothing ran. Returns the exit code. */
int publish_failure(const Outputs *outputs, const GError *failure);
