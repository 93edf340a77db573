#include "cli/command.h"

#include "cli/rpc.h"
#include "cli/serve/a2a.h"
#include "cli/serve/http_server.h"
#include "lib/base/text.h"
#include "lib/base/url.h"

#include <arpa/inet.h>
#include <signal.h>

#define TOKEN_VARIABLE "ROADBOOK_TOKEN"
#define MOST_QUEUED 1000
#define MOST_ID_BYTES 256
#define BUSY_TURN_MS 20
#define IDLE_TURN_MS 500

static char *host, *public_url;
static int port = 8377, queue = 8;

typedef struct {
    HttpServer *http;
    Tasks *tasks;
    const char *root;
    char *token_digest;
    char *address;       /* host:port */
    GHashTable *waiters; /* task id to the Call that awaits its end */
} Server;

typedef struct {
    guint number;
    cJSON *id;
    A2aVersion version;
} Call;

static void call_free(Call *call) {
    cJSON_Delete(call->id);
    g_free(call);
}

static void refuse(Server *server, const Call *call, int status, int code, const char *message) {
    http_server_reply(server->http, call->number, status, rpc_error(call->id, code, message));
}

static void reply_with(Server *server, const Call *call, const Task *task, gboolean to_send) {
    cJSON *json = a2a_task(task, call->version);
    if (to_send && call->version == A2A_1_0)
        json = json_object_new("o", "task", json);
    http_server_reply(server->http, call->number, 200, rpc_result(call->id, json));
}

static void on_task_ended(gpointer data, const Task *task) {
    Server *server = data;
    const Call *call = g_hash_table_lookup(server->waiters, task->id);
    if (call)
        reply_with(server, call, task, TRUE);
    g_hash_table_remove(server->waiters, task->id);
    const char *verdict = json_string(json_get(task->end, "result"), "verdict");
    terminal_print(stderr, INK_PLAIN, "%s %s %s\n", task->id,
                   verdict     ? verdict
                   : task->end ? json_text(task->end, "error")
                               : "canceled",
                   json_text(json_get(task->end, "result"), "folder"));
}

static void on_send(Server *server, const Call *call, const cJSON *params) {
    const cJSON *message = json_get(params, "message"), *wishes = json_get(params, "configuration");
    const char *context_id = json_text(message, "contextId");
    g_autoptr(GError) error = NULL;
    g_autoptr(cJSON) request = a2a_read_message(message, server->root, &error);
    if (request && (*json_text(message, "taskId") || strlen(context_id) > MOST_ID_BYTES))
        rb_fail(&error, RB_ERROR_INPUT,
                "each message starts a task: leave out taskId, and keep contextId short");
    Task *task =
        error ? NULL : tasks_submit(server->tasks, request, *context_id ? context_id : NULL);
    if (error) {
        refuse(server, call, 200, RPC_INVALID_PARAMS, error->message);
    } else if (!task) {
        refuse(server, call, 429, A2A_BUSY, "the queue is full; try again later");
    } else if (json_flag(wishes, "returnImmediately") ||
               cJSON_IsFalse(json_get(wishes, "blocking"))) {
        reply_with(server, call, task, TRUE);
    } else {
        Call waiter = {call->number, cJSON_Duplicate(call->id, FALSE), call->version};
        g_hash_table_insert(server->waiters, task->id, g_memdup2(&waiter, sizeof waiter));
    }
}

static Task *find_task(Server *server, const Call *call, const cJSON *params) {
    Task *task = tasks_find(server->tasks, json_text(params, "id"));
    if (!json_string(params, "id"))
        refuse(server, call, 200, RPC_INVALID_PARAMS, "params needs the task's id");
    else if (!task)
        refuse(server, call, 200, A2A_TASK_NOT_FOUND, "there is no such task");
    return task;
}

static void on_get(Server *server, const Call *call, const cJSON *params) {
    const Task *task = find_task(server, call, params);
    if (task)
        reply_with(server, call, task, FALSE);
}

