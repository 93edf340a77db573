#include "cli/mcp/desk.h"

#include "launcher/project/cast.h"
#include "report/result.h"

extern const char mcp_tools[];

void desk_clear(Desk *desk) {
    g_clear_pointer(&desk->subprocess, subprocess_free);
    g_clear_pointer(&desk->question, cJSON_Delete);
    g_clear_pointer(&desk->answer, cJSON_Delete);
    g_clear_pointer(&desk->end, cJSON_Delete);
}

cJSON *desk_list_tools(void) {
    return cJSON_Parse(mcp_tools);
}

static cJSON *list_scenarios(G_GNUC_UNUSED Desk *desk, G_GNUC_UNUSED const cJSON *arguments,
                             G_GNUC_UNUSED GError **error) {
    g_autofree char *root = settings_find_root();
    g_autoptr(GPtrArray) catalog = catalog_load(root);
    cJSON *all = cJSON_CreateArray();
    for (guint i = 0; i < catalog->len; i++) {
        const Scenario *scenario = catalog->pdata[i];
        g_autofree char *path = scenario_path(scenario, "intent.md");
        g_autoptr(Intent) intent = intent_load(path, NULL);
        cJSON_AddItemToArray(
            all, json_object_new("sssbb", "name", scenario->name, "description",
                                 intent ? intent->description : "its intent.md cannot be read",
                                 "goal", intent ? intent->goal : NULL, "has_playbook",
                                 scenario_has(scenario, "playbook.md"), "is_judged",
                                 scenario_has(scenario, "expect.yaml")));
    }
    return json_object_new("o", "scenarios", all);
}

static gboolean check_idle(const Desk *desk, GError **error) {
    return !desk->subprocess || rb_fail(error, RB_ERROR_REFUSED,
                                        "not while other work is under way; see it to its end with "
                                        "wait, act and finish, or give_up");
}

/* Takes `request`. */
static cJSON *start(Desk *desk, cJSON *request, GError **error) {
    g_autoptr(cJSON) taken = request;
    if (check_idle(desk, error)) {
        desk_clear(desk);
        desk->is_run = json_get(taken, "scenario") || json_get(taken, "case");
        desk->subprocess = subprocess_start(desk->options, taken, error);
    }
    return NULL;
}

static cJSON *run_scenario(Desk *desk, const cJSON *arguments, GError **error) {
    const char *name = json_text(arguments, "name");
    g_autofree char *root = settings_find_root();
    const char *mentor = cJSON_IsFalse(json_get(arguments, "drive")) ? NULL : "an agent";
    return subprocess_check_scenario(root, name, error)
               ? start(desk, json_object_new("ss", "scenario", name, "mentor", mentor), error)
               : NULL;
}

static cJSON *run_test_case(Desk *desk, const cJSON *arguments, GError **error) {
    return start(desk,
                 json_object_new("ob", "case", cJSON_Duplicate(json_get(arguments, "case"), TRUE),
                                 "foreign", TRUE),
                 error);
}

static cJSON *inspect(Desk *desk, const cJSON *arguments, GError **error) {
    const char *url = json_string(arguments, "url"), *after = json_string(arguments, "after");
    g_autofree char *root = settings_find_root();
    g_autofree char *name = after ? g_strndup(after, strcspn(after, ":")) : NULL;
    if (!url && !after)
        rb_fail(error, RB_ERROR_INPUT, "inspect needs \"url\" or \"after\"");
    else if (!name || subprocess_check_scenario(root, name, error))
        return start(desk, json_object_new("ss", "inspect", url, "after", after), error);
    return NULL;
}

static cJSON *draft(Desk *desk, const cJSON *arguments, GError **error) {
    const char *name = json_text(arguments, "name");
    g_autofree char *root = settings_find_root();
    if (!subprocess_check_scenario(root, name, error))
        return NULL;
    cJSON *request = json_object_new("s", "draft", name);
    json_merge(request, arguments);
    return start(desk, request, error);
}

static cJSON *audit(Desk *desk, const cJSON *arguments, GError **error) {
    return start(desk,
                 json_object_new("oss", "audit", cJSON_Duplicate(json_get(arguments, "urls"), TRUE),
                                 "sizes", json_string(arguments, "sizes"), "font_scales",
                                 json_string(arguments, "font_scales")),
                 error);
}

static cJSON *await(Desk *desk, G_GNUC_UNUSED const cJSON *arguments, GError **error) {
    if (!desk->subprocess && !desk->end)
        rb_fail(error, RB_ERROR_INPUT, "no work is under way");
    return NULL;
}

/* Takes `answer`. */
static cJSON *reply(Desk *desk, cJSON *answer, GError **error) {
    g_autoptr(cJSON) taken = answer;
    if (!desk->question) {
        rb_fail(error, RB_ERROR_INPUT, "the runner is not lost; call %s",
                desk->subprocess ? "wait" : "run_scenario");
        return NULL;
    }
    g_clear_pointer(&desk->question, cJSON_Delete);
    desk->answer = g_steal_pointer(&taken);
    return NULL;
}

static cJSON *act(Desk *desk, const cJSON *arguments, GError **error) {
    g_autofree char *purpose = g_strdelimit(g_strdup(json_text(arguments, "purpose")), "\r\n", ' ');
    return reply(desk,
                 json_object_new("ss", "action", json_text(arguments, "action"), "purpose",
                                 *purpose ? purpose : NULL),
                 error);
}

static cJSON *finish(Desk *desk, G_GNUC_UNUSED const cJSON *arguments, GError **error) {
    return reply(desk, json_object_new("b", "done", TRUE), error);
}

