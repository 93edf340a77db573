/* One POST of JSON. libcurl and the thirty libraries behind it are loaded on first use, so a run
 * that needs no model never pays for them. */
#pragma once

#include "protocol/base/deadline.h"

typedef struct {
    const char *url;
    const char *const *headers; /* NULL-terminated, each "Name: value" */
    const char *body;
    const char *proxy, *no_proxy; /* NULL for none */
    const char *certificates;     /* PEM text that replaces the system's, or NULL */
    Deadline deadline;
    void (*on_wait)(gpointer data); /* called about once a second */
    gpointer data;
} HttpRequest;

typedef struct {
    long status;
    GString *body;
    gint64 retry_after_ms; /* 0 if the server named no delay */
} HttpReply;

/* Any status is a reply. Fails with RB_ERROR_TIMEOUT, RB_ERROR_INTERRUPTED, RB_ERROR_STALE for a
 * connection that broke, or RB_ERROR_UNAVAILABLE. Redirects are not followed: they would carry
 * the key elsewhere. */
HttpReply *http_post(const HttpRequest *request, GError **error);
void http_reply_free(HttpReply *reply);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpReply, http_reply_free)
