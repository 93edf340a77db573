#include "judge/download.h"

#include <glib/gstdio.h>

#define POLL_MS 20
/* A short timeout is meant for checks; no page tells that the browser has begun a download. */
#define LEAST_WAIT_MS 2000

static cJSON *ask(Judge *judge, guint since, GError **error) {
    return job_ask(judge->job, "download", json_object_new("d", "since", (double)since), error);
}

guint download_count(Judge *judge) {
    g_autoptr(cJSON) state = ask(judge, G_MAXINT, NULL);
    return (guint)json_number(state, "count");
}

static File *take_copy(const cJSON *state, GError **error) {
    g_autofree char *bytes = NULL;
    gsize length = 0;
    if (!g_file_get_contents(json_text(state, "copy"), &bytes, &length, error))
        return NULL;
    (void)g_remove(json_text(state, "copy"));
    return file_new(json_text(state, "name"), bytes, length);
}

File *download_await(Judge *judge, guint since, GError **error) {
    Deadline deadline = deadline_in_ms(MAX(judge->timeout_ms, LEAST_WAIT_MS));
    do {
        g_autoptr(cJSON) state = ask(judge, since, error);
        const char *name = json_string(state, "name");
        if (!state)
            return NULL;
        if (json_flag(state, "complete"))
            return take_copy(state, error);
        if (json_string(state, "unavailable"))
            rb_fail(error, RB_ERROR_UNAVAILABLE, "%s", json_string(state, "unavailable"));
        else if (json_string(state, "obstacle"))
            rb_fail(error, RB_ERROR_REFUSED, "\"%s\" was not downloaded: %s", name,
                    json_string(state, "obstacle"));
        else if (!deadline_passed(deadline))
            continue;
        else if (name)
            rb_fail(error, RB_ERROR_TIMEOUT, "the download of \"%s\" did not end in time", name);
        else
            rb_fail(error, RB_ERROR_MISSING,
                    "no file was downloaded; have `go` open it or click its link, or for a file "
                    "of the flow's, `stay on the page`");
        return NULL;
    } while (browser_linger(judge->browser, POLL_MS, error));
    return NULL;
}
