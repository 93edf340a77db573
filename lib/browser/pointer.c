/* The mouse. */
#include "lib/browser/input.h"
#include "lib/browser/internal.h"

#define DRAG_STEPS 8

typedef struct {
    double x, y;
} Point;

void tab_begin_input(Tab *tab) {
    tab->had_input = tab->has_unsent_input = TRUE;
    traffic_note_input(tab->traffic);
}

gboolean tab_await_input(Tab *tab, int id, GError **error) {
    g_autoptr(GError) failure = NULL;
    g_autoptr(cJSON) reply = tab_await(tab, id, tab_answer_deadline(tab), &failure);
    if (reply || g_error_matches(failure, RB_ERROR, RB_ERROR_STALE))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

static gboolean mouse(Tab *tab, const char *type, Point at, const char *button, int count,
                      GError **error) {
    gboolean held = button && !g_str_equal(type, "mouseReleased");
    int buttons = !held ? 0 : g_str_equal(button, "right") ? 2 : 1;
    int id = cdp_request(tab->browser->cdp, tab->session, "Input.dispatchMouseEvent",
                         json_object_new("isddsiid", "modifiers", tab->held_keys, "type", type, "x",
                                         at.x, "y", at.y, "button", button, "buttons", buttons,
                                         "clickCount", count, "force", held ? 0.5 : 0.0));
    return tab_await_input(tab, id, error);
}

/* Calls a function of aim.js, which answers with a point or with an obstacle. */
static gboolean ask_point(Tab *tab, const Snapshot *snapshot, const char *frame,
                          const char *function, cJSON *argument, Point *point, GError **error) {
    g_autoptr(cJSON) answer =
        frame_call(tab, frame, function, argument, tab_answer_deadline(tab), error);
    if (!answer)
        return FALSE;
    const char *obstacle = json_string(answer, "obstacle");
    if (!obstacle) {
        *point = (Point){json_number(answer, "x"), json_number(answer, "y")};
        return TRUE;
    }
    if (!json_get(answer, "cover"))
        return rb_fail(error, RB_ERROR_STALE, "it is %s", obstacle);
    const Node *cover = snapshot_find_ref(snapshot, frame, (int)json_number(answer, "cover"));
    g_autofree char *name = cover ? node_describe(snapshot, cover) : g_strdup("another element");
    return rb_fail(error, RB_ERROR_STALE, "it is covered by %s", name);
}

/* Carries a point from its frame out to the tab, testing that each iframe is on top there. */
static gboolean lift_point(Tab *tab, const Snapshot *snapshot, const char *frame_id, Point *point,
                           GError **error) {
    const Frame *frame = frame_find(tab, frame_id);
    if (frame == tab->frames->pdata[0])
        return TRUE;
    g_autofree char *parent_id = frame ? g_strdup(frame->parent_id) : NULL;
    int owner = frame_find_owner(tab, frame_id, tab_answer_deadline(tab), error);
    return owner >= 0 &&
           ask_point(tab, snapshot, parent_id, "throughFrame",
                     json_object_new("idd", "ref", owner, "x", point->x, "y", point->y), point,
                     error) &&
           lift_point(tab, snapshot, parent_id, point, error);
}

static const Node *element_of(const Node *node) {
    return *node->tag == '#' ? node->parent : node;
}

/* `local` is in the element's frame, `at` in the tab. With `then_arms`, it is `arm` that says
 * whether the element is still. */
static gboolean aim(Tab *tab, const Snapshot *snapshot, const Node *node, const Point *offset,
                    gboolean then_arms, Point *local, Point *at, GError **error) {
    cJSON *place = offset ? json_object_new("dd", "x", offset->x, "y", offset->y) : NULL;
    if (!ask_point(tab, snapshot, node->frame, "aim",
                   json_object_new("iob", "ref", node->ref, "offset", place, "thenArms", then_arms),
                   local, error))
        return FALSE;
    *at = *local;
    return lift_point(tab, snapshot, node->frame, at, error);
}

/* Tests the hit again now that the pointer is there, and sets the trap for a stray press. */
static gboolean arm(Tab *tab, const Snapshot *snapshot, const Node *node, Point local, Point at,
                    GError **error) {
    Point again = local;
    if (!lift_point(tab, snapshot, node->frame, &again, error))
        return FALSE;
    if (ABS(again.x - at.x) > 1 || ABS(again.y - at.y) > 1)
        return rb_fail(error, RB_ERROR_STALE, "its frame is still moving");
    return ask_point(tab, snapshot, node->frame, "arm",
                     json_object_new("idd", "ref", node->ref, "x", local.x, "y", local.y), &again,
                     error);
}

/* A press that would have hit something else was swallowed, so it may be tried again. */
static gboolean disarm(Tab *tab, const Node *node, GError **error) {
    g_autoptr(cJSON) outcome =
        frame_call(tab, node->frame, "disarm", NULL, tab_answer_deadline(tab), NULL);
    return !json_flag(outcome, "swallowed") ||
           rb_fail(error, RB_ERROR_STALE, "it moved away just as it was pressed");
}

static gboolean press_on(Tab *tab, const Snapshot *snapshot, const Node *node, const Point *offset,
                         const char *button, Point *at, GError **error) {
    Point local = {0};
    if (node->flags & NODE_DISABLED)
        return rb_fail(error, RB_ERROR_STALE, "it is disabled");
    gint64 started_us = g_get_monotonic_time();
    if (!aim(tab, snapshot, node, offset, TRUE, &local, at, error) ||
        !mouse(tab, "mouseMoved", *at, NULL, 0, error) ||
        !arm(tab, snapshot, node, local, *at, error))
        return FALSE;
    /* A control may fetch its script only when it comes into view, or under the pointer. */
    if (traffic_has_script_since(tab->traffic, started_us))
        return rb_fail(error, RB_ERROR_STALE, "a script is still loading");
    tab_begin_input(tab);
    return mouse(tab, "mousePressed", *at, button, 1, error);
}

static gboolean point(Tab *tab, const Snapshot *snapshot, const Node *node, const Point *offset,
                      Gesture gesture, GError **error) {
    Point local = {0}, at = {0};
    if (gesture == POINTER_HOVER)
        return aim(tab, snapshot, node, offset, FALSE, &local, &at, error) &&
               mouse(tab, "mouseMoved", at, NULL, 0, error);
    const char *button = gesture == POINTER_RIGHT_CLICK ? "right" : "left";
    if (!press_on(tab, snapshot, node, offset, button, &at, error))
        return FALSE;
    /* The trap lifts itself after a true hit. Asking now, and not after the release, avoids a
     * call that would hang for as long as a submitted form waits for its answer. */
    g_autoptr(cJSON) press =
        frame_call(tab, node->frame, "pressed", NULL, deadline_in_ms(ANNOUNCEMENT_MS), NULL);
    at.x += json_number(json_get(press, "shift"), "x");
    at.y += json_number(json_get(press, "shift"), "y");
    if (!mouse(tab, "mouseReleased", at, button, 1, error))
        return FALSE;
    if (json_flag(press, "swallowed"))
        return disarm(tab, node, error);
    return gesture != POINTER_DOUBLE_CLICK || (mouse(tab, "mousePressed", at, button, 2, error) &&
                                               mouse(tab, "mouseReleased", at, button, 2, error));
}

gboolean input_point(Tab *tab, const Snapshot *snapshot, const Node *node, Gesture gesture,
                     GError **error) {
    return point(tab, snapshot, element_of(node), NULL, gesture, error);
}

gboolean input_point_at(Tab *tab, const Snapshot *snapshot, const Node *node, double x, double y,
                        Gesture gesture, GError **error) {
    return point(tab, snapshot, node, &(Point){x, y}, gesture, error);
}

gboolean input_scroll_to(Tab *tab, const Node *node, GError **error) {
    tab_begin_input(tab);
    g_autoptr(cJSON) done =
        frame_call(tab, node->frame, "scrollTo", cJSON_CreateNumber(element_of(node)->ref),
                   tab_answer_deadline(tab), error);
    return done != NULL;
}

Drawn input_scroll_until_drawn(Tab *tab, const char *text, gboolean goes_on, Deadline deadline) {
    Drawn drawn = DRAWN_ALL_ALREADY;
    g_auto(GStrv) ids = frames_list_readable(tab);
    for (char **id = ids; *id && drawn != DRAWN_NOW; id++) {
        g_autoptr(cJSON) found =
            frame_call(tab, *id, "scrollUntilDrawn",
                       json_object_new("sbi", "text", text, "goesOn", goes_on, "longestMs",
                                       deadline_left_ms(deadline)),
                       deadline_in_ms(deadline_left_ms(deadline) + BROWSER_PATIENCE_MS), NULL);
        if (cJSON_IsBool(found))
            drawn = cJSON_IsTrue(found) ? DRAWN_NOW : DRAWN_NOWHERE;
    }
    return drawn;
}

static gboolean drag_event(Tab *tab, const char *type, Point at, GError **error) {
    int id = cdp_request(tab->browser->cdp, tab->session, "Input.dispatchDragEvent",
                         json_object_new("sddo", "type", type, "x", at.x, "y", at.y, "data",
                                         cJSON_Duplicate(tab->drag, TRUE)));
    return tab_await_input(tab, id, error);
}

/* The page may follow the mouse itself, or start a native drag, which then takes other events. */
static gboolean drag_along(Tab *tab, Point from, Point to, GError **error) {
    for (int step = 1; step <= DRAG_STEPS + 1; step++) {
        double share = MIN(step, DRAG_STEPS) / (double)DRAG_STEPS;
        Point at = {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
        if (!tab->drag && !mouse(tab, "mouseMoved", at, "left", 0, error))
            return FALSE;
        if (!tab_wait_frames(tab, 1, tab_answer_deadline(tab), error))
            return FALSE;
        if (tab->drag && (step == 1 || step >= DRAG_STEPS) &&
            !(drag_event(tab, "dragEnter", at, error) && drag_event(tab, "dragOver", at, error)))
            return FALSE;
    }
    return TRUE;
}

static void intercept_drags(Tab *tab, gboolean enabled) {
    g_clear_pointer(&tab->drag, cJSON_Delete);
    cdp_post(tab->browser->cdp, tab->session, "Input.setInterceptDrags",
             json_object_new("b", "enabled", enabled));
}

/* From here on the button is down, so no failure may invite another try. */
static gboolean carry(Tab *tab, const Snapshot *snapshot, const Node *destination, Point from,
                      GError **error) {
    Point local = {0}, to = {0};
    g_autoptr(GError) failure = NULL;
    /* A short first move starts the drag before any scrolling to the destination. */
    Point start = {from.x + 6, from.y + 6};
    if (aim(tab, snapshot, destination, NULL, FALSE, &local, &to, &failure) &&
        mouse(tab, "mouseMoved", start, "left", 0, &failure) &&
        drag_along(tab, start, to, &failure) &&
        (!tab->drag || drag_event(tab, "drop", to, &failure)) &&
        mouse(tab, "mouseReleased", to, "left", 1, &failure))
        return TRUE;
    return rb_fail(error, RB_ERROR_FAILED, "the drag did not arrive: %s", failure->message);
}

gboolean input_drag(Tab *tab, const Snapshot *snapshot, const Node *node, const Node *destination,
                    GError **error) {
    Point local = {0}, from = {0};
    node = element_of(node);
    destination = element_of(destination);
    if (!aim(tab, snapshot, destination, NULL, FALSE, &local, &from, error) ||
        !press_on(tab, snapshot, node, NULL, "left", &from, error))
        return FALSE;
    if (!disarm(tab, node, error)) {
        mouse(tab, "mouseReleased", from, "left", 1, NULL);
        return FALSE;
    }
    intercept_drags(tab, TRUE);
    gboolean carried = carry(tab, snapshot, destination, from, error);
    intercept_drags(tab, FALSE);
    return carried;
}
