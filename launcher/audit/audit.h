/* A layout audit, from its plan to its files in the run folder. */
#pragma once

#include "launcher/audit/plan.h"

#define AUDIT_REPORT_FILE "report.html"
#define AUDIT_RESULT_FILE "audit.json"

/* The result of merge_screens, with "time", "branch", "commit", "matrix", "report" and "errors":
 * why some of the plan was not audited. Fails if none of it could be. */
cJSON *audit_run(Launch *launch, const AuditPlan *plan, GError **error);
