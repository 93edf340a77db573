/* An HTTP server for small JSON requests, whose answers may come much later. */
#pragma once

#include "lib/base/json.h"

#define HTTP_MOST_BODY_BYTES (1024L * 1024)

typedef struct HttpServer HttpServer;

/* Lent for one call. Texts are "" when absent. */
typedef struct {
    guint number; /* for http_server_reply */
    const char *method, *path, *host, *authorization;
    const GString *body;
    gboolean too_large; /* then the body was not kept */
} HttpIncoming;

typedef void (*HttpHandler)(gpointer data, const HttpIncoming *request);

/* `port` is 0 for a free one, and is set to the one taken. */
HttpServer *http_server_new(const char *host, int *port, HttpHandler handler, gpointer data,
                            GError **error);
void http_server_free(HttpServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpServer, http_server_free)

/* Handles what has arrived, waiting this long at most. */
void http_server_turn(HttpServer *server, int milliseconds);
/* Takes `body`. Does nothing if the client has gone. */
void http_server_reply(HttpServer *server, guint number, int status, cJSON *body);
