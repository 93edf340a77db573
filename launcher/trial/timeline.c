#include "launcher/trial/timeline.h"

#include "lib/base/url.h"
#include "report/result.h"
#include "report/sketch.h"

#define TIMELINE_FILE "timeline.json"
#define MOST_ACTIONS 5000
#define MOST_HAPPENINGS 20000
/* Of each kind, for one action. */
#define MOST_LINES 100

void timeline_take(Trial *trial, const cJSON *message, int step, const char *folder) {
    const cJSON *told = json_get(message, "entry"), *item = NULL;
    cJSON_ArrayForEach (item, json_get(message, "chronicle"))
        g_ptr_array_add(trial->happenings, cJSON_Duplicate(item, TRUE));
    /* Trouble is at the end. */
    if (trial->happenings->len > MOST_HAPPENINGS)
        g_ptr_array_remove_range(trial->happenings, 0, trial->happenings->len - MOST_HAPPENINGS);
    if (!told || trial->actions->len >= MOST_ACTIONS)
        return;
    const char *screenshot = json_string(told, "screenshot");
    cJSON *action = json_object_new(
        "sddbssso", "action", json_text(told, "action"), "at_us", json_number(told, "at_us"), "ms",
        json_number(told, "ms"), "done", json_flag(told, "done"), "url", json_string(told, "url"),
        "sketch", json_string(told, "sketch"), "screenshot",
        trial_keep_picture(trial, folder, screenshot, "action-") ? screenshot : NULL, "outline",
        cJSON_Duplicate(json_get(told, "outline"), TRUE));
    if (step >= 0)
        cJSON_AddNumberToObject(action, "step", step);
    g_ptr_array_add(trial->actions, action);
}

static gboolean has_simply_passed(const Trial *trial) {
    return result_get_verdict(trial->result) == OUTCOME_PASS &&
           !result_has_changes(trial->result) &&
           cJSON_GetArraySize(json_get(trial->result, "missed_signs")) == 0 &&
           !trial->launch->is_retrying;
}

static int earliest_first(gconstpointer a, gconstpointer b) {
    double gap =
        json_number(*(cJSON *const *)a, "at_us") - json_number(*(cJSON *const *)b, "at_us");
    return (gap > 0) - (gap < 0);
}

static void count(cJSON *action, const char *key, double more) {
    json_set(action, key, cJSON_CreateNumber(json_number(action, key) + more));
}

static cJSON *copy_with_run_time(const Trial *trial, const cJSON *item) {
    cJSON *copy = cJSON_Duplicate(item, TRUE);
    gint64 at_ms = (gint64)(json_number(item, "at_us") - (double)trial->started_us) / 1000;
    cJSON_DeleteItemFromObjectCaseSensitive(copy, "at_us");
    json_set(copy, "at_ms", cJSON_CreateNumber((double)at_ms));
    return copy;
}

static void add_happening(const Trial *trial, cJSON *action, const cJSON *item) {
    const char *key = json_get(item, "url") ? "requests" : "console";
    double status = json_number(item, "status");
    cJSON *lines = json_get(action, key);
    if (json_flag(item, "asset") && status > 0 && status < 400)
        count(action, "assets", 1);
    else if (json_get(item, "left_out") || cJSON_GetArraySize(lines) >= MOST_LINES)
        count(action, "left_out", MAX(json_number(item, "left_out"), 1));
    else
        cJSON_AddItemToArray(lines ? lines : cJSON_AddArrayToObject(action, key),
                             copy_with_run_time(trial, item));
}

static void save_sketch(Trial *trial, cJSON *action, guint number) {
    g_autoptr(cJSON) sketch = cJSON_DetachItemFromObjectCaseSensitive(action, "sketch");
    g_autofree char *svg = cJSON_IsString(sketch) ? sketch_to_svg(sketch->valuestring) : NULL;
    g_autofree char *name = g_strdup_printf("action-%u.svg", number);
    if (svg && file_write(trial->folder, name, svg, NULL))
        cJSON_AddStringToObject(action, "sketch", name);
}

void timeline_keep(Trial *trial) {
    GPtrArray *actions = trial->actions, *happenings = trial->happenings;
    if (!trial->folder || actions->len == 0 ||
        (has_simply_passed(trial) && !trial->launch->settings->screenshots_always))
        return;
    g_ptr_array_sort(happenings, earliest_first);
    g_autofree char *origin = url_origin(app_get_base_url(trial->launch->app));
    g_autoptr(cJSON) timeline = json_object_new("s", "origin", origin);
    result_mask(timeline);
    cJSON *kept = cJSON_AddArrayToObject(timeline, "actions");
    for (guint i = 0, next = 0; i < actions->len; i++) {
        cJSON *action = copy_with_run_time(trial, actions->pdata[i]);
        /* What began before the next action is put down to this one. */
        while (next < happenings->len &&
               (i + 1 == actions->len ||
                earliest_first(&happenings->pdata[next], &actions->pdata[i + 1]) < 0))
            add_happening(trial, action, happenings->pdata[next++]);
        save_sketch(trial, action, i + 1);
        result_mask(action);
        cJSON_AddItemToArray(kept, action);
    }
    g_autofree char *text = json_print(timeline);
    g_autoptr(GError) error = NULL;
    if (file_write(trial->folder, TIMELINE_FILE, text, &error))
        json_set(trial->result, "timeline", cJSON_CreateString(TIMELINE_FILE));
    else
        trial_note(trial, "the timeline was not kept: %s", error->message);
}
