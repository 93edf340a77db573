/* A tab's frames, and calls into the page script that runs in each. */
#include "lib/browser/internal.h"

void frame_free(Frame *frame) {
    g_free(frame->id);
    g_free(frame->parent_id);
    g_free(frame->session);
    g_free(frame->url);
    g_free(frame->world);
    g_free(frame);
}

Frame *frame_find(const Tab *tab, const char *id) {
    for (guint i = 0; i < tab->frames->len; i++) {
        Frame *frame = tab->frames->pdata[i];
        if (g_strcmp0(frame->id, id) == 0)
            return frame;
    }
    return NULL;
}

Frame *frame_ensure(Tab *tab, const char *id, const char *parent_id) {
    Frame *frame = frame_find(tab, id);
    if (!frame) {
        frame = g_new0(Frame, 1);
        *frame = (Frame){.id = g_strdup(id), .url = g_strdup("about:blank"), .owner_ref = -1};
        g_ptr_array_add(tab->frames, frame);
    }
    if (!frame->parent_id)
        frame->parent_id = g_strdup(parent_id);
    return frame;
}

void frame_remove_children(Tab *tab, const char *id) {
    for (guint i = tab->frames->len; i-- > 1;) {
        Frame *frame = i < tab->frames->len ? tab->frames->pdata[i] : NULL;
        if (frame && g_strcmp0(frame->parent_id, id) == 0) {
            frame_remove_children(tab, frame->id);
            traffic_drop_frame(tab->traffic, frame->id, NULL);
            g_ptr_array_remove(tab->frames, frame);
        }
    }
}

static gboolean is_readable(const Tab *tab, const Frame *frame) {
    if (!frame || !frame->world)
        return FALSE;
    if (frame == tab->frames->pdata[0])
        return TRUE;
    gboolean made_by_parent = g_str_has_prefix(frame->url, "about:") ||
                              g_str_has_prefix(frame->url, "blob:") ||
                              g_str_has_prefix(frame->url, "data:");
    return (made_by_parent || browser_allows(tab->browser, frame->url)) &&
           is_readable(tab, frame_find(tab, frame->parent_id));
}

GStrv frames_list_readable(const Tab *tab) {
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    for (guint i = 0; i < tab->frames->len; i++) {
        const Frame *frame = tab->frames->pdata[i];
        if (i == 0 || is_readable(tab, frame))
            g_strv_builder_add(ids, frame->id);
    }
    return g_strv_builder_end(ids);
}

static const Frame *find_live(const Tab *tab, const char *id, GError **error) {
    const Frame *frame = frame_find(tab, id);
    if (frame && frame->world)
        return frame;
    rb_fail(error, RB_ERROR_STALE, "the page is between two documents");
    return NULL;
}

static cJSON *await_value(Tab *tab, int id, Deadline deadline, GError **error) {
    g_autoptr(cJSON) reply = tab_await(tab, id, deadline, error);
    if (!reply)
        return NULL;
    const cJSON *thrown = json_get(json_get(reply, "exceptionDetails"), "exception");
    if (thrown) {
        const char *description = json_text(thrown, "description");
        rb_fail(error, RB_ERROR_FAILED, "the page could not be read: %.*s",
                (int)strcspn(description, "\n"), description);
        return NULL;
    }
    cJSON *value = cJSON_DetachItemFromObjectCaseSensitive(json_get(reply, "result"), "value");
    return value ? value : cJSON_CreateNull();
}

cJSON *frame_call(Tab *tab, const char *frame_id, const char *function, cJSON *argument,
                  Deadline deadline, GError **error) {
    g_autoptr(cJSON) arguments = cJSON_CreateArray();
    cJSON_AddItemToArray(arguments, json_object_new("s", "value", function));
    cJSON_AddItemToArray(arguments, json_object_new("o", "value", argument));
    const Frame *frame = find_live(tab, frame_id, error);
    if (!frame)
        return NULL;
    int id = cdp_request(tab->browser->cdp, frame->session, "Runtime.callFunctionOn",
                         json_object_new("ssobb", "functionDeclaration",
                                         "(name, argument) => roadbook[name](argument)",
                                         "uniqueContextId", frame->world, "arguments",
                                         g_steal_pointer(&arguments), "returnByValue", TRUE,
                                         "awaitPromise", TRUE));
    return await_value(tab, id, deadline, error);
}

int frame_find_owner(Tab *tab, const char *frame_id, Deadline deadline, GError **error) {
    const Frame *child = find_live(tab, frame_id, error);
    if (!child || child->owner_ref >= 0)
        return child ? child->owner_ref : -1;
    const Frame *parent = find_live(tab, child->parent_id, error);
    if (!parent)
        return -1;
    /* Copies, since any wait can remove a frame. */
    g_autofree char *session = g_strdup(parent->session);
    int world_id = parent->world_id;
    Cdp *cdp = tab->browser->cdp;

    int id =
        cdp_request(cdp, session, "DOM.getFrameOwner", json_object_new("s", "frameId", frame_id));
    g_autoptr(cJSON) owner = tab_await(tab, id, deadline, error);
    if (!owner)
        return -1;
    id = cdp_request(cdp, session, "DOM.resolveNode",
                     json_object_new("di", "backendNodeId", json_number(owner, "backendNodeId"),
                                     "executionContextId", world_id));
    g_autoptr(cJSON) resolved = tab_await(tab, id, deadline, error);
    if (!resolved)
        return -1;
    id = cdp_request(cdp, session, "Runtime.callFunctionOn",
                     json_object_new("ss", "functionDeclaration",
                                     "function () { return roadbook.refOf(this); }", "objectId",
                                     json_text(json_get(resolved, "object"), "objectId")));
    g_autoptr(cJSON) ref = await_value(tab, id, deadline, error);
    if (!ref)
        return -1;
    Frame *frame = frame_find(tab, frame_id);
    if (frame)
        frame->owner_ref = ref->valueint;
    return ref->valueint;
}
