#include "cli/subprocess.h"

#include "cli/publish.h"
#include "launcher/audit/audit.h"
#include "launcher/cases/case.h"
#include "launcher/draft/draft.h"
#include "launcher/suite/suite.h"
#include "launcher/trial/inspection.h"
#include "lib/base/secrets.h"
#include "lib/base/url.h"
#include "protocol/channel.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define GRACE_MS 30000
#define NO_DEADLINE ((Deadline){G_MAXINT64 / 2})
#define CHANNEL_IN 3
#define CHANNEL_OUT 4

struct Subprocess {
    GPid worker;
    Channel *channel;
    gboolean ended;
    Deadline killed; /* when a cancelled worker's time is up */
};

gboolean subprocess_check_scenario(const char *root, const char *name, GError **error) {
    g_autoptr(GPtrArray) catalog = catalog_load(root);
    for (guint i = 0; i < catalog->len; i++)
        if (g_str_equal(((const Scenario *)catalog->pdata[i])->name, name))
            return TRUE;
    if (!strchr(name, '/') && strlen(name) < 256)
        return catalog_find(catalog, name, error) != NULL;
    return rb_fail(error, RB_ERROR_INPUT, "there is no scenario of that name");
}

static cJSON *pass_on(gpointer channel, const cJSON *message) {
    const char *type = json_text(message, "type");
    gboolean asks = json_flag(message, "asks");
    if (asks ? !g_str_has_prefix(type, "mentor") : !g_str_equal(type, "step"))
        return NULL;
    channel_send(channel, cJSON_Duplicate(message, TRUE), NULL);
    return asks ? channel_receive(channel, NO_DEADLINE, NULL) : NULL;
}

static const Scenario *enlist(Launch *launch, const cJSON *request, cJSON *notes, GError **error) {
    gboolean foreign = json_flag(request, "foreign");
    g_autoptr(Case) made = case_from_json(json_get(request, "case"), foreign, error);
    g_autofree char *name = made ? g_strconcat(made->slug, ".json", NULL) : NULL;
    const Scenario *scenario = made ? case_enlist(made, name, launch, error) : NULL;
    for (guint i = 0; scenario && i < made->notes->len; i++)
        cJSON_AddItemToArray(notes, cJSON_CreateString(made->notes->pdata[i]));
    launch->foreign = foreign ? scenario : NULL;
    return scenario;
}

static cJSON *run_scenario(Launch *launch, const cJSON *request, GError **error) {
    gint64 started_us = g_get_monotonic_time();
    g_autoptr(cJSON) notes = cJSON_CreateArray();
    const Scenario *scenario =
        json_get(request, "case")
            ? enlist(launch, request, notes, error)
            : catalog_find(launch->catalog, json_text(request, "scenario"), error);
    g_autoptr(GPtrArray) entries =
        scenario ? suite_plan(launch, (char *[]){scenario->name, NULL}, NULL, error) : NULL;
    if (!entries || !launch_get_run_folder(launch, error))
        return NULL;
    g_autoptr(cJSON) run = run_result_new(launch->run_folder);
    Suite suite = {.launch = launch, .entries = entries, .jobs = 1, .flat = entries->len == 1};
    json_set(run, "scenarios", suite_run(&suite));
    while (notes->child)
        cJSON_AddItemToArray(json_get(json_get(run, "scenarios")->child, "notes"),
                             cJSON_DetachItemFromArray(notes, 0));
    run_result_conclude(run, elapsed_ms(started_us));
    publish(&(Outputs){0}, run, error);
    return *error ? NULL : g_steal_pointer(&run);
}

/* On the command line any address may be audited; a server keeps to the project's own. */
static gboolean check_address(Launch *launch, const char *address, GError **error) {
    if (!launch_start_app(launch, error))
        return FALSE;
    const char *base_url = app_get_base_url(launch->app);
    g_autofree char *url = url_resolve(base_url, address, error);
    return url && (url_is_on(url, (const char *[]){base_url, NULL}) ||
                   url_is_on(url, (const char *const *)launch->settings->origins) ||
                   rb_fail(error, RB_ERROR_REFUSED, "%s is on none of the project's origins", url));
}

