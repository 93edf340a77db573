/* Form controls: text fields, native selects and file inputs. */
#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/browser/input.h"
#include "lib/browser/internal.h"

/* Longer text is pasted. */
#define LONGEST_TYPED 200
#define OPTIONS_LISTED 12
#define PICKER_LEVELS 3
#define PICKER_FRAMES 4
#define REDRAW_FRAMES 3
#define REPLACING_ROUNDS 3
#define KEY_PAUSE_MS 60

static cJSON *call_on(Tab *tab, const Node *node, const char *function, cJSON *extra,
                      GError **error) {
    g_autoptr(cJSON) answer = frame_call(tab, node->frame, function,
                                         json_object_new("io", "ref", node->ref, "value", extra),
                                         tab_answer_deadline(tab), error);
    const char *obstacle = json_string(answer, "obstacle");
    if (obstacle) {
        rb_fail(error, RB_ERROR_STALE, "it is %s", obstacle);
        return NULL;
    }
    return g_steal_pointer(&answer);
}

static gboolean has_type(const Node *node, const char *const *types) {
    const char *type = node_attribute(node, "type");
    g_autofree char *lower = g_ascii_strdown(type ? type : "", -1);
    return g_str_equal(node->tag, "input") && g_strv_contains(types, lower);
}

static gboolean is_picker(const Node *node) {
    return has_type(node, (const char *[]){"date", "time", "datetime-local", "month", "week",
                                           "color", "range", NULL});
}

gboolean input_focus(Tab *tab, const Node *node, GError **error) {
    g_autoptr(cJSON) focused = call_on(tab, node, "focus", NULL, error);
    return focused != NULL;
}

/* Pickers take keys in the order of the browser's locale, so their value is set whole. */
static gboolean set_picker(Tab *tab, const Node *node, const char *text, GError **error) {
    tab_begin_input(tab);
    g_autoptr(cJSON) set = call_on(tab, node, "setValue", cJSON_CreateString(text), error);
    return set && (json_flag(set, "taken") ||
                   rb_fail(error, RB_ERROR_FAILED,
                           "a %s field does not take \"%s\"; write dates and times as ISO, like "
                           "2030-12-31 or 2030-12-31T18:00",
                           node_attribute(node, "type"), text));
}

static gboolean insert(Tab *tab, const char *text, GError **error) {
    int id = cdp_request(tab->browser->cdp, tab->session, "Input.insertText",
                         json_object_new("s", "text", text));
    return tab_await_input(tab, id, error);
}

/* Key by key, an editor would close brackets and indent, and some do so for inserted text too. The
 * last letter is still a real key, for pages that listen to keys alone. */
static gboolean paste(Tab *tab, const Node *node, const char *text, GError **error) {
    gsize length = strlen(text);
    length -= g_ascii_isalnum(text[length - 1]);
    g_autofree char *head = g_strndup(text, length);
    g_autoptr(cJSON) pasted = call_on(tab, node, "pasteIntoEditor", cJSON_CreateString(text), NULL);
    return json_flag(pasted, "taken") ||
           (insert(tab, head, error) && input_type(tab, text + length, error));
}

static gboolean is_date_widget(const Node *node, const char *text) {
    if (!g_str_equal(node->tag, "input") || secrets_found_in(text) ||
        !g_regex_match_simple("^\\d+[-/.年]\\d+[-/.月]\\d", text, 0, 0))
        return FALSE;
    for (int level = 0; node && level < PICKER_LEVELS; level++, node = node->parent) {
        const char *classes = node_attribute(node, "class");
        if (classes && g_regex_match_simple("[Pp]icker|(?<![a-z])date|Date", classes, 0, 0))
            return TRUE;
    }
    return FALSE;
}

/* A date widget silently drops what is not in its format, once the focus leaves. */
static gboolean check_date_stays(Tab *tab, const Node *node, const char *text, GError **error) {
    Deadline deadline = tab_answer_deadline(tab);
    g_autoptr(cJSON) left = call_on(tab, node, "leave", NULL, NULL);
    g_autoptr(cJSON) field = left && tab_wait_frames(tab, PICKER_FRAMES, deadline, NULL)
                                 ? call_on(tab, node, "readValue", NULL, NULL)
                                 : NULL;
    const char *kept = json_string(field, "value");
    if (kept && !g_str_equal(kept, text) && (!*kept || g_str_equal(kept, node->value)))
        return rb_fail(error, RB_ERROR_FAILED,
                       "it did not keep \"%s\"; write the date as the field shows dates", text);
    input_focus(tab, node, NULL);
    return TRUE;
}