static cJSON *give_up(Desk *desk, const cJSON *arguments, GError **error) {
    if (desk->question)
        return reply(desk, json_object_new("s", "give_up", json_text(arguments, "reason")), error);
    if (desk->subprocess)
        subprocess_cancel(desk->subprocess);
    return await(desk, arguments, error);
}

/* A result quotes expect.yaml, so none is read while a run could still ask for a driver. */
static cJSON *read_result(Desk *desk, const cJSON *arguments, GError **error) {
    if (!check_idle(desk, error))
        return NULL;
    g_autofree char *root = settings_find_root();
    g_autofree char *runs = g_build_filename(root, "runs", NULL);
    g_autofree char *wanted =
        json_string(arguments, "run") ? g_path_get_basename(json_string(arguments, "run")) : NULL;
    g_autofree char *latest = NULL;
    g_autoptr(GDir) entries = g_dir_open(runs, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(runs, name, "result.json", NULL);
        if ((wanted ? g_str_equal(name, wanted) : g_ascii_isdigit(*name)) &&
            g_file_test(path, G_FILE_TEST_EXISTS) && g_strcmp0(path, latest) > 0) {
            g_free(latest);
            latest = g_steal_pointer(&path);
        }
    }
    if (!latest)
        rb_fail(error, RB_ERROR_MISSING, "there is no such finished run under runs/");
    return latest ? run_result_load(latest, error) : NULL;
}

static gboolean has_type(const cJSON *value, const char *type) {
    const cJSON *item = NULL;
    if (g_str_equal(type, "array")) {
        cJSON_ArrayForEach (item, value)
            if (!cJSON_IsString(item))
                return FALSE;
        return cJSON_IsArray(value);
    }
    return g_str_equal(type, "string")    ? cJSON_IsString(value)
           : g_str_equal(type, "boolean") ? cJSON_IsBool(value)
                                          : cJSON_IsObject(value);
}

static gboolean check_arguments(const char *name, const cJSON *arguments, GError **error) {
    g_autoptr(cJSON) tools = desk_list_tools();
    const cJSON *tool = tools->child, *item = NULL;
    while (!g_str_equal(json_text(tool, "name"), name))
        tool = tool->next;
    const cJSON *schema = json_get(tool, "inputSchema");
    if (arguments && !cJSON_IsObject(arguments))
        return rb_fail(error, RB_ERROR_INPUT, "the arguments must be an object");
    cJSON_ArrayForEach (item, arguments) {
        const char *type =
            json_string(json_get(json_get(schema, "properties"), item->string), "type");
        if (!type)
            return rb_fail(error, RB_ERROR_INPUT, "%s takes no \"%s\"", name, item->string);
        if (!has_type(item, type))
            return rb_fail(error, RB_ERROR_INPUT, "\"%s\" must be of type %s", item->string, type);
    }
    cJSON_ArrayForEach (item, json_get(schema, "required"))
        if (!json_get(arguments, item->valuestring))
            return rb_fail(error, RB_ERROR_INPUT, "%s needs \"%s\"", name, item->valuestring);
    return TRUE;
}

cJSON *desk_call(Desk *desk, const char *tool, const cJSON *arguments, GError **error) {
    static const struct {
        const char *name;
        cJSON *(*call)(Desk *desk, const cJSON *arguments, GError **error);
    } tools[] = {
        {"list_scenarios", list_scenarios},
        {"run_scenario", run_scenario},
        {"run_test_case", run_test_case},
        {"wait", await},
        {"act", act},
        {"finish", finish},
        {"give_up", give_up},
        {"read_result", read_result},
        {"inspect", inspect},
        {"draft", draft},
        {"audit", audit},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(tools); i++)
        if (g_str_equal(tools[i].name, tool))
            return check_arguments(tool, arguments, error) ? tools[i].call(desk, arguments, error)
                                                           : NULL;
    rb_fail(error, RB_ERROR_NOT_UNDERSTOOD, "there is no tool \"%s\"", tool);
    return NULL;
}

void desk_turn(Desk *desk, Deadline deadline) {
    g_autoptr(cJSON) message =
        desk->subprocess ? subprocess_receive(desk->subprocess, deadline) : NULL;
    const char *type = json_text(message, "type");
    desk->steps += g_str_equal(type, "step");
    if (json_flag(message, "asks"))
        subprocess_answer(desk->subprocess, desk->answer ? g_steal_pointer(&desk->answer)
                                                         : json_object_new("b", "wait", TRUE));
    if (g_str_equal(type, "mentor_question")) {
        cJSON_Delete(desk->question);
        desk->question = g_steal_pointer(&message);
    } else if (g_str_equal(type, "end")) {
        desk_clear(desk);
        desk->end = g_steal_pointer(&message);
    }
}

cJSON *desk_collect(Desk *desk, GError **error) {
    static const char *const internal[] = {"type", "asks", "is_first", "answers_once"};
    if (desk->question) {
        cJSON *lost = json_object_new("s", "status", "lost");
        json_merge(lost, desk->question);
        for (gsize i = 0; i < G_N_ELEMENTS(internal); i++)
            cJSON_DeleteItemFromObject(lost, internal[i]);
        return lost;
    }
    g_autoptr(cJSON) end = g_steal_pointer(&desk->end);
    if (json_string(end, "error"))
        rb_fail(error, RB_ERROR_FAILED, "%s", json_string(end, "error"));
    cJSON *result = cJSON_DetachItemFromObject(end, "result");
    if (result && desk->is_run)
        json_set(result, "status", cJSON_CreateString("ended"));
    return result;
}