static cJSON *audit(Launch *launch, const cJSON *request, GError **error) {
    g_auto(GStrv) addresses = json_to_strv(json_get(request, "audit"));
    for (char **address = addresses; *address; address++) {
        if (!check_address(launch, *address, error))
            return NULL;
        g_autofree char *given = *address;
        *address = url_resolve(app_get_base_url(launch->app), given, NULL);
    }
    AuditFlags flags = {.sizes = (char *)json_string(request, "sizes"),
                        .font_scales = (char *)json_string(request, "font_scales")};
    g_autoptr(AuditPlan) plan = audit_plan_new(launch, addresses, &flags, error);
    return plan ? audit_run(launch, plan, error) : NULL;
}

static cJSON *work(const Options *given, const cJSON *request, Channel *channel, GError **error) {
    Options options = *given;
    options.frozen |= json_flag(request, "foreign");
    g_autoptr(Launch) launch = launch_new(&options, error);
    if (!launch)
        return NULL;
    launch->observer = pass_on;
    launch->observer_data = channel;
    launch->extra_order = json_object_new("s", "mentor", json_string(request, "mentor"));
    if (json_string(request, "inspect") || json_string(request, "after"))
        return inspection_run(launch, json_string(request, "after"),
                              json_string(request, "inspect"), error);
    if (json_string(request, "draft")) {
        g_auto(GStrv) pages = json_to_strv(json_get(request, "pages"));
        DraftFlags flags = {json_flag(request, "write"), json_flag(request, "once"), pages};
        return draft_run(launch, json_string(request, "draft"), &flags, error);
    }
    return (json_get(request, "audit") ? audit : run_scenario)(launch, request, error);
}

/* It keeps none of the server's sockets, and nothing it prints reaches a protocol's stream. */
static G_NORETURN void be_worker(const Options *options, const cJSON *request, int in, int out) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    in = fcntl(in, F_DUPFD, CHANNEL_OUT + 1);
    out = fcntl(out, F_DUPFD, CHANNEL_OUT + 1);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    dup3(in, CHANNEL_IN, O_CLOEXEC);
    dup3(out, CHANNEL_OUT, O_CLOEXEC);
    closefrom(CHANNEL_OUT + 1);
    Channel *channel = channel_new(CHANNEL_IN, CHANNEL_OUT);
    GError *error = NULL;
    cJSON *result = work(options, request, channel, &error);
    cJSON *end = json_object_new("sos", "type", "end", "result", result, "error",
                                 error ? error->message : NULL);
    secrets_mask_messages(json_get(end, "error"));
    channel_send(channel, end, NULL);
    _exit(0);
}

Subprocess *subprocess_start(const Options *options, const cJSON *request, GError **error) {
    int down[2] = {-1, -1}, up[2] = {-1, -1};
    GPid worker = pipe2(down, O_CLOEXEC) == 0 && pipe2(up, O_CLOEXEC) == 0 ? fork() : -1;
    if (worker == 0)
        be_worker(options, request, down[0], up[1]);
    if (worker < 0)
        rb_fail(error, RB_ERROR_UNAVAILABLE, "cannot start a process: %s", g_strerror(errno));
    close(down[0]);
    close(up[1]);
    Channel *channel = channel_new(up[0], down[1]);
    if (worker < 0) {
        channel_free(channel);
        return NULL;
    }
    Subprocess subprocess = {worker, channel, FALSE, NO_DEADLINE};
    return g_memdup2(&subprocess, sizeof subprocess);
}

cJSON *subprocess_receive(Subprocess *subprocess, Deadline deadline) {
    if (deadline_passed(subprocess->killed))
        kill(subprocess->worker, SIGKILL);
    g_autoptr(GError) error = NULL;
    cJSON *message = channel_receive(subprocess->channel, deadline, &error);
    if (error && error->code != RB_ERROR_TIMEOUT && error->code != RB_ERROR_INTERRUPTED)
        return json_object_new("ss", "type", "end", "error", "the run's process ended abruptly");
    subprocess->ended |= g_str_equal(json_text(message, "type"), "end");
    return message;
}

void subprocess_answer(Subprocess *subprocess, cJSON *answer) {
    channel_send(subprocess->channel, answer, NULL);
}

void subprocess_cancel(Subprocess *subprocess) {
    subprocess->killed = deadline_earlier(subprocess->killed, deadline_in_ms(GRACE_MS));
    if (!subprocess->ended)
        kill(subprocess->worker, SIGTERM);
}

void subprocess_free(Subprocess *subprocess) {
    subprocess_cancel(subprocess);
    channel_free(subprocess->channel);
    while (waitpid(subprocess->worker, NULL, WNOHANG) == 0) {
        if (deadline_passed(subprocess->killed))
            kill(subprocess->worker, SIGKILL);
        g_usleep(1000);
    }
    g_free(subprocess);
}
