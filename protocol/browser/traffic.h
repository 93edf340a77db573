/* A tab's requests: which keep it from being idle, and which failed. `params` are those of the
 * Network event. */
#pragma once

#include "protocol/page/snapshot.h"

typedef struct Traffic Traffic;

typedef enum { REQUEST_IGNORED, REQUEST_READS, REQUEST_WRITES } RequestWeight;

/* `background_patterns` are globs over a path or a whole address, and must outlive it. */
Traffic *traffic_new(const char *const *background_patterns);
void traffic_free(Traffic *traffic);

RequestWeight traffic_on_request(Traffic *traffic, const char *session, const cJSON *params);
RequestWeight traffic_on_socket(Traffic *traffic, const char *session, const cJSON *params);
/* Both return a line for the log if the request failed, else NULL. */
char *traffic_on_response(Traffic *traffic, const char *session, const cJSON *params);
char *traffic_on_end(Traffic *traffic, const cJSON *params);

/* The browser reports no end for the requests of a document that is gone. */
void traffic_drop_frame(Traffic *traffic, const char *frame_id, const char *except_loader_id);
void traffic_drop_session(Traffic *traffic, const char *session);
void traffic_begin_document(Traffic *traffic);
/* A request that an input repeats is not polling. */
void traffic_note_input(Traffic *traffic);

/* A request that is still awaited, in words, or NULL. */
char *traffic_find_pending(const Traffic *traffic, gboolean writes_only);
void traffic_report_failures(const Traffic *traffic, Snapshot *snapshot);
gboolean traffic_document_was_posted(const Traffic *traffic);
gboolean traffic_is_background(const Traffic *traffic, const char *url);
/* Not GET, HEAD or OPTIONS, and not a GraphQL query either. */
gboolean request_is_write(const cJSON *request);
