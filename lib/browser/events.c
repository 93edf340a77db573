/* Keeps a tab's state in step with what the browser reports. */
#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/browser/internal.h"

#define MAX_LOG_LINES 50
#define LONGEST_LOG_LINE 4000
#define LONGEST_EXCEPTION 160

static void replace(char **text, const char *with) {
    g_free(*text);
    *text = g_strdup(with);
}

void log_add_line(GPtrArray *log, const char *whole) {
    if (log->len >= MAX_LOG_LINES)
        return;
    /* Masked first, since a secret that is cut short is not recognised. */
    g_autofree char *masked = secrets_mask(whole);
    g_autofree char *line = text_shorten(masked, LONGEST_LOG_LINE);
    if (!g_ptr_array_find_with_equal_func(log, line, g_str_equal, NULL))
        g_ptr_array_add(log, g_steal_pointer(&line));
}

static void log_console_error(Tab *tab, const char *text) {
    log_add_line(tab->browser->log.console_errors, text);
    log_add_line(tab->log.console_errors, text);
}

static gboolean is_main_document(const Tab *tab, const cJSON *params) {
    return g_str_equal(json_text(params, "type"), "Document") &&
           g_str_equal(json_text(params, "frameId"), tab->target_id);
}

static void on_frame_attached(Tab *tab, G_GNUC_UNUSED const char *session, const cJSON *params) {
    frame_ensure(tab, json_text(params, "frameId"), json_string(params, "parentFrameId"));
}

static void on_frame_detached(Tab *tab, G_GNUC_UNUSED const char *session, const cJSON *params) {
    Frame *frame = frame_find(tab, json_text(params, "frameId"));
    if (!frame || !frame->parent_id || g_str_equal(json_text(params, "reason"), "swap"))
        return;
    frame_remove_children(tab, frame->id);
    traffic_drop_frame(tab->traffic, frame->id, NULL);
    g_ptr_array_remove(tab->frames, frame);
}

static void on_navigated(Tab *tab, G_GNUC_UNUSED const char *session, const cJSON *params) {
    const cJSON *facts = json_get(params, "frame");
    Frame *frame = frame_ensure(tab, json_text(facts, "id"), json_string(facts, "parentId"));
    const char *unreachable = json_string(facts, "unreachableUrl");
    g_free(frame->url);
    frame->url = unreachable
                     ? g_strdup(unreachable)
                     : g_strconcat(json_text(facts, "url"), json_text(facts, "urlFragment"), NULL);
    frame_remove_children(tab, frame->id);
    traffic_drop_frame(tab->traffic, frame->id, json_text(facts, "loaderId"));
    tab->expected = deadline_in_ms(0);
    tab->activity++;
    if (frame->parent_id)
        return;
    tab->documents++;
    tab->browser->log.pages++;
    traffic_begin_document(tab->traffic);
    g_ptr_array_set_size(tab->log.console_errors, 0);
    g_ptr_array_set_size(tab->log.failed_requests, 0);
    g_autofree char *own_failure = g_strdup_printf("%s: %d", frame->url, tab->status);
    if (tab->status >= 400)
        log_add_line(tab->log.failed_requests, own_failure);
    g_clear_pointer(&tab->failed_feeds, cJSON_Delete);
    replace(&tab->load_error, unreachable);
    g_clear_pointer(&tab->exception, g_free);
    g_clear_pointer(&tab->unsent_word, g_free);
    tab->has_unsent_input = FALSE;
}

static void on_moved_within(Tab *tab, G_GNUC_UNUSED const char *session, const cJSON *params) {
    replace(&frame_ensure(tab, json_text(params, "frameId"), NULL)->url, json_text(params, "url"));
    tab->expected = deadline_in_ms(0);
}

/* Between these events and the request itself nothing else shows that the page is leaving. */
static void on_announced(Tab *tab, G_GNUC_UNUSED const char *session, const cJSON *params) {
    double delay_s = json_number(params, "delay");
    if (delay_s <= 1 && g_str_has_prefix(json_text(params, "url"), "http")) {
        tab->expected = deadline_in_ms((gint64)(delay_s * 1000) + ANNOUNCEMENT_MS);
        tab->activity++;
    }
}

static void on_context_created(Tab *tab, const char *session, const cJSON *params) {
    const cJSON *context = json_get(params, "context");
    if (!g_str_equal(json_text(context, "name"), WORLD_NAME))
        return;
    Frame *frame = frame_ensure(tab, json_text(json_get(context, "auxData"), "frameId"), NULL);
    replace(&frame->session, session);
    replace(&frame->world, json_text(context, "uniqueId"));
    frame->world_id = (int)json_number(context, "id");
    /* A popup's first document can commit before its events are switched on. */
    if (!frame->parent_id && tab->documents == 0 && tab->status && tab->requested_url) {
        replace(&frame->url, tab->requested_url);
        tab->documents++;
    }
    tab->activity++;
}

