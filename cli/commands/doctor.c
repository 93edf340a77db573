#include "cli/command.h"

#include "launcher/host/child.h"
#include "launcher/host/contexts.h"
#include "lib/base/http.h"
#include "lib/base/secrets.h"
#include "lib/browser/examine.h"
#include "lib/llm/model.h"
#include "lib/llm/schema.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define ANSWER_MS 15000

typedef enum { HEALTH_GOOD, HEALTH_LIMITED, HEALTH_BAD } Health;

static G_GNUC_PRINTF(3, 4) Health say(Health health, const char *topic, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *masked = secrets_mask_message(valid);
    terminal_print(stdout, (Ink[]){INK_PASS, INK_BLOCK, INK_FAIL}[health], "%s ",
                   (const char *[]){"✓", "!", "✗"}[health]);
    terminal_print(stdout, INK_BOLD, "%-11s", topic);
    terminal_print(stdout, INK_PLAIN, "%s\n", masked);
    return health;
}

static Health check_programs(G_GNUC_UNUSED Launch *launch) {
    g_autoptr(GError) error = NULL;
    if (!child_check_programs(&error))
        return say(HEALTH_BAD, "programs", "%s", error->message);
    return say(HEALTH_GOOD, "programs", "roadbook " ROADBOOK_VERSION ", runner, judge and scorer");
}

static Health check_browser(Launch *launch) {
    g_autoptr(GError) error = NULL;
    Cdp *cdp = launch_get_cdp(launch, &error);
    g_autoptr(cJSON) version =
        cdp ? cdp_call(cdp, NULL, "Browser.getVersion", NULL, deadline_in_ms(ANSWER_MS), &error)
            : NULL;
    if (!version)
        return say(HEALTH_BAD, "browser", "%s", error->message);
    const char *path = chromium_get_path(launch->chromium);
    return say(HEALTH_GOOD, "browser", "%s (%s)", json_text(version, "product"),
               path ? path : "cdp_url");
}

static Health check_isolation(Launch *launch) {
    if (!launch->isolation.enabled)
        return say(HEALTH_LIMITED, "isolation", "none, as --no-isolation is given");
    if (sandbox_abi() == 0)
        return say(HEALTH_BAD, "isolation",
                   "no Landlock here. It needs Linux 5.13 with `landlock` in the lsm= boot "
                   "option, and in a container Docker 23 or newer; or pass --no-isolation");
    const char *reason = launch->chromium ? chromium_get_unconfined_reason(launch->chromium) : NULL;
    if (reason)
        return say(HEALTH_LIMITED, "isolation",
                   "the runner and judge are confined, but not the browser, as %s; a local "
                   "Chromium that is no snap would be",
                   reason);
    return say(HEALTH_GOOD, "isolation", "Landlock, version %d", sandbox_abi());
}

/* Returns -1 if it cannot be told. */
static int has_font(const char *pattern) {
    g_autofree char *found = NULL;
    if (!g_spawn_sync(NULL, (char *[]){"fc-list", (char *)pattern, "family", NULL}, NULL,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &found, NULL,
                      NULL, NULL))
        return -1;
    return *found != '\0';
}

static Health check_fonts(Launch *launch) {
    int latin = has_font(":lang=en");
    if (launch->settings->cdp_url)
        return say(HEALTH_GOOD, "fonts", "those of the remote browser; not checked");
    if (latin < 0)
        return say(HEALTH_LIMITED, "fonts", "not checked; `sudo apt install fontconfig` for that");
    if (!latin)
        return say(HEALTH_BAD, "fonts",
                   "none, so no text is drawn; `sudo apt install fonts-liberation`");
    if (!has_font(":lang=zh-cn"))
        return say(HEALTH_LIMITED, "fonts",
                   "none for Chinese, which screenshots will show as boxes; `sudo apt install "
                   "fonts-noto-cjk` if the app has any");
    return say(HEALTH_GOOD, "fonts", "Latin and Chinese");
}

/* The status of the app's first page, or 0. Proxies and certificates are the browser's own affair,
 * so nothing else can tell whether a run would get there. */
static long open_in_browser(Launch *launch, const char *address, GError **error) {
    const Settings *settings = launch->settings;
    cJSON *origins = json_from_strv((const char *const *)settings->origins);
    cJSON_AddItemToArray(origins, cJSON_CreateString(address));
    g_autoptr(cJSON) options = json_object_new(
        "soiissssb", "url", chromium_await_url(launch->chromium, deadline_in_ms(0), NULL),
        "origins", origins, "width", settings->viewport_width, "height", settings->viewport_height,
        "locale", settings->locale, "timezone", settings->timezone, "user", settings->http_user,
        "password", settings->http_password, "ignore_https_errors", settings->ignore_https_errors);
    g_autoptr(Contexts) contexts = contexts_new(launch->cdp, NULL, NULL);
    g_autoptr(cJSON) context = contexts_open(contexts, "", error);
    g_autoptr(Browser) browser = context ? browser_connect(options, BROWSER_LOOKS, error) : NULL;
    Tab *tab = browser ? browser_enter_context(browser, context, error) : NULL;
    if (!tab)
        return 0;
    g_autoptr(GError) failure = NULL;
    /* Without the right password the page does not load, but its status says why. */
    if (tab_open(tab, address, deadline_in_ms(ANSWER_MS), &failure) || tab_get_status(tab) >= 400)
        return tab_get_status(tab);
    g_propagate_error(error, g_steal_pointer(&failure));
    return 0;
}

