/* One tab: loading, settling and reading. RB_ERROR_STALE from any call means "try again". */
#pragma once

#include "lib/browser/browser.h"
#include "lib/page/snapshot/snapshot.h"

typedef struct {
    char *type; /* alert, confirm or prompt */
    char *message, *default_text;
    char *session;
} NativeDialog;

/* What has gone wrong in the present document, as masked texts. */
typedef struct {
    GPtrArray *console_errors; /* console.error, and exceptions that nothing caught */
    GPtrArray
        *failed_requests; /* but for `background_requests` and the browser's own for an icon */
} PageLog;

/* The open tab of the same context that was last opened or raised: a popup while it lives, then
 * its opener again. */
Tab *tab_front(Tab *tab);
/* The open Tabs of the same context, lent. */
GPtrArray *tab_list_windows(const Tab *tab);
void tab_raise(Tab *tab);
/* Its address, if the document has no title. */
char *tab_read_title(Tab *tab);
const char *tab_get_id(const Tab *tab);
const char *tab_get_url(const Tab *tab);
const PageLog *tab_get_log(const Tab *tab);
/* Grows with each request for data or a document. */
guint tab_count_requests(const Tab *tab);
/* Grows by one for each document that the tab has shown. */
guint tab_count_documents(const Tab *tab);

/* These return once the new document has begun; tab_settle waits for the rest. An address outside
 * the allowed origins is RB_ERROR_REFUSED, an app that is down RB_ERROR_UNAVAILABLE, and a file
 * RB_ERROR_DOWNLOAD. */
gboolean tab_open(Tab *tab, const char *url, Deadline deadline, GError **error);
/* Even a change of #fragment is a real load. */
gboolean tab_open_afresh(Tab *tab, const char *url, Deadline deadline, GError **error);
gboolean tab_reload(Tab *tab, Deadline deadline, GError **error);
gboolean tab_go_back(Tab *tab, Deadline deadline, GError **error);
void tab_close(Tab *tab);

/* `storage` maps an origin to the "sessionStorage" and "localStorage" that it starts with. */
void tab_seed_storage(Tab *tab, const cJSON *storage);
/* Whether the judge's tab got data from the cache, as it can from another origin. If so the cache
 * is off from now on, and the page has to be loaded again. */
gboolean tab_distrust_cache(Tab *tab);
/* While set, every request that is not a read is stopped before it is sent. */
void tab_forbid_writes(Tab *tab, gboolean forbidden);
/* Adds to Snapshot.own_inputs. */
void tab_note_own_input(Tab *tab, const char *text);
/* Leaves a page whose writes are stopped, which may still have one to make, and allows them again.
 * Forgets the inputs. */
gboolean tab_start_over(Tab *tab, Deadline deadline, GError **error);
/* Fails with RB_ERROR_REFUSED, once, if a navigation or write has been stopped in this context. */
gboolean tab_check_guard(Tab *tab, GError **error);

/* Waits until the front tab is idle, or blocked by a native dialog. RB_ERROR_TIMEOUT names what
 * was still pending. */
gboolean tab_settle(Tab *tab, Deadline deadline, GError **error);
/* The same, but for timers that no input started: the runner leaves out those of a second, and the
 * judge, which looks ahead, all but the shortest. */
gboolean tab_settle_briefly(Tab *tab, Deadline deadline, GError **error);
/* After a wait that timed out: takes the unanswered data requests for long polls, which no later
 * wait in this document sits out. Returns whether there was one. */
gboolean tab_leave_requests_open(Tab *tab);
/* The short timers that are pending, as `background_timers` names them. */
cJSON *tab_list_clocks(Tab *tab, Deadline deadline);
gboolean tab_wait_frames(Tab *tab, int count, Deadline deadline, GError **error);
/* Paces a retry: returns when the document has changed, or soon in any case. */
gboolean tab_wait_for_change(Tab *tab, Deadline deadline, GError **error);

/* Of all frames on allowed origins. */
Snapshot *tab_snapshot(Tab *tab, Deadline deadline, GError **error);
/* A PNG of the viewport, or of `clip`, with every secret blacked out. */
GBytes *tab_screenshot(Tab *tab, const Box *clip, GError **error);
/* The viewport as a JPEG, which is quicker to make and smaller. `quality` is from 1 to 100. */
GBytes *tab_screenshot_jpeg(Tab *tab, int quality, GError **error);
gboolean tab_save_screenshot(Tab *tab, const char *path, GError **error);
/* The nodes that a CSS selector finds in the main frame; they are the snapshot's. */
GPtrArray *tab_select(Tab *tab, const Snapshot *snapshot, const char *selector, GError **error);

/* NULL if none is open. While one is, the page answers no call. */
const NativeDialog *tab_get_dialog(const Tab *tab);
/* `text` answers a prompt; NULL keeps its default. */
void tab_answer_dialog(Tab *tab, gboolean accept, const char *text);
