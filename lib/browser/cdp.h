/* One Chrome DevTools Protocol connection. `session` is NULL for the browser itself. Every
 * function that is given `params` takes them; they may be NULL. */
#pragma once

#include "lib/base/deadline.h"
#include "lib/base/json.h"

#define CDP_MAX_MESSAGE (128L * 1024 * 1024)

typedef struct Cdp Cdp;

/* A listener may post, but never wait. */
typedef void (*CdpListener)(gpointer data, const char *session, const char *method,
                            const cJSON *params);

Cdp *cdp_connect(const char *url, Deadline deadline, GError **error);
void cdp_free(Cdp *cdp);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cdp, cdp_free)

void cdp_listen(Cdp *cdp, CdpListener listener, gpointer data);

/* Sends a command whose reply nobody wants. */
void cdp_post(Cdp *cdp, const char *session, const char *method, cJSON *params);
/* Sends a command and returns its id, for cdp_take_reply or cdp_forget. */
int cdp_request(Cdp *cdp, const char *session, const char *method, cJSON *params);
gboolean cdp_has_reply(const Cdp *cdp, int id);
/* The result. A command that the browser refused fails with RB_ERROR_STALE, as that mostly means
 * that its page or element has gone. */
cJSON *cdp_take_reply(Cdp *cdp, int id, GError **error);
void cdp_forget(Cdp *cdp, int id);

/* Handles what has arrived, waiting for something until the deadline at most. Fails only when the
 * connection is lost or the process is interrupted. */
gboolean cdp_pump(Cdp *cdp, Deadline deadline, GError **error);
cJSON *cdp_call(Cdp *cdp, const char *session, const char *method, cJSON *params, Deadline deadline,
                GError **error);
