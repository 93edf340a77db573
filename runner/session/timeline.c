#include "runner/session/timeline.h"

#include "lib/browser/chronicle.h"
#include "runner/session/rewrite.h"
#include "runner/session/sketch.h"

#define JPEG_QUALITY 70
/* A larger page takes too long to read for its sketch alone. */
#define MOST_NODES_TO_SPARE 5000
#define PAUSE_SLICE_MS 40

struct Timeline {
    gboolean is_kept, is_stepped, takes_screenshots;
    cJSON *entry; /* of the action under way; or NULL */
    ActionKind kind;
    gint64 begun_us;
    gboolean has_hit;
    guint nodes; /* of the last snapshot */
    guint screenshots;
};

Timeline *timeline_new(Session *session) {
    const cJSON *order = session->job->order;
    Timeline timeline = {json_flag(order, "timeline"), json_flag(order, "stepped"),
                         json_flag(order, "screenshots_always")};
    if (timeline.is_kept)
        browser_keep_chronicle(session->browser);
    return g_memdup2(&timeline, sizeof timeline);
}

void timeline_free(Timeline *timeline) {
    cJSON_Delete(timeline->entry);
    g_free(timeline);
}

/* What it does is done by the actions that it leads to. */
static gboolean holds_others(ActionKind kind) {
    return kind == ACTION_DO || kind == ACTION_AS || kind == ACTION_AS_VISITOR ||
           kind == ACTION_FILL_FORM;
}

static cJSON *entry_new(const char *text, gint64 at_us) {
    return json_object_new("sd", "action", text, "at_us", (double)at_us);
}

static void tell(Session *session, cJSON *entry, gint64 begun_us, gboolean done) {
    cJSON_AddNumberToObject(entry, "ms", (double)elapsed_ms(begun_us));
    cJSON_AddBoolToObject(entry, "done", done);
    job_tell(session->job, "timeline",
             json_object_new("oo", "entry", entry, "chronicle",
                             browser_take_chronicle(session->browser, FALSE)));
}

static void close_entry(Session *session, gboolean done) {
    Timeline *timeline = session->timeline;
    if (timeline->entry)
        tell(session, g_steal_pointer(&timeline->entry), timeline->begun_us, done);
}

/* An action that gave way to others, with no input of its own, did not happen. */
static void give_way(Session *session) {
    Timeline *timeline = session->timeline;
    if (timeline->has_hit || holds_others(timeline->kind))
        close_entry(session, TRUE);
    g_clear_pointer(&timeline->entry, cJSON_Delete);
}

static void open_entry(Session *session, const char *text, ActionKind kind) {
    Timeline *timeline = session->timeline;
    give_way(session);
    timeline->kind = kind;
    timeline->has_hit = FALSE;
    timeline->begun_us = g_get_monotonic_time();
    timeline->entry = timeline->is_kept ? entry_new(text, timeline->begun_us) : NULL;
}

/* Comes before the action sets any deadline or looks at the page. The page's requests need an
 * answer from the guard meanwhile, and each question shows the launcher that the runner lives. */
static gboolean await_person(Session *session, const Action *action, const char *text,
                             GError **error) {
    if (action->kind != ACTION_OPEN && !session_settle_briefly(session, error))
        return FALSE;
    for (gboolean is_first = TRUE;; is_first = FALSE) {
        g_autoptr(cJSON) answer =
            job_ask(session->job, "pause",
                    json_object_new("sb", "action", text, "is_first", is_first), error);
        if (!answer)
            return FALSE;
        if (json_flag(answer, "quit"))
            return rb_fail(error, RB_ERROR_INTERRUPTED, "the run was ended before this action");
        session->timeline->is_stepped = !json_flag(answer, "go_on");
        if (!json_flag(answer, "wait"))
            return TRUE;
        session->settled = FALSE;
        if (!browser_linger(session->browser, PAUSE_SLICE_MS, error))
            return FALSE;
    }
}

static char *word(const Action *action) {
    return action->text ? g_strdup(action->text) : action_format(action, LANGUAGE_ENGLISH);
}

gboolean timeline_begin(Session *session, const Action *action, GError **error) {
    g_autofree char *text = word(action);
    give_way(session);
    if (session->timeline->is_stepped && action->kind != ACTION_DO &&
        action->kind != ACTION_FILL_FORM && !await_person(session, action, text, error))
        return FALSE;
    open_entry(session, text, action->kind);
    return TRUE;
}

static void mark_start(Timeline *timeline, gint64 at_us) {
    json_set(timeline->entry, "at_us", cJSON_CreateNumber((double)at_us));
}

