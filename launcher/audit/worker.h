/* One of the processes that share an audit's tasks. Each has a browser and a runner of its own. */
#pragma once

#include "launcher/audit/plan.h"

typedef struct {
    Launch *launch;
    const AuditPlan *plan;
    gint *next_address;  /* in memory that all workers share */
    const char *outbox;  /* a folder; a worker leaves TASK.json there, with "screens" and "error" */
    const char *gallery; /* the folder for screenshots */
} AuditWork;

/* Takes addresses until none is left. Fails if it could not start or sign in. */
gboolean audit_worker_take_addresses(const AuditWork *work, GError **error);
void audit_worker_play(const AuditWork *work, guint task);
