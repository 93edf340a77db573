/* The JSON-RPC 2.0 envelopes that MCP and A2A share. */
#pragma once

#include "lib/base/json.h"

enum {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
};

/* NULL for a well-formed request or notification, else the error to answer with. */
cJSON *rpc_check(const cJSON *request);
/* `id` may be NULL. Takes `result`. */
cJSON *rpc_result(const cJSON *id, cJSON *result);
cJSON *rpc_error(const cJSON *id, int code, const char *message);