static gboolean enter(Tab *tab, const Node *node, const char *text, GError **error) {
    if (!*text)
        return input_press(tab, "Delete", error);
    if (!secrets_found_in(text))
        tab_note_typed(tab, text);
    /* Key by key, a page's log or suggestions would get each beginning of a secret. */
    if (secrets_found_in(text))
        return insert(tab, text, error) && input_press(tab, "End", error);
    gboolean by_keys = g_str_equal(node->tag, "input") && strlen(text) <= LONGEST_TYPED;
    return by_keys ? input_type(tab, text, error) : paste(tab, node, text, error);
}

static gboolean was_added_to(Tab *tab, const Node *node, const char *old, const char *text) {
    g_autoptr(cJSON) field = *old ? call_on(tab, node, "readValue", NULL, NULL) : NULL;
    g_autofree char *after = g_strconcat(old, text, NULL);
    g_autofree char *before = g_strconcat(text, old, NULL);
    const char *now = json_string(field, "value");
    return now && (g_str_equal(now, after) || g_str_equal(now, before));
}

/* A page that draws itself anew after each key may drop the selection before the text comes. Once
 * that drawing is over, a selection made with no key gives it no cause for another. */
static gboolean select_without_keys(Tab *tab, const Node *node, GError **error) {
    g_autoptr(cJSON) selected = tab_wait_frames(tab, REDRAW_FRAMES, tab_answer_deadline(tab), error)
                                    ? call_on(tab, node, "selectContent", NULL, error)
                                    : NULL;
    return selected != NULL;
}

static gboolean replace_content(Tab *tab, const Node *node, const char *text, GError **error) {
    for (int round = 0; round < REPLACING_ROUNDS; round++) {
        g_autoptr(cJSON) field = call_on(tab, node, "beginTyping", NULL, error);
        if (!field)
            return FALSE;
        if (json_flag(field, "empty"))
            return !*text || enter(tab, node, text, error);
        gboolean selected = round == 0 ? input_press(tab, "Control+A", error)
                                       : select_without_keys(tab, node, error);
        if (!selected || !enter(tab, node, text, error))
            return FALSE;
        if (!was_added_to(tab, node, json_text(field, "value"), text))
            return TRUE;
    }
    /* What stays in a cleared field is its mask. */
    return !*text || rb_fail(error, RB_ERROR_FAILED, "it keeps its old text beside what is typed");
}

gboolean input_fill(Tab *tab, const Snapshot *snapshot, const Node *node, const char *text,
                    GError **error) {
    if (is_picker(node))
        return input_point(tab, snapshot, node, POINTER_HOVER, error) &&
               set_picker(tab, node, text, error);
    /* A second click could close what the first one opened. */
    if (!input_point(tab, snapshot, node,
                     node->flags & NODE_FOCUSED ? POINTER_HOVER : POINTER_CLICK, error))
        return FALSE;
    return replace_content(tab, node, text, error) &&
           (!is_date_widget(node, text) || check_date_stays(tab, node, text, error));
}

gboolean input_fill_slowly(Tab *tab, const Node *node, const char *text, GError **error) {
    if (!input_focus(tab, node, error) || !input_press(tab, "Control+A", error) ||
        !browser_linger(tab->browser, KEY_PAUSE_MS, error))
        return FALSE;
    if (!*text || secrets_found_in(text) || strlen(text) > LONGEST_TYPED || strchr(text, '\n'))
        return *text ? insert(tab, text, error) : input_press(tab, "Delete", error);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        g_autofree char *key = g_utf8_substring(at, 0, 1);
        if (!input_type(tab, key, error) || !browser_linger(tab->browser, KEY_PAUSE_MS, error))
            return FALSE;
    }
    return TRUE;
}

void field_content_clear(FieldContent *content) {
    g_free(content->text);
}

gboolean input_read(Tab *tab, const Node *node, FieldContent *content) {
    g_autoptr(cJSON) field = is_picker(node) ? NULL : call_on(tab, node, "readContent", NULL, NULL);
    *content = (FieldContent){g_strdup(json_string(field, "text")), json_flag(field, "isFull"),
                              json_flag(field, "hasPassedFocus")};
    return content->text != NULL;
}

