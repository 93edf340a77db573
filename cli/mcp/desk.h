/* What the MCP tools do. One piece of work is under way at a time. */
#pragma once

#include "cli/subprocess.h"

typedef struct {
    const Options *options;
    Subprocess *subprocess;
    gboolean is_run;
    cJSON *question; /* the runner's, while it waits for an answer */
    cJSON *answer;   /* for its next poll */
    cJSON *end;      /* the subprocess's last message, until it is collected */
    guint steps;     /* that the runner has begun */
} Desk;

void desk_clear(Desk *desk);
/* The tools, as tools/list gives them. */
cJSON *desk_list_tools(void);
/* The tool's answer. With neither that nor an error, it comes from desk_collect. An unknown tool is
 * RB_ERROR_NOT_UNDERSTOOD. */
cJSON *desk_call(Desk *desk, const char *tool, const cJSON *arguments, GError **error);
/* Listens to the subprocess until the deadline at most. */
void desk_turn(Desk *desk, Deadline deadline);
/* The open question or the end of the work, once there is one. */
cJSON *desk_collect(Desk *desk, GError **error);
