#include "runner/explore/plan/rules.h"

#include "lib/base/text.h"
#include "runner/act/controls.h"
#include "runner/explore/plan/form.h"
#include "runner/explore/plan/frontier.h"
#include "runner/explore/plan/mentions.h"
#include "runner/explore/plan/plan.h"

#include <string.h>

#define MOST_FOLLOW_UPS 6

typedef enum {
    PHASE_SEEK,    /* for the page on which the subgoal can be done */
    PHASE_ARRIVED, /* a visit's last link is being followed */
    PHASE_ACTED,   /* what is left is to see how it went */
} Phase;

typedef struct {
    Guide guide;
    const char *base_url, *left;
    Goal *goal;
    guint index; /* of the current subgoal */
    gboolean signed_in;

    Phase phase;
    Frontier *frontier;
    gboolean path_opened, goes_on;
    gboolean must_show; /* the last action that was planned has to change something */
    guint follow_ups;
    char *obstacle;
    GPtrArray *queue; /* Action: decided, and still to be proposed */
    MoveKind queued_kind;
} Rules;

/* What is to happen after a decision. */
typedef enum { TURN_QUEUED, TURN_FINISHED, TURN_AGAIN, TURN_STUCK } Turn;

static Subgoal *current(const Rules *rules) {
    return rules->goal->subgoals->pdata[rules->index];
}

static Turn stuck(Rules *rules, char *obstacle) {
    g_free(rules->obstacle);
    rules->obstacle = obstacle;
    return TURN_STUCK;
}

static Turn queue(Rules *rules, MoveKind kind, Action *action) {
    g_ptr_array_add(rules->queue, action);
    rules->queued_kind = kind;
    return TURN_QUEUED;
}

static Turn follow(Rules *rules, Plan *plan) {
    for (guint i = 0; i < plan->placed->len; i++) {
        ((Datum *)plan->placed->pdata[i])->used = TRUE;
        g_ptr_array_add(current(rules)->typed, plan->placed->pdata[i]);
    }
    const Action *last = plan->actions->len ? plan->actions->pdata[plan->actions->len - 1] : NULL;
    rules->must_show = last && (last->kind == ACTION_CLICK || plan->submits) &&
                       !term_is(current(rules)->verb, "click");
    while (plan->actions->len)
        queue(rules, MOVE_ACT, g_ptr_array_steal_index(plan->actions, 0));
    rules->phase = PHASE_ACTED;
    rules->goes_on = plan->goes_on;
    return TURN_QUEUED;
}

static FormTurn form_turn(const Rules *rules) {
    for (guint i = rules->index + 1; i < rules->goal->subgoals->len; i++)
        if (subgoal_fills_form(rules->goal->subgoals->pdata[i]))
            return FORM_FIRST;
    return FORM_LAST;
}

/* A clause that is already an exact action is done as it is written. */
static gboolean plan_exact(Plan *plan, const Scene *scene, const Subgoal *subgoal) {
    g_autoptr(Action) action = strpbrk(subgoal->text, "\"{") || strstr(subgoal->text, "「") ||
                                       term_is(subgoal->verb, "click")
                                   ? action_parse(subgoal->text, NULL)
                                   : NULL;
    if (!action || action->kind == ACTION_OPEN || action->kind == ACTION_DO || subgoal->merged)
        return FALSE;
    Use use = action->kind == ACTION_TYPE                                    ? USE_TYPE
              : action->kind == ACTION_CHOOSE                                ? USE_CHOOSE
              : action->kind == ACTION_TICK || action->kind == ACTION_UNTICK ? USE_TICK
                                                                             : USE_CLICK;
    if (action->target && !target_find(scene->snapshot, action->target, use, scene->values, NULL))
        return FALSE;
    g_ptr_array_extend(plan->placed, subgoal->wanted, NULL, NULL);
    return plan_add(plan, g_steal_pointer(&action));
}

