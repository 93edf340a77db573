#include "lib/browser/watch.h"

#include "lib/browser/internal.h"

#define CALL_MS 3000

/* A frame that is between documents has nothing to say, and is passed over. */
static cJSON *call(Tab *tab, const char *frame, const char *function, cJSON *argument) {
    if (!tab->dialog && !tab->closed)
        return frame_call(tab, frame, function, argument, deadline_in_ms(CALL_MS), NULL);
    cJSON_Delete(argument);
    return NULL;
}

static cJSON *command(Tab *tab, const char *method, cJSON *params) {
    return tab_await(tab, cdp_request(tab->browser->cdp, tab->session, method, params),
                     deadline_in_ms(CALL_MS), NULL);
}

static void watch_new_documents(Tab *tab, gboolean wanted) {
    if (wanted && !tab->watch_script) {
        tab->watch_script = command(tab, "Page.addScriptToEvaluateOnNewDocument",
                                    json_object_new("ss", "source", "roadbook.watch({mode: 'use'})",
                                                    "worldName", WORLD_NAME));
    } else if (!wanted && tab->watch_script) {
        cdp_post(tab->browser->cdp, tab->session, "Page.removeScriptToEvaluateOnNewDocument",
                 g_steal_pointer(&tab->watch_script));
    }
}

void tab_watch(Tab *tab, WatchMode mode) {
    static const char *const names[] = {"off", "point", "use"};
    watch_new_documents(tab, mode != WATCH_OFF && (!tab->dialog || tab->watch_script));
    if (tab->dialog)
        g_clear_pointer(&tab->dialog_answer, cJSON_Delete);
    g_auto(GStrv) frames = frames_list_readable(tab);
    for (char **frame = frames; *frame; frame++)
        cJSON_Delete(call(tab, *frame, "watch", json_object_new("s", "mode", names[mode])));
}

void tab_watch_pass(Tab *tab, const Node *node, const char *until) {
    cJSON_Delete(call(tab, node->frame, "watch",
                      json_object_new("sis", "mode", "use", "pass", node->ref, "until", until)));
}

cJSON *tab_take_deed(Tab *tab, gboolean finishing) {
    if (tab->dialog_answer)
        return g_steal_pointer(&tab->dialog_answer);
    g_auto(GStrv) frames = frames_list_readable(tab);
    for (char **frame = frames; *frame; frame++) {
        g_autoptr(cJSON) deed =
            call(tab, *frame, "takeDeed", json_object_new("b", "finishing", finishing));
        if (cJSON_IsObject(deed)) {
            cJSON_AddStringToObject(deed, "frame", *frame);
            return g_steal_pointer(&deed);
        }
    }
    return NULL;
}

gboolean tab_was_steered(Tab *tab) {
    g_autoptr(cJSON) history = command(tab, "Page.getNavigationHistory", NULL);
    const cJSON *entry =
        cJSON_GetArrayItem(json_get(history, "entries"), (int)json_number(history, "currentIndex"));
    return entry &&
           (entry->next || g_strv_contains((const char *[]){"typed", "address_bar", "auto_bookmark",
                                                            "generated", "reload", NULL},
                                           json_text(entry, "transitionType")));
}

void tab_mark(Tab *tab, const GPtrArray *nodes) {
    g_auto(GStrv) frames = frames_list_readable(tab);
    for (char **frame = frames; *frame; frame++) {
        cJSON *marked = cJSON_CreateArray();
        for (guint i = 0; nodes && i < nodes->len; i++) {
            const Node *node = nodes->pdata[i];
            if (g_str_equal(node->frame, *frame))
                cJSON_AddItemToArray(marked,
                                     json_object_new("ii", "ref", node->ref, "number", i + 1));
        }
        cJSON_Delete(call(tab, *frame, "mark", marked));
    }
}

gboolean tab_is_closed(const Tab *tab) {
    return tab->closed || tab->crashed;
}