static Health check_app(Launch *launch) {
    g_autoptr(GError) error = NULL;
    if (!launch_start_app(launch, &error))
        return say(HEALTH_BAD, "app", "%s", error->message);
    const char *address = app_get_base_url(launch->app);
    long status = launch->cdp ? open_in_browser(launch, address, &error)
                              : http_probe(address, deadline_in_ms(ANSWER_MS), &error);
    if (error && launch->cdp)
        return say(HEALTH_BAD, "app", "%s", error->message);
    if (error)
        return say(HEALTH_BAD, "app",
                   "%s does not answer (%s); start it, or set `start` or `base_url` in "
                   "roadbook.yaml",
                   address, error->message);
    gboolean needs_password = status == 401;
    if (status >= 400 && !(needs_password && launch->settings->http_user && !launch->cdp))
        return say(status >= 500 ? HEALTH_BAD : HEALTH_LIMITED, "app", "%s answers HTTP %ld; %s",
                   address, status,
                   needs_password ? "set `http_credentials` in roadbook.yaml"
                                  : "check the app's log, and `base_url` in roadbook.yaml");
    return say(HEALTH_GOOD, "app", "%s answers HTTP %ld", address, status);
}

static Health check_model(Model *model, const char *job) {
    g_autoptr(GError) error = NULL;
    if (g_str_equal(job, "embeddings")) {
        g_free(model_compare(model, "save", (const char *[]){"store", NULL}, &error));
    } else {
        g_autoptr(cJSON) schema = schema_object("word", schema_text(), NULL);
        Question question = {"Repeat the user's word.\n## user\nready\n", NULL, schema, NULL};
        cJSON_Delete(model_ask(model, &question, &error));
    }
    return error ? say(HEALTH_BAD, "model", "%s: %s", job, error->message)
                 : say(HEALTH_GOOD, "model", "%s: %s answers", job, model_get_name(model));
}

static Health ask_models(const cJSON *settings) {
    g_autoptr(Models) models = models_new(settings, NULL, NULL);
    const struct {
        Model *model;
        const char *job;
    } singles[] = {
        {models->runner, "runner"}, {models->vision, "vision"}, {models->embeddings, "embeddings"}};
    guint count = models->judges->len, bad = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(singles); i++) {
        count += singles[i].model != NULL;
        bad += singles[i].model && check_model(singles[i].model, singles[i].job) == HEALTH_BAD;
    }
    for (guint i = 0; i < models->judges->len; i++)
        bad += check_model(models->judges->pdata[i], "judge") == HEALTH_BAD;
    if (count == 0)
        say(HEALTH_GOOD, "model", "none is set, and none is needed for the built-in phrasings");
    return bad ? HEALTH_BAD : HEALTH_GOOD;
}

/* From a process that has no more files or variables than the runner and the judge have. */
static Health check_models(Launch *launch) {
    g_autoptr(cJSON) settings = model_settings_export(&launch->settings->models, 0);
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = workspace_make_folder(launch->workspace, "doctor", &error);
    if (!folder)
        return say(HEALTH_BAD, "model", "%s", error->message);
    fflush(stdout);
    GPid asker = fork();
    if (asker == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        /* Where there is no Landlock, check_isolation has said so. */
        child_take_confinement(folder, &launch->isolation, NULL);
        Health health = ask_models(settings);
        fflush(stdout);
        _exit(health);
    }
    int status = -1;
    if (asker < 0 || waitpid(asker, &status, 0) < 0 || !WIFEXITED(status))
        return say(HEALTH_BAD, "model", "the process that asks did not finish");
    return status == 0 ? HEALTH_GOOD : HEALTH_BAD;
}

static int run(G_GNUC_UNUSED char **arguments, Options *options, GError **error) {
    static Health (*const checks[])(Launch *) = {check_programs, check_browser, check_isolation,
                                                 check_fonts,    check_app,     check_models};
    g_autoptr(Launch) launch = launch_new(options, error);
    gboolean well = launch != NULL;
    for (gsize i = 0; launch && i < G_N_ELEMENTS(checks) && interrupt_check(error); i++)
        well &= checks[i](launch) != HEALTH_BAD;
    return well ? 0 : OUTCOME_BLOCK;
}

const Command doctor_command = {
    "doctor",
    "",
    "Check the browser, isolation, fonts, app and model, and say how to mend each",
    "  roadbook doctor\n  roadbook doctor --env staging",
    0,
    0,
    TRUE,
    NULL,
    run,
};
