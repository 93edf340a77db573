#include "runner/explore/plan/rules.h"

#include "lib/page/model/validity.h"
#include "runner/act/controls.h"
#include "runner/explore/plan/form.h"
#include "runner/explore/plan/frontier.h"
#include "runner/explore/plan/mentions.h"
#include "runner/explore/plan/plan.h"

#define MOST_FOLLOW_UPS 6

typedef enum {
    PHASE_SEEK,    /* for the page on which the subgoal can be done */
    PHASE_ARRIVED, /* a visit's last link is being followed */
    PHASE_FILLED,  /* the form is still to be sent */
    PHASE_ACTED,   /* what is left is to see how it went */
} Phase;

/* The work on one subgoal. */
typedef struct {
    Subgoal *subgoal;
    Frontier *frontier;
    Terms *met;       /* the words of the pages and controls that were used */
    GPtrArray *tried; /* the keys of the forms whose requests were stopped */
    GPtrArray *texts; /* typed, and still to be sent; lent */
    Filled form;      /* the one that was filled in last */
    Warrant warrant;
    Phase phase;
    gboolean path_opened, has_looked, goes_on, wrote;
    gboolean must_show; /* the last action that was planned has to change something */
    guint follow_ups;
    char *obstacle;
} Part;

typedef struct {
    Guide guide;
    const char *base_url;
    Icons *icons;
    GPtrArray *queue; /* Action: decided, and still to be proposed */
    MoveKind queued_kind;
    Goal *goal;
    guint index; /* of the current subgoal */
    Part *part;  /* NULL until that is begun */
    gboolean has_written;
    gboolean is_reloaded; /* the page that the flow leaves, before it is judged */
    char *doubt;          /* why the route may not be the goal's */

    /* Lent for one move. */
    const Situation *situation;
    const PastMove *last;
    Scene *scene;
} Rules;

/* What is to happen after a decision. */
typedef enum { TURN_GO_ON, TURN_FINISHED, TURN_STUCK } Turn;

static void part_free(Part *part) {
    frontier_free(part->frontier);
    g_ptr_array_unref(part->met);
    g_ptr_array_unref(part->tried);
    g_ptr_array_unref(part->texts);
    g_free(part->obstacle);
    g_free(part);
}

static Turn stuck(Rules *rules, char *taken) {
    g_free(rules->part->obstacle);
    rules->part->obstacle = taken;
    return TURN_STUCK;
}

static void doubt(Rules *rules, const char *text, const char *why) {
    if (!rules->doubt)
        rules->doubt = g_strdup_printf("`%s` %s", text, why);
}

static Turn queue(Rules *rules, MoveKind kind, Action *action) {
    g_ptr_array_add(rules->queue, action);
    rules->queued_kind = kind;
    return TURN_GO_ON;
}

static Turn follow(Rules *rules, Plan *plan) {
    Part *part = rules->part;
    FOR_EACH (Datum, datum, plan->placed) {
        datum->used = TRUE;
        g_ptr_array_add(part->subgoal->typed, datum);
        FOR_EACH (const Action, action, plan->actions)
            if (action->kind == ACTION_TYPE && !term_is(datum->topic, "password") &&
                g_str_equal(action->value->pattern, datum->value->pattern))
                g_ptr_array_add(part->texts, datum->text);
    }
    const Action *last = plan->actions->len ? plan->actions->pdata[plan->actions->len - 1] : NULL;
    part->must_show = last && (last->kind == ACTION_CLICK || part->phase == PHASE_FILLED) &&
                      !term_is(part->subgoal->verb, "click") && !part->subgoal->is_attempt;
    while (plan->actions->len)
        queue(rules, MOVE_ACT, g_ptr_array_steal_index(plan->actions, 0));
    part->phase = plan->form.frame ? PHASE_FILLED : PHASE_ACTED;
    part->goes_on = plan->goes_on;
    if (plan->form.frame) {
        part->form = plan->form;
        /* A form that the page vouches for may check and save each field as it is filled in. */
        part->warrant =
            (Warrant){.texts = part->form.thing ? part->texts : NULL, .thing = part->form.thing};
    }
    return TURN_GO_ON;
}

static FormTurn form_turn(const Rules *rules) {
    for (guint i = rules->index + 1; i < rules->goal->subgoals->len; i++)
        if (subgoal_fills_form(rules->goal->subgoals->pdata[i]))
            return FORM_FIRST;
    return FORM_LAST;
}

