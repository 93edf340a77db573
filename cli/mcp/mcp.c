/* The Model Context Protocol on standard input and output. */
#include "cli/command.h"

#include "cli/mcp/desk.h"
#include "cli/rpc.h"
#include "protocol/channel.h"

#include <signal.h>
#include <unistd.h>

/* Clients give up on a call after a minute. */
#define LONGEST_CALL_MS 45000
#define BUSY_TURN_MS 10
#define IDLE_TURN_MS 60000

extern const char agent_guide[];

static gboolean prints_guide;

typedef struct {
    Channel *client;
    Desk desk;
    cJSON *pending; /* the tool call that awaits the desk */
    Deadline due;
    guint steps_told;
} Server;

/* Takes `content`, which is NULL with an `error`. */
static void answer_call(Server *server, const cJSON *request, cJSON *content, const GError *error) {
    g_autofree char *text = content ? json_print(content) : g_strdup(error->message);
    cJSON *parts = cJSON_CreateArray();
    cJSON_AddItemToArray(parts, json_object_new("ss", "type", "text", "text", text));
    channel_send(server->client,
                 rpc_result(json_get(request, "id"),
                            json_object_new("oob", "content", parts, "structuredContent", content,
                                            "isError", !content)),
                 NULL);
}

static void answer_pending(Server *server, cJSON *content, const GError *error) {
    g_autoptr(cJSON) request = g_steal_pointer(&server->pending);
    answer_call(server, request, content, error);
}

static void on_call(Server *server, const cJSON *request) {
    const cJSON *params = json_get(request, "params");
    g_autoptr(GError) error = NULL;
    cJSON *content =
        desk_call(&server->desk, json_text(params, "name"), json_get(params, "arguments"), &error);
    if (error && error->code == RB_ERROR_NOT_UNDERSTOOD) {
        channel_send(server->client,
                     rpc_error(json_get(request, "id"), RPC_INVALID_PARAMS, error->message), NULL);
    } else if (content || error) {
        answer_call(server, request, content, error);
    } else {
        if (server->pending)
            answer_pending(server, json_object_new("s", "status", "running"), NULL);
        server->pending = cJSON_Duplicate(request, TRUE);
        server->due = deadline_in_ms(LONGEST_CALL_MS);
    }
}

static void tell_progress(Server *server) {
    const cJSON *token =
        json_get(json_get(json_get(server->pending, "params"), "_meta"), "progressToken");
    if (token && server->desk.steps > server->steps_told)
        channel_send(
            server->client,
            json_object_new("sso", "jsonrpc", "2.0", "method", "notifications/progress", "params",
                            json_object_new("oi", "progressToken", cJSON_Duplicate(token, FALSE),
                                            "progress", server->desk.steps)),
            NULL);
    server->steps_told = server->desk.steps;
}

static void follow_pending(Server *server) {
    g_autoptr(GError) error = NULL;
    tell_progress(server);
    cJSON *content = desk_collect(&server->desk, &error);
    if (content || error)
        answer_pending(server, content, error);
    else if (deadline_passed(server->due))
        answer_pending(server, json_object_new("s", "status", "running"), NULL);
}

static cJSON *introduce(const cJSON *params) {
    static const char *const versions[] = {"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05",
                                           NULL};
    const char *asked = json_text(params, "protocolVersion");
    return json_object_new("soos", "protocolVersion",
                           g_strv_contains(versions, asked) ? asked : versions[0], "capabilities",
                           json_object_new("o", "tools", cJSON_CreateObject()), "serverInfo",
                           json_object_new("ss", "name", "roadbook", "version", ROADBOOK_VERSION),
                           "instructions", agent_guide);
}

static void on_notification(Server *server, const char *method, const cJSON *params) {
    if (!g_str_equal(method, "notifications/cancelled") ||
        !cJSON_Compare(json_get(params, "requestId"), json_get(server->pending, "id"), TRUE))
        return;
    g_clear_pointer(&server->pending, cJSON_Delete);
    desk_clear(&server->desk);
}

static void on_message(Server *server, const cJSON *request) {
    const char *method = json_text(request, "method");
    const cJSON *id = json_get(request, "id"), *params = json_get(request, "params");
    cJSON *answer = rpc_check(request);
    if (!answer && !id)
        on_notification(server, method, params);
    else if (!answer && g_str_equal(method, "tools/call"))
        on_call(server, request);
    else if (!answer)
        answer = g_str_equal(method, "initialize") ? rpc_result(id, introduce(params))
                 : g_str_equal(method, "ping")     ? rpc_result(id, cJSON_CreateObject())
                 : g_str_equal(method, "tools/list")
                     ? rpc_result(id, json_object_new("o", "tools", desk_list_tools()))
                     : rpc_error(id, RPC_METHOD_NOT_FOUND, "there is no such method");
    if (answer)
        channel_send(server->client, answer, NULL);
}

/* FALSE once the client has gone, or a signal has come. */
static gboolean hear_client(Server *server) {
    g_autoptr(GError) error = NULL;
    g_autoptr(cJSON) request = channel_receive(
        server->client, deadline_in_ms(server->desk.subprocess ? 0 : IDLE_TURN_MS), &error);
    if (request) {
        on_message(server, request);
        return TRUE;
    }
    gboolean is_bad_line = error->code == RB_ERROR_INPUT || error->code == RB_ERROR_FAILED;
    if (is_bad_line)
        channel_send(server->client, rpc_error(NULL, RPC_PARSE_ERROR, error->message), NULL);
    return is_bad_line || error->code == RB_ERROR_TIMEOUT;
}

static int run(G_GNUC_UNUSED char **arguments, Options *options, G_GNUC_UNUSED GError **error) {
    if (prints_guide)
        return fputs(agent_guide, stdout) < 0;
    (void)signal(SIGPIPE, SIG_IGN);
    interrupt_watch();
    g_autoptr(Channel) client = channel_new(dup(STDIN_FILENO), dup(STDOUT_FILENO));
    Server server = {client, {options}};
    while (hear_client(&server)) {
        desk_turn(&server.desk, deadline_in_ms(BUSY_TURN_MS));
        if (server.pending)
            follow_pending(&server);
    }
    desk_clear(&server.desk);
    cJSON_Delete(server.pending);
    return 0;
}

static const GOptionEntry flags[] = {
    {"guide", 0, 0, G_OPTION_ARG_NONE, &prints_guide, "Print the guide for an agent, and exit"},
    {0}};

const Command mcp_command = {
    .name = "mcp",
    .arguments = "",
    .summary = "Serve a coding agent by the Model Context Protocol",
    .examples = "  roadbook mcp\n  roadbook mcp --guide >> AGENTS.md",
    .launches = TRUE,
    .flags = flags,
    .run = run,
};
