#include "runner/replay/remember.h"

#include "lib/base/pattern.h"
#include "lib/base/text.h"
#include "lib/check/evaluate.h"
#include "lib/page/query/region.h"
#include "runner/act/locator.h"

#define SEARCH_MS 1000

static char *read_value(Session *session, const Action *action, const Snapshot *snapshot,
                        GError **error) {
    if (!action->target->css)
        return target_read(snapshot, action->target, session_get_values(session), error);
    const Node *node = locate_now(session, &(Locator){action, action->target}, snapshot, error);
    return !node ? NULL : *node->value ? g_strdup(node->value) : node_text(node);
}

/* A number is remembered only where the check that the list has so many items would pass. */
static char *read_count(Session *session, const Action *action, const Snapshot *snapshot,
                        gboolean is_last_look, GError **error) {
    GHashTable *values = session_get_values(session);
    g_autofree char *ailment = snapshot_diagnose(snapshot);
    if (ailment) {
        rb_fail(error, RB_ERROR_MISSING, "%s", ailment);
        return NULL;
    }
    g_autoptr(GPtrArray) meanings = region_read(snapshot, action->region, values, error);
    if (!meanings)
        return NULL;
    const Collection *list = ((const Meaning *)meanings->pdata[0])->collection;
    g_autofree char *count = g_strdup_printf("%u", list ? list->records->len : 0);
    Claim claim = {CLAIM_COUNT, .region = action->region, .noun = action->noun,
                   .is_drawn = action->is_drawn, .value = &(Value){count, .is_number = TRUE}};
    g_autoptr(GPtrArray) claims = g_ptr_array_new();
    g_ptr_array_add(claims, &claim);
    g_autoptr(Finding) finding = check_evaluate(snapshot, &(Check){action->text, claims}, values);
    /* A list that is empty without saying so may yet be filled. */
    if (finding->outcome == OUTCOME_PASS && (is_last_look || !finding->rests_on_nothing))
        return g_steal_pointer(&count);
    rb_fail(error,
            finding->outcome == OUTCOME_PASS || !list ? RB_ERROR_MISSING : RB_ERROR_AMBIGUOUS,
            "its items cannot be counted: %s", finding->note ? finding->note : "none is drawn yet");
    return NULL;
}

/* Fails at a match that differs from `found`. */
static gboolean search_run(const GRegex *pattern, const char *run, Deadline deadline, char **found,
                           GError **error) {
    g_autofree char *text = text_squeeze(run);
    for (int end = 0, start = 0; text[start]; start = end) {
        g_autofree char *match = pattern_find_next(pattern, text, &end, error);
        if (deadline_passed(deadline) && !*error)
            rb_fail(error, RB_ERROR_FAILED, "the pattern takes too long; name a smaller region");
        if (!match || *error)
            return !*error;
        if (*match && *found && !g_str_equal(match, *found))
            return rb_fail(error, RB_ERROR_AMBIGUOUS,
                           "both \"%s\" and \"%s\" match; narrow the pattern, or name a region",
                           *found, match);
        if (*match && !*found)
            *found = g_steal_pointer(&match);
        if (end == start)
            end = (int)(g_utf8_next_char(text + start) - text);
    }
    return TRUE;
}

static char *read_match(Session *session, const Action *action, const Snapshot *snapshot,
                        GError **error) {
    g_autofree char *written = value_resolve(action->value, NULL, NULL), *found = NULL;
    g_autoptr(GRegex) pattern = pattern_compile(written, error);
    g_autoptr(GPtrArray) place =
        pattern ? region_find_place(snapshot, action->region, session_get_values(session), error)
                : NULL;
    if (!place)
        return NULL;
    g_autofree char *lines = place_lines(place);
    g_auto(GStrv) runs = g_strsplit_set(lines, "\t\n", -1);
    Deadline deadline = deadline_in_ms(SEARCH_MS);
    for (char **run = runs; *run; run++)
        if (!search_run(pattern, *run, deadline, &found, error))
            return NULL;
    if (!found)
        rb_fail(error, RB_ERROR_MISSING, "no text that is shown matches");
    return g_steal_pointer(&found);
}

gboolean remember_from_page(Session *session, const Action *action, GError **error) {
    Deadline deadline = deadline_in_ms(session->timeout_ms);
    for (;;) {
        g_autoptr(Snapshot) snapshot = session_snapshot(session, deadline, error);
        if (!snapshot)
            return FALSE;
        gboolean is_last_look = deadline_passed(deadline);
        g_autoptr(GError) obstacle = NULL;
        g_autofree char *value =
            action->kind == ACTION_REMEMBER_COUNT
                ? read_count(session, action, snapshot, is_last_look, &obstacle)
            : action->kind == ACTION_REMEMBER_MATCH
                ? read_match(session, action, snapshot, &obstacle)
                : read_value(session, action, snapshot, &obstacle);
        if (value)
            session_remember(session, action->name, value);
        gboolean missing = g_error_matches(obstacle, RB_ERROR, RB_ERROR_MISSING);
        if (value || (missing && action->optional))
            return TRUE;
        if (!missing || is_last_look) {
            g_propagate_error(error, g_steal_pointer(&obstacle));
            return FALSE;
        }
        if (!tab_wait_unless_finished(session_get_tab(session), &deadline, error))
            return FALSE;
    }
}
