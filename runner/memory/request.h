/* A request that may change something, with its query and body read as named fields. */
#pragma once

#include "lib/base/json.h"

typedef struct {
    char *name; /* `items[].title`; a part that changes from run to run is `*` */
    char *value;
} RequestField;

typedef struct {
    char *method, *url;
    GPtrArray *fields;     /* RequestField */
    gboolean is_unread;    /* the browser did not show its body, or that is past the limits */
    gboolean has_build_id; /* a hash that changes with each build says which action it is */
} Request;

/* `sent` is CDP's Network.Request. `texts` (may be NULL) stay whole where a body is plain text. */
Request *request_read(const cJSON *sent, const GPtrArray *texts);
void request_free(Request *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Request, request_free)

/* Whether the text reads as a few words or an identifier, and not as an id, a date or a token. */
gboolean text_is_wordlike(const char *text);