static gboolean plan_here(Rules *rules, Plan *plan, const Scene *scene) {
    Subgoal *subgoal = current(rules);
    if (plan_exact(plan, scene, subgoal))
        return TRUE;
    switch (subgoal->kind) {
    case SUBGOAL_VISIT:
        return FALSE;
    case SUBGOAL_RELOAD:
        return plan_add(plan, plain_action(ACTION_RELOAD, NULL, NULL));
    case SUBGOAL_REMEMBER:
        return plan_remember(plan, scene, subgoal);
    case SUBGOAL_SEARCH:
        return subgoal->wanted->len &&
               (!subgoal->nouns->len || terms_count_shared(subgoal->words, scene->about) ||
                rules->frontier) &&
               plan_search(plan, scene, subgoal->wanted->pdata[0]);
    case SUBGOAL_SUBMIT:
        return plan_submit(plan, scene, subgoal);
    case SUBGOAL_USE:
        return plan_use(plan, scene, subgoal);
    default:
        break;
    }
    /* "Add the mug to the cart" needs no form. */
    if (subgoal->kind == SUBGOAL_CREATE && subgoal->into) {
        Subgoal adding = *subgoal;
        adding.subject = subgoal->wanted->len == 1 ? subgoal->wanted->pdata[0] : NULL;
        if (!subgoal->subject && plan_use(plan, scene, &adding)) {
            g_ptr_array_extend(plan->placed, subgoal->wanted, NULL, NULL);
            return TRUE;
        }
    }
    return plan_form(plan, scene, subgoal, form_turn(rules));
}

/* A form that asks for more than the goal's credentials can give is for something else. */
static gboolean signs_in(const Form *form, guint credentials) {
    guint empty = 0;
    for (guint i = 0; i < form->fields->len; i++) {
        const Node *field = form->fields->pdata[i];
        empty += field->flags & NODE_EDITABLE && !*field->value;
    }
    return g_strcmp0(form_purpose(form), "sign-in") == 0 && (credentials > 1 || empty <= 1) &&
           !control_find_destructive_submit(form->fields->pdata[0]);
}

static gboolean must_sign_in(const Rules *rules, const Scene *scene) {
    gboolean has_password = FALSE;
    guint credentials = 0;
    for (guint i = 0; i < rules->goal->data->len; i++) {
        const Datum *datum = rules->goal->data->pdata[i];
        has_password |= g_strcmp0(datum->topic, "password") == 0;
        credentials += datum_is_credential(datum);
    }
    for (guint i = rules->index; i < rules->goal->subgoals->len; i++)
        if (term_is(((Subgoal *)rules->goal->subgoals->pdata[i])->verb, "signin signup"))
            return FALSE;
    g_autoptr(GPtrArray) forms = has_password && !rules->signed_in ? forms_find(scene) : NULL;
    for (guint i = 0; forms && i < forms->len; i++)
        if (signs_in(forms->pdata[i], credentials))
            return TRUE;
    return FALSE;
}

static void begin_subgoal(Rules *rules) {
    g_clear_pointer(&rules->frontier, frontier_free);
    g_clear_pointer(&rules->obstacle, g_free);
    rules->phase = PHASE_SEEK;
    rules->path_opened = rules->goes_on = FALSE;
    rules->follow_ups = 0;
}

static gboolean is_there(const Subgoal *subgoal, const Scene *scene) {
    if (subgoal->subject)
        return scene_is_about(scene, subgoal->subject);
    return terms_count_foreign(subgoal->nouns, scene->about, "list") == 0;
}

static Turn look_further(Rules *rules, const Scene *scene) {
    const Subgoal *subgoal = current(rules);
    if (!rules->frontier)
        rules->frontier = frontier_new(subgoal, rules->base_url, rules->left);
    frontier_add(rules->frontier, scene);
    gboolean arrives = FALSE;
    GPtrArray *actions = frontier_take(rules->frontier, scene, &arrives);
    if (subgoal->kind == SUBGOAL_VISIT && !arrives && is_there(subgoal, scene)) {
        g_clear_pointer(&actions, g_ptr_array_unref);
        return TURN_FINISHED;
    }
    if (!actions)
        return TURN_STUCK;
    g_ptr_array_extend_and_steal(rules->queue, actions);
    rules->queued_kind = MOVE_LOOK;
    rules->phase = arrives ? PHASE_ARRIVED : PHASE_SEEK;
    return TURN_QUEUED;
}