static void set_picture(Session *session, const char *key, const char *value) {
    cJSON *entry = session->timeline->entry;
    cJSON_DeleteItemFromObjectCaseSensitive(entry, "sketch");
    cJSON_DeleteItemFromObjectCaseSensitive(entry, "screenshot");
    json_set(entry, key, cJSON_CreateString(value));
    json_set(entry, "url", cJSON_CreateString(tab_get_url(session_get_tab(session))));
}

static void take_sketch(Session *session, const Snapshot *snapshot, const Node *target) {
    g_autofree char *sketch = sketch_make(snapshot, target);
    set_picture(session, "sketch", sketch);
}

static gboolean take_screenshot(Session *session) {
    Timeline *timeline = session->timeline;
    g_autoptr(GBytes) jpeg = timeline->takes_screenshots
                                 ? tab_screenshot_jpeg(session_get_tab(session), JPEG_QUALITY, NULL)
                                 : NULL;
    g_autofree char *name = g_strdup_printf("action-%u.jpg", ++timeline->screenshots);
    if (!jpeg || !session_save_picture(name, jpeg))
        return FALSE;
    set_picture(session, "screenshot", name);
    return TRUE;
}

void timeline_see(Session *session, const Snapshot *snapshot) {
    Timeline *timeline = session->timeline;
    timeline->nodes = snapshot->nodes->len;
    if (timeline->entry && !json_get(timeline->entry, "url"))
        take_sketch(session, snapshot, NULL);
}

static gboolean looks_by_itself(ActionKind kind) {
    return kind == ACTION_WAIT_UNTIL || kind == ACTION_FILL_FORM || kind == ACTION_REMEMBER_COUNT ||
           kind == ACTION_REMEMBER_MATCH;
}

void timeline_start(Session *session, gboolean shows_page) {
    Timeline *timeline = session->timeline;
    if (!timeline->entry)
        return;
    if (shows_page && !take_screenshot(session) && !looks_by_itself(timeline->kind) &&
        timeline->nodes <= MOST_NODES_TO_SPARE) {
        g_autoptr(Snapshot) snapshot =
            tab_snapshot(session_get_tab(session), deadline_in_ms(0), NULL);
        if (snapshot)
            timeline_see(session, snapshot);
    }
    mark_start(timeline, g_get_monotonic_time());
}

void timeline_aim(Session *session, const char *text, const Node *node) {
    Timeline *timeline = session->timeline;
    if (!timeline->entry || timeline->has_hit)
        open_entry(session, text, ACTION_CLICK);
    if (!timeline->entry)
        return;
    Box box = sketch_place(node), window = node->snapshot->viewport;
    cJSON *outline =
        cJSON_CreateDoubleArray((double[]){box.x / window.width, box.y / window.height,
                                           box.width / window.width, box.height / window.height},
                                4);
    gboolean is_pictured = json_get(timeline->entry, "screenshot") &&
                           cJSON_Compare(outline, json_get(timeline->entry, "outline"), TRUE);
    if (!is_pictured && !(sketch_is_in_view(node) && take_screenshot(session)))
        take_sketch(session, node->snapshot, node);
    json_set(timeline->entry, "outline", outline);
    json_set(timeline->entry, "action", cJSON_CreateString(text));
    mark_start(timeline, g_get_monotonic_time());
}

void timeline_requote(Session *session, const Value *old, const Value *new) {
    cJSON *entry = session->timeline->entry;
    g_autofree char *text = rewrite_quotation(json_text(entry, "action"), old, new);
    if (entry)
        json_set(entry, "action", cJSON_CreateString(text));
}

void timeline_hit(Session *session) {
    session->timeline->has_hit = TRUE;
}

void timeline_end(Session *session, const Action *action, gboolean done) {
    const Timeline *timeline = session->timeline;
    /* It stopped after what was tried for it, which may have gone through. */
    if (!done && !holds_others(action->kind) && (!timeline->entry || timeline->has_hit)) {
        g_autofree char *text = word(action);
        open_entry(session, text, action->kind);
    }
    close_entry(session, done);
}

void timeline_load(Session *session, const char *url, gint64 started_us, gboolean done) {
    Timeline *timeline = session->timeline;
    if (timeline->entry && timeline->kind == ACTION_OPEN) {
        mark_start(timeline, started_us);
    } else if (timeline->is_kept) {
        if (holds_others(timeline->kind))
            close_entry(session, TRUE);
        g_autofree char *text = g_strconcat("open ", url, NULL);
        tell(session, entry_new(text, started_us), started_us, done);
        if (timeline->entry)
            mark_start(timeline, g_get_monotonic_time());
    }
}

void timeline_finish(Session *session) {
    give_way(session);
    if (session->timeline->is_kept)
        job_tell(session->job, "timeline",
                 json_object_new("o", "chronicle", browser_take_chronicle(session->browser, TRUE)));
}
