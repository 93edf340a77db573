/* A child's side of its channel: the job that the launcher gave it, and the way back. */
#pragma once

#include "protocol/channel.h"

typedef struct {
    Channel *channel;
    cJSON *order; /* what to do, and the settings for it */
} Job;

/* Sends a message of the given type; takes `fields`. The launcher masks secrets before it shows or
 * saves any of it. A child that is silent for long is taken for hung: "alive" resets that clock,
 * and any message may add "patience_ms" to it. */
void job_tell(Job *job, const char *type, cJSON *fields);
/* The same, as a callback whose data is the Job. */
void job_relay(gpointer job, const char *type, cJSON *fields);
/* The same, and waits for the answer. An answer with an "error" fails with RB_ERROR_REFUSED. */
cJSON *job_ask(Job *job, const char *type, cJSON *fields, GError **error);
/* The `main` of a child: receives the job, proves that the files which it lists as forbidden
 * cannot be opened, does the work, and tells the launcher how it ended. */
int job_main(gboolean (*work)(Job *job, GError **error));