/* A clause that is already an exact action is done as it is written. */
static gboolean plan_exact(Plan *plan) {
    const Subgoal *subgoal = plan->subgoal;
    gboolean may_be = strpbrk(subgoal->text, "\"{") || strstr(subgoal->text, "「") ||
                      term_is(subgoal->verb, "click");
    g_autoptr(Action) action = may_be ? action_parse(subgoal->text, NULL) : NULL;
    if (!action || action->kind == ACTION_OPEN || action->kind == ACTION_DO || subgoal->merged)
        return FALSE;
    const Node *node = action->target
                           ? target_find(plan->scene->snapshot, action->target,
                                         use_of_action(action->kind), plan->scene->values, NULL)
                           : NULL;
    if (action->target && (!node || (action->kind == ACTION_UPLOAD && !subgoal->subject &&
                                     !node_can(node, USE_UPLOAD))))
        return FALSE;
    if (node && subgoal->is_last && term_is(subgoal->verb, "edit upload") &&
        g_ptr_array_find(plan->scene->fields, node, NULL))
        plan->form = (Filled){g_intern_string(node->frame), node->ref};
    g_ptr_array_extend(plan->placed, subgoal->wanted, NULL, NULL);
    g_ptr_array_add(plan->actions, g_steal_pointer(&action));
    return TRUE;
}

static gboolean plan_here(Rules *rules, Plan *plan) {
    const Subgoal *subgoal = rules->part->subgoal;
    const Scene *scene = rules->scene;
    if (plan_exact(plan))
        return TRUE;
    if (subgoal->kind <= SUBGOAL_SORT)
        return (!subgoal->nouns->len || terms_shared(subgoal->nouns, scene->about)) &&
               plan_view(plan);
    if (subgoal->kind >= SUBGOAL_RELOAD)
        return subgoal->fact ? plan_remember(plan) : plan_add(plan, ACTION_RELOAD, NULL, NULL);
    FOR_EACH (const Node, field, scene->fields)
        if (subgoal->kind == SUBGOAL_SUBMIT && field->flags & NODE_FOCUSED)
            return plan_send(plan, field);
    if (!subgoal_fills_form(subgoal)) {
        scene_read_icons(scene, subgoal->subject, TRUE);
        return plan_use(plan);
    }
    /* "Add the mug to the cart" needs no form. */
    Subgoal adding = *subgoal;
    adding.subject = subgoal->wanted->len == 1 ? subgoal->wanted->pdata[0] : NULL;
    plan->subgoal = &adding;
    gboolean adds = subgoal->into && term_is(subgoal->verb, "create issueforth") &&
                    !subgoal->subject && plan_use(plan);
    plan->subgoal = subgoal;
    if (adds)
        g_ptr_array_extend(plan->placed, subgoal->wanted, NULL, NULL);
    return adds || plan_form(plan, form_turn(rules), rules->part->tried);
}

static gboolean must_sign_in(const Rules *rules) {
    gboolean has_password = FALSE;
    guint credentials = 0;
    FOR_EACH (const Datum, datum, rules->goal->data) {
        has_password |= term_is(datum->topic, "password");
        credentials += datum_is_credential(datum);
    }
    FOR_EACH (const Subgoal, subgoal, rules->goal->subgoals)
        has_password &= !term_is(subgoal->verb, "signin signup");
    g_autoptr(GPtrArray) forms = has_password ? forms_find(rules->scene) : g_ptr_array_new();
    FOR_EACH (const Form, form, forms) {
        guint empty = 0;
        FOR_EACH (const Node, field, form->fields)
            empty += field->flags & NODE_EDITABLE && !*field->value;
        /* A form that asks for more than the credentials can give is for something else. */
        if (term_is(form_purpose(form), "sign-in") && (credentials > 1 || empty <= 1) &&
            !control_find_destructive_submit(form->fields->pdata[0]))
            return TRUE;
    }
    return FALSE;
}

static Turn look_further(Rules *rules) {
    Part *part = rules->part;
    const Subgoal *subgoal = part->subgoal;
    gboolean is_there =
        subgoal->kind == SUBGOAL_VISIT &&
        (subgoal->subject ? scene_is_about(rules->scene, subgoal->subject)
                          : !terms_beyond(subgoal->nouns, rules->scene->about, "list"));
    gboolean arrives = frontier_get_promise(part->frontier) > ARRIVES / 2;
    if (is_there && !arrives)
        return TURN_FINISHED;
    rules->queued_kind = MOVE_LOOK;
    part->has_looked = TRUE;
    part->phase = arrives ? PHASE_ARRIVED : PHASE_SEEK;
    return frontier_take(part->frontier, rules->scene, rules->queue) ? TURN_GO_ON : TURN_STUCK;
}

