/* A tab's requests: which keep it from being idle, and which failed. `params` are those of the
 * Network event. */
#pragma once

#include "lib/browser/outlook.h"

#define MOCK_HEADER "X-Roadbook-Mock"

typedef struct Traffic Traffic;

typedef enum { REQUEST_IGNORED, REQUEST_READS, REQUEST_WRITES } RequestWeight;

/* Each only grows. Images and other requests that bring no data are left out. */
typedef struct {
    guint new_addresses, repeats;
    guint failures; /* changes to the set of failed requests */
} TrafficCounts;

/* `background_patterns` are globs over a path or a whole address, and must outlive it. */
Traffic *traffic_new(const char *const *background_patterns);
void traffic_free(Traffic *traffic);

RequestWeight traffic_on_request(Traffic *traffic, const char *session, const cJSON *params);
RequestWeight traffic_on_socket(Traffic *traffic, const char *session, const cJSON *params);
/* A socket's frame, or a piece of a response. */
/* The guard has kept it from leaving. */
void traffic_on_stop(Traffic *traffic, const char *id);
void traffic_on_data(Traffic *traffic, const cJSON *params);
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
/* The data requests that are pending are no longer awaited in this document, and nor are later
 * ones for the same paths. Returns whether there was one. */
gboolean traffic_leave_open(Traffic *traffic);
/* Whether a request that began at that time or later, a repeat too, may still bring data. */
gboolean traffic_has_open_since(const Traffic *traffic, gint64 since_us);
gboolean traffic_has_script_since(const Traffic *traffic, gint64 since_us);
TrafficCounts traffic_get_counts(const Traffic *traffic);
void traffic_fill_outlook(const Traffic *traffic, Outlook *outlook);
/* A write to one of these sites that got a 5xx or no answer, and was not repeated with success; in
 * words, or NULL. */
char *traffic_find_failed_write(const Traffic *traffic, const char *const *sites);
void traffic_forget_failed_writes(Traffic *traffic);
void traffic_report_failures(const Traffic *traffic, Snapshot *snapshot);
gboolean traffic_document_was_posted(const Traffic *traffic);
gboolean traffic_is_background(const Traffic *traffic, const char *url);
/* Not GET, HEAD or OPTIONS, and not a GraphQL query either. */
gboolean request_is_write(const cJSON *request);
