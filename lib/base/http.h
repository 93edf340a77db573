/* The one HTTP client. libcurl and the thirty libraries behind it take longer to load than the rest
 * of a program, so they are loaded on first use. */
#pragma once

#include "lib/base/deadline.h"

typedef struct {
    const char *url;
    const char *const *headers;   /* NULL-terminated, each "Name: value"; may be NULL */
    const char *body;             /* what to POST, or NULL for a GET */
    const char *proxy, *no_proxy; /* NULL for none */
    const char *certificates;     /* PEM text that replaces the system's, or NULL */
    /* It only asks what answers there: any certificate will do, only the start of the body is
     * read, and the connection is not kept. */
    gboolean is_probe;
    Deadline deadline;
    void (*on_wait)(gpointer data); /* called about once a second; may be NULL */
    gpointer data;
} HttpRequest;

typedef struct {
    long status;
    GString *body;
    gint64 retry_after_ms; /* 0 if the server named no delay */
    char *peer;            /* the IP address that was connected to */
} HttpReply;

/* Any status is a reply. Fails with RB_ERROR_TIMEOUT, RB_ERROR_INTERRUPTED, RB_ERROR_STALE for a
 * connection or stream that broke, or RB_ERROR_UNAVAILABLE. Redirects are not followed: they would
 * carry a key elsewhere. */
HttpReply *http_send(const HttpRequest *request, GError **error);
void http_reply_free(HttpReply *reply);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpReply, http_reply_free)

/* The status that a probe of `url` gets, through the environment's proxy; 0 with an error. */
long http_probe(const char *url, Deadline deadline, GError **error);
