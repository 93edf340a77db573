#include "cli/serve/a2a.h"

#include "launcher/cases/case.h"

#define MOST_REPORT_BYTES (16L * 1024 * 1024)

/* Reading a longer case would hold up other clients, so only its task does, and may then fail. */
#define MOST_CHECKED_CASE_BYTES 8192

extern const char agent_card[];

cJSON *a2a_card(const char *url) {
    cJSON *card = cJSON_Parse(agent_card), *interface = NULL;
    cJSON_AddStringToObject(card, "version", ROADBOOK_VERSION);
    cJSON_AddStringToObject(card, "url", url);
    cJSON_ArrayForEach (interface, json_get(card, "supportedInterfaces"))
        cJSON_AddStringToObject(interface, "url", url);
    return card;
}

static cJSON *list_of(cJSON *item) {
    cJSON *list = cJSON_CreateArray();
    cJSON_AddItemToArray(list, item);
    return list;
}

static const char *kind(A2aVersion version, const char *name) {
    return version == A2A_0_3 ? name : NULL;
}

/* Takes `part`. */
static void add_artifact(cJSON *artifacts, const char *name, cJSON *part) {
    cJSON_AddItemToArray(artifacts, json_object_new("sso", "artifactId", name, "name", name,
                                                    "parts", list_of(part)));
}

static void add_report(cJSON *artifacts, const cJSON *run, A2aVersion version) {
    g_autofree char *path = g_build_filename(json_text(run, "folder"), "report.html", NULL);
    g_autofree char *bytes = NULL;
    gsize length = 0;
    if (!g_file_get_contents(path, &bytes, &length, NULL) || length > MOST_REPORT_BYTES)
        return;
    g_autofree char *encoded = g_base64_encode((const guchar *)bytes, length);
    add_artifact(artifacts, "report",
                 version == A2A_0_3
                     ? json_object_new("so", "kind", "file", "file",
                                       json_object_new("sss", "name", "report.html", "mimeType",
                                                       "text/html", "bytes", encoded))
                     : json_object_new("sss", "filename", "report.html", "mediaType", "text/html",
                                       "raw", encoded));
}

static cJSON *say_outcome(const Task *task, A2aVersion version) {
    const cJSON *run = json_get(task->end, "result"), *scenarios = json_get(run, "scenarios");
    const cJSON *told = cJSON_GetArraySize(scenarios) == 1 ? scenarios->child : run;
    g_autofree char *text =
        run ? g_strdup_printf("%s: %s", json_text(run, "verdict"), json_text(told, "reason"))
            : g_strdup_printf("BLOCK: %s", json_text(task->end, "error"));
    g_autofree char *id = g_strconcat(task->id, "-outcome", NULL);
    return json_object_new(
        "ssssso", "kind", kind(version, "message"), "messageId", id, "taskId", task->id,
        "contextId", task->context_id, "role", version == A2A_0_3 ? "agent" : "ROLE_AGENT", "parts",
        list_of(json_object_new("ss", "kind", kind(version, "text"), "text", text)));
}

cJSON *a2a_task(const Task *task, A2aVersion version) {
    static const char *const states[][2] = {
        [TASK_SUBMITTED] = {"TASK_STATE_SUBMITTED", "submitted"},
        [TASK_WORKING] = {"TASK_STATE_WORKING", "working"},
        [TASK_COMPLETED] = {"TASK_STATE_COMPLETED", "completed"},
        [TASK_FAILED] = {"TASK_STATE_FAILED", "failed"},
        [TASK_CANCELED] = {"TASK_STATE_CANCELED", "canceled"},
    };
    cJSON *status =
        json_object_new("sso", "state", states[task->state][version], "timestamp", task->changed,
                        "message", task->end ? say_outcome(task, version) : NULL);
    cJSON *json = json_object_new("ssso", "kind", kind(version, "task"), "id", task->id,
                                  "contextId", task->context_id, "status", status);
    const cJSON *run = json_get(task->end, "result");
    if (run) {
        cJSON *artifacts = cJSON_AddArrayToObject(json, "artifacts");
        add_artifact(artifacts, "result",
                     json_object_new("so", "kind", kind(version, "data"), "data",
                                     cJSON_Duplicate(run, TRUE)));
        add_report(artifacts, run, version);
    }
    return json;
}

static cJSON *read_data(const cJSON *data, const char *root, GError **error) {
    if (!json_get(data, "scenario")) {
        g_autofree char *text = json_print(data);
        gboolean is_long = strlen(text) > MOST_CHECKED_CASE_BYTES;
        g_autoptr(Case) made = is_long ? NULL : case_from_json(data, TRUE, error);
        return made || is_long
                   ? json_object_new("ob", "case", cJSON_Duplicate(data, TRUE), "foreign", TRUE)
                   : NULL;
    }
    const char *name = json_string(data, "scenario");
    if (!name || cJSON_GetArraySize(data) > 1) {
        rb_fail(error, RB_ERROR_INPUT, "write {\"scenario\": \"NAME\"}, with no other member");
        return NULL;
    }
    return subprocess_check_scenario(root, name, error)
               ? json_object_new("sb", "scenario", name, "foreign", TRUE)
               : NULL;
}

cJSON *a2a_read_message(const cJSON *message, const char *root, GError **error) {
    const cJSON *parts = json_get(message, "parts"), *part = NULL, *chosen = NULL;
    guint data_parts = 0;
    cJSON_ArrayForEach (part, parts) {
        data_parts += json_get(part, "data") != NULL;
        if (json_get(part, "data") || (!parts->child->next && json_string(part, "text")))
            chosen = part;
    }
    if (!cJSON_IsArray(parts) || !chosen || data_parts > 1) {
        rb_fail(error, RB_ERROR_INPUT,
                "the message needs one data or text part: a scenario's name or a JSON test case");
        return NULL;
    }
    if (data_parts)
        return read_data(json_get(chosen, "data"), root, error);
    g_autofree char *text = g_strstrip(g_strdup(json_string(chosen, "text")));
    g_autoptr(cJSON) data = *text == '{' ? json_parse(text, strlen(text), error)
                                         : json_object_new("s", "scenario", text);
    return data ? read_data(data, root, error) : NULL;
}
