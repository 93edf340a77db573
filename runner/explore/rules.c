#include "runner/explore/rules.h"

#include "protocol/base/text.h"
#include "runner/explore/frontier.h"
#include "runner/explore/plan.h"
#include "runner/explore/sheet.h"

#include <string.h>

#define MOST_FOLLOW_UPS 6

typedef enum {
    PHASE_SEEK,    /* for the page on which the errand can be done */
    PHASE_ARRIVED, /* a visit's last link is being followed */
    PHASE_ACTED,   /* what is left is to see how it went */
} Phase;

typedef struct {
    Guide guide;
    const char *base_url, *left;
    Goal *goal;
    guint index; /* of the current errand */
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

static Errand *current(const Rules *rules) {
    return rules->goal->errands->pdata[rules->index];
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
    for (guint i = rules->index + 1; i < rules->goal->errands->len; i++)
        if (errand_fills_form(rules->goal->errands->pdata[i]))
            return FORM_FIRST;
    return FORM_LAST;
}

/* A clause that is already an exact action is done as it is written. */
static gboolean plan_exact(Plan *plan, const Scene *scene, const Errand *errand) {
    g_autoptr(Action) action =
        strpbrk(errand->text, "\"{") || strstr(errand->text, "「") || term_is(errand->verb, "click")
            ? action_parse(errand->text, NULL)
            : NULL;
    if (!action || action->kind == ACTION_OPEN || action->kind == ACTION_DO || errand->merged)
        return FALSE;
    Use use = action->kind == ACTION_TYPE                                    ? USE_TYPE
              : action->kind == ACTION_CHOOSE                                ? USE_CHOOSE
              : action->kind == ACTION_TICK || action->kind == ACTION_UNTICK ? USE_TICK
                                                                             : USE_CLICK;
    if (action->target && !target_find(scene->snapshot, action->target, use, scene->values, NULL))
        return FALSE;
    g_ptr_array_extend(plan->placed, errand->wanted, NULL, NULL);
    return plan_add(plan, g_steal_pointer(&action));
}

static gboolean plan_here(Rules *rules, Plan *plan, const Scene *scene) {
    Errand *errand = current(rules);
    if (plan_exact(plan, scene, errand))
        return TRUE;
    switch (errand->kind) {
    case ERRAND_VISIT:
        return FALSE;
    case ERRAND_RELOAD:
        return plan_add(plan, plain_action(ACTION_RELOAD, NULL, NULL));
    case ERRAND_REMEMBER:
        return plan_remember(plan, scene, errand);
    case ERRAND_SEARCH:
        return errand->wanted->len &&
               (!errand->nouns->len || terms_count_shared(errand->words, scene->about) ||
                rules->frontier) &&
               plan_search(plan, scene, errand->wanted->pdata[0]);
    case ERRAND_SUBMIT:
        return plan_submit(plan, scene, errand);
    case ERRAND_USE:
        return plan_use(plan, scene, errand);
    default:
        break;
    }
    /* "Add the mug to the cart" needs no form. */
    if (errand->kind == ERRAND_CREATE && errand->into) {
        Errand adding = *errand;
        adding.subject = errand->wanted->len == 1 ? errand->wanted->pdata[0] : NULL;
        if (!errand->subject && plan_use(plan, scene, &adding)) {
            g_ptr_array_extend(plan->placed, errand->wanted, NULL, NULL);
            return TRUE;
        }
    }
    return plan_form(plan, scene, errand, form_turn(rules));
}

static gboolean must_sign_in(const Rules *rules, const Scene *scene) {
    gboolean has_password = FALSE;
    for (guint i = 0; i < rules->goal->data->len; i++)
        has_password |= g_strcmp0(((Datum *)rules->goal->data->pdata[i])->topic, "password") == 0;
    for (guint i = rules->index; i < rules->goal->errands->len; i++)
        if (term_is(((Errand *)rules->goal->errands->pdata[i])->verb, "signin signup"))
            return FALSE;
    g_autoptr(GPtrArray) sheets = has_password && !rules->signed_in ? sheets_find(scene) : NULL;
    for (guint i = 0; sheets && i < sheets->len; i++)
        if (g_strcmp0(sheet_purpose(sheets->pdata[i]), "sign-in") == 0)
            return TRUE;
    return FALSE;
}

static void begin_errand(Rules *rules) {
    g_clear_pointer(&rules->frontier, frontier_free);
    g_clear_pointer(&rules->obstacle, g_free);
    rules->phase = PHASE_SEEK;
    rules->path_opened = rules->goes_on = FALSE;
    rules->follow_ups = 0;
}

static gboolean is_there(const Errand *errand, const Scene *scene) {
    if (errand->subject)
        return scene_is_about(scene, errand->subject);
    return terms_count_foreign(errand->nouns, scene->about, "list") == 0;
}

static Turn look_further(Rules *rules, const Scene *scene) {
    const Errand *errand = current(rules);
    if (!rules->frontier)
        rules->frontier = frontier_new(errand, rules->base_url, rules->left);
    frontier_add(rules->frontier, scene);
    gboolean arrives = FALSE;
    GPtrArray *actions = frontier_take(rules->frontier, scene, &arrives);
    if (errand->kind == ERRAND_VISIT && !arrives && is_there(errand, scene)) {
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
    Errand *errand = current(rules);
    if (errand->path && !rules->path_opened) {
        rules->path_opened = TRUE;
        rules->phase = errand->kind == ERRAND_VISIT ? PHASE_ARRIVED : PHASE_SEEK;
        g_autoptr(Value) path = value_new(errand->path);
        return queue(rules, MOVE_ACT, plain_action(ACTION_OPEN, path, NULL));
    }
    if (must_sign_in(rules, scene)) {
        goal_insert_sign_in(rules->goal, rules->index);
        begin_errand(rules);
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
    return errand->kind == ERRAND_SUBMIT ? TURN_STUCK : look_further(rules, scene);
}

static const Datum *find_untyped(const Errand *errand) {
    for (guint i = 0; i < errand->wanted->len; i++)
        if (!g_ptr_array_find(errand->typed, errand->wanted->pdata[i], NULL))
            return errand->wanted->pdata[i];
    return NULL;
}

static char *find_complaint(const Errand *errand, const Scene *scene, const PastMove *last) {
    gboolean still_filled = FALSE;
    for (guint f = 0; f < scene->fields->len; f++)
        for (guint d = 0; d < errand->typed->len; d++)
            still_filled |= datum_is_in(errand->typed->pdata[d],
                                        ((const Node *)scene->fields->pdata[f])->value, TRUE);
    g_auto(GStrv) lines = g_strsplit(last->appeared, "\n", -1);
    for (char **line = lines; *line && still_filled; line++) {
        g_autoptr(Terms) terms = terms_new(*line);
        for (guint d = 0; d < errand->typed->len; d++)
            if (datum_is_in(errand->typed->pdata[d], *line, FALSE))
                g_ptr_array_set_size(terms, 0);
        if (terms_have(terms, "error") &&
            (g_str_equal(last->from, last->to) || errand->kind == ERRAND_SIGN_IN))
            return text_shorten(*line, 200);
    }
    return NULL;
}

static Turn follow_form(Rules *rules, const Scene *scene, const PastMove *last) {
    const Errand *errand = current(rules);
    g_autofree char *complaint = find_complaint(errand, scene, last);
    if (complaint)
        return stuck(rules, g_strdup_printf("the app answered \"%s\"", complaint));
    g_autoptr(Plan) plan = plan_new();
    const Datum *left = find_untyped(errand);
    gboolean same_thing = rules->goes_on || left;
    for (guint i = 0;
         i < errand->typed->len && errand->kind == ERRAND_CREATE && form_turn(rules) == FORM_LAST;
         i++)
        same_thing |=
            scene_is_about(scene, errand->typed->pdata[i]) && terms_have(scene->about, "edit");
    if (same_thing && plan_form(plan, scene, errand, FORM_CONTINUED))
        return follow(rules, plan);
    if (left && errand->several)
        return seek(rules, scene);
    if (left) {
        g_autofree char *name = datum_describe(left);
        return stuck(rules, g_strdup_printf("no field was found for %s", name));
    }
    if (rules->goes_on && errand->kind == ERRAND_CREATE && plan_finish(plan, scene, errand))
        return follow(rules, plan);
    return TURN_FINISHED;
}

static Turn follow_up(Rules *rules, const Situation *situation, const Scene *scene,
                      const PastMove *last) {
    const Errand *errand = current(rules);
    if (errand->kind == ERRAND_REMEMBER || errand->kind == ERRAND_RELOAD ||
        errand->kind == ERRAND_FILL || errand->kind == ERRAND_SEARCH)
        return TURN_FINISHED;
    if (++rules->follow_ups > MOST_FOLLOW_UPS + errand->wanted->len)
        return stuck(rules, g_strdup("one form or question follows another"));
    if (rules->must_show && !last->changed && !last->wrote)
        return stuck(rules, g_strdup_printf("`%s` changed nothing", last->action));
    rules->must_show = FALSE;
    if (situation->dialog)
        return queue(rules, MOVE_ACT, plain_action(ACTION_ACCEPT_DIALOG, NULL, NULL));
    g_autoptr(Plan) plan = plan_new();
    gboolean spelled_out = term_is(errand->verb, "click");
    if (!spelled_out && *last->appeared && rules->follow_ups == 1 &&
        plan_confirm(plan, scene, errand, last->appeared))
        return follow(rules, plan);
    if (plan->obstacle)
        return stuck(rules, g_steal_pointer(&plan->obstacle));
    return errand_fills_form(errand) ? follow_form(rules, scene, last) : TURN_FINISHED;
}

/* A prompt that "Rename" or "Add" opened takes the errand's one value. */
static Turn answer_prompt(Rules *rules, const Situation *situation) {
    Errand *errand = current(rules);
    if (errand->wanted->len != 1 || !situation->prompts)
        return queue(rules, MOVE_LOOK, plain_action(ACTION_DISMISS_DIALOG, NULL, NULL));
    g_autoptr(Plan) plan = plan_new();
    g_ptr_array_add(plan->placed, errand->wanted->pdata[0]);
    plan_add(plan,
             plain_action(ACTION_ANSWER_DIALOG, ((Datum *)errand->wanted->pdata[0])->value, NULL));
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
    const Errand *errand = current(rules);
    GString *why = g_string_new(NULL);
    g_string_printf(why,
                    errand->fact ? "the fact `%s` could not be placed" : "`%s` could not be placed",
                    errand->text);
    g_autofree char *tried = rules->frontier ? frontier_describe(rules->frontier) : NULL;
    g_string_append_printf(
        why, ": %s", rules->obstacle ? rules->obstacle : "no form or control is plainly for it");
    if (!text_is_empty(tried))
        g_string_append_printf(why, "; looked at %s", tried);
    *move = (Move){MOVE_GIVE_UP, NULL, g_string_free(why, FALSE)};
}

static char *purpose(const Errand *errand) {
    if (errand->fact)
        return NULL;
    g_autofree char *first =
        g_utf8_strup(errand->text, g_utf8_next_char(errand->text) - errand->text);
    return g_strconcat(first, g_utf8_next_char(errand->text), NULL);
}

/* FALSE if an action that the errand needs went wrong. A look that fails is only a dead end. */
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

/* Passes over the errands that an earlier run's steps have carried out. */
static void skip_done(Rules *rules, const Situation *situation) {
    g_auto(GStrv) purposes = g_strsplit(situation->purposes, "\n", -1);
    for (char **done = purposes; rules->index < rules->goal->errands->len;) {
        const Errand *errand = current(rules);
        g_autofree char *own = purpose(errand);
        while (own && *done && !g_str_equal(*done, own))
            done++;
        if (own ? !*done++ : !g_hash_table_contains(situation->values, errand->fact->name))
            return;
        for (guint i = 0; i < errand->wanted->len; i++)
            ((Datum *)errand->wanted->pdata[i])->used = TRUE;
        rules->index++;
    }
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
    if (rules->goal->errands->len == 0) {
        *move = (Move){MOVE_GIVE_UP, NULL,
                       g_strdup("it names nothing to do; start each part with a verb")};
        return TRUE;
    }
    guint first = rules->index;
    Turn turn = absorb_failure(rules, situation) ? TURN_AGAIN : TURN_STUCK;
    g_autoptr(Scene) scene = NULL;
    while (turn != TURN_STUCK && rules->queue->len == 0 &&
           rules->index < rules->goal->errands->len) {
        if (!scene)
            scene = scene_new(situation->snapshot, situation->values);
        turn = decide(rules, situation, scene);
        if (turn == TURN_FINISHED) {
            rules->signed_in |= term_is(current(rules)->verb, "signin signup");
            begin_errand(rules);
            rules->index++;
        }
    }
    if (turn == TURN_STUCK) {
        give_up(rules, move);
    } else if (rules->queue->len == 0) {
        *move = (Move){MOVE_DONE};
    } else {
        gboolean on_the_way =
            rules->queued_kind == MOVE_LOOK && current(rules)->kind != ERRAND_VISIT;
        *move = (Move){rules->queued_kind, g_ptr_array_steal_index(rules->queue, 0),
                       on_the_way ? NULL : purpose(current(rules))};
    }
    move->after_step = rules->index > first;
    return TRUE;
}

static void rules_free(Guide *guide) {
    Rules *rules = (Rules *)guide;
    begin_errand(rules);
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
