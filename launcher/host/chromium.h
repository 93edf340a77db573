/* The browser's process. */
#pragma once

#include "launcher/host/sandbox.h"
#include "launcher/host/workspace.h"
#include "launcher/project/settings.h"
#include "lib/base/deadline.h"

typedef struct Chromium Chromium;

/* Returns at once, so that other work overlaps the start. With `cdp_url` nothing is started. The
 * arguments must outlive it. */
Chromium *chromium_start(const Settings *settings, gboolean headed, const Isolation *isolation,
                         Workspace *workspace, GError **error);
/* The browser's CDP WebSocket address, once it is listening. A browser that does not start gives
 * way to the next that browser_search found. Lent. After a failure it can only be freed. */
const char *chromium_await_url(Chromium *chromium, Deadline deadline, GError **error);
/* The program that runs, or NULL for a remote browser. */
const char *chromium_get_path(const Chromium *chromium);
/* A folder that the browser can read, for files to upload. */
const char *chromium_get_upload_folder(const Chromium *chromium);
/* Where the browser can write files, or NULL if it is remote. */
char *chromium_name_download_folder(const Chromium *chromium);
/* Why it is not confined (a snap, cdp_url, --no-isolation), or NULL if it is. */
const char *chromium_get_unconfined_reason(const Chromium *chromium);
/* Ends every process of the browser. */
void chromium_free(Chromium *chromium);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chromium, chromium_free)
