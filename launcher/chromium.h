/* The browser's process. */
#pragma once

#include "launcher/sandbox.h"
#include "launcher/settings.h"
#include "launcher/workspace.h"
#include "protocol/base/deadline.h"

typedef struct Chromium Chromium;

/* The browser that would be started: the setting, else $ROADBOOK_BROWSER, else the best on PATH. */
char *chromium_find(const Settings *settings, gboolean headed, GError **error);
/* Returns at once, so that other work overlaps the start. With `cdp_url` nothing is started. */
Chromium *chromium_start(const Settings *settings, gboolean headed, const Isolation *isolation,
                         Workspace *workspace, GError **error);
/* The browser's CDP WebSocket address, once it is listening. Lent. */
const char *chromium_await_url(Chromium *chromium, Deadline deadline, GError **error);
/* A folder that the browser can read, for files to upload. */
const char *chromium_get_upload_folder(const Chromium *chromium);
/* Why it is not confined (a snap, cdp_url, --no-isolation), or NULL if it is. */
const char *chromium_get_unconfined_reason(const Chromium *chromium);
/* Ends every process of the browser. */
void chromium_free(Chromium *chromium);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chromium, chromium_free)
