#include "runner/explore/advice/model_guide.h"

#include "lib/base/error.h"
#include "lib/llm/witness.h"
#include "lib/page/query/outline.h"
#include "runner/explore/advice/briefing.h"
#include "runner/explore/advice/proposal.h"
#include "runner/explore/advice/recall.h"
#include "runner/explore/advice/restraint.h"

#define MOST_MOVES 30
#define TRIES_A_MOVE 3

extern const char prompt_move[];

typedef struct {
    Guide guide;
    const Models *models;
    const Atoms *atoms;
    char *known; /* what the atoms have on this goal */
    Witness witness;
    guint moves;
    guint inherited; /* how many moves of the history other guides made */
} ModelGuide;

static gboolean give_up(const Guide *guide, const Situation *situation, const char *reason,
                        Move *move) {
    const GPtrArray *history = situation->history;
    const PastMove *last = history->len ? history->pdata[history->len - 1] : NULL;
    const char *before = situation->given_up ? situation->given_up : situation->lost;
    GString *why = g_string_new(NULL);
    g_string_printf(why, "%s%sthe model %s %s", before ? before : "", before ? "; then " : "",
                    guide->name, reason);
    if (last && last->failure)
        g_string_append_printf(why, " after `%s`: %s", last->action, last->failure);
    *move = (Move){MOVE_GIVE_UP, NULL, g_string_free(why, FALSE)};
    return TRUE;
}

/* Healing needs more than a guess, so a model that would heal is asked about it, among controls. */
static gboolean confirm_successor(ModelGuide *self, const Situation *situation, const Move *move,
                                  GError **error) {
    if (!situation->lost || move->kind == MOVE_DONE ||
        !restraint_replaces_lost(situation, move->action))
        return TRUE;
    g_autofree char *facts = g_strdup_printf("the page now offers `%s`", move->action->text);
    g_autofree char *claim = g_strdup_printf("that does what `%s` did", situation->step);
    return witness_confirm(&self->witness, facts, claim, TRUE, error);
}

/* A weak model does not know when to stop: it adds the task, and then ticks it off. */
static gboolean confirm_going_on(ModelGuide *self, const Situation *situation, const Move *move,
                                 GError **error) {
    const PastMove *write = NULL;
    FOR_EACH (const PastMove, past, situation->history)
        write = past->wrote ? past : write;
    if (!write || move->kind != MOVE_ACT || !restraint_allows_done(situation, NULL))
        return TRUE;
    g_autofree char *facts =
        g_strdup_printf("the goal is `%s`, and `%s` has been done",
                        situation->step ? situation->step : situation->intent->goal, write->action);
    g_autofree char *claim = g_strdup_printf("the goal also calls for `%s`", move->action->text);
    if (witness_confirm(&self->witness, facts, claim, TRUE, error))
        return TRUE;
    g_prefix_error(error, "`%s` may go beyond the goal: ", move->action->text);
    return FALSE;
}

static gboolean propose(ModelGuide *self, const cJSON *answer, const Situation *situation,
                        const cJSON *controls, Move *move, GError **error) {
    if (proposal_to_move(answer, situation, controls, move, error) &&
        confirm_successor(self, situation, move, error) &&
        confirm_going_on(self, situation, move, error))
        return TRUE;
    g_clear_pointer(&move->action, action_free);
    return FALSE;
}

static gboolean next(Guide *guide, const Situation *situation, Move *move, GError **error) {
    ModelGuide *self = (ModelGuide *)guide;
    if (self->moves == 0)
        self->inherited = situation->history->len;
    if (++self->moves > MOST_MOVES)
        return give_up(guide, situation, "used up its " G_STRINGIFY(MOST_MOVES) " moves", move);
    if (!self->known)
        self->known =
            recall_about(self->atoms, situation->step ? situation->step : situation->intent->goal,
                         self->models->embeddings, error);
    if (!self->known)
        return FALSE;
    /* One action was lost, and the playbook goes on from its successor. */
    if (situation->lost && restraint_allows_done(situation, NULL)) {
        move->kind = MOVE_DONE;
        return TRUE;
    }
    g_autoptr(cJSON) outline = snapshot_outline(situation->snapshot);
    const cJSON *controls = json_get(outline, "controls");
    g_autoptr(cJSON) schema = proposal_schema(situation);
    g_autoptr(GString) refused = g_string_new(NULL);
    g_autoptr(GError) objection = NULL;
    for (guint try = 0; try < TRIES_A_MOVE; try++) {
        g_clear_error(&objection);
        g_autofree char *briefing =
            briefing_write(situation, controls, self->known, self->inherited, refused->str);
        g_autoptr(cJSON) slots = json_object_new("s", "situation", briefing);
        g_autoptr(cJSON) answer =
            model_ask(self->models->runner, &(Question){prompt_move, slots, schema}, &objection);
        if (!answer && objection->code != RB_ERROR_NOT_UNDERSTOOD) {
            g_propagate_error(error, g_steal_pointer(&objection));
            return FALSE;
        }
        if (g_str_equal(json_text(answer, "action"), "give up"))
            return give_up(guide, situation, "gave up", move);
        if (answer && propose(self, answer, situation, controls, move, &objection))
            return TRUE;
        g_string_append_printf(refused, "\nRefused, so do something else: %s %.0f: %s",
                               json_text(answer, "action"), json_number(answer, "element"),
                               objection->message);
    }
    g_autofree char *reason =
        g_strdup_printf("proposed nothing that is allowed (%s)", objection->message);
    return give_up(guide, situation, reason, move);
}

static void model_guide_free(Guide *guide) {
    ModelGuide *self = (ModelGuide *)guide;
    g_free(self->known);
    g_free(self->witness.discredit);
    g_free(self);
}

Guide *model_guide_new(const Models *models, const Atoms *atoms) {
    ModelGuide *self = g_new0(ModelGuide, 1);
    self->guide = (Guide){model_get_name(models->runner), TRUE, next, model_guide_free};
    self->models = models;
    self->atoms = atoms;
    self->witness.model = models->runner;
    return &self->guide;
}
