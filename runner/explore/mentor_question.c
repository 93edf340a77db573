#include "runner/explore/mentor_question.h"

#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/page/query/outline.h"
#include "lib/page/snapshot/node.h"
#include "runner/memory/words.h"

#define MOST_CANDIDATES 9
#define MOST_CONTROLS 200
#define TEXT_CHARACTERS 6000

Action *action_for_node(const Snapshot *snapshot, const Node *node, const Action *model,
                        Language language) {
    Action aimed = model ? *model : (Action){.kind = ACTION_CLICK};
    if (!model && node_is_tickable(node))
        aimed.kind = node->flags & NODE_CHECKED && !g_str_equal(node->role, "radio") ? ACTION_UNTICK
                                                                                     : ACTION_TICK;
    g_autoptr(Target) target = aimed.target =
        target_for_node(snapshot, node, use_of_action(aimed.kind));
    g_autofree char *text = target ? action_format(&aimed, language) : NULL;
    return text ? action_parse(text, NULL) : NULL;
}

typedef struct {
    const Node *node;
    double score;
} Ranked;

static int compare_best_first(gconstpointer a, gconstpointer b) {
    double one = ((const Ranked *)a)->score, other = ((const Ranked *)b)->score;
    return (one < other) - (one > other);
}

static gboolean is_offered(const Node *node, const Action *lost) {
    gboolean is_inner = !node_is_control(node) && node_closest(node, node_is_control);
    return node_is_present(node) && !(node->flags & NODE_DISABLED) && !is_inner &&
           !node_has_tag(node, "option") &&
           node_can(node, lost ? use_of_action(lost->kind) : USE_CLICK) &&
           (lost || !node_is_field(node));
}

GPtrArray *candidates_find(const Situation *situation, const Action *lost) {
    const Snapshot *snapshot = situation->snapshot;
    const Target *target = lost ? lost->target : NULL;
    g_autofree char *name =
        target && target->name ? value_resolve(target->name, situation->values, NULL) : NULL;
    const char *task = situation->step ? situation->step : situation->intent->goal;
    g_autoptr(Words) wanted = words_new(name ? name : task);
    g_autoptr(GArray) ranked = g_array_new(FALSE, FALSE, sizeof(Ranked));
    FOR_EACH (const Node, node, snapshot->nodes) {
        if (situation->dialog || !is_offered(node, lost))
            continue;
        g_autofree char *label = node_label(node);
        g_autoptr(Words) own = words_new(label);
        gboolean is_of_kind = target && target->kind ? node_is_of_kind(node, target->kind)
                                                     : node_is_of_kind(node, KIND_BUTTON);
        Ranked entry = {node, words_similarity(wanted, own) + (is_of_kind ? 0.3 : 0)};
        g_array_append_val(ranked, entry);
    }
    g_array_sort(ranked, compare_best_first);
    GPtrArray *nodes = g_ptr_array_new();
    for (guint i = 0; i < MIN(ranked->len, 3 * MOST_CANDIDATES) && nodes->len < MOST_CANDIDATES;
         i++) {
        const Node *node = g_array_index(ranked, Ranked, i).node;
        g_autoptr(Action) action = action_for_node(snapshot, node, lost, situation->language);
        if (action)
            g_ptr_array_add(nodes, (gpointer)node);
    }
    return nodes;
}

static cJSON *describe_page(const Snapshot *snapshot) {
    cJSON *page = snapshot_outline(snapshot), *controls = json_get(page, "controls"), *control;
    int extra = cJSON_GetArraySize(controls) - MOST_CONTROLS;
    if (extra > 0)
        cJSON_AddNumberToObject(page, "controls_left_out", extra);
    for (; extra > 0; extra--)
        cJSON_DeleteItemFromArray(controls, MOST_CONTROLS);
    cJSON_ArrayForEach (control, controls) {
        const char *address = json_string(json_get(control, "attributes"), "href");
        if (address)
            cJSON_AddStringToObject(control, "href", address);
        cJSON_DeleteItemFromObject(control, "attributes");
        cJSON_DeleteItemFromObject(control, "node");
    }
    /* Masked first, as half of a secret is no longer recognised. */
    g_autofree char *masked = secrets_mask(snapshot->text->str);
    g_autofree char *text = text_shorten(masked, TEXT_CHARACTERS);
    cJSON_AddStringToObject(page, "text", text);
    return page;
}

static cJSON *describe_items(const GPtrArray *items, GHashTable *values) {
    cJSON *described = cJSON_CreateObject();
    FOR_EACH (const IntentItem, item, items) {
        const char *value = values ? g_hash_table_lookup(values, item->name) : NULL;
        cJSON_AddStringToObject(described, item->name, value ? value : item->text);
    }
    return described;
}

cJSON *question_new(const Situation *situation, const Action *lost, const GPtrArray *candidates) {
    const Intent *intent = situation->intent;
    const GPtrArray *history = situation->history;
    const PastMove *last = history->len ? history->pdata[history->len - 1] : NULL;
    cJSON *question = json_object_new(
        "ssssssoooo", "goal", intent->goal, "step", situation->step, "lost", situation->lost,
        "tried", situation->given_up, "earlier_actions", situation->done, "dialog",
        situation->dialog, "parameters", describe_items(intent->parameters, situation->values),
        "facts_to_remember", describe_items(intent->facts, NULL), "last_move",
        last ? json_object_new("sssb", "action", last->action, "failure", last->failure, "appeared",
                               last->appeared, "wrote", last->wrote)
             : NULL,
        "page", describe_page(situation->snapshot));
    cJSON *red_lines = cJSON_AddArrayToObject(question, "red_lines");
    FOR_EACH (IntentItem, item, intent->red_lines)
        cJSON_AddItemToArray(red_lines, cJSON_CreateString(item->text));
    cJSON *made = cJSON_AddArrayToObject(question, "moves");
    FOR_EACH (const PastMove, past, history)
        if (!past->failure)
            cJSON_AddItemToArray(made, cJSON_CreateString(past->action));
    cJSON *offered = cJSON_AddArrayToObject(question, "candidates");
    for (guint i = 0; i < candidates->len; i++) {
        g_autoptr(Action) action =
            action_for_node(situation->snapshot, candidates->pdata[i], lost, situation->language);
        cJSON_AddItemToArray(offered, cJSON_CreateString(action->text));
    }
    return question;
}
