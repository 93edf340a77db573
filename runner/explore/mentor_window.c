#include "runner/explore/mentor_window.h"

#include "lib/base/url.h"
#include "lib/browser/watch.h"
#include "lib/page/snapshot/node.h"
#include "runner/explore/mentor_question.h"

static const struct {
    const char *deed;
    ActionKind kind;
    const char *last_event; /* of the runner's own making of it; NULL if it has already happened */
} kinds[] = {
    {"click", ACTION_CLICK, "click"},
    {"double-click", ACTION_DOUBLE_CLICK, "dblclick"},
    {"right-click", ACTION_RIGHT_CLICK, "contextmenu"},
    {"press", ACTION_PRESS, "keydown"},
    {"choose", ACTION_CHOOSE, "change"},
    {"type", ACTION_TYPE, NULL},
    {"accept", ACTION_ACCEPT_DIALOG, NULL},
    {"dismiss", ACTION_DISMISS_DIALOG, NULL},
};

static Action *reread(const Action *action, Language language) {
    g_autofree char *text = action_format(action, language);
    return action_parse(text, NULL);
}

/* A click lands on an icon or a word inside the thing that was meant. */
static const Node *find_meant(const Snapshot *snapshot, const cJSON *deed, gboolean climbs) {
    const Node *node = snapshot ? snapshot_find_ref(snapshot, json_text(deed, "frame"),
                                                    (int)json_number(deed, "ref"))
                                : NULL;
    if (!node || !climbs || node_is_control(node))
        return node;
    const Node *holder = node_closest(node, node_is_clickable);
    return holder ? holder : node;
}

static gboolean read_element_deed(Session *session, const Situation *situation, const cJSON *deed,
                                  const Action *model, const char *last_event, Move *move,
                                  GError **error) {
    g_autoptr(Snapshot) now = session_snapshot(session, deadline_in_ms(session->timeout_ms), NULL);
    gboolean types = g_str_equal(json_text(deed, "kind"), "type");
    const Node *node = find_meant(now, deed, !types);
    /* A field may go away because it was filled in. */
    if (types && (!node || !node_is_visible(node)))
        node = find_meant(situation->snapshot, deed, FALSE);
    if (!node)
        return rb_fail(error, RB_ERROR_MISSING, "that element has gone from the page");
    if (!model && node_has_tag(node, "input") &&
        word_is_among(node_attribute(node, "type"), "file"))
        return rb_fail(error, RB_ERROR_REFUSED,
                       "type the upload here, like: upload \"fixtures/a.png\" to \"File\"");
    gboolean needs_element = model && use_of_action(model->kind) != USE_CLICK;
    if (needs_element && !node_can(node, use_of_action(model->kind)))
        return rb_fail(error, RB_ERROR_REFUSED, "that element cannot take this action");
    move->action = action_for_node(node->snapshot, node, model, situation->language);
    if (!move->action && model && model->kind == ACTION_PRESS)
        move->action = reread(model, situation->language);
    if (!move->action)
        return rb_fail(error, RB_ERROR_AMBIGUOUS,
                       "that element has no name that sets it apart; type the action here, if need "
                       "be with: the element \"CSS\"");
    if (last_event)
        tab_watch_pass(session_get_tab(session), node, last_event);
    return TRUE;
}

gboolean window_read_deed(Session *session, const Situation *situation, const cJSON *deed,
                          const Action *lost, Move *move, GError **error) {
    gsize i = 0;
    while (i + 1 < G_N_ELEMENTS(kinds) && !g_str_equal(kinds[i].deed, json_text(deed, "kind")))
        i++;
    const char *text = json_text(deed, "text");
    Action model = {.kind = kinds[i].kind, .modifiers = (char *)json_string(deed, "held")};
    if (model.kind == ACTION_TYPE && !*text)
        model.kind = ACTION_CLEAR;
    if (model.kind == ACTION_ACCEPT_DIALOG && *text)
        model.kind = ACTION_ANSWER_DIALOG;
    g_autoptr(Value) value = *text && model.kind != ACTION_PRESS ? value_new_literal(text) : NULL;
    model.value = value;
    model.name = model.kind == ACTION_PRESS ? (char *)text : NULL;
    move->is_made = !kinds[i].last_event;
    if (!json_get(deed, "ref")) {
        move->action = reread(&model, situation->language);
        return move->action ||
               rb_fail(error, RB_ERROR_FAILED, "that answer cannot be written down");
    }
    const Action *meant = model.kind == ACTION_CLICK && (lost || !model.modifiers) ? lost : &model;
    return read_element_deed(session, situation, deed, meant, kinds[i].last_event, move, error);
}

void window_read_address(Session *session, Move *move) {
    const char *url = tab_get_url(session_get_tab(session));
    gboolean is_home = url_is_on(url, (const char *[]){session->base_url, NULL});
    move->action = g_new0(Action, 1);
    *move->action = (Action){.kind = ACTION_OPEN,
                             .value = value_new_literal(is_home ? url_after_origin(url) : url)};
    move->is_made = TRUE;
}
