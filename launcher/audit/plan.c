#include "launcher/audit/plan.h"

#include "audit/matrix.h"
#include "launcher/project/cast.h"
#include "launcher/trial/inspection.h"
#include "lib/base/url.h"

#define DEFAULT_MODULE "screens"
#define MOST_JOBS 32
/* Each worker has a browser, which takes some hundreds of megabytes. */
#define MOST_DEFAULT_JOBS 6

static void task_free(AuditTask *task) {
    g_free(task->name);
    g_free(task->module);
    g_free(task);
}

static void add_task(AuditPlan *plan, const char *name, const char *module,
                     const Scenario *scenario) {
    for (guint i = 0; i < plan->tasks->len; i++) {
        const AuditTask *known = plan->tasks->pdata[i];
        if (known->scenario == scenario && g_str_equal(known->name, name))
            return;
    }
    AuditTask *task = g_new(AuditTask, 1);
    *task = (AuditTask){g_utf8_make_valid(name, -1), g_strdup(module), scenario};
    g_ptr_array_add(plan->tasks, task);
    plan->address_count += !scenario;
}

/* Those listed in roadbook.yaml, or only the one that is `wanted`. */
static gboolean add_listed(AuditPlan *plan, const Settings *settings, const char *wanted) {
    gboolean found = FALSE;
    const cJSON *module = NULL, *address = NULL;
    cJSON_ArrayForEach (module, settings->audit_modules) {
        cJSON_ArrayForEach (address, module) {
            if (wanted && !g_str_equal(wanted, address->valuestring) &&
                !g_str_equal(wanted, module->string))
                continue;
            add_task(plan, address->valuestring, module->string, NULL);
            found = TRUE;
        }
    }
    return found;
}

static gboolean is_the_apps(const Settings *settings, const char *address) {
    return !g_uri_peek_scheme(address) ||
           url_is_on(address, (const char *[]){settings->base_url, NULL}) ||
           (settings->base_url && url_is_on(address, (const char *const *)settings->origins));
}

static gboolean allow_addresses(const AuditPlan *plan, Launch *launch, GError **error) {
    Settings *settings = launch->settings;
    gboolean needs_app = plan->tasks->len > plan->address_count;
    for (guint i = 0; i < plan->address_count; i++)
        needs_app |= is_the_apps(settings, ((const AuditTask *)plan->tasks->pdata[i])->name);
    for (guint i = 0; i < plan->address_count; i++) {
        const char *address = ((const AuditTask *)plan->tasks->pdata[i])->name;
        g_autofree char *origin = url_origin(address);
        if (is_the_apps(settings, address))
            continue;
        if (!origin)
            return rb_fail(error, RB_ERROR_INPUT,
                           "\"%s\" is neither a path nor an http or https address", address);
        if (i == 0 && !needs_app) {
            inspection_aim(launch, origin);
            continue;
        }
        if (settings->http_user)
            return rb_fail(error, RB_ERROR_INPUT,
                           "%s would be sent the app's http_credentials; audit it by itself, or "
                           "add it to `origins` in roadbook.yaml",
                           address);
        guint count = g_strv_length(settings->origins);
        settings->origins = g_renew(char *, settings->origins, count + 2);
        settings->origins[count] = g_steal_pointer(&origin);
        settings->origins[count + 1] = NULL;
    }
    return TRUE;
}

static gboolean add_scenarios(AuditPlan *plan, const Launch *launch, char **names, GError **error) {
    for (; names && *names; names++) {
        const Scenario *scenario = catalog_find(launch->catalog, *names, error);
        g_autoptr(Cast) cast =
            scenario ? cast_load(launch->catalog, launch->settings, scenario, FALSE, error) : NULL;
        if (!cast)
            return FALSE;
        if (!cast->lead->playbook)
            return rb_fail(error, RB_ERROR_INPUT,
                           "%s has no playbook.md yet; `roadbook run %s` first", scenario->name,
                           scenario->name);
        add_task(plan, scenario->name, scenario->name, scenario);
    }
    return TRUE;
}

static gboolean count_workers(AuditPlan *plan, const Launch *launch, int jobs, GError **error) {
    if (jobs < 0 || jobs > MOST_JOBS)
        return rb_fail(error, RB_ERROR_INPUT, "--jobs takes a number from 1 to %d", MOST_JOBS);
    g_autoptr(Cast) cast = cast_load(launch->catalog, launch->settings, NULL, FALSE, error);
    if (!cast)
        return FALSE;
    /* One more than the cores, as a worker spends much of its time waiting for frames. */
    guint usual =
        MIN(MIN(g_get_num_processors() + 1, MOST_DEFAULT_JOBS), (plan->tasks->len + 1) / 2);
    /* Each worker signs in, and one's Cleanup could remove the user whom another still needs. */
    if (cast->login && cast->login->intent->setup->len + cast->login->intent->cleanup->len > 0)
        usual = 1;
    plan->workers =
        launch->settings->cdp_url ? 1 : MIN(jobs ? (guint)jobs : usual, plan->tasks->len);
    return TRUE;
}

static GStrv choose_list(const char *flag, GStrv setting) {
    if (!flag)
        return g_strdupv(setting);
    g_autofree char *valid = g_utf8_make_valid(flag, -1);
    return g_strsplit(valid, ",", -1);
}

AuditPlan *audit_plan_new(Launch *launch, char **addresses, const AuditFlags *flags,
                          GError **error) {
    g_autoptr(AuditPlan) plan = g_new0(AuditPlan, 1);
    plan->tasks = g_ptr_array_new_with_free_func((GDestroyNotify)task_free);
    const Settings *settings = launch->settings;
    g_auto(GStrv) sizes = choose_list(flags->sizes, settings->audit_sizes);
    g_auto(GStrv) scales = choose_list(flags->font_scales, settings->audit_font_scales);
    plan->matrix = matrix_new((const char *const *)sizes, (const char *const *)scales, error);
    if (!plan->matrix)
        return NULL;
    for (char **address = addresses; *address; address++)
        if (!add_listed(plan, settings, *address))
            add_task(plan, *address, DEFAULT_MODULE, NULL);
    if (!*addresses && !flags->scenarios && !add_listed(plan, settings, NULL))
        add_task(plan, "", DEFAULT_MODULE, NULL);
    if (!add_scenarios(plan, launch, flags->scenarios, error) ||
        !allow_addresses(plan, launch, error) || !count_workers(plan, launch, flags->jobs, error))
        return NULL;
    return g_steal_pointer(&plan);
}

void audit_plan_free(AuditPlan *plan) {
    g_ptr_array_unref(plan->tasks);
    g_clear_pointer(&plan->matrix, g_array_unref);
    g_free(plan);
}
