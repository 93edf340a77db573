#include "launcher/trial/inspection.h"

#include "launcher/trial/trial.h"
#include "lib/base/url.h"
#include "report/result.h"

typedef struct {
    Observer observer;
    gpointer observer_data;
    cJSON *outline;
} Watch;

static cJSON *keep_outline(gpointer data, const cJSON *message) {
    Watch *watch = data;
    if (g_str_equal(json_text(message, "type"), "outline") && !watch->outline)
        watch->outline = cJSON_Duplicate(json_get(message, "outline"), TRUE);
    return watch->observer ? watch->observer(watch->observer_data, message) : NULL;
}

void inspection_aim(Launch *launch, const char *address) {
    Settings *settings = launch->settings;
    g_autofree char *origin = url_origin(address);
    if (!origin || url_is_on(address, (const char *[]){settings->base_url, NULL}) ||
        (settings->base_url && url_is_on(address, (const char *const *)settings->origins)))
        return;
    g_free(settings->base_url);
    settings->base_url = g_strdup(address);
    g_clear_pointer(&settings->login, g_free);
    g_clear_pointer(&settings->serve, g_free);
    g_clear_pointer(&settings->start, g_free);
    g_clear_pointer(&settings->http_user, g_free);
}

/* NAME or NAME:STEP. `steps` is -1 for the whole flow. */
static const Scenario *find_stop(const Launch *launch, const char *after, int *steps,
                                 GError **error) {
    const char *colon = strrchr(after, ':');
    guint64 number = 0;
    gboolean has_step =
        colon && g_ascii_string_to_unsigned(colon + 1, 10, 0, G_MAXINT, &number, NULL);
    g_autofree char *name = g_strndup(after, has_step ? (gsize)(colon - after) : strlen(after));
    *steps = has_step ? (int)number : -1;
    return catalog_find(launch->catalog, name, error);
}

static gboolean check_steps(const Part *lead, int steps, GError **error) {
    int count = lead && lead->playbook ? (int)lead->playbook->steps->len : 0;
    return steps <= count ||
           rb_fail(error, RB_ERROR_INPUT, "%s has no step %d; its playbook has %d",
                   lead->scenario->name, steps, count);
}

cJSON *inspection_run(Launch *launch, const char *after, const char *address, GError **error) {
    int steps = -1;
    const Scenario *scenario = after ? find_stop(launch, after, &steps, error) : NULL;
    if (after && !scenario)
        return NULL;
    Watch watch = {launch->observer, launch->observer_data};
    launch->observer = keep_outline;
    launch->observer_data = &watch;
    Trial *trial = trial_new(launch, scenario, "inspect", NULL);
    g_autoptr(GError) failure = NULL;
    if (trial_load(trial, FALSE, NULL, &failure) &&
        check_steps(trial->cast->lead, steps, &failure) && trial_set_up(trial, TRUE, &failure))
        trial_drive(trial, json_object_new("si", "inspect", address, "inspect_after", steps),
                    &failure);
    g_autoptr(cJSON) result = trial_finish(trial, failure);
    launch->observer = watch.observer;
    launch->observer_data = watch.observer_data;
    g_autoptr(cJSON) outline = watch.outline;
    if (failure && !(outline && after)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    const cJSON *stop = result_find_stop(result);
    g_autofree char *place = stop ? result_explain_stop(stop) : NULL;
    g_autofree char *why = g_strjoin("\n", json_text(result, "reason"), place, NULL);
    if (failure)
        cJSON_AddStringToObject(outline, "stopped", why);
    return g_steal_pointer(&outline);
}