static void on_cancel(Server *server, const Call *call, const cJSON *params) {
    Task *task = find_task(server, call, params);
    if (task && (task->state == TASK_CANCELED || tasks_cancel(server->tasks, task)))
        reply_with(server, call, task, FALSE);
    else if (task)
        refuse(server, call, 200, A2A_TASK_NOT_CANCELABLE, "the task has already ended");
}

static void dispatch(Server *server, Call *call, const cJSON *request) {
    static const struct {
        const char *names[2]; /* by A2aVersion */
        void (*handle)(Server *server, const Call *call, const cJSON *params);
    } methods[] = {{{"SendMessage", "message/send"}, on_send},
                   {{"GetTask", "tasks/get"}, on_get},
                   {{"CancelTask", "tasks/cancel"}, on_cancel}};
    const char *method = json_text(request, "method");
    call->version = strchr(method, '/') ? A2A_0_3 : A2A_1_0;
    for (gsize i = 0; i < G_N_ELEMENTS(methods); i++) {
        if (g_str_equal(method, methods[i].names[call->version])) {
            methods[i].handle(server, call, json_get(request, "params"));
            return;
        }
    }
    int code =
        strstr(method, "ushNotificationConfig") ? A2A_PUSH_NOT_SUPPORTED
        : g_regex_match_simple("stream|subscribe|ListTasks|Extended", method, G_REGEX_CASELESS, 0)
            ? A2A_UNSUPPORTED_OPERATION
            : RPC_METHOD_NOT_FOUND;
    refuse(server, call, 200, code, "the methods are SendMessage, GetTask and CancelTask");
}

static void on_post(Server *server, Call *call, const GString *body) {
    g_autoptr(GError) error = NULL;
    g_autoptr(cJSON) request = json_parse(body->str, body->len, &error);
    cJSON *complaint =
        error ? rpc_error(NULL, RPC_PARSE_ERROR, error->message) : rpc_check(request);
    call->id = json_get(request, "id");
    if (complaint)
        http_server_reply(server->http, call->number, 400, complaint);
    else if (!call->id)
        refuse(server, call, 400, RPC_INVALID_REQUEST, "the request needs an id");
    else
        dispatch(server, call, request);
}

/* Digests are compared, so the time taken says nothing about the token. */
static char *digest(const char *token) {
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, token, -1);
}

static gboolean is_authorised(const Server *server, const char *authorization) {
    if (g_ascii_strncasecmp(authorization, "Bearer ", strlen("Bearer ")) != 0)
        return FALSE;
    g_autofree char *given = digest(authorization + strlen("Bearer "));
    return g_str_equal(given, server->token_digest);
}

static void send_card(Server *server, const HttpIncoming *request) {
    gboolean is_named = g_regex_match_simple("^[\\w.-]+(:\\d+)?$", request->host, G_REGEX_RAW, 0);
    g_autofree char *url = g_strdup_printf(
        "http://%s/", is_named && g_str_is_ascii(request->host) ? request->host : server->address);
    http_server_reply(server->http, request->number, 200, a2a_card(public_url ? public_url : url));
}

static void on_request(gpointer data, const HttpIncoming *request) {
    static const char *const cards[] = {"/.well-known/agent-card.json", "/.well-known/agent.json",
                                        NULL};
    Server *server = data;
    Call call = {request->number};
    if (g_str_equal(request->method, "GET") && g_strv_contains(cards, request->path))
        send_card(server, request);
    else if (!is_authorised(server, request->authorization))
        refuse(server, &call, 401, RPC_INVALID_REQUEST,
               "send the header Authorization: Bearer TOKEN");
    else if (!g_str_equal(request->path, "/"))
        refuse(server, &call, 404, RPC_INVALID_REQUEST, "requests go to /");
    else if (!g_str_equal(request->method, "POST"))
        refuse(server, &call, 405, RPC_INVALID_REQUEST, "requests are sent by POST");
    else if (request->too_large)
        refuse(server, &call, 413, RPC_INVALID_REQUEST, "a request may have 1 MiB at most");
    else
        on_post(server, &call, request->body);
}

