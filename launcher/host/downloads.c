#include "launcher/host/downloads.h"

#include "launcher/host/workspace.h"

#include <glib/gstdio.h>

#define MOST_FILES 20
#define MOST_MIB 16
#define ANSWER_MS 15000

typedef struct {
    char *id, *name;
    char *obstacle;
    gboolean is_complete;
} Download;

struct Downloads {
    Cdp *cdp;
    char *folder;
    GPtrArray *contexts; /* their ids */
    GPtrArray *files;    /* Download, oldest first */
};

static void download_free(Download *download) {
    g_free(download->id);
    g_free(download->name);
    g_free(download->obstacle);
    g_free(download);
}

/* An event does not say whose download it is. Takes `obstacle`. */
static void stop(Downloads *downloads, Download *download, char *obstacle) {
    download->obstacle = obstacle;
    for (guint i = 0; i < downloads->contexts->len; i++)
        cdp_post(downloads->cdp, NULL, "Browser.cancelDownload",
                 json_object_new("ss", "guid", download->id, "browserContextId",
                                 downloads->contexts->pdata[i]));
}

static void on_begun(Downloads *downloads, const cJSON *params) {
    Download *download = g_new0(Download, 1);
    download->id = g_strdup(json_text(params, "guid"));
    download->name = g_strdup(json_text(params, "suggestedFilename"));
    g_ptr_array_add(downloads->files, download);
    if (!g_uuid_string_is_valid(download->id))
        stop(downloads, download, g_strdup("the browser gave it no id"));
    else if (downloads->files->len > MOST_FILES)
        stop(downloads, download,
             g_strdup_printf("a run may download %d files at most", MOST_FILES));
}

static void on_progress(Downloads *downloads, Download *download, const cJSON *params) {
    const char *state = json_text(params, "state");
    if (MAX(json_number(params, "totalBytes"), json_number(params, "receivedBytes")) > MOST_MIB
                                                                                           << 20)
        stop(downloads, download, g_strdup_printf("it is larger than %d MiB", MOST_MIB));
    else if (g_str_equal(state, "canceled"))
        download->obstacle = g_strdup("the download broke off");
    else
        download->is_complete |= g_str_equal(state, "completed");
}

static void on_event(gpointer data, G_GNUC_UNUSED const char *session, const char *method,
                     const cJSON *params) {
    Downloads *downloads = data;
    if (g_str_equal(method, "Browser.downloadWillBegin"))
        on_begun(downloads, params);
    for (guint i = 0; g_str_equal(method, "Browser.downloadProgress") && i < downloads->files->len;
         i++) {
        Download *download = downloads->files->pdata[i];
        if (!download->obstacle && g_str_equal(download->id, json_text(params, "guid")))
            on_progress(downloads, download, params);
    }
}

Downloads *downloads_new(Cdp *cdp, const char *folder) {
    Downloads *downloads = g_new(Downloads, 1);
    *downloads = (Downloads){cdp, g_strdup(folder), g_ptr_array_new_with_free_func(g_free),
                             g_ptr_array_new_with_free_func((GDestroyNotify)download_free)};
    if (folder)
        g_mkdir_with_parents(folder, 0700);
    cdp_listen(cdp, on_event, downloads);
    return downloads;
}

void downloads_free(Downloads *downloads) {
    cdp_listen(downloads->cdp, NULL, NULL);
    if (downloads->folder)
        folder_remove(downloads->folder);
    g_free(downloads->folder);
    g_ptr_array_unref(downloads->contexts);
    g_ptr_array_unref(downloads->files);
    g_free(downloads);
}

gboolean downloads_allow(Downloads *downloads, const char *context_id, GError **error) {
    if (!downloads->folder)
        return TRUE;
    g_ptr_array_add(downloads->contexts, g_strdup(context_id));
    g_autoptr(cJSON) allowed =
        cdp_call(downloads->cdp, NULL, "Browser.setDownloadBehavior",
                 json_object_new("sssb", "behavior", "allowAndName", "browserContextId", context_id,
                                 "downloadPath", downloads->folder, "eventsEnabled", TRUE),
                 deadline_in_ms(ANSWER_MS), error);
    return allowed != NULL;
}

void downloads_watch(Downloads *downloads) {
    /* The answer comes after every event that was sent before it. */
    cJSON_Delete(cdp_call(downloads->cdp, NULL, "Browser.getVersion", NULL,
                          deadline_in_ms(ANSWER_MS), NULL));
}

cJSON *downloads_describe(Downloads *downloads, guint since, const char *copy) {
    downloads_watch(downloads);
    guint count = downloads->files->len;
    if (count <= since)
        return json_object_new("is", "count", count, "unavailable",
                               downloads->folder ? NULL
                                                 : "a `cdp_url` browser keeps its downloads");
    const Download *last = downloads->files->pdata[count - 1];
    g_autofree char *path = g_build_filename(downloads->folder, last->id, NULL);
    g_autoptr(GError) failure = NULL;
    gboolean copied = !last->obstacle && last->is_complete && file_copy(path, copy, &failure);
    return json_object_new("issb", "count", count, "name", last->name, "obstacle",
                           failure ? failure->message : last->obstacle, "complete", copied);
}
