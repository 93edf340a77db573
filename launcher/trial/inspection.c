#include "launcher/trial/inspection.h"

#include "launcher/trial/trial.h"
#include "lib/base/url.h"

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

cJSON *inspection_run(Launch *launch, const char *address, GError **error) {
    Watch watch = {launch->observer, launch->observer_data};
    launch->observer = keep_outline;
    launch->observer_data = &watch;
    Trial *trial = trial_new(launch, NULL, "inspect", NULL);
    gboolean done = trial_load(trial, FALSE, NULL, error) && trial_set_up(trial, TRUE, error) &&
                    trial_drive(trial, json_object_new("s", "inspect", address), error);
    cJSON_Delete(trial_finish(trial, NULL));
    launch->observer = watch.observer;
    launch->observer_data = watch.observer_data;
    g_autoptr(cJSON) outline = watch.outline;
    return done ? g_steal_pointer(&outline) : NULL;
}