static Turn seek(Rules *rules, Plan *plan) {
    Part *part = rules->part;
    const Subgoal *subgoal = part->subgoal;
    if (subgoal->path && !part->path_opened) {
        part->path_opened = TRUE;
        part->phase = subgoal->kind == SUBGOAL_VISIT ? PHASE_ARRIVED : PHASE_SEEK;
        return queue(rules, MOVE_ACT,
                     plain_action(ACTION_OPEN, &(Value){(char *)subgoal->path}, NULL));
    }
    if (must_sign_in(rules)) {
        goal_insert_sign_in(rules->goal, rules->index);
        g_clear_pointer(&rules->part, part_free);
        return TURN_GO_ON;
    }
    g_clear_pointer(&plan->obstacle, g_free);
    if (plan_here(rules, plan))
        return follow(rules, plan);
    gboolean is_declined = plan->obstacle != NULL;
    if (is_declined)
        stuck(rules, g_steal_pointer(&plan->obstacle));
    /* Once the search has found the right place, any other would be a worse one. And leaving the
     * page would lose what was filled in. */
    if ((is_declined && part->has_looked) || subgoal->kind == SUBGOAL_SUBMIT)
        return TURN_STUCK;
    gboolean is_near = rules->scene->opens_subject || !subgoal->nouns->len ||
                       terms_shared(subgoal->words, rules->scene->about);
    scene_read_icons(rules->scene, subgoal->subject, is_near);
    frontier_add(part->frontier, rules->scene);
    /* A list need not say what it holds, if no other promises to. */
    if (frontier_get_promise(part->frontier) <= 2 * PROMISING && plan_view(plan))
        return follow(rules, plan);
    return look_further(rules);
}

static Turn send_form(Rules *rules, Plan *plan) {
    Part *part = rules->part;
    const Subgoal *subgoal = part->subgoal;
    const Node *field = snapshot_find_ref(rules->scene->snapshot, part->form.frame, part->form.ref);
    /* The form may have been drawn anew. */
    FOR_EACH (const Node, other, rules->scene->fields)
        if (!g_ptr_array_find(rules->scene->fields, field, NULL) &&
            g_ptr_array_find_with_equal_func(part->texts, other->value, g_str_equal, NULL))
            field = other;
    if (!part->wrote && !g_ptr_array_find(rules->scene->fields, field, NULL))
        return stuck(rules, g_strdup("its form went away before it was sent"));
    if (!plan_send(plan, field))
        return stuck(rules, g_steal_pointer(&plan->obstacle));
    gboolean makes = subgoal->kind == SUBGOAL_CREATE && !subgoal->subject && !part->wrote &&
                     !term_is(subgoal->verb, "upload");
    part->warrant = (Warrant){.never = makes ? "DELETE PATCH" : "DELETE",
                              .texts = part->texts,
                              .thing = part->wrote ? NULL : part->form.thing};
    return follow(rules, plan);
}

/* Nothing has left the browser, so the search goes on as if the form had not been filled in. */
static Turn go_back(Rules *rules) {
    Part *part = rules->part;
    stuck(rules, g_strdup(part->warrant.stopped));
    if (!part->form.key || part->wrote)
        return TURN_STUCK;
    g_ptr_array_add(part->tried, (char *)part->form.key);
    FOR_EACH (Datum, datum, part->subgoal->typed)
        datum->used = part->subgoal->repeats;
    g_ptr_array_set_size(part->subgoal->typed, 0);
    g_ptr_array_set_size(part->texts, 0);
    part->warrant = (Warrant){0};
    part->follow_ups = 0;
    frontier_lose_place(part->frontier, rules->scene);
    return look_further(rules);
}

static char *find_complaint(Rules *rules) {
    const Subgoal *subgoal = rules->part->subgoal;
    gboolean still_filled = FALSE, is_marked = FALSE;
    FOR_EACH (const Node, field, rules->scene->fields) {
        is_marked |= support_truth(field_weigh_as_invalid(field)) == TRUTH_YES;
        still_filled |= data_are_in(subgoal->typed, field->value, TRUE);
    }
    if (!still_filled || !(g_str_equal(rules->last->from, rules->last->to) || is_marked ||
                           subgoal->kind == SUBGOAL_SIGN_IN))
        return NULL;
    if (rules->part->wrote && (subgoal->kind != SUBGOAL_EDIT || is_marked))
        doubt(rules, subgoal->text, "left its form filled in");
    g_auto(GStrv) lines = g_strsplit(rules->last->appeared, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autoptr(Terms) terms = terms_new(*line);
        if ((terms_have(terms, "error") && !data_are_in(subgoal->typed, *line, FALSE)) ||
            (is_marked && !line[1]))
            return g_strdup_printf(
                "the app answered \"%s\" (if it is meant to, begin with \"Try to\")", *line);
    }
    return NULL;
}

