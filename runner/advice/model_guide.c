#include "runner/advice/model_guide.h"

#include "protocol/base/error.h"
#include "protocol/page/outline.h"
#include "runner/advice/briefing.h"
#include "runner/advice/proposal.h"

#define MOST_MOVES 30
#define TRIES_A_MOVE 3

extern const char prompt_move[];

typedef struct {
    Guide guide;
    const Models *models;
    guint moves;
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

static gboolean next(Guide *guide, const Situation *situation, Move *move, GError **error) {
    ModelGuide *self = (ModelGuide *)guide;
    if (++self->moves > MOST_MOVES)
        return give_up(guide, situation, "used up its " G_STRINGIFY(MOST_MOVES) " moves", move);
    g_autoptr(cJSON) outline = snapshot_outline(situation->snapshot);
    const cJSON *controls = json_get(outline, "controls");
    g_autoptr(cJSON) schema = proposal_schema(situation);
    g_autoptr(GString) refused = g_string_new(NULL);
    g_autoptr(GError) objection = NULL;
    for (guint try = 0; try < TRIES_A_MOVE; try++) {
        g_clear_error(&objection);
        g_autofree char *briefing = briefing_write(situation, controls, "", refused->str);
        g_autoptr(cJSON) slots = json_object_new("s", "situation", briefing);
        g_autoptr(cJSON) answer =
            model_ask(self->models->runner, &(Question){prompt_move, slots, schema}, &objection);
        if (!answer && objection->code != RB_ERROR_NOT_UNDERSTOOD) {
            g_propagate_error(error, g_steal_pointer(&objection));
            return FALSE;
        }
        if (g_str_equal(json_text(answer, "action"), "give up"))
            return give_up(guide, situation, "gave up", move);
        if (answer && proposal_to_move(answer, situation, controls, move, &objection))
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
    g_free(guide);
}

Guide *model_guide_new(const Models *models) {
    ModelGuide *self = g_new0(ModelGuide, 1);
    self->guide = (Guide){model_get_name(models->runner), TRUE, next, model_guide_free};
    self->models = models;
    return &self->guide;
}