static Turn seek(Rules *rules, const Scene *scene) {
    Subgoal *subgoal = current(rules);
    if (subgoal->path && !rules->path_opened) {
        rules->path_opened = TRUE;
        rules->phase = subgoal->kind == SUBGOAL_VISIT ? PHASE_ARRIVED : PHASE_SEEK;
        g_autoptr(Value) path = value_new(subgoal->path);
        return queue(rules, MOVE_ACT, plain_action(ACTION_OPEN, path, NULL));
    }
    if (must_sign_in(rules, scene)) {
        goal_insert_sign_in(rules->goal, rules->index);
        begin_subgoal(rules);
        return TURN_AGAIN;
    }
    g_autoptr(Plan) plan = plan_new();
    if (plan_here(rules, plan, scene))
        return follow(rules, plan);
    /* Once the search has found the right place, any other would be a worse one. */
    if (plan->obstacle && rules->frontier)
        return stuck(rules, g_steal_pointer(&plan->obstacle));
    if (plan->obstacle)
        stuck(rules, g_steal_pointer(&plan->obstacle));
    /* Leaving the page would lose what was filled in. */
    return subgoal->kind == SUBGOAL_SUBMIT ? TURN_STUCK : look_further(rules, scene);
}

static const Datum *find_untyped(const Subgoal *subgoal) {
    for (guint i = 0; i < subgoal->wanted->len; i++)
        if (!g_ptr_array_find(subgoal->typed, subgoal->wanted->pdata[i], NULL))
            return subgoal->wanted->pdata[i];
    return NULL;
}

static char *find_complaint(const Subgoal *subgoal, const Scene *scene, const PastMove *last) {
    gboolean still_filled = FALSE;
    for (guint f = 0; f < scene->fields->len; f++)
        for (guint d = 0; d < subgoal->typed->len; d++)
            still_filled |= datum_is_in(subgoal->typed->pdata[d],
                                        ((const Node *)scene->fields->pdata[f])->value, TRUE);
    g_auto(GStrv) lines = g_strsplit(last->appeared, "\n", -1);
    for (char **line = lines; *line && still_filled; line++) {
        g_autoptr(Terms) terms = terms_new(*line);
        for (guint d = 0; d < subgoal->typed->len; d++)
            if (datum_is_in(subgoal->typed->pdata[d], *line, FALSE))
                g_ptr_array_set_size(terms, 0);
        if (terms_have(terms, "error") &&
            (g_str_equal(last->from, last->to) || subgoal->kind == SUBGOAL_SIGN_IN))
            return text_shorten(*line, 200);
    }
    return NULL;
}

static Turn follow_form(Rules *rules, const Scene *scene, const PastMove *last) {
    const Subgoal *subgoal = current(rules);
    g_autofree char *complaint = find_complaint(subgoal, scene, last);
    if (complaint)
        return stuck(rules, g_strdup_printf("the app answered \"%s\"", complaint));
    g_autoptr(Plan) plan = plan_new();
    const Datum *left = find_untyped(subgoal);
    gboolean same_thing = rules->goes_on || left;
    for (guint i = 0; i < subgoal->typed->len && subgoal->kind == SUBGOAL_CREATE &&
                      form_turn(rules) == FORM_LAST;
         i++)
        same_thing |=
            scene_is_about(scene, subgoal->typed->pdata[i]) && terms_have(scene->about, "edit");
    if (same_thing && plan_form(plan, scene, subgoal, FORM_CONTINUED))
        return follow(rules, plan);
    if (left && subgoal->several)
        return seek(rules, scene);
    if (left) {
        g_autofree char *name = datum_describe(left);
        return stuck(rules, g_strdup_printf("no field was found for %s", name));
    }
    if (rules->goes_on && subgoal->kind == SUBGOAL_CREATE && plan_finish(plan, scene, subgoal))
        return follow(rules, plan);
    return TURN_FINISHED;
}

static Turn follow_up(Rules *rules, const Situation *situation, const Scene *scene,
                      const PastMove *last) {
    const Subgoal *subgoal = current(rules);
    if (subgoal->kind == SUBGOAL_REMEMBER || subgoal->kind == SUBGOAL_RELOAD ||
        subgoal->kind == SUBGOAL_FILL || subgoal->kind == SUBGOAL_SEARCH)
        return TURN_FINISHED;
    if (++rules->follow_ups > MOST_FOLLOW_UPS + subgoal->wanted->len)
        return stuck(rules, g_strdup("one form or question follows another"));
    if (rules->must_show && !last->changed && !last->wrote)
        return stuck(rules, g_strdup_printf("`%s` changed nothing", last->action));
    rules->must_show = FALSE;
    if (situation->dialog)
        return queue(rules, MOVE_ACT, plain_action(ACTION_ACCEPT_DIALOG, NULL, NULL));
    g_autoptr(Plan) plan = plan_new();
    gboolean spelled_out = term_is(subgoal->verb, "click");
    if (!spelled_out && *last->appeared && rules->follow_ups == 1 &&
        plan_confirm(plan, scene, subgoal, last->appeared))
        return follow(rules, plan);
    if (plan->obstacle)
        return stuck(rules, g_steal_pointer(&plan->obstacle));
    return subgoal_fills_form(subgoal) ? follow_form(rules, scene, last) : TURN_FINISHED;
}