static Turn follow_form(Rules *rules, Plan *plan) {
    Part *part = rules->part;
    const Subgoal *subgoal = part->subgoal;
    const Datum *left = NULL;
    FOR_EACH (const Datum, datum, subgoal->wanted)
        if (!left && *datum->text && !g_ptr_array_find(subgoal->typed, datum, NULL))
            left = datum;
    gboolean same_thing = part->goes_on || left;
    if (subgoal->is_attempt && !same_thing)
        return TURN_FINISHED;
    char *complaint = find_complaint(rules);
    if (complaint)
        return stuck(rules, complaint);
    if (part->warrant.released || !part->goes_on)
        g_ptr_array_set_size(part->texts, 0);
    FOR_EACH (const Datum, datum, subgoal->typed)
        same_thing |= subgoal->kind == SUBGOAL_CREATE && form_turn(rules) == FORM_LAST &&
                      terms_have(rules->scene->about, "edit") &&
                      scene_is_about(rules->scene, datum);
    if ((same_thing && plan_form(plan, FORM_CONTINUED, part->tried)) ||
        (!left && part->goes_on && subgoal->kind == SUBGOAL_CREATE && plan_finish(plan)))
        return follow(rules, plan);
    if (left && subgoal->several)
        return seek(rules, plan);
    return left ? stuck(rules, g_strconcat("no field was found for ", left->shown, NULL))
                : TURN_FINISHED;
}

static Turn follow_up(Rules *rules, Plan *plan) {
    Part *part = rules->part;
    const Subgoal *subgoal = part->subgoal;
    const PastMove *last = rules->last;
    if (part->warrant.stopped && !part->warrant.released &&
        (subgoal->kind > SUBGOAL_SORT || g_str_equal(last->from, last->to)))
        return go_back(rules);
    if (!last || subgoal->kind >= SUBGOAL_RELOAD || subgoal->kind == SUBGOAL_FILL ||
        subgoal->kind <= SUBGOAL_FILTER)
        return TURN_FINISHED;
    if (++part->follow_ups > MOST_FOLLOW_UPS + subgoal->wanted->len)
        return stuck(rules, g_strdup("one step follows another, and none ends it"));
    if (subgoal->kind == SUBGOAL_SORT && plan_sort(plan, TRUE))
        return plan->actions->len ? follow(rules, plan) : TURN_FINISHED;
    if (part->must_show && !last->changed && !last->wrote)
        return stuck(rules, g_strdup_printf("`%s` changed nothing", last->action));
    part->must_show = FALSE;
    if (rules->situation->dialog)
        return queue(rules, MOVE_ACT, plain_action(ACTION_ACCEPT_DIALOG, NULL, NULL));
    /* The "OK" of a refusal would take away what the judge is to read. */
    gboolean is_answered = plan->obstacle || term_is(subgoal->verb, "click") ||
                           part->follow_ups > 1 ||
                           (subgoal->is_attempt && (part->wrote || subgoal_fills_form(subgoal)));
    if (!is_answered && *last->appeared && plan_confirm(plan, last->appeared))
        return follow(rules, plan);
    if (plan->obstacle)
        return stuck(rules, g_steal_pointer(&plan->obstacle));
    return subgoal_fills_form(subgoal) ? follow_form(rules, plan) : TURN_FINISHED;
}

/* A prompt that "Rename" or "Add" opened takes the subgoal's one value. */
static Turn answer_prompt(Rules *rules, Plan *plan) {
    const GPtrArray *wanted = rules->part->subgoal->wanted;
    if (wanted->len != 1 || !rules->situation->prompts)
        return queue(rules, MOVE_LOOK, plain_action(ACTION_DISMISS_DIALOG, NULL, NULL));
    g_ptr_array_add(plan->placed, wanted->pdata[0]);
    plan_add(plan, ACTION_ANSWER_DIALOG, NULL, ((Datum *)wanted->pdata[0])->value);
    return follow(rules, plan);
}

