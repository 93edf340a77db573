#include "runner/explore/advice/briefing.h"

#include "lib/base/secrets.h"
#include "lib/base/text.h"
#include "lib/base/url.h"
#include "lib/llm/narrow.h"
#include "runner/explore/advice/restraint.h"

#define CONTROLS_BYTES 2400
#define PROSE_CHARACTERS 600
#define LAST_MOVES 10

/* Masked before it is cut, so that no half of a secret is left. */
static void append_brief(GString *out, const char *before, const char *text, glong characters) {
    if (text_is_empty(text))
        return;
    g_autofree char *masked = secrets_mask(text);
    g_autofree char *line = text_squeeze(masked);
    g_autofree char *brief = text_shorten(line, characters);
    g_string_append_printf(out, "%s%s", before, brief);
}

static void append_intent(GString *out, const Situation *situation) {
    const Intent *intent = situation->intent;
    append_brief(out, "\nNotes: ", intent->prose, PROSE_CHARACTERS);
    for (guint i = 0; i < intent->parameters->len; i++) {
        const IntentItem *parameter = intent->parameters->pdata[i];
        g_string_append_printf(out, "\nParameter {%s}", parameter->name);
        append_brief(out, " = ", g_hash_table_lookup(situation->values, parameter->name), 80);
    }
    for (guint i = 0; !situation->step && i < intent->facts->len; i++) {
        const IntentItem *fact = intent->facts->pdata[i];
        g_string_append_printf(out, "\nFact to remember, %s: %s", fact->name, fact->text);
    }
    for (guint i = 0; i < intent->red_lines->len; i++)
        g_string_append_printf(out, "\nRed line: %s",
                               ((const IntentItem *)intent->red_lines->pdata[i])->text);
}

static void append_history(GString *out, const Situation *situation, guint inherited) {
    const GPtrArray *history = situation->history;
    append_brief(out, "\nEarlier: ", situation->done, 300);
    for (guint i = history->len > LAST_MOVES ? history->len - LAST_MOVES : 0; i < history->len;
         i++) {
        const PastMove *move = history->pdata[i];
        /* A model that is shown how an earlier guide wandered goes on wandering. */
        if (i < inherited && !move->wrote && g_strcmp0(move->from, move->to) != 0)
            continue;
        append_brief(out, move->failure ? "\nFailed: " : "\nDid: ", move->action, 120);
        append_brief(out, ": ", move->failure, 120);
        if (!move->failure && !move->changed)
            g_string_append(out, " (nothing changed)");
        if (i + 1 == history->len)
            append_brief(out, "; there appeared: ", move->appeared, 200);
    }
    g_autoptr(GError) lack = NULL;
    if (!restraint_allows_done(situation, &lack))
        append_brief(out, "\nNot done yet: ", lack->message, 120);
}

static void append_controls(GString *out, const cJSON *controls, const char *subject) {
    g_autoptr(GString) lines = g_string_new(NULL);
    const cJSON *control = NULL, *state = NULL;
    guint number = 0;
    cJSON_ArrayForEach (control, controls) {
        const char *target = json_text(control, "target");
        number++;
        if (!*target)
            continue;
        g_string_append_printf(lines, "%u", number);
        if (!g_str_has_prefix(target, "the "))
            append_brief(lines, " ", json_text(control, "role"), 20);
        append_brief(lines, " ", target + (g_str_has_prefix(target, "the ") ? 4 : 0), 110);
        append_brief(lines, " = ", json_text(control, "value"), 40);
        cJSON_ArrayForEach (state, json_get(control, "states"))
            append_brief(lines, ", ", cJSON_GetStringValue(state), 20);
        g_string_append_c(lines, '\n');
    }
    gboolean narrowed = FALSE;
    g_autofree char *shown = text_narrow(lines->str, subject, CONTROLS_BYTES, &narrowed);
    g_string_append_printf(out, "\nElements:\n%s", shown);
}

char *briefing_write(const Situation *situation, const cJSON *controls, const char *known,
                     guint inherited, const char *refused) {
    GString *out = g_string_new(NULL);
    append_brief(out, situation->step ? "Purpose of the whole flow: " : "Goal: ",
                 situation->intent->goal, PROSE_CHARACTERS);
    append_brief(out, "\nGoal, this one step alone: ", situation->step, PROSE_CHARACTERS);
    append_brief(out, "\nIt no longer works as written: ", situation->lost, 200);
    append_intent(out, situation);
    g_autofree char *subject = g_strdup(out->str);
    append_brief(out, "\nKnown from other flows: ", known, PROSE_CHARACTERS);
    append_brief(out, "\nPage: ", url_after_origin(situation->snapshot->url), 120);
    append_brief(out, ", titled ", situation->snapshot->title, 80);
    if (situation->dialog)
        append_brief(out, "\nA dialog waits to be accepted or dismissed: ", situation->dialog, 200);
    else
        append_controls(out, controls, subject);
    append_history(out, situation, inherited);
    g_string_append(out, refused);
    return g_string_free(out, FALSE);
}
