/* The app under test: already running, started by `start`, or a folder that `serve` names. */
#pragma once

#include "launcher/host/workspace.h"
#include "launcher/project/settings.h"

typedef struct App App;

/* Returns once the app answers. The error for a dead app says what was tried and what to do, and
 * shows the end of the start command's output. */
App *app_start(const Settings *settings, Workspace *workspace, GError **error);
/* Absolute, with the port that `serve` got and any path and query of the setting. */
const char *app_get_base_url(const App *app);
/* Stops what app_start started. */
void app_free(App *app);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(App, app_free)
