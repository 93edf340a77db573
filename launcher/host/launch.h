/* What all the scenarios of one command share: the project, the app, the browser, the run folder.
 */
#pragma once

#include "launcher/host/app.h"
#include "launcher/host/chromium.h"
#include "launcher/project/catalog.h"
#include "lib/base/error.h"
#include "lib/browser/cdp.h"

/* The flags. Lent for the life of the Launch. */
typedef struct {
    char *environment, *base_url, *out;
    GStrv sets; /* KEY=VALUE */
    gboolean frozen, strict, headed, no_isolation;
} Options;

/* Hears what a child says, with secrets masked. For a message with "asks" it may return the answer.
 */
typedef cJSON *(*Observer)(gpointer data, const cJSON *message);

typedef struct {
    const Options *options;
    Settings *settings;
    GPtrArray *catalog; /* Scenario */
    GHashTable *sets;
    Isolation isolation;
    Workspace *workspace;
    App *app;
    Chromium *chromium;
    Cdp *cdp;
    gboolean more_follow; /* this scenario is not the last that the browser will play */
    gboolean is_retrying; /* this scenario was BLOCK a moment ago */
    cJSON *next_context;  /* from contexts_prepare, or NULL */
    char *run_folder;
    Observer observer;
    gpointer observer_data;
    cJSON *extra_order; /* its members are added to each runner's job; may be NULL */
    cJSON *sign_ins;    /* those that may be used again; NULL outside a suite */
    /* It came over the network, and gets no secret and no file. May be NULL. */
    const Scenario *foreign;
} Launch;

/* Reads the project, and starts nothing. From here on a signal only interrupts. */
Launch *launch_new(const Options *options, GError **error);
/* For a command that only reads files: it can start nothing, and a signal ends it at once. */
Launch *launch_new_for_reading(const Options *options, GError **error);
void launch_free(Launch *launch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Launch, launch_free)

/* Each does its work once. The browser is not waited for, so that other work overlaps its start. */
gboolean launch_start_browser(Launch *launch, GError **error);
gboolean launch_start_app(Launch *launch, GError **error);
/* `--out`, or a new folder under runs/. Lent. */
const char *launch_get_run_folder(Launch *launch, GError **error);
/* The launcher's own connection to the browser, which is started again if it has died. Lent. */
Cdp *launch_get_cdp(Launch *launch, GError **error);
void launch_stop_browser(Launch *launch);
/* Starts the context of the scenario that follows, if one does. */
void launch_prepare_context(Launch *launch);
/* In a forked worker: gives up the parent's workspace for one of its own. It must end by
 * launch_stop_browser, workspace_free and _exit, as the app stays the parent's. */
gboolean launch_become_worker(Launch *launch, GError **error);