/* With no id, all contexts of the session are gone. */
static void on_contexts_gone(Tab *tab, const char *session, const cJSON *params) {
    const char *id = json_string(params, "executionContextUniqueId");
    for (guint i = 0; i < tab->frames->len; i++) {
        Frame *frame = tab->frames->pdata[i];
        if (g_strcmp0(frame->session, session) == 0 && (!id || g_strcmp0(frame->world, id) == 0))
            g_clear_pointer(&frame->world, g_free);
    }
}

static void on_dialog(Tab *tab, const char *session, const cJSON *params) {
    g_clear_pointer(&tab->dialog, native_dialog_free);
    tab->dialog = g_new0(NativeDialog, 1);
    *tab->dialog =
        (NativeDialog){g_strdup(json_text(params, "type")), g_strdup(json_text(params, "message")),
                       g_strdup(json_text(params, "defaultPrompt")), g_strdup(session)};
    gboolean leaving = g_str_equal(tab->dialog->type, "beforeunload");
    tab->browser->log.leave_prompts += leaving;
    if (leaving || tab->browser->manner == BROWSER_LOOKS)
        tab_answer_dialog(tab, leaving, NULL);
}

/* One that roadbook answered itself is already forgotten. */
static void on_dialog_closed(Tab *tab, G_GNUC_UNUSED const char *session, const cJSON *params) {
    if (!tab->dialog)
        return;
    g_clear_pointer(&tab->dialog, native_dialog_free);
    cJSON_Delete(tab->dialog_answer);
    tab->dialog_answer =
        json_object_new("ss", "kind", json_flag(params, "result") ? "accept" : "dismiss", "text",
                        json_flag(params, "result") ? json_text(params, "userInput") : "");
}

static void on_chooser(Tab *tab, const char *session, const cJSON *params) {
    cJSON_Delete(tab->chooser);
    tab->chooser = json_object_new("sbd", "session", session, "multiple",
                                   g_str_equal(json_text(params, "mode"), "selectMultiple"),
                                   "backendNodeId", json_number(params, "backendNodeId"));
}

static void on_drag(Tab *tab, G_GNUC_UNUSED const char *session, const cJSON *params) {
    cJSON_Delete(tab->drag);
    tab->drag = cJSON_Duplicate(json_get(params, "data"), TRUE);
}

static void on_crash(Tab *tab, const char *session, G_GNUC_UNUSED const cJSON *params) {
    tab->crashed |= g_str_equal(session, tab->session);
}

static void on_request(Tab *tab, const char *session, const cJSON *params) {
    if (is_main_document(tab, params) && !json_get(params, "redirectResponse"))
        replace(&tab->requested_url, json_text(json_get(params, "request"), "url"));
    if (g_str_equal(json_text(params, "type"), "Document"))
        tab->expected = deadline_in_ms(0);
    guard_on_sent(tab, params);
    RequestWeight weight = traffic_on_request(tab->traffic, session, params);
    tab->activity += weight != REQUEST_IGNORED;
    tab->browser->log.writes += weight == REQUEST_WRITES;
    if (weight == REQUEST_WRITES && !g_str_equal(json_text(params, "type"), "Ping"))
        browser_note_write(tab, json_get(params, "request"));
}

/* Takes the line, which is "METHOD URL: cause", or NULL. */
static void log_failure(Tab *tab, char *taken) {
    g_autofree char *failure = taken;
    if (!failure)
        return;
    log_add_line(tab->browser->log.failed_requests, failure);
    const char *start = strchr(failure, ' ') + 1;
    g_autofree char *url = g_strndup(start, (gsize)(g_strrstr(start, ": ") - start));
    if (!traffic_is_background(tab->traffic, url) && !g_str_has_suffix(url, "/favicon.ico"))
        log_add_line(tab->log.failed_requests, failure);
}

static void on_response(Tab *tab, const char *session, const cJSON *params) {
    if (is_main_document(tab, params))
        tab->status = (int)json_number(json_get(params, "response"), "status");
    cache_on_response(tab, params);
    log_failure(tab, traffic_on_response(tab->traffic, session, params));
}

static void on_request_end(Tab *tab, G_GNUC_UNUSED const char *session, const cJSON *params) {
    log_failure(tab, traffic_on_end(tab->traffic, params));
}

static void on_data(Tab *tab, G_GNUC_UNUSED const char *session, const cJSON *params) {
    traffic_on_data(tab->traffic, params);
}

static void on_socket_created(Tab *tab, const char *session, const cJSON *params) {
    tab->activity += traffic_on_socket(tab->traffic, session, params) != REQUEST_IGNORED;
}