/* A prompt that "Rename" or "Add" opened takes the subgoal's one value. */
static Turn answer_prompt(Rules *rules, const Situation *situation) {
    Subgoal *subgoal = current(rules);
    if (subgoal->wanted->len != 1 || !situation->prompts)
        return queue(rules, MOVE_LOOK, plain_action(ACTION_DISMISS_DIALOG, NULL, NULL));
    g_autoptr(Plan) plan = plan_new();
    g_ptr_array_add(plan->placed, subgoal->wanted->pdata[0]);
    plan_add(plan,
             plain_action(ACTION_ANSWER_DIALOG, ((Datum *)subgoal->wanted->pdata[0])->value, NULL));
    return follow(rules, plan);
}

static Turn decide(Rules *rules, const Situation *situation, const Scene *scene) {
    const GPtrArray *history = situation->history;
    const PastMove *last = history->len ? history->pdata[history->len - 1] : NULL;
    if (rules->phase == PHASE_ACTED)
        return follow_up(rules, situation, scene, last);
    if (rules->phase == PHASE_ARRIVED)
        return TURN_FINISHED;
    return situation->dialog ? answer_prompt(rules, situation) : seek(rules, scene);
}

static void give_up(const Rules *rules, Move *move) {
    const Subgoal *subgoal = current(rules);
    GString *why = g_string_new(NULL);
    g_string_printf(
        why, subgoal->fact ? "the fact `%s` could not be placed" : "`%s` could not be placed",
        subgoal->text);
    g_autofree char *tried = rules->frontier ? frontier_describe(rules->frontier) : NULL;
    g_string_append_printf(
        why, ": %s", rules->obstacle ? rules->obstacle : "no form or control is plainly for it");
    if (!text_is_empty(tried))
        g_string_append_printf(why, "; looked at %s", tried);
    *move = (Move){MOVE_GIVE_UP, NULL, g_string_free(why, FALSE)};
}

static char *purpose(const Subgoal *subgoal) {
    if (subgoal->fact)
        return NULL;
    g_autofree char *first =
        g_utf8_strup(subgoal->text, g_utf8_next_char(subgoal->text) - subgoal->text);
    return g_strconcat(first, g_utf8_next_char(subgoal->text), NULL);
}

/* FALSE if an action that the subgoal needs went wrong. A look that fails is only a dead end. */
static gboolean absorb_failure(Rules *rules, const Situation *situation) {
    const GPtrArray *history = situation->history;
    const PastMove *last = history->len ? history->pdata[history->len - 1] : NULL;
    if (!last || !last->failure)
        return TRUE;
    g_ptr_array_set_size(rules->queue, 0);
    if (rules->queued_kind == MOVE_LOOK) {
        rules->phase = PHASE_SEEK;
        return TRUE;
    }
    stuck(rules, g_strdup_printf("`%s` failed: %s", last->action, last->failure));
    return FALSE;
}

/* Passes over the subgoals that an earlier run's steps have carried out. */
static void skip_done(Rules *rules, const Situation *situation) {
    g_auto(GStrv) purposes = g_strsplit(situation->purposes, "\n", -1);
    for (char **done = purposes; rules->index < rules->goal->subgoals->len;) {
        const Subgoal *subgoal = current(rules);
        g_autofree char *own = purpose(subgoal);
        while (own && *done && !g_str_equal(*done, own))
            done++;
        if (own ? !*done++ : !g_hash_table_contains(situation->values, subgoal->fact->name))
            return;
        for (guint i = 0; i < subgoal->wanted->len; i++)
            ((Datum *)subgoal->wanted->pdata[i])->used = TRUE;
        rules->index++;
    }
}

static gboolean is_placed(const Goal *goal, const Datum *datum) {
    for (guint i = 0; i < goal->subgoals->len; i++) {
        const Subgoal *subgoal = goal->subgoals->pdata[i];
        if (subgoal->subject == datum || g_ptr_array_find(subgoal->bounds, datum, NULL))
            return TRUE;
    }
    return datum->used;
}

