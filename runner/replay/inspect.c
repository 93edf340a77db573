#include "runner/replay/inspect.h"

#include "lib/check/evaluate.h"
#include "lib/page/query/find.h"
#include "lib/page/query/outline.h"
#include "lib/page/query/region.h"
#include "runner/act/gate.h"
#include "runner/explore/topics/topics.h"
#include "runner/replay/replay.h"

#define MOST_LISTS_HOVERED 4

static cJSON *text_or_null(const char *text) {
    return text ? cJSON_CreateString(text) : cJSON_CreateNull();
}

static cJSON *outline_with_topics(const Snapshot *snapshot) {
    cJSON *outline = snapshot_outline(snapshot);
    cJSON *control = NULL;
    cJSON_ArrayForEach (control, json_get(outline, "controls")) {
        const Node *node = snapshot->nodes->pdata[(guint)json_number(control, "node")];
        cJSON_DeleteItemFromObject(control, "topic");
        cJSON_AddItemToObject(control, "topic", text_or_null(field_topic(snapshot, node)));
        cJSON_AddItemToObject(control, "purpose", text_or_null(field_purpose(snapshot, node)));
    }
    return outline;
}

static char *name_in_row(const Node *node, const Node *row) {
    g_autofree char *label = node_label(node), *lines = node_lines(row);
    lines[strcspn(lines, "\t\n")] = '\0';
    g_autoptr(Value) name = *label ? value_new_literal(label) : NULL;
    g_autoptr(Value) key = value_new_literal(lines);
    Target target = {node_is_of_kind(node, KIND_LINK) ? KIND_LINK
                     : node_is_tickable(node)         ? KIND_CHECKBOX
                                                      : KIND_BUTTON,
                     name, .region = &(Region){REGION_ROW, key}};
    g_autoptr(Target) other = target_find(node->snapshot, &target, USE_CLICK, NULL, NULL) == node
                                  ? NULL
                                  : target_for_node(node->snapshot, node, USE_CLICK);
    return target_format(other ? other : &target, LANGUAGE_ENGLISH);
}

/* Points at the row, and adds the controls that it then shows. Returns whether there was one. */
static gboolean add_hover_controls(Session *session, const Node *row, cJSON *controls) {
    g_autoptr(Snapshot) hovered =
        gate_hover(session, row)
            ? session_snapshot(session, deadline_in_ms(session->timeout_ms), NULL)
            : NULL;
    const Node *same = hovered ? snapshot_find_ref(hovered, row->frame, row->ref) : NULL;
    gboolean has_any = FALSE;
    for (guint i = same ? same->index : 0; same && i < same->end; i++) {
        const Node *node = snapshot_node(hovered, i);
        const Node *was = snapshot_find_ref(row->snapshot, node->frame, node->ref);
        if (!node_is_visible(node) || !node_is_control(node) || (was && node_is_present(was)))
            continue;
        g_autofree char *name = node_label(node), *target = name_in_row(node, same);
        cJSON_AddItemToArray(
            controls, json_object_new("sssoo", "role", node->role, "name", name, "target", target,
                                      "states", json_from_strv((const char *[]){"on hover", NULL}),
                                      "attributes", cJSON_CreateObject()));
        has_any = TRUE;
    }
    return has_any;
}

/* The rows of a list are alike, so if the first shows nothing the others are not tried. */
static void hover_over_rows(Session *session, const Snapshot *snapshot, cJSON *controls) {
    g_autoptr(GPtrArray) page = place_new(snapshot_node(snapshot, 0));
    g_autoptr(GPtrArray) lists = place_find_collections(page, REGION_ROW);
    for (guint i = 0; i < MIN(lists->len, MOST_LISTS_HOVERED); i++) {
        const Collection *list = lists->pdata[i];
        for (guint j = 0; j < MIN(list->records->len, OUTLINE_ITEMS); j++)
            if (!add_hover_controls(session, place_node(collection_record(list, j)->parts, 0),
                                    controls))
                break;
    }
}

gboolean inspect_address(Session *session, const char *address, GError **error) {
    if ((address && !session_open(session, address, error)) || !session_prepare(session, error))
        return FALSE;
    g_autoptr(Snapshot) snapshot =
        session_snapshot(session, deadline_in_ms(session->timeout_ms), error);
    if (!snapshot)
        return FALSE;
    g_autofree char *ailment = snapshot_diagnose(snapshot);
    if (ailment)
        session_note(session, "%s", ailment);
    cJSON *outline = outline_with_topics(snapshot);
    json_set(outline, "clocks",
             tab_list_clocks(session_get_tab(session), deadline_in_ms(session->timeout_ms)));
    hover_over_rows(session, snapshot, json_get(outline, "controls"));
    job_tell(session->job, "outline", json_object_new("o", "outline", outline));
    return TRUE;
}

/* This copy of the playbook is never saved. With no unconfirmed step, nothing more is explored. */
static void keep_first_steps(Playbook *playbook, guint count) {
    while (playbook->steps->len > count)
        playbook_remove_step(playbook, playbook->steps->len - 1);
    for (guint i = 0; i < count; i++)
        playbook_set_unconfirmed(playbook, i, FALSE);
}

gboolean inspect_after(Session *session, Flow *scenario, int steps, const char *address,
                       GError **error) {
    if (steps > 0)
        keep_first_steps(scenario->playbook, (guint)steps);
    if (steps == 0 || replay_scenario(session, scenario->name, NULL, error))
        return inspect_address(session, address, error) && session_drain(session, error);
    g_autoptr(GError) ignored = NULL;
    if (!hold_has_failed(gate_get_hold(session)))
        inspect_address(session, NULL, &ignored);
    return FALSE;
}
