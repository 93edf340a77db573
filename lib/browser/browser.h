/* A runner's or judge's connection to the browser, and the tabs that it opens there. */
#pragma once

#include "lib/base/deadline.h"
#include "lib/base/json.h"

typedef struct Browser Browser;
typedef struct Tab Tab;

typedef enum {
    BROWSER_DRIVES,
    /* For the judge: no cached data, no navigation but by GET, and native dialogs are dismissed. */
    BROWSER_LOOKS,
} BrowserManner;

/* What has happened in all tabs so far. */
typedef struct {
    guint writes;        /* requests that are not reads, and WebSocket messages */
    gboolean stored;     /* an input was followed by a change to browser storage */
    guint pages;         /* documents that main frames have shown */
    guint local_changes; /* WebSocket messages and changes to browser storage, after an input */
    guint leave_prompts; /* they are accepted as they open */
    GPtrArray *refusals; /* text: why a form was not sent */
    GPtrArray *console_errors;  /* text */
    GPtrArray *failed_requests; /* text */
} BrowserLog;

/* `options` is the job's "browser" object: url, origins, background_requests, background_timers,
 * width, height, locale, timezone, user, password, ignore_https_errors, service_workers,
 * timeout_ms. */
Browser *browser_connect(const cJSON *options, BrowserManner manner, GError **error);
/* Leaves the tabs open. */
void browser_free(Browser *browser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Browser, browser_free)

/* A blank tab in the given browser context. Tabs are lent, and stay valid even once closed. */
Tab *browser_open_tab(Browser *browser, const char *context_id, GError **error);
/* The same for a context as the launcher hands it over: {"id", "tab" (a blank one, if any)}. */
Tab *browser_enter_context(Browser *browser, const cJSON *context, GError **error);
gboolean browser_allows(const Browser *browser, const char *url);
const BrowserLog *browser_get_log(const Browser *browser);
/* What has been left behind since browser_forget_effects: {"wrote" (to the app's site), "stored"
 * (in the browser), "failed_write" (one that got a 5xx or no answer, in words)}. */
cJSON *browser_describe_effects(const Browser *browser);
void browser_forget_effects(Browser *browser);
/* Waits until no tab has a write, a transaction or a timer that an input started still pending. */
gboolean browser_drain(Browser *browser, Deadline deadline, GError **error);
/* Keeps the tabs running for a fixed time. */
gboolean browser_linger(Browser *browser, gint64 milliseconds, GError **error);