static gboolean fail_with_options(const cJSON *options, const char *label, GError **error) {
    g_autoptr(GString) listed = g_string_new(NULL);
    int count = 0;
    const cJSON *option = NULL;
    cJSON_ArrayForEach (option, options)
        if (count++ < OPTIONS_LISTED)
            g_string_append_printf(listed, "%s\"%s\"", count > 1 ? ", " : "",
                                   json_text(option, "label"));
    return rb_fail(error, RB_ERROR_MISSING, "it has no option \"%s\"; it has %s%s", label,
                   count ? listed->str : "none", count > OPTIONS_LISTED ? " and more" : "");
}

gboolean input_select(Tab *tab, const Node *node, const char *label, GError **error) {
    g_autoptr(cJSON) options = call_on(tab, node, "listOptions", NULL, error);
    if (!options)
        return FALSE;
    g_autofree char *wanted = text_fold(label);
    const cJSON *chosen = NULL, *option = NULL;
    cJSON_ArrayForEach (option, options) {
        g_autofree char *shown = text_fold(json_text(option, "label"));
        if (!g_str_equal(shown, wanted))
            continue;
        if (chosen && !g_str_equal(json_text(chosen, "value"), json_text(option, "value")))
            return rb_fail(error, RB_ERROR_AMBIGUOUS, "it has several options \"%s\"", label);
        chosen = chosen ? chosen : option;
    }
    if (!chosen)
        return fail_with_options(options, label, error);
    if (json_flag(chosen, "disabled"))
        return rb_fail(error, RB_ERROR_STALE, "the option \"%s\" is disabled", label);
    tab_begin_input(tab);
    g_autoptr(cJSON) done =
        call_on(tab, node, "chooseOption", cJSON_CreateNumber(json_number(chosen, "index")), error);
    return done != NULL;
}

/* The browser would drop all but the first, and say nothing. */
static gboolean check_file_count(const GPtrArray *paths, gboolean takes_several, GError **error) {
    return paths->len == 1 || takes_several ||
           rb_fail(error, RB_ERROR_FAILED, "it takes one file at a time");
}

static gboolean set_files(Tab *tab, const char *session, cJSON *input, const GPtrArray *paths,
                          GError **error) {
    tab_begin_input(tab);
    cJSON_AddItemToObject(input, "files", json_from_lines(paths));
    return tab_command(tab, session, "DOM.setFileInputFiles", input, tab_answer_deadline(tab),
                       error);
}

static gboolean upload_directly(Tab *tab, const Node *node, const GPtrArray *paths,
                                GError **error) {
    const Frame *frame = frame_find(tab, node->frame);
    if (!frame || !frame->world || node->flags & NODE_DISABLED)
        return rb_fail(error, RB_ERROR_STALE, "it is gone or disabled");
    g_autofree char *session = g_strdup(frame->session);
    g_autofree char *expression = g_strdup_printf("roadbook.element(%d)", node->ref);
    int id = cdp_request(
        tab->browser->cdp, session, "Runtime.evaluate",
        json_object_new("ss", "expression", expression, "uniqueContextId", frame->world));
    g_autoptr(cJSON) found = tab_await(tab, id, tab_answer_deadline(tab), error);
    const char *object = json_text(json_get(found, "result"), "objectId");
    return found && set_files(tab, session, json_object_new("s", "objectId", object), paths, error);
}

gboolean input_upload(Tab *tab, const Snapshot *snapshot, const Node *node, const GPtrArray *paths,
                      GError **error) {
    if (has_type(node, (const char *[]){"file", NULL}))
        return check_file_count(paths, node_attribute(node, "multiple") != NULL, error) &&
               upload_directly(tab, node, paths, error);
    g_clear_pointer(&tab->chooser, cJSON_Delete);
    if (!input_point(tab, snapshot, node, POINTER_CLICK, error))
        return FALSE;
    for (Deadline end = deadline_in_ms(ANNOUNCEMENT_MS); !tab->chooser;) {
        if (deadline_passed(end))
            return rb_fail(error, RB_ERROR_FAILED, "clicking it opened no file chooser");
        if (!cdp_pump(tab->browser->cdp, end, error))
            return FALSE;
    }
    g_autoptr(cJSON) chooser = g_steal_pointer(&tab->chooser);
    return check_file_count(paths, json_flag(chooser, "multiple"), error) &&
           set_files(tab, json_text(chooser, "session"),
                     json_object_new("d", "backendNodeId", json_number(chooser, "backendNodeId")),
                     paths, error);
}