static Turn decide(Rules *rules) {
    if (!rules->part) {
        Subgoal *subgoal = rules->goal->subgoals->pdata[rules->index];
        rules->part = g_new0(Part, 1);
        *rules->part =
            (Part){subgoal, frontier_new(subgoal, rules->base_url, rules->situation->left),
                   terms_copy(subgoal->nouns, NULL), g_ptr_array_new(), g_ptr_array_new()};
    }
    Part *part = rules->part;
    g_autoptr(Plan) plan = plan_new(rules->scene, part->subgoal);
    rules->scene->opens_subject = frontier_opened_subject(part->frontier);
    terms_add_all(part->met, rules->scene->about);
    if (part->phase >= PHASE_FILLED)
        return part->phase == PHASE_FILLED ? send_form(rules, plan) : follow_up(rules, plan);
    /* A look that fails is only a dead end. */
    if (part->has_looked && rules->last->failure) {
        frontier_lose_place(part->frontier, NULL);
        return look_further(rules);
    }
    if (part->phase == PHASE_ARRIVED)
        return TURN_FINISHED;
    return rules->situation->dialog ? answer_prompt(rules, plan) : seek(rules, plan);
}

/* A FAIL is the app's fault only if each part was done in full and wrote what it was to write. */
static Turn finish_subgoal(Rules *rules) {
    const Part *part = rules->part;
    const Subgoal *subgoal = part->subgoal;
    gboolean writes = subgoal->kind >= SUBGOAL_CREATE && subgoal->kind <= SUBGOAL_USE &&
                      !term_is(subgoal->verb, "click fill choose");
    FOR_EACH (const Datum, datum, rules->goal->data) {
        terms_add_all(part->met, datum->label);
        terms_add_all(part->met, datum->alias);
        terms_add_text(part->met, datum->text);
    }
    gboolean is_record = subgoal->subject || subgoal_fills_form(subgoal);
    /* A link may have acted, and what a judge is to read may never be stored. */
    if (writes && !part->wrote && rules->is_reloaded && subgoal->is_last && !subgoal->is_attempt &&
        is_record && rules->last && g_str_equal(rules->last->from, rules->last->to))
        return stuck(rules, g_strdup("it sent and stored nothing"));
    if (writes && !part->wrote)
        doubt(rules, subgoal->text, "sent and stored nothing");
    else if (writes && rules->scene->dialog && !subgoal->is_attempt)
        doubt(rules, subgoal->text, "left a dialog open");
    else if (!subgoal->fact && terms_beyond(subgoal->words, part->met,
                                            "create save list complete first second third last"))
        doubt(rules, subgoal->text, "has words that nothing on the way accounts for");
    rules->has_written |= part->wrote && subgoal->kind > SUBGOAL_SORT;
    g_clear_pointer(&rules->part, part_free);
    rules->index++;
    return TURN_GO_ON;
}

static Move give_up(const Part *part) {
    g_autofree char *tried = frontier_describe(part->frontier);
    return (Move){
        MOVE_GIVE_UP, NULL,
        g_strdup_printf("%s`%s` could not be placed: %s%s", part->subgoal->fact ? "the fact " : "",
                        part->subgoal->text,
                        part->obstacle ? part->obstacle : "no form or control is plainly for it",
                        tried)};
}

/* Passes over the subgoals that an earlier run's steps have carried out. */
static void skip_done(Rules *rules) {
    g_auto(GStrv) purposes = g_strsplit(rules->situation->purposes, "\n", -1);
    char **done = purposes;
    FOR_EACH (const Subgoal, subgoal, rules->goal->subgoals) {
        while (!subgoal->fact && *done && !g_str_equal(*done, subgoal->purpose))
            done++;
        if (subgoal->fact ? !g_hash_table_contains(rules->situation->values, subgoal->fact->name)
                          : !*done++)
            return;
        FOR_EACH (Datum, datum, subgoal->wanted)
            datum->used = TRUE;
        rules->index++;
    }
}

