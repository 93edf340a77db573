/* Lets the runner see what the pages and workers send, and stop it before it leaves. */
#pragma once

#include "lib/browser/tab.h"

typedef enum {
    OUTGOING_WRITE,
    OUTGOING_BEACON,
    OUTGOING_PAGE, /* a tab's own GET for its next document */
} Outgoing;

/* `request` is CDP's Network.Request; `background_requests` are not shown. Returns NULL to let it
 * go, or why it is stopped; "" stops it with no complaint. A watcher may not wait. */
typedef char *(*OutgoingWatcher)(gpointer data, const cJSON *request, Outgoing kind);

void browser_watch_outgoing(Browser *browser, OutgoingWatcher watcher, gpointer data);
/* Only while they are paused can requests be stopped, and are all their bodies shown. */
void browser_pause_outgoing(Browser *browser, gboolean pauses);
/* Takes every tab to a blank page. */
void browser_leave_pages(Browser *browser);

typedef enum { SOCKETS_KEEP_BACK, SOCKETS_COUNT, SOCKETS_RELEASE } SocketOrder;

/* For the WebSocket messages of the tab's main document. Returns how many are kept back. */
guint tab_use_sockets(Tab *tab, SocketOrder order);
