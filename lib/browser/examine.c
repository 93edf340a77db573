#include "lib/browser/examine.h"

#include "lib/browser/internal.h"

static cJSON *ask(Tab *tab, const char *method, cJSON *params, Deadline deadline, GError **error) {
    return tab_await(tab, cdp_request(tab->browser->cdp, tab->session, method, params), deadline,
                     error);
}

/* The remote object that `declaration`(`argument`) gives in the page script's world. */
static cJSON *evaluate(Tab *tab, const char *declaration, cJSON *argument, Deadline deadline,
                       GError **error) {
    g_autoptr(cJSON) arguments = cJSON_CreateArray();
    cJSON_AddItemToArray(arguments, json_object_new("o", "value", argument));
    const Frame *frame = tab->frames->pdata[0];
    if (!frame->world) {
        rb_fail(error, RB_ERROR_STALE, "the page is between two documents");
        return NULL;
    }
    g_autoptr(cJSON) reply =
        ask(tab, "Runtime.callFunctionOn",
            json_object_new("sso", "functionDeclaration", declaration, "uniqueContextId",
                            frame->world, "arguments", g_steal_pointer(&arguments)),
            deadline, error);
    const cJSON *thrown = json_get(json_get(reply, "exceptionDetails"), "exception");
    if (thrown)
        rb_fail(error, RB_ERROR_FAILED, "the page could not be read: %s",
                json_text(thrown, "description"));
    return reply && !thrown ? cJSON_DetachItemFromObjectCaseSensitive(reply, "result") : NULL;
}

gboolean tab_extend_script(Tab *tab, const char *function, const char *source, Deadline deadline,
                           GError **error) {
    g_autofree char *declaration =
        g_strconcat("(name) => {\nif (name in roadbook) return;\n", source, "\n}", NULL);
    g_autoptr(cJSON) done =
        evaluate(tab, declaration, cJSON_CreateString(function), deadline, error);
    return done != NULL;
}

cJSON *tab_call(Tab *tab, const char *function, cJSON *argument, Deadline deadline,
                GError **error) {
    return frame_call(tab, tab->target_id, function, argument, deadline, error);
}

static gboolean resize(Tab *tab, double width, double height, gboolean is_phone, Deadline deadline,
                       GError **error) {
    cdp_post(tab->browser->cdp, tab->session, "Emulation.setScrollbarsHidden",
             json_object_new("b", "hidden", is_phone));
    /* Not "mobile": that zooms out to fit a page that is too wide, which hides the fault. */
    return tab_command(tab, tab->session, "Emulation.setDeviceMetricsOverride",
                       json_object_new("ddib", "width", width, "height", height,
                                       "deviceScaleFactor", 1, "mobile", FALSE),
                       deadline, error);
}

gboolean tab_emulate_screen(Tab *tab, int width, int height, Deadline deadline, GError **error) {
    return resize(tab, width, height, TRUE, deadline, error);
}

gboolean tab_restore_screen(Tab *tab, Deadline deadline, GError **error) {
    const cJSON *options = tab->browser->options;
    return resize(tab, json_number(options, "width"), json_number(options, "height"), FALSE,
                  deadline, error);
}

int tab_get_status(const Tab *tab) {
    return tab->status;
}

static gboolean track_styles(Tab *tab, Deadline deadline, GError **error) {
    if (tab->stylesheets)
        return TRUE;
    tab->stylesheets = cJSON_CreateObject();
    /* Nodes get ids only once the document has been asked for. */
    return tab_command(tab, tab->session, "DOM.getDocument", json_object_new("i", "depth", 0),
                       deadline, error) &&
           tab_command(tab, tab->session, "CSS.enable", NULL, deadline, error);
}

cJSON *tab_match_styles(Tab *tab, int ref, Deadline deadline, GError **error) {
    if (!track_styles(tab, deadline, error))
        return NULL;
    g_autoptr(cJSON) element =
        evaluate(tab, "(ref) => roadbook.element(ref)", cJSON_CreateNumber(ref), deadline, error);
    g_autoptr(cJSON) node =
        element
            ? ask(tab, "DOM.requestNode",
                  json_object_new("s", "objectId", json_text(element, "objectId")), deadline, error)
            : NULL;
    cJSON *styles =
        node ? ask(tab, "CSS.getMatchedStylesForNode",
                   json_object_new("d", "nodeId", json_number(node, "nodeId")), deadline, error)
             : NULL;
    if (styles)
        cJSON_AddItemToObject(styles, "sheets", cJSON_Duplicate(tab->stylesheets, TRUE));
    return styles;
}

void tab_forget_styles(Tab *tab) {
    if (!tab->stylesheets)
        return;
    g_clear_pointer(&tab->stylesheets, cJSON_Delete);
    cdp_post(tab->browser->cdp, tab->session, "CSS.disable", NULL);
    cdp_post(tab->browser->cdp, tab->session, "DOM.disable", NULL);
}

Tab *tab_replace(Tab *tab, GError **error) {
    /* The new tab shares this one's process, so a script that loops must be ended first. */
    cdp_post(tab->browser->cdp, tab->session, "Emulation.setScriptExecutionDisabled",
             json_object_new("b", "value", TRUE));
    cJSON_Delete(cdp_call(tab->browser->cdp, tab->session, "Runtime.terminateExecution", NULL,
                          deadline_in_ms(ANNOUNCEMENT_MS), NULL));
    tab_close(tab);
    return browser_open_tab(tab->browser, tab->context_id, error);
}