/* Whether the goal names the parameter, and no action has used it. */
static gboolean is_left_out(const Rules *rules, const Datum *datum) {
    const char *hole = datum->value->pattern;
    g_autofree char *given = g_strdelimit(g_strconcat("given ", datum->name, NULL), "_-", ' ');
    gboolean is_named = FALSE;
    gboolean is_used = datum->used || !datum->name || !*datum->text || datum_is_credential(datum) ||
                       strstr(rules->situation->done, hole);
    FOR_EACH (const PastMove, past, rules->situation->history)
        is_used |= strstr(past->action, hole) != NULL;
    FOR_EACH (const Subgoal, subgoal, rules->goal->subgoals) {
        is_used |= subgoal->subject == datum || g_ptr_array_find(subgoal->bounds, datum, NULL);
        is_named |=
            !subgoal->fact && (strstr(subgoal->text, hole) || strcasestr(subgoal->text, given) ||
                               g_ptr_array_find(subgoal->wanted, datum, NULL));
    }
    return is_named && !is_used;
}

static Move conclude(Rules *rules) {
    FOR_EACH (const Datum, datum, rules->goal->data)
        if (!rules->situation->step && is_left_out(rules, datum))
            return (Move){MOVE_GIVE_UP, NULL,
                          g_strconcat("no field was found for ", datum->shown, NULL)};
    if (rules->goal->unread)
        doubt(rules, rules->goal->unread, "was not read as something to do");
    if (!rules->has_written && !rules->situation->step)
        doubt(rules, rules->situation->intent->goal, "only looked");
    return (Move){MOVE_DONE, NULL, g_steal_pointer(&rules->doubt)};
}

static Move propose(Rules *rules) {
    Part *part = rules->part;
    Action *action = g_ptr_array_steal_index(rules->queue, 0);
    g_autofree char *text = action_format(action, LANGUAGE_ENGLISH);
    terms_add_text(part->met, text);
    terms_add_text(part->met, action->name);
    /* A button "Paid" may as well mark an order as paid. */
    part->warrant.only_looks =
        part->subgoal->kind == SUBGOAL_FILTER && !terms_have(part->met, "filter");
    gboolean looks = rules->queued_kind == MOVE_LOOK;
    return (Move){rules->queued_kind, action,
                  looks && part->subgoal->kind != SUBGOAL_VISIT ? NULL
                                                                : g_strdup(part->subgoal->purpose),
                  .warrant = looks ? NULL : &part->warrant};
}

static gboolean next(Guide *guide, const Situation *situation, Move *move,
                     G_GNUC_UNUSED GError **error) {
    Rules *rules = (Rules *)guide;
    const GPtrArray *history = situation->history;
    const PastMove *last = rules->last = history->len ? history->pdata[history->len - 1] : NULL;
    rules->situation = situation;
    if (!rules->goal) {
        rules->goal = goal_new(situation->step ? situation->step : situation->intent->goal,
                               situation->step != NULL, situation->intent, situation->values);
        skip_done(rules);
    }
    if (rules->goal->too_hard) {
        *move = (Move){MOVE_GIVE_UP, NULL, g_strdup(rules->goal->too_hard)};
        return TRUE;
    }
    guint first = rules->index;
    Turn turn = TURN_GO_ON;
    if (last && last->failure)
        g_ptr_array_set_size(rules->queue, 0);
    if (last && rules->queued_kind == MOVE_ACT) {
        rules->part->wrote |= last->wrote;
        if (last->failure)
            turn = stuck(rules, g_strdup_printf("`%s` failed: %s", last->action, last->failure));
    }
    g_autoptr(Scene) scene = rules->scene =
        rules->queue->len ? NULL : scene_new(situation->snapshot, situation->values);
    while (turn != TURN_STUCK && !rules->queue->len && rules->index < rules->goal->subgoals->len) {
        scene->icons = rules->icons;
        scene->before = situation->earlier;
        if ((turn = decide(rules)) == TURN_FINISHED)
            turn = finish_subgoal(rules);
    }
    *move = turn == TURN_STUCK  ? give_up(rules->part)
            : rules->queue->len ? propose(rules)
                                : conclude(rules);
    move->after_step = rules->index > first;
    return TRUE;
}

static void rules_free(Guide *guide) {
    Rules *rules = (Rules *)guide;
    g_clear_pointer(&rules->part, part_free);
    g_clear_pointer(&rules->goal, goal_free);
    g_ptr_array_unref(rules->queue);
    icons_free(rules->icons);
    g_free(rules->doubt);
    g_free(rules);
}

Guide *rules_guide_new(Session *session) {
    Rules *rules = g_new0(Rules, 1);
    *rules = (Rules){{"rules", FALSE, next, rules_free},
                     session->base_url,
                     icons_new(session),
                     g_ptr_array_new_with_free_func((GDestroyNotify)action_free)};
    rules->is_reloaded = !json_flag(session->job->order, "leaves_page");
    return &rules->guide;
}
