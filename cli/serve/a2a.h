/* The objects of the Agent2Agent protocol's JSON-RPC binding. */
#pragma once

#include "cli/serve/tasks.h"

typedef enum { A2A_1_0, A2A_0_3 } A2aVersion;

enum {
    A2A_BUSY = -32000,
    A2A_TASK_NOT_FOUND = -32001,
    A2A_TASK_NOT_CANCELABLE = -32002,
    A2A_PUSH_NOT_SUPPORTED = -32003,
    A2A_UNSUPPORTED_OPERATION = -32004,
};

/* It has the members of both versions. */
cJSON *a2a_card(const char *url);
cJSON *a2a_task(const Task *task, A2aVersion version);
/* The subprocess that a message asks for. `root` is the project's folder. */
cJSON *a2a_read_message(const cJSON *message, const char *root, GError **error);