static gboolean check_flags(const Options *options, const char *address, GError **error) {
    if (inet_pton(AF_INET, address, &(struct in_addr){0}) != 1)
        return rb_fail(error, RB_ERROR_INPUT, "--host takes an IPv4 address, such as 0.0.0.0");
    if (port < 0 || port > G_MAXUINT16)
        return rb_fail(error, RB_ERROR_INPUT, "--port takes a number from 0 to 65535");
    if (queue < 0 || queue > MOST_QUEUED)
        return rb_fail(error, RB_ERROR_INPUT, "--queue takes a number from 0 to %d", MOST_QUEUED);
    g_autofree char *origin = public_url ? url_origin(public_url) : NULL;
    if (public_url && (!origin || !g_utf8_validate(public_url, -1, NULL)))
        return rb_fail(error, RB_ERROR_INPUT,
                       "--public-url takes an address such as https://tests.example.com/");
    if (options->out)
        return rb_fail(error, RB_ERROR_INPUT,
                       "each task gets a folder under runs/; leave --out out");
    return !text_is_empty(g_getenv(TOKEN_VARIABLE)) ||
           rb_fail(error, RB_ERROR_INPUT,
                   "the server needs a bearer token: export " TOKEN_VARIABLE
                   "=$(openssl rand -hex 24)");
}

static int run(G_GNUC_UNUSED char **arguments, Options *options, GError **error) {
    const char *address = !host || g_str_equal(host, "localhost") ? "127.0.0.1" : host;
    g_autoptr(Settings) settings =
        check_flags(options, address, error)
            ? settings_load(options->environment, options->base_url, error)
            : NULL;
    if (!settings)
        return OUTCOME_BLOCK;
    g_autofree char *token_digest = digest(g_getenv(TOKEN_VARIABLE));
    g_unsetenv(TOKEN_VARIABLE);
    (void)signal(SIGPIPE, SIG_IGN);
    interrupt_watch();

    g_autoptr(GHashTable) waiters =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)call_free);
    Server server = {.root = settings->root, .token_digest = token_digest, .waiters = waiters};
    g_autoptr(Tasks) tasks = server.tasks =
        tasks_new(options, (guint)queue, on_task_ended, &server);
    g_autoptr(HttpServer) http = server.http =
        http_server_new(address, &port, on_request, &server, error);
    if (!http)
        return OUTCOME_BLOCK;
    g_autofree char *bound = server.address = g_strdup_printf("%s:%d", address, port);
    terminal_print(stdout, INK_PLAIN, "Listening on http://%s/\n", bound);
    while (interrupt_check(NULL))
        http_server_turn(http, tasks_turn(tasks) ? BUSY_TURN_MS : IDLE_TURN_MS);
    tasks_cancel_all(tasks);
    http_server_turn(http, BUSY_TURN_MS);
    return 0;
}

static const GOptionEntry flags[] = {
    {"host", 0, 0, G_OPTION_ARG_FILENAME, &host, "The address to listen on (127.0.0.1)", "IP"},
    {"port", 0, 0, G_OPTION_ARG_INT, &port, "The port (8377); 0 takes a free one", "N"},
    {"public-url", 0, 0, G_OPTION_ARG_FILENAME, &public_url,
     "The address that the agent card gives, where a proxy is in front", "URL"},
    {"queue", 0, 0, G_OPTION_ARG_INT, &queue, "How many tasks may wait behind the running one (8)",
     "N"},
    {0}};

const Command serve_command = {
    .name = "serve",
    .arguments = "",
    .summary = "Run scenarios and JSON test cases for A2A clients, over HTTP",
    .examples = "  " TOKEN_VARIABLE "=$(openssl rand -hex 24) roadbook serve --port 8377",
    .launches = TRUE,
    .flags = flags,
    .run = run,
};
