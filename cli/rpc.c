#include "cli/rpc.h"

static gboolean is_id(const cJSON *id) {
    return cJSON_IsString(id) || cJSON_IsNumber(id);
}

static cJSON *envelope(const cJSON *id, const char *key, cJSON *content) {
    return json_object_new("soo", "jsonrpc", "2.0", "id",
                           is_id(id) ? cJSON_Duplicate(id, FALSE) : cJSON_CreateNull(), key,
                           content);
}

cJSON *rpc_result(const cJSON *id, cJSON *result) {
    return envelope(id, "result", result);
}

cJSON *rpc_error(const cJSON *id, int code, const char *message) {
    return envelope(id, "error", json_object_new("is", "code", code, "message", message));
}

cJSON *rpc_check(const cJSON *request) {
    const cJSON *id = json_get(request, "id"), *params = json_get(request, "params");
    if (!cJSON_IsObject(request) || !g_str_equal(json_text(request, "jsonrpc"), "2.0") ||
        !json_string(request, "method") || (id && !is_id(id)))
        return rpc_error(id, RPC_INVALID_REQUEST,
                         "a request is one object with \"jsonrpc\": \"2.0\", an id and a method");
    return params && !cJSON_IsObject(params)
               ? rpc_error(id, RPC_INVALID_PARAMS, "params must be an object")
               : NULL;
}