static void on_socket_sent(Tab *tab, G_GNUC_UNUSED const char *session,
                           G_GNUC_UNUSED const cJSON *params) {
    tab->browser->log.writes += tab->had_input;
    tab->browser->log.local_changes += tab->had_input;
    tab->browser->effects.wrote |= tab->had_input;
}

static void on_stored(Tab *tab, G_GNUC_UNUSED const char *session,
                      G_GNUC_UNUSED const cJSON *params) {
    if (tab->had_input)
        browser_note_stored(tab->browser);
}

const char *exception_get_text(const cJSON *params) {
    const cJSON *details = json_get(params, "exceptionDetails");
    const char *description = json_string(json_get(details, "exception"), "description");
    return description ? description : json_text(details, "text");
}

static void on_exception(Tab *tab, G_GNUC_UNUSED const char *session, const cJSON *params) {
    const char *text = exception_get_text(params);
    log_console_error(tab, text);
    if (tab->exception)
        return;
    g_autofree char *masked = secrets_mask(text);
    masked[strcspn(masked, "\n")] = '\0';
    tab->exception = text_shorten(masked, LONGEST_EXCEPTION);
}

char *console_call_to_text(const cJSON *params) {
    GString *line = g_string_new(NULL);
    const cJSON *argument = NULL;
    cJSON_ArrayForEach (argument, json_get(params, "args")) {
        const cJSON *value = json_get(argument, "value");
        g_autofree char *printed = value && !cJSON_IsString(value) ? json_print(value) : NULL;
        const char *text = printed ? printed : json_string(argument, "value");
        g_string_append_printf(line, "%s ", text ? text : json_text(argument, "description"));
    }
    return g_strchomp(g_string_free(line, FALSE));
}

static void on_console(Tab *tab, G_GNUC_UNUSED const char *session, const cJSON *params) {
    if (!g_str_equal(json_text(params, "type"), "error"))
        return;
    g_autofree char *text = console_call_to_text(params);
    log_console_error(tab, text);
}

static void on_stylesheet(Tab *tab, G_GNUC_UNUSED const char *session, const cJSON *params) {
    const cJSON *header = json_get(params, "header");
    if (tab->stylesheets)
        cJSON_AddItemToObject(tab->stylesheets, json_text(header, "styleSheetId"),
                              cJSON_Duplicate(header, TRUE));
}

static const struct {
    const char *method;
    void (*handle)(Tab *tab, const char *session, const cJSON *params);
} handlers[] = {
    {"Network.requestWillBeSent", on_request},
    {"Network.responseReceived", on_response},
    {"Network.loadingFinished", on_request_end},
    {"Network.loadingFailed", on_request_end},
    {"Network.webSocketCreated", on_socket_created},
    {"Network.webSocketFrameReceived", on_data},
    {"Network.dataReceived", on_data},
    {"Network.webSocketClosed", on_request_end},
    {"Network.webSocketFrameSent", on_socket_sent},
    {"Fetch.requestPaused", guard_on_request},
    {"Fetch.authRequired", guard_on_challenge},
    {"Page.frameAttached", on_frame_attached},
    {"Page.frameDetached", on_frame_detached},
    {"Page.frameNavigated", on_navigated},
    {"Page.navigatedWithinDocument", on_moved_within},
    {"Page.frameRequestedNavigation", on_announced},
    {"Page.frameScheduledNavigation", on_announced},
    {"Page.windowOpen", on_announced},
    {"Page.javascriptDialogOpening", on_dialog},
    {"Page.javascriptDialogClosed", on_dialog_closed},
    {"Page.fileChooserOpened", on_chooser},
    {"CSS.styleSheetAdded", on_stylesheet},
    {"Input.dragIntercepted", on_drag},
    {"Inspector.targetCrashed", on_crash},
    {"Runtime.executionContextCreated", on_context_created},
    {"Runtime.executionContextDestroyed", on_contexts_gone},
    {"Runtime.executionContextsCleared", on_contexts_gone},
    {"Runtime.exceptionThrown", on_exception},
    {"Runtime.consoleAPICalled", on_console},
    {"DOMStorage.domStorageItemAdded", on_stored},
    {"DOMStorage.domStorageItemUpdated", on_stored},
    {"DOMStorage.domStorageItemRemoved", on_stored},
};

void tab_on_event(Tab *tab, const char *session, const char *method, const cJSON *params) {
    chronicle_on_event(tab->browser->chronicle, method, params);
    for (gsize i = 0; i < G_N_ELEMENTS(handlers); i++)
        if (g_str_equal(method, handlers[i].method))
            handlers[i].handle(tab, session, params);
}
