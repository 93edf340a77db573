/* Snapshots and screenshots of a tab. */
#include "lib/base/secrets.h"
#include "lib/browser/internal.h"
#include "lib/language/selectors.h"

/* Reading a very large page may outlast what is left of a step. */
#define READING_MS 5000

static cJSON *read_frame(Tab *tab, const char *id, Deadline deadline, GError **error) {
    g_autoptr(cJSON) text = frame_call(tab, id, "snapshot", selectors_export(), deadline, error);
    if (!text)
        return NULL;
    const char *json = cJSON_IsString(text) ? text->valuestring : "";
    return json_parse(json, strlen(json), error);
}

static void add_provenance(const Tab *tab, Snapshot *snapshot) {
    if (tab->load_error) {
        g_free(snapshot->url);
        snapshot->url = g_strdup(tab->load_error);
    }
    snapshot->requested_url = g_strdup(tab->requested_url);
    snapshot->status = tab->status;
    g_autoptr(cJSON) inputs = json_from_lines(tab->own_inputs);
    snapshot->own_inputs = tab->own_inputs->len ? json_to_strv(inputs) : NULL;
    snapshot->is_as_left = tab->is_left;
    traffic_report_failures(tab->traffic, snapshot);
    const cJSON *feed = NULL;
    cJSON_ArrayForEach (feed, tab->failed_feeds)
        snapshot_add_failed_request(snapshot, json_text(feed, "method"), json_text(feed, "url"),
                                    (int)json_number(feed, "status"));
}

Snapshot *tab_snapshot(Tab *tab, Deadline deadline, GError **error) {
    if (tab->load_error && tab->status < 400) {
        rb_fail(error, RB_ERROR_UNAVAILABLE, "%s did not load", tab->load_error);
        return NULL;
    }
    Deadline patience = deadline_in_ms(MAX(deadline_left_ms(deadline), READING_MS));
    g_auto(GStrv) ids = frames_list_readable(tab);
    guint count = g_strv_length(ids);
    g_autofree FrameFacts *frames = g_new0(FrameFacts, count);
    g_autoptr(GPtrArray) facts = g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete);
    g_autoptr(GStringChunk) parents = g_string_chunk_new(256);
    for (guint i = 0; i < count; i++) {
        const Frame *frame = frame_find(tab, ids[i]);
        frames[i].id = ids[i];
        if (frame && frame->parent_id)
            frames[i].parent_id = g_string_chunk_insert(parents, frame->parent_id);
        cJSON *read = read_frame(tab, ids[i], patience, error);
        if (!read)
            return NULL;
        g_ptr_array_add(facts, read);
        frames[i].facts = read;
        frames[i].owner_ref = i > 0 ? frame_find_owner(tab, ids[i], patience, error) : 0;
        if (frames[i].owner_ref < 0)
            return NULL;
    }
    Snapshot *snapshot = snapshot_new(frames, count, error);
    if (snapshot)
        add_provenance(tab, snapshot);
    return snapshot;
}

GPtrArray *tab_select(Tab *tab, const Snapshot *snapshot, const char *selector, GError **error) {
    g_autoptr(cJSON) refs = frame_call(tab, tab->target_id, "select", cJSON_CreateString(selector),
                                       deadline_in_ms(READING_MS), error);
    if (!refs)
        return NULL;
    GPtrArray *nodes = g_ptr_array_new();
    const cJSON *ref = NULL;
    cJSON_ArrayForEach (ref, refs) {
        const Node *node = snapshot_find_ref(snapshot, tab->target_id, ref->valueint);
        if (node)
            g_ptr_array_add(nodes, (gpointer)node);
    }
    return nodes;
}

/* Adds the refs of the smallest elements that show a secret, even one split over inline tags. */
static gboolean find_secrets(const Node *node, cJSON *refs_by_frame) {
    gboolean below = FALSE, has_text = FALSE;
    NODE_FOR_EACH_CHILD (child, node) {
        has_text |= !(child->flags & NODE_BLOCK);
        if (*child->tag != '#')
            below |= find_secrets(child, refs_by_frame);
    }
    gboolean own =
        secrets_found_in(node->value) || secrets_found_in(node_attribute(node, "placeholder"));
    NODE_FOR_EACH_CHILD (child, node)
        own |= secrets_found_in(child->text);
    g_autofree char *text = has_text && !below && !own ? node_text(node) : NULL;
    if (!own && !secrets_found_in(text))
        return below;
    cJSON *refs = json_get(refs_by_frame, node->frame);
    cJSON_AddItemToArray(refs ? refs : cJSON_AddArrayToObject(refs_by_frame, node->frame),
                         cJSON_CreateNumber(node->ref));
    return TRUE;
}

static gboolean call_each_frame(Tab *tab, const cJSON *refs_by_frame, const char *function,
                                Deadline deadline, GError **error) {
    const cJSON *refs = NULL;
    cJSON_ArrayForEach (refs, refs_by_frame) {
        g_autoptr(cJSON) done =
            frame_call(tab, refs->string, function, cJSON_Duplicate(refs, TRUE), deadline, error);
        if (!done)
            return FALSE;
    }
    return TRUE;
}

static cJSON *describe_clip(Tab *tab, const Box *clip, Deadline deadline, GError **error) {
    g_autoptr(cJSON) scroll = frame_call(tab, tab->target_id, "scrolled", NULL, deadline, error);
    if (!scroll)
        return NULL;
    return json_object_new("ddddi", "x", clip->x + json_number(scroll, "x"), "y",
                           clip->y + json_number(scroll, "y"), "width", clip->width, "height",
                           clip->height, "scale", 1);
}

/* A `jpeg_quality` of 0 gives a PNG. */
static GBytes *capture(Tab *tab, const Box *clip, int jpeg_quality, GError **error) {
    Deadline deadline = deadline_in_ms(READING_MS);
    g_autoptr(cJSON) concealed = cJSON_CreateObject();
    if (secrets_any()) {
        g_autoptr(Snapshot) snapshot = tab_snapshot(tab, deadline, error);
        if (!snapshot)
            return NULL;
        if (snapshot->nodes->len > 0)
            find_secrets(snapshot->nodes->pdata[0], concealed);
    }
    g_autoptr(cJSON) area = clip ? describe_clip(tab, clip, deadline, error) : NULL;
    if ((clip && !area) || !call_each_frame(tab, concealed, "conceal", deadline, error))
        return NULL;
    int id = cdp_request(tab->browser->cdp, tab->session, "Page.captureScreenshot",
                         json_object_new("sio", "format", jpeg_quality ? "jpeg" : "png", "quality",
                                         jpeg_quality, "clip", g_steal_pointer(&area)));
    g_autoptr(cJSON) shot = tab_await(tab, id, deadline, error);
    call_each_frame(tab, concealed, "reveal", deadline, NULL);
    if (!shot)
        return NULL;
    gsize length = 0;
    guchar *image = g_base64_decode(json_text(shot, "data"), &length);
    return g_bytes_new_take(image, length);
}

GBytes *tab_screenshot(Tab *tab, const Box *clip, GError **error) {
    return capture(tab, clip, 0, error);
}

GBytes *tab_screenshot_jpeg(Tab *tab, int quality, GError **error) {
    return capture(tab, NULL, quality, error);
}

gboolean tab_save_screenshot(Tab *tab, const char *path, GError **error) {
    g_autoptr(GBytes) png = tab_screenshot(tab, NULL, error);
    return png && g_file_set_contents_full(path, g_bytes_get_data(png, NULL),
                                           (gssize)g_bytes_get_size(png), G_FILE_SET_CONTENTS_NONE,
                                           0644, error);
}