/* A parameter that the goal names, and that no action has used. */
static const Datum *find_left_out(const Rules *rules, const Situation *situation) {
    for (guint i = 0; !situation->step && i < rules->goal->data->len; i++) {
        const Datum *datum = rules->goal->data->pdata[i];
        if (!datum->name || !*datum->text || datum_is_credential(datum) ||
            is_placed(rules->goal, datum))
            continue;
        g_autofree char *hole = g_strdup_printf("{%s}", datum->name),
                        *words = g_strdelimit(g_strdup(datum->name), "_-", ' ');
        g_autofree char *given = g_strconcat("given ", words, NULL);
        gboolean is_used = strstr(situation->done, hole) != NULL;
        for (guint k = 0; k < situation->history->len; k++)
            is_used |=
                strstr(((const PastMove *)situation->history->pdata[k])->action, hole) != NULL;
        for (guint k = 0; !is_used && k < rules->goal->subgoals->len; k++) {
            const Subgoal *subgoal = rules->goal->subgoals->pdata[k];
            if (!subgoal->fact &&
                (strstr(subgoal->text, hole) || strcasestr(subgoal->text, given) ||
                 g_ptr_array_find(subgoal->wanted, datum, NULL)))
                return datum;
        }
    }
    return NULL;
}

static Move conclude(const Rules *rules, const Situation *situation) {
    const Datum *left = find_left_out(rules, situation);
    g_autofree char *name = left ? datum_describe(left) : NULL;
    return left ? (Move){MOVE_GIVE_UP, NULL, g_strdup_printf("no field was found for %s", name)}
                : (Move){MOVE_DONE};
}

static gboolean next(Guide *guide, const Situation *situation, Move *move,
                     G_GNUC_UNUSED GError **error) {
    Rules *rules = (Rules *)guide;
    if (!rules->goal) {
        rules->goal = goal_new(situation->step ? situation->step : situation->intent->goal,
                               situation->step != NULL, situation->intent, situation->values);
        rules->left = situation->left;
        skip_done(rules, situation);
    }
    if (rules->goal->too_hard) {
        *move = (Move){MOVE_GIVE_UP, NULL,
                       g_strdup_printf("`%s` has a condition, a repetition or a change of user, "
                                       "which needs a playbook, a model or a person",
                                       rules->goal->too_hard)};
        return TRUE;
    }
    if (rules->goal->subgoals->len == 0) {
        *move = (Move){MOVE_GIVE_UP, NULL,
                       g_strdup("it names nothing to do; start each part with a verb")};
        return TRUE;
    }
    guint first = rules->index;
    Turn turn = absorb_failure(rules, situation) ? TURN_AGAIN : TURN_STUCK;
    g_autoptr(Scene) scene = NULL;
    while (turn != TURN_STUCK && rules->queue->len == 0 &&
           rules->index < rules->goal->subgoals->len) {
        if (!scene)
            scene = scene_new(situation->snapshot, situation->values);
        turn = decide(rules, situation, scene);
        if (turn == TURN_FINISHED) {
            rules->signed_in |= term_is(current(rules)->verb, "signin signup");
            begin_subgoal(rules);
            rules->index++;
        }
    }
    if (turn == TURN_STUCK) {
        give_up(rules, move);
    } else if (rules->queue->len == 0) {
        *move = conclude(rules, situation);
    } else {
        gboolean on_the_way =
            rules->queued_kind == MOVE_LOOK && current(rules)->kind != SUBGOAL_VISIT;
        *move = (Move){rules->queued_kind, g_ptr_array_steal_index(rules->queue, 0),
                       on_the_way ? NULL : purpose(current(rules))};
    }
    move->after_step = rules->index > first;
    return TRUE;
}

static void rules_free(Guide *guide) {
    Rules *rules = (Rules *)guide;
    begin_subgoal(rules);
    g_clear_pointer(&rules->goal, goal_free);
    g_ptr_array_unref(rules->queue);
    g_free(rules);
}

Guide *rules_guide_new(const char *base_url) {
    Rules *rules = g_new0(Rules, 1);
    rules->guide = (Guide){"rules", FALSE, next, rules_free};
    rules->base_url = base_url;
    rules->queue = g_ptr_array_new_with_free_func((GDestroyNotify)action_free);
    return &rules->guide;
}
