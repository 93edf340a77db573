#include "runner/explore/advice/proposal.h"

#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/llm/schema.h"
#include "runner/explore/advice/restraint.h"
#include "runner/explore/plan/scene.h"
#include "runner/memory/holes.h"

typedef enum { TAKES_ELEMENT = 1, TAKES_VALUE = 2, TAKES_FACT = 4, IN_DIALOG = 8 } Takes;

typedef struct {
    const char *word;
    ActionKind kind;
    Takes takes;
    Use use;
} Verb;

static const Verb verbs[] = {
    {"click", ACTION_CLICK, TAKES_ELEMENT, USE_CLICK},
    {"type", ACTION_TYPE, TAKES_ELEMENT | TAKES_VALUE, USE_TYPE},
    {"choose", ACTION_CHOOSE, TAKES_ELEMENT | TAKES_VALUE, USE_CHOOSE},
    {"tick", ACTION_TICK, TAKES_ELEMENT, USE_TICK},
    {"untick", ACTION_UNTICK, TAKES_ELEMENT, USE_TICK},
    {"press Enter", ACTION_PRESS},
    {"hover", ACTION_HOVER, TAKES_ELEMENT, USE_CLICK},
    {"double-click", ACTION_DOUBLE_CLICK, TAKES_ELEMENT, USE_CLICK},
    {"right-click", ACTION_RIGHT_CLICK, TAKES_ELEMENT, USE_CLICK},
    {"upload", ACTION_UPLOAD, TAKES_ELEMENT | TAKES_VALUE, USE_UPLOAD},
    {"open", ACTION_OPEN, TAKES_VALUE},
    {"go back", ACTION_BACK},
    {"remember address", ACTION_REMEMBER_ADDRESS, TAKES_FACT},
    {"remember value", ACTION_REMEMBER_VALUE, TAKES_ELEMENT | TAKES_FACT, USE_READ},
    {"accept dialog", ACTION_ACCEPT_DIALOG, IN_DIALOG},
    {"dismiss dialog", ACTION_DISMISS_DIALOG, IN_DIALOG},
    {"answer dialog", ACTION_ANSWER_DIALOG, IN_DIALOG | TAKES_VALUE},
};

static gboolean is_offered(const Verb *verb, const Situation *situation) {
    return !(verb->takes & IN_DIALOG) == !situation->dialog &&
           (verb->kind != ACTION_ANSWER_DIALOG || situation->prompts) &&
           (!(verb->takes & TAKES_FACT) || situation->intent->facts->len > 0);
}

cJSON *proposal_schema(const Situation *situation) {
    const char *words[G_N_ELEMENTS(verbs) + 3] = {"done", "give up"};
    for (gsize i = 0, count = 2; i < G_N_ELEMENTS(verbs); i++)
        if (is_offered(&verbs[i], situation))
            words[count++] = verbs[i].word;
    /* The plan is not read. A model that has put it in words chooses better. */
    return schema_object("plan", schema_text(), "action", schema_choice(words), "element",
                         schema_integer(), "value", schema_text(), NULL);
}

static const Node *find_element(const cJSON *answer, const Situation *situation,
                                const cJSON *controls, const Verb *verb, GError **error) {
    int number = json_get(answer, "element")->valueint;
    const cJSON *control = number > 0 ? cJSON_GetArrayItem(controls, number - 1) : NULL;
    const Node *node =
        control ? situation->snapshot->nodes->pdata[(guint)json_number(control, "node")] : NULL;
    if (node && node_can(node, verb->use) && !(node->flags & NODE_DISABLED))
        return node;
    rb_fail(error, RB_ERROR_MISSING,
            node ? "that element cannot take it" : "there is no such element");
    return NULL;
}

static const Node *find_focused(const Snapshot *snapshot) {
    for (guint i = snapshot->nodes->len; i-- > 0;)
        if (((const Node *)snapshot->nodes->pdata[i])->flags & NODE_FOCUSED)
            return snapshot->nodes->pdata[i];
    return NULL;
}

static gboolean is_listed(const GPtrArray *items, const char *name) {
    for (guint i = 0; i < items->len; i++)
        if (g_str_equal(((const IntentItem *)items->pdata[i])->name, name))
            return TRUE;
    return FALSE;
}

/* Models write a parameter as {name}, as its bare name or as its value. */
static Value *read_value(const char *text, const Situation *situation) {
    g_autofree char *pattern = is_listed(situation->intent->parameters, text)
                                   ? g_strdup_printf("{%s}", text)
                               : strchr(text, '{') ? g_strdup(text)
                                                   : holes_make(text, situation->values);
    return value_new(pattern);
}

static Action *make_action(const Verb *verb, const Node *node, const char *text,
                           const Situation *situation, GError **error) {
    if ((verb->takes & TAKES_FACT) && !is_listed(situation->intent->facts, text)) {
        rb_fail(error, RB_ERROR_MISSING, "the value must be the name of a fact");
        return NULL;
    }
    g_autoptr(Value) value = verb->takes & TAKES_VALUE ? read_value(text, situation) : NULL;
    const char *name = verb->takes & TAKES_FACT     ? text
                       : verb->kind == ACTION_PRESS ? "Enter"
                                                    : NULL;
    g_autoptr(Action) action = plain_action(verb->kind, value, name);
    if (verb->takes & TAKES_ELEMENT) {
        action->target = target_for_node(situation->snapshot, node, verb->use);
        if (!action->target) {
            rb_fail(error, RB_ERROR_MISSING, "no sentence can name that element");
            return NULL;
        }
        holes_make_in_target(action->target, situation->values);
    }
    g_free(action->text);
    action->text = action_format(action, situation->language);
    return g_steal_pointer(&action);
}

static gboolean only_navigates(const Action *action, const Node *node) {

    return action->kind == ACTION_OPEN || action->kind == ACTION_BACK ||
           (action->kind == ACTION_CLICK && node && node_leads_away(node) &&
            !node_attribute(node, "data-method") && !node_attribute(node, "onclick") &&
            g_str_equal(node->role, "link"));
}

gboolean proposal_to_move(const cJSON *answer, const Situation *situation, const cJSON *controls,
                          Move *move, GError **error) {
    const char *word = json_text(answer, "action");
    if (g_str_equal(word, "done")) {
        move->kind = MOVE_DONE;
        return restraint_allows_done(situation, error);
    }
    const Verb *verb = verbs;
    while (!g_str_equal(verb->word, word))
        verb++;
    const Node *node = verb->kind == ACTION_PRESS ? find_focused(situation->snapshot) : NULL;
    if ((verb->takes & TAKES_ELEMENT) &&
        !(node = find_element(answer, situation, controls, verb, error)))
        return FALSE;
    g_autoptr(Action) action =
        make_action(verb, node, json_text(answer, "value"), situation, error);
    if (!action)
        return FALSE;
    if (!restraint_allows(situation, action, node, error)) {
        g_prefix_error(error, "`%s`: ", action->text);
        return FALSE;
    }
    gboolean on_the_way = situation->lost && node && !restraint_replaces_lost(situation, action);
    move->kind = on_the_way || only_navigates(action, node) ? MOVE_LOOK : MOVE_ACT;
    move->action = g_steal_pointer(&action);
    return TRUE;
}
